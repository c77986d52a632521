@table = addrspace(4) constant [4 x i32] [i32 10, i32 200, i32 3000, i32 40000]
@shared = internal addrspace(3) global [1024 x i32] poison

; Sums table[i % 4] for i from 1 to %n, keeping each term on the stack.
define i32 @sum(i32 %n) noinline {
  %term = alloca i32, addrspace(5)
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %recurse
recurse:
  %index = and i32 %n, 3
  %entry = getelementptr i32, ptr addrspace(4) @table, i32 %index
  %value = load i32, ptr addrspace(4) %entry
  store volatile i32 %value, ptr addrspace(5) %term
  %less = sub i32 %n, 1
  %rest = call i32 @sum(i32 %less)
  %kept = load volatile i32, ptr addrspace(5) %term
  %both = add i32 %rest, %kept
  ret i32 %both
done:
  ret i32 0
}

; Each thread gets the sum for the number of the thread at the other end.
define amdgpu_kernel void @calls(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %n = urem i32 %id, 7
  %result = call i32 @sum(i32 %n)
  %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  store i32 %result, ptr addrspace(3) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %other = sub i32 999, %id
  %theirs = getelementptr i32, ptr addrspace(3) @shared, i32 %other
  %value = load i32, ptr addrspace(3) %theirs
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %slot
  ret void
}
