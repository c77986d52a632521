; A wave operation stays in its loop, whose lanes differ with the iteration.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/llvm.xwave.reduce.add.i32/plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes='loop-mssa(licm)' %s | FileCheck %s
; RUN: opt -S -passes='loop-mssa(licm)' %t.ll | FileCheck %s
; RUN: opt -S -passes='loop-mssa(licm)' %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @invariant(
; CHECK: loop:
; CHECK: @llvm.xwave.reduce
; CONTROL-LABEL: @invariant(
; CONTROL: @plain
; CONTROL: loop:
define void @invariant(i32 %x, i32 %n, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  store volatile i32 %sum, ptr %p
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @used_after_loop(
; CHECK: @llvm.xwave.reduce
; CHECK: exit:
; CONTROL-LABEL: @used_after_loop(
; CONTROL: exit:
; CONTROL: @plain
define i32 @used_after_loop(i32 %n, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %i, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %sum
}

declare i32 @plain(i32, i64, i32, i32, i32) nounwind willreturn memory(none)
