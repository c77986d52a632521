; A loop is not dead if its token says which lanes run a call after it.

; RUN: opt -S -passes=loop-deletion %s | FileCheck %s

; CHECK-LABEL: @token_of_the_loop(
; CHECK: loop:
; CHECK: @wave_sum({{.*}}(token %turn) ]
define i32 @token_of_the_loop(i32 %n, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %sum = call i32 @wave_sum(i32 %n, i64 %lanes) [ "convergencectrl"(token %turn) ]
  ret i32 %sum
}

; CHECK-LABEL: @token_of_the_function(
; CHECK-NOT: loop:
; CHECK: @wave_sum({{.*}}(token %all) ]
define i32 @token_of_the_function(i32 %n, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %sum = call i32 @wave_sum(i32 %n, i64 %lanes) [ "convergencectrl"(token %all) ]
  ret i32 %sum
}

declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
