; The fsub of +0.0 in every lane is +0.0 minus +0.0, which is +0.0. The buffer starts as
; zeros, so a load of its first element is a uniform 0 that the compiler cannot fold.

; RUN: %python -m wavetest lanes gfx900 %s --type f32 | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --type f32 --selector gisel | FileCheck %s

; CHECK-COUNT-64: uniform[{{[0-9]+}}] = 0x0 (0.0)
define amdgpu_kernel void @uniform(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %zero = load i32, ptr addrspace(1) %out
  %value = bitcast i32 %zero to float
  %result = call float @llvm.amdgcn.wave.reduce.fsub.f32(float %value, i32 1)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %slot
  ret void
}

; CHECK-COUNT-64: divergent[{{[0-9]+}}] = 0x0 (0.0)
define amdgpu_kernel void @divergent(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %zero = load i32, ptr addrspace(1) %own
  %value = bitcast i32 %zero to float
  %result = call float @llvm.amdgcn.wave.reduce.fsub.f32(float %value, i32 1)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %slot
  ret void
}
