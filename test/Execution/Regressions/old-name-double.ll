; The old names take double.

; RUN: %python -m wavetest lanes gfx900 %s --type f64 | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --type f64 --selector gisel | FileCheck %s

; CHECK-COUNT-64: largest[{{[0-9]+}}] = 0xc042800000000000 (-37.0)
define amdgpu_kernel void @largest(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %index = uitofp i32 %lane to double
  %value = fsub double %index, 100.0
  %result = call double @llvm.amdgcn.wave.reduce.fmax.f64(double %value, i32 0)
  %slot = getelementptr double, ptr addrspace(1) %out, i32 %lane
  store double %result, ptr addrspace(1) %slot
  ret void
}
