; RUN: opt %s -mtriple=nvptx64 -passes='print<uniformity>' -disable-output 2>&1 | FileCheck %s

; CHECK:     DIVERGENT: %polled =
; CHECK-NOT: DIVERGENT: %plain =
define ptx_kernel void @loads(ptr addrspace(1) %flag) {
  %polled = load volatile i32, ptr addrspace(1) %flag
  %plain = load i32, ptr addrspace(1) %flag
  ret void
}
