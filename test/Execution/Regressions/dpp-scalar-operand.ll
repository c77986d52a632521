; On gfx11 a DPP instruction's second source is a vector register, which llvm-mc enforces.
; The buffer starts as zeros, so a load of its first element is a uniform 0 that the
; compiler cannot fold.

; RUN: %python -m wavetest lanes gfx1100-w64 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w64 %s --selector gisel | FileCheck %s

; CHECK: three_terms[5] = 109;
define amdgpu_kernel void @three_terms(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %zero = load i32, ptr addrspace(1) %out
  %hundred = xor i32 %zero, 100
  ; Control 0x111 is row_shr:1.
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %lane, i32 u0x111, i32 15, i32 15, i1 true)
  %partial = add i32 %moved, %hundred
  %result = add i32 %partial, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
