; Sums one number from each lane of a wave, and gives every lane the total.
; reduce.py compiles and runs it.

define amdgpu_kernel void @sum(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %thread
  %value = load i32, ptr addrspace(1) %from

  ; Lanes -1: every lane calls. Cluster 0, stride 1: the whole wave is one group.
  ; Strategy 0: the fastest code.
  %result = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 -1, i32 0, i32 1, i32 0)

  %to = getelementptr i32, ptr addrspace(1) %out, i32 %thread
  store i32 %result, ptr addrspace(1) %to
  ret void
}
