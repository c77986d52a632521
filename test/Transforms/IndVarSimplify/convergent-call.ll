; A lane that is bound to leave a loop still runs the convergent calls of the
; iterations before that.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/call i32 @wave_sum/call i32 @plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=indvars %s | FileCheck %s
; RUN: opt -S -passes=indvars %t.ll | FileCheck %s
; RUN: opt -S -passes=indvars %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @counted_exit(
; CHECK: loop:
; CHECK: %quits = icmp eq i32 %i, %limit
; CHECK: br i1 %quits
; CONTROL-LABEL: @counted_exit(
; CONTROL: [[QUITS:%.*]] = icmp eq i32 %limit,
; CONTROL: loop:
; CONTROL: br i1 [[QUITS]]
define i32 @counted_exit(i32 %n, i32 %limit, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %quits = icmp eq i32 %i, %limit
  br i1 %quits, label %quit, label %latch
latch:
  %sum = call i32 @wave_sum(i32 %i, i64 %lanes) [ "convergencectrl"(token %turn) ]
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
quit:
  ret i32 0
exit:
  ret i32 %sum
}

declare i32 @plain(i32, i64) nounwind willreturn memory(none)
declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
