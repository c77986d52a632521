; Of the values that only the exit block uses, just the product moves there.

; RUN: opt -S -passes=indvars %s | FileCheck %s

; CHECK: entry:
; CHECK-NEXT: @llvm.experimental.convergence.entry
; CHECK-NEXT: @wave_sum
; CHECK: exit:
; CHECK-NEXT: %product = mul
define i32 @used_after_loop(i32 %x, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %sum = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %all) ]
  %product = mul i32 %sum, %x
  br label %loop
loop:
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %product
}

declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
