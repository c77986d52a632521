; RUN: llc -mtriple=amdgcn -mcpu=gfx90a -global-isel -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -global-isel -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: word_and_pair:
; CHECK-COUNT-2: v_mov_b32_e32 v{{[0-9]+}}, 0
; CHECK: global_store_dwordx3
define void @word_and_pair(ptr addrspace(1) %out) {
  %word = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 1, ptr addrspace(1) %word, align 4
  %pair = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 0, ptr addrspace(1) %pair, align 8
  ret void
}
