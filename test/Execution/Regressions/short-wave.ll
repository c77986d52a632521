; Lanes that do not exist add no 0 to a maximum of negative numbers.

; RUN: %python -m wavetest lanes gfx942 %s --threads 13 --type i64 | FileCheck %s
; RUN: %python -m wavetest lanes gfx942 %s --threads 13 --type i64 --selector gisel | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w32 %s --threads 13 --type i64 | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w32 %s --threads 13 --type i64 --selector gisel | FileCheck %s

; CHECK-COUNT-13: largest[{{[0-9]+}}] = -38;
define amdgpu_kernel void @largest(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %index = zext i32 %lane to i64
  %value = add i64 %index, -50
  %result = call i64 @llvm.xwave.reduce.smax.i64(i64 %value, i64 u0x1fff, i32 0, i32 1, i32 2)
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  store i64 %result, ptr addrspace(1) %slot
  ret void
}
