; RUN: llc < %s -global-isel -mtriple=amdgcn -mcpu=gfx942 -verify-machineinstrs | FileCheck %s

define <2 x i64> @four_or_zero(i32 %x) {
; CHECK-LABEL: four_or_zero:
; CHECK:       v_lshlrev_b64 v[{{[0-9:]+}}], 2,
  %is = icmp eq i32 %x, 0
  %r = select i1 %is, <2 x i64> splat (i64 4), <2 x i64> zeroinitializer
  ret <2 x i64> %r
}

define <2 x i64> @zero_or_eight(i32 %x) {
; CHECK-LABEL: zero_or_eight:
; CHECK:       v_lshlrev_b64 v[{{[0-9:]+}}], 3,
  %is = icmp eq i32 %x, 0
  %r = select i1 %is, <2 x i64> zeroinitializer, <2 x i64> splat (i64 8)
  ret <2 x i64> %r
}
