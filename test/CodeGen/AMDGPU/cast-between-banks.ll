; RUN: llc < %s -global-isel -O0 -mtriple=amdgcn -mcpu=gfx1200 -verify-machineinstrs | FileCheck %s

define amdgpu_ps void @signed_product(i32 inreg %uniform, i16 %own, ptr addrspace(1) %out) {
; CHECK-LABEL: signed_product:
; CHECK:       v_mad_co_i64_i32
  %zero = icmp eq i32 %uniform, 0
  %left = sext i1 %zero to i64
  %right = zext i16 %own to i64
  %product = mul i64 %left, %right
  store i64 %product, ptr addrspace(1) %out
  ret void
}
