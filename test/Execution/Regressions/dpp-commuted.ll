; Commuting an instruction keeps DPP on the operand that was moved: here the 7, which the
; first lane of a row does not get.

; RUN: %python -m wavetest lanes gfx1100-w32 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w32 %s --selector gisel | FileCheck %s
; RUN: %python -m wavetest lanes gfx1200-w32 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1200-w32 %s --selector gisel | FileCheck %s

; CHECK: seven[0] = 1;
; CHECK: seven[5] = 508;
define amdgpu_kernel void @seven(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %zero = load i32, ptr addrspace(1) %own
  %one = xor i32 %zero, 1
  %product = mul i32 %lane, 100
  %hundreds = xor i32 %product, %zero
  ; Control 0x111 is row_shr:1.
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 7, i32 u0x111, i32 15, i32 15, i1 true)
  %partial = add i32 %moved, %hundreds
  %result = add i32 %partial, %one
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
