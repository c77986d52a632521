; The old names take half.

; RUN: %python -m wavetest lanes gfx900 %s --type f16 | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --type f16 --selector gisel | FileCheck %s

; CHECK-COUNT-64: halves[{{[0-9]+}}] = 0x5000 (32.0)
define amdgpu_kernel void @halves(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr half, ptr addrspace(1) %out, i32 %lane
  %zero = load half, ptr addrspace(1) %own
  %value = fadd half %zero, 0.5
  %result = call half @llvm.amdgcn.wave.reduce.fadd.f16(half %value, i32 0)
  %slot = getelementptr half, ptr addrspace(1) %out, i32 %lane
  store half %result, ptr addrspace(1) %slot
  ret void
}
