; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; REQUIRES: amdgpu-registered-target

; CHECK: DIVERGENT: %use = add
define amdgpu_kernel void @two_entries(i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %first, label %second
first:
  %a = phi i32 [ 0, %entry ], [ %next, %second ]
  br label %second
second:
  %i = phi i32 [ 0, %entry ], [ %a, %first ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %more)
  br i1 %more, label %first, label %exit
exit:
  %use = add i64 %votes, 1
  ret void
}
