; RUN: opt -mtriple=nvptx64-nvidia-cuda -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; REQUIRES: nvptx-registered-target

; CHECK: DIVERGENT: %plain =
; CHECK: DIVERGENT: %shared =
; CHECK: DIVERGENT: %atomic =
; CHECK: DIVERGENT: %volatile =
; CHECK: DIVERGENT: %aliased =
; CHECK: DIVERGENT: %polled =
; CHECK-NEXT: DIVERGENT: %own =
; CHECK-NEXT: {{^ +}}%setting =
; CHECK-NEXT: {{^ +}}%constant =
; CHECK-NEXT: {{^ +}}%invariant =
; CHECK-NEXT: {{^ +}}%restricted =
define ptx_kernel void @loads(ptr addrspace(1) %g, ptr addrspace(3) %s, ptr addrspace(4) %c, ptr readonly %r, ptr noalias readonly %only, ptr byval(i32) %changed, ptr readonly byval(i32) %settings) {
  %plain = load i32, ptr addrspace(1) %g
  %shared = load i32, ptr addrspace(3) %s
  %atomic = load atomic i32, ptr addrspace(1) %g acquire, align 4
  %volatile = load volatile i32, ptr addrspace(1) %g
  %aliased = load i32, ptr %r
  %polled = load volatile i32, ptr %only
  %own = load i32, ptr %changed
  %setting = load i32, ptr %settings
  %constant = load i32, ptr addrspace(4) %c
  %invariant = load i32, ptr addrspace(1) %g, !invariant.load !{}
  %restricted = load i32, ptr %only
  ret void
}
