; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; REQUIRES: amdgpu-registered-target

; The exit leaves two cycles, and is as deep as the outer one.
; CHECK: DIVERGENT: %use = add
define amdgpu_kernel void @exit_is_header(i1 %c, i1 %d) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  br label %inner
inner:
  %hit = icmp eq i32 %i, %id
  br i1 %hit, label %other, label %step
step:
  br i1 %c, label %inner, label %latch
latch:
  br label %outer
other:
  %use = add i32 %next, 1
  br i1 %d, label %other, label %end
end:
  ret void
}
