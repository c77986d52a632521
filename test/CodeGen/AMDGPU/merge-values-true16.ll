; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+real-true16 -global-isel -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -mattr=+real-true16 -global-isel -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: three_bytes:
; CHECK-DAG: global_store_b16
; CHECK-DAG: global_store_{{(d16_hi_)?}}b8
define void @three_bytes(ptr addrspace(1) %cell) {
  %bytes = load <3 x i8>, ptr addrspace(1) %cell
  %doubled = add <3 x i8> %bytes, %bytes
  store <3 x i8> %doubled, ptr addrspace(1) %cell
  ret void
}
