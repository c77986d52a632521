; Like convergent calls on both sides of a branch stay there.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/call i32 @wave_sum/call i32 @plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=gvn-sink %s | FileCheck %s
; RUN: opt -S -passes=gvn-sink %t.ll | FileCheck %s
; RUN: opt -S -passes=gvn-sink %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @both_sides(
; CHECK: then:
; CHECK: @wave_sum
; CHECK: else:
; CHECK: @wave_sum
; CHECK: join:
; CONTROL-LABEL: @both_sides(
; CONTROL-NOT: @plain
; CONTROL: join:
; CONTROL: @plain
define i32 @both_sides(i32 %x, i32 %y, i1 %c, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br i1 %c, label %then, label %else
then:
  %first = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %all) ]
  br label %join
else:
  %second = call i32 @wave_sum(i32 %y, i64 %lanes) [ "convergencectrl"(token %all) ]
  br label %join
join:
  %result = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %result
}

declare i32 @plain(i32, i64) nounwind willreturn memory(none)
declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
