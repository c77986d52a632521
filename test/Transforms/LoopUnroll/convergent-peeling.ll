; Without its first iteration, this loop would always end after the call.

; RUN: sed 's/call i32 @wave_sum/call i32 @plain/' %s > %t.control.ll
; RUN: opt -S -passes=loop-unroll %s | FileCheck %s --implicit-check-not=.peel
; RUN: opt -S -passes=loop-unroll %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK: %sum = call
; CONTROL: %sum.peel = call
define void @second_turn(i32 %n, i64 %lanes, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = load volatile i1, ptr %p
  br i1 %mine, label %serve, label %latch
serve:
  %sum = call i32 @wave_sum(i32 %i, i64 %lanes)
  store i32 %sum, ptr %p
  %first = icmp eq i32 %i, 0
  br i1 %first, label %latch, label %exit
latch:
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare i32 @plain(i32, i64) nounwind willreturn memory(none)
declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
