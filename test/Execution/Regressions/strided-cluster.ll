; Cluster 4 with stride 16 sums one lane from each row of 16.

; RUN: %python -m wavetest lanes gfx942 %s --type f16 | FileCheck %s
; RUN: %python -m wavetest lanes gfx942 %s --type f16 --selector gisel | FileCheck %s

; CHECK: columns[0] = {{.*}} (96.0);
; CHECK: columns[1] = {{.*}} (100.0);
; CHECK: columns[15] = {{.*}} (156.0);
; CHECK: columns[16] = {{.*}} (96.0);
; CHECK: columns[37] = {{.*}} (116.0);
; CHECK: columns[63] = {{.*}} (156.0);
define amdgpu_kernel void @columns(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %value = uitofp i32 %lane to half
  %result = call half @llvm.xwave.reduce.fadd.f16(half %value, i64 -1, i32 4, i32 16, i32 0)
  %slot = getelementptr half, ptr addrspace(1) %out, i32 %lane
  store half %result, ptr addrspace(1) %slot
  ret void
}
