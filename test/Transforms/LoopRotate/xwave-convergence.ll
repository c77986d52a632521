; The wave operation in a header is not copied to the preheader and the latch.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/llvm.xwave.reduce.add.i32/plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=loop-rotate %s | FileCheck %s
; RUN: opt -S -passes=loop-rotate %t.ll | FileCheck %s
; RUN: opt -S -passes=loop-rotate %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @in_header(
; CHECK: loop:
; CHECK: @llvm.xwave.reduce
; CHECK-NOT: @llvm.xwave.reduce
; CHECK: ret void
; CONTROL-LABEL: @in_header(
; CONTROL: @plain
; CONTROL: br i1
; CONTROL: @plain
define void @in_header(i32 %x, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %latch ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %i, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  %done = icmp eq i32 %sum, 0
  br i1 %done, label %exit, label %latch
latch:
  %next = load volatile i32, ptr %p
  br label %loop
exit:
  ret void
}

declare i32 @plain(i32, i64, i32, i32, i32) nounwind willreturn memory(none)
