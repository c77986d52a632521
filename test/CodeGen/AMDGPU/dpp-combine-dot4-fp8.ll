; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -verify-machineinstrs -filetype=obj < %s | llvm-objdump -d --mcpu=gfx1200 - | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -global-isel -verify-machineinstrs -filetype=obj < %s | llvm-objdump -d --mcpu=gfx1200 - | FileCheck %s

; CHECK: v_dot4_f32_fp8_fp8_e64_dpp v0, v0, v1, v2 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf bound_ctrl:1
define float @dot4(i32 %a, i32 %b, float %sum) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %a, i32 177, i32 15, i32 15, i1 true)
  %dot = call float @llvm.amdgcn.dot4.f32.fp8.fp8(i32 %moved, i32 %b, float %sum)
  ret float %dot
}
