; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; REQUIRES: amdgpu-registered-target

; CHECK-LABEL: 'search'
; CHECK: DIVERGENT: %found = phi
define amdgpu_kernel void @search(i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %latch, label %exit
latch:
  %next = add i32 %i, 1
  %hit = icmp eq i32 %i, %id
  br i1 %hit, label %exit, label %header
exit:
  %found = phi i32 [ 0, %header ], [ 1, %latch ]
  ret void
}

; All lanes that run the loop leave it by one edge.
; CHECK-LABEL: 'one_way_out'
; CHECK: {{^ +}}%ran = phi
define amdgpu_kernel void @one_way_out(i1 %skip) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br i1 %skip, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %hit = icmp eq i32 %i, %id
  br i1 %hit, label %exit, label %loop
exit:
  %ran = phi i32 [ 0, %entry ], [ 1, %loop ]
  ret void
}
