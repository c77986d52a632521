; REQUIRES: spirv-registered-target
; RUN: opt %s -mtriple=spirv64 -passes='print<uniformity>' -disable-output 2>&1 | FileCheck %s

; CHECK-LABEL: for function 'kernel'
; CHECK-NOT:  DIVERGENT
; CHECK:      DIVERGENT: %lane =
; CHECK-NEXT: DIVERGENT: %own =
; CHECK-NEXT: DIVERGENT: %private =
; CHECK-NEXT: DIVERGENT: %old =
; CHECK-NOT:  DIVERGENT
define spir_kernel void @kernel(ptr addrspace(1) %global, ptr addrspace(4) %generic, i32 %n) {
  %shared = load i32, ptr addrspace(1) %global
  %least = call i32 @llvm.umin.i32(i32 %shared, i32 %n)
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %own = alloca i32
  %private = load i32, ptr addrspace(4) %generic
  %old = atomicrmw add ptr addrspace(1) %global, i32 1 monotonic
  ret void
}

; CHECK-LABEL: for function 'callee'
; CHECK: DIVERGENT: i32 %n
define spir_func i32 @callee(i32 %n) {
  ret i32 %n
}
