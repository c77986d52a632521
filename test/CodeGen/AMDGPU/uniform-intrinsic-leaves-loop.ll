; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-uniform-intrinsic-combine %s | FileCheck %s
; REQUIRES: amdgpu-registered-target

; The vote in the loop folds. Its result differs between lanes after the loop.
; CHECK: loop:
; CHECK: [[NONE:%.*]] = xor i1 %odd, true
; CHECK: exit:
; CHECK-NEXT: %later = call i64 @llvm.amdgcn.ballot.i64(i1 [[NONE]])
; CHECK: store i1 %nobody
define amdgpu_kernel void @vote_leaves_loop(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %odd = trunc i32 %i to i1
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %odd)
  %none = icmp eq i64 %votes, 0
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, %id
  br i1 %more, label %loop, label %exit
exit:
  %later = call i64 @llvm.amdgcn.ballot.i64(i1 %none)
  %nobody = icmp eq i64 %later, 0
  store i1 %nobody, ptr addrspace(1) %out
  ret void
}
