; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -amdgpu-load-store-vectorizer=0 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: unlimited:
; CHECK: global_load
; CHECK: global_load
; CHECK: global_store
; CHECK: global_store
define void @unlimited(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b) {
  %x = load i32, ptr addrspace(1) %a
  %x.next = add i32 %x, 1
  store i32 %x.next, ptr addrspace(1) %a
  %y = load i32, ptr addrspace(1) %b
  %y.next = add i32 %y, 1
  store i32 %y.next, ptr addrspace(1) %b
  ret void
}

; CHECK-LABEL: limited:
; CHECK: global_load
; CHECK: global_store
; CHECK: global_load
; CHECK: global_store
define void @limited(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b) "sched-region-size"="2" {
  %x = load i32, ptr addrspace(1) %a
  %x.next = add i32 %x, 1
  store i32 %x.next, ptr addrspace(1) %a
  %y = load i32, ptr addrspace(1) %b
  %y.next = add i32 %y, 1
  store i32 %y.next, ptr addrspace(1) %b
  ret void
}
