; An invariant branch may still diverge, so it stays behind a convergent call,
; and a loop that has one is not copied for each side.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/call i32 @wave_sum/call i32 @plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes='simple-loop-unswitch<nontrivial>' %s | FileCheck %s
; RUN: opt -S -passes='simple-loop-unswitch<nontrivial>' %t.ll | FileCheck %s
; RUN: opt -S -passes='simple-loop-unswitch<nontrivial>' %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @trivial(
; CHECK: @wave_sum
; CHECK: br i1 %c
; CONTROL-LABEL: @trivial(
; CONTROL: br i1 %c
; CONTROL: @plain
define i32 @trivial(i32 %n, i1 %c, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %sum = call i32 @wave_sum(i32 %i, i64 %lanes) [ "convergencectrl"(token %turn) ]
  br i1 %c, label %quit, label %latch
latch:
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
quit:
  ret i32 0
exit:
  ret i32 %sum
}

; CHECK-LABEL: @nontrivial(
; CHECK: loop:
; CHECK: br i1 %c
; CHECK: @wave_sum
; CHECK-NOT: @wave_sum
; CHECK: ret void
; CONTROL-LABEL: @nontrivial(
; CONTROL: br i1 %c
; CONTROL: @plain
; CONTROL: @plain
define void @nontrivial(i32 %n, i1 %c, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  br i1 %c, label %then, label %latch
then:
  store i32 0, ptr %p
  br label %latch
latch:
  %sum = call i32 @wave_sum(i32 %i, i64 %lanes) [ "convergencectrl"(token %turn) ]
  store i32 %sum, ptr %p
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare i32 @plain(i32, i64) nounwind willreturn memory(none)
declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
