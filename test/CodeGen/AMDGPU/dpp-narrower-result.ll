; RUN: llc -mtriple=amdgcn -mcpu=gfx90a -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -global-isel -verify-machineinstrs < %s | FileCheck %s

; CHECK: v_cvt_f32_f64_dpp v0, v[0:1] row_newbcast:3 row_mask:0xf bank_mask:0xf bound_ctrl:1
define float @narrowed(double %value) {
  %moved = call double @llvm.amdgcn.update.dpp.f64(double poison, double %value, i32 339, i32 15, i32 15, i1 true)
  %single = fptrunc double %moved to float
  ret float %single
}
