; Has a call, a table, LDS, scratch, a barrier, a loop and lane moves.

@table = addrspace(4) constant [4 x i32] [i32 10, i32 200, i32 3000, i32 40000]
@shared = internal addrspace(3) global [64 x i32] poison

define i32 @look_up(i32 %key) noinline {
  %copy = alloca i32, addrspace(5)
  %index = and i32 %key, 3
  %entry = getelementptr i32, ptr addrspace(4) @table, i32 %index
  %value = load i32, ptr addrspace(4) %entry
  store volatile i32 %value, ptr addrspace(5) %copy
  %result = load volatile i32, ptr addrspace(5) %copy
  ret i32 %result
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %data) {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %data, i32 %thread
  %key = load i32, ptr addrspace(1) %slot
  ; A failure after this has a changed buffer to withhold.
  store volatile i32 -1, ptr addrspace(1) %slot
  %value = call i32 @look_up(i32 %key)
  %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %thread
  store i32 %value, ptr addrspace(3) %mine
  call void @llvm.amdgcn.s.barrier()
  %first = load i32, ptr addrspace(3) @shared
  %lanes = call i64 @llvm.xwave.active.lanes()
  %scan = call i32 @llvm.xwave.scan.add.i32(i32 %value, i64 %lanes, i32 0, i32 1, i32 2)
  %moved = call i32 @llvm.xwave.shuffle.idx.i32(i32 %scan, i64 %lanes, i32 %key, i32 8)
  %number = uitofp i32 %moved to float
  %total = call float @llvm.xwave.reduce.fadd.f32(float %number, i64 %lanes, i32 0, i32 1, i32 1)
  %whole = fptoui float %total to i32
  %result = add i32 %whole, %first
  %old = atomicrmw xor ptr addrspace(1) %slot, i32 %result syncscope("agent") monotonic
  ret void
}
