define amdgpu_kernel void @kernel(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.xwave.lane.id()
  %slot = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %value = load i32, ptr addrspace(1) %slot
  %scan = call i32 @llvm.xwave.scan.add.i32(i32 %value, i64 -1, i32 0, i32 1, i32 0)
  store i32 %scan, ptr addrspace(1) %slot
  ret void
}
