; A DPP move of the subtrahend does not fold into v_subrev, where hardware is reported to
; move the other operand. A simulator need not share that quirk, so the opcode is checked
; too.

; RUN: %python -m wavetest lanes gfx900 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --selector gisel | FileCheck %s
; RUN: %python -m wavetest lanes gfx1030-w32 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1030-w32 %s --selector gisel | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w32 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w32 %s --selector gisel | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s --check-prefix=ASM
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s -o - | FileCheck %s --check-prefix=ASM
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefix=ASM

; ASM-LABEL: subtract:
; ASM-NOT: v_subrev{{.*}}_dpp
; ASM: s_endpgm

; CHECK: subtract[5] = 496;
define amdgpu_kernel void @subtract(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %hundreds = mul i32 %lane, 100
  ; Control 0x111 is row_shr:1.
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %lane, i32 u0x111, i32 15, i32 15, i1 true)
  %result = sub i32 %hundreds, %moved
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
