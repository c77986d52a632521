; The first DPP step reads a register that was only just written, and gfx9 needs two wait
; states in between.

; RUN: %python -m wavetest lanes gfx900 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --selector gisel | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s --check-prefix=ASM

; Two wait states are an s_nop 1, or any two instructions.
; ASM: v_{{mad|add}}{{[a-z0-9_]*}} [[VALUE:v[0-9]+]], {{.*}}1
; ASM-NEXT: {{s_nop [1-9]|[sv]_.*[[:space:]]+[sv]_.*}}
; ASM: _dpp {{v[0-9]+}}, [[VALUE]],

; CHECK: quads[0] = 22;
; CHECK: quads[3] = 22;
; CHECK: quads[4] = 70;
; CHECK: quads[63] = 742;
define amdgpu_kernel void @quads(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %triple = mul i32 %lane, 3
  %value = add i32 %triple, 1
  %result = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 -1, i32 4, i32 1, i32 2)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
