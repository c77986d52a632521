; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=unify-loop-exits,structurizecfg %s | FileCheck %s

; The else block is also entered from the loop, after which the flow block's phi
; is %other.
define i32 @shared_else(i1 %outer, i1 %skip, i1 %found, i1 %done, i64 %wide, i32 %other) {
; CHECK-LABEL: define i32 @shared_else(
; CHECK:       join:
; CHECK-NEXT:    [[RESULT:%.*]] = phi i32 {{.*}}[ %narrow, %else ]
; CHECK-NEXT:    ret i32 [[RESULT]]
entry:
  br i1 %outer, label %else, label %then

then:
  br i1 %skip, label %join, label %loop

loop:
  br i1 %found, label %else, label %latch

latch:
  br i1 %done, label %join, label %loop

else:
  %narrow = trunc i64 %wide to i32
  br label %join

join:
  %result = phi i32 [ %narrow, %else ], [ %other, %then ], [ %other, %latch ]
  ret i32 %result
}
