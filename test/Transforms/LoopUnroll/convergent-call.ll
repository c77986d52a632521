; Lanes may differ in their trip count, so neither a remainder nor the last
; iteration of a loop with a convergent call becomes separate code.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/call i32 @wave_sum/call i32 @plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=loop-unroll -unroll-runtime %s | FileCheck %s
; RUN: opt -S -passes=loop-unroll -unroll-runtime %t.ll | FileCheck %s
; RUN: opt -S -passes=loop-unroll -unroll-runtime %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @remainder(
; CHECK: @wave_sum
; CHECK-NOT: .epil
; CHECK: ret void
; CONTROL-LABEL: @remainder(
; CONTROL: loop.epil:
; CONTROL: @plain
define void @remainder(i32 %n, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %sum = call i32 @wave_sum(i32 %i, i64 %lanes) [ "convergencectrl"(token %turn) ]
  store volatile i32 %sum, ptr %p
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @last_iteration(
; CHECK-NOT: .peel
; CHECK: ret void
; CONTROL-LABEL: @last_iteration(
; CONTROL: loop.peel:
; CONTROL: @plain
define void @last_iteration(i32 %n, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %last = add i32 %n, -1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %sum = call i32 @wave_sum(i32 %i, i64 %lanes) [ "convergencectrl"(token %turn) ]
  %is.last = icmp eq i32 %i, %last
  %value = select i1 %is.last, i32 %sum, i32 0
  store volatile i32 %value, ptr %p
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare i32 @plain(i32, i64) nounwind willreturn memory(none)
declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
