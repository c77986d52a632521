; llvm.amdgcn.wave.shuffle reaches both halves of a wave of 64, with the moves that the
; chip has.

; RUN: %python -m wavetest lanes gfx1030-w64 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1030-w64 %s --selector gisel | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w64 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w64 %s --selector gisel | FileCheck %s

; CHECK: reverse[0] = 63;
; CHECK: reverse[15] = 48;
; CHECK: reverse[23] = 40;
; CHECK: reverse[31] = 32;
; CHECK: reverse[32] = 31;
; CHECK: reverse[40] = 23;
; CHECK: reverse[55] = 8;
; CHECK: reverse[63] = 0;
define amdgpu_kernel void @reverse(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %source = sub i32 63, %lane
  %result = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %source)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
