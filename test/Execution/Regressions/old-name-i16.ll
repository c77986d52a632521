; The old names take i16, and the sum wraps at 16 bits.

; RUN: %python -m wavetest lanes gfx900 %s --type i16 | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --type i16 --selector gisel | FileCheck %s

; CHECK-COUNT-64: wraps[{{[0-9]+}}] = 4864;
define amdgpu_kernel void @wraps(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i16, ptr addrspace(1) %out, i32 %lane
  %zero = load i16, ptr addrspace(1) %own
  %value = add i16 %zero, 1100
  %result = call i16 @llvm.amdgcn.wave.reduce.add.i16(i16 %value, i32 0)
  %slot = getelementptr i16, ptr addrspace(1) %out, i32 %lane
  store i16 %result, ptr addrspace(1) %slot
  ret void
}
