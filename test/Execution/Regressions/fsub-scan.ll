; An fsub scan negates the prefix sums. It does not subtract at each step.

; RUN: %python -m wavetest lanes gfx900 %s --type f32 | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --type f32 --selector gisel | FileCheck %s

; CHECK: triangle[0] = {{.*}} (-1.0);
; CHECK: triangle[1] = {{.*}} (-3.0);
; CHECK: triangle[2] = {{.*}} (-6.0);
; CHECK: triangle[3] = {{.*}} (-10.0);
; CHECK: triangle[63] = {{.*}} (-2080.0);
define amdgpu_kernel void @triangle(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %next = add i32 %lane, 1
  %value = uitofp i32 %next to float
  %result = call float @llvm.xwave.scan.fsub.f32(float %value, i64 -1, i32 0, i32 1, i32 2)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %slot
  ret void
}
