; RUN: llc -mtriple=amdgcn -mcpu=gfx1250 -mattr=-real-true16 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1250 -mattr=-real-true16 -global-isel -verify-machineinstrs < %s | FileCheck %s

; CHECK: v_bitop3_b16_e64_dpp v0, v0, v1, v2 bitop3:0xca quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf bound_ctrl:1
define i16 @keeps_truth_table(i32 %a, i16 %b, i16 %c) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %a, i32 177, i32 15, i32 15, i1 true)
  %low = trunc i32 %moved to i16
  %chosen = call i16 @llvm.amdgcn.bitop3.i16(i16 %low, i16 %b, i16 %c, i32 202)
  ret i16 %chosen
}
