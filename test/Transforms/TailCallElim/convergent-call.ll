; Lanes that reach a convergent call at different depths of a recursion do not
; meet there, as they would after a loop.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/call i32 @wave_sum/call i32 @plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=tailcallelim %s | FileCheck %s
; RUN: opt -S -passes=tailcallelim %t.ll | FileCheck %s
; RUN: opt -S -passes=tailcallelim %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @descend(
; CHECK: call i32 @descend(
; CONTROL-LABEL: @descend(
; CONTROL: tailrecurse:
; CONTROL-NOT: @descend(
define i32 @descend(i32 %depth, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %bottom = icmp eq i32 %depth, 0
  br i1 %bottom, label %reduce, label %deeper
reduce:
  %here = call i32 @wave_sum(i32 %depth, i64 %lanes) [ "convergencectrl"(token %all) ]
  ret i32 %here
deeper:
  %less = sub i32 %depth, 1
  %there = call i32 @descend(i32 %less, i64 %lanes) [ "convergencectrl"(token %all) ]
  ret i32 %there
}

declare i32 @plain(i32, i64) nounwind willreturn memory(none)
declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
