; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -verify-machineinstrs -filetype=obj < %s | llvm-objdump -d --mcpu=gfx1100 - | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -global-isel -verify-machineinstrs -filetype=obj < %s | llvm-objdump -d --mcpu=gfx1200 - | FileCheck %s

; CHECK: v_mov_b32_dpp [[MOVED:v[0-9]+]], v0 quad_perm:[1,0,3,2]
; CHECK: v_fma_dx9_zero_f32 v0, [[MOVED]], v1, v2
define float @fma_legacy(float %a, float %b, float %c) {
  %moved = call float @llvm.amdgcn.update.dpp.f32(float poison, float %a, i32 177, i32 15, i32 15, i1 true)
  %sum = call float @llvm.amdgcn.fma.legacy(float %moved, float %b, float %c)
  ret float %sum
}
