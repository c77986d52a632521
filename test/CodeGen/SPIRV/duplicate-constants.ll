; RUN: llc %s -mtriple=spirv64 -O2 -verify-machineinstrs -o - | FileCheck %s

; Each sum folds to a constant in its own block.

; CHECK: %[[#THREE:]] = OpConstant %[[#]] 3
; CHECK-COUNT-2: OpStore %[[#]] %[[#THREE]]
define spir_func void @both_sides(i1 %which, ptr addrspace(1) %p, ptr addrspace(1) %q) {
  br i1 %which, label %left, label %right
left:
  %a = add i32 1, 2
  store i32 %a, ptr addrspace(1) %p
  ret void
right:
  %b = sub i32 7, 4
  store i32 %b, ptr addrspace(1) %q
  ret void
}
