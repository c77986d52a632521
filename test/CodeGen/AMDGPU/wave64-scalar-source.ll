; RUN: llc -mtriple=amdgcn -mcpu=gfx1030 -mattr=+wavefrontsize64 -verify-machineinstrs < %s | FileCheck %s --check-prefix=HALVES
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel -verify-machineinstrs < %s | FileCheck %s --check-prefix=HALVES
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs < %s | FileCheck %s --check-prefix=HALVES
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s --check-prefix=WHOLE

; Only RDNA runs a wave64 instruction in two halves.

; HALVES: v_cmp_{{[a-z]+}}_u64_e64 s[2:3], s[0:1], v[0:1]
; WHOLE: v_cmp_{{[a-z]+}}_u64_e64 s[0:1], s[0:1], v[0:1]
define amdgpu_ps void @compare(i64 inreg %bound, i64 %value) {
  %below = icmp ult i64 %bound, %value
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 %below)
  call void asm sideeffect "; use $0", "s,~{vcc}"(i64 %mask)
  call void asm sideeffect "; use $0", "s"(i64 %mask)
  ret void
}
