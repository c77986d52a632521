; A wave operation stays above the branch behind which it is used.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/llvm.xwave.reduce.add.i32/plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=sink %s | FileCheck %s
; RUN: opt -S -passes=sink %t.ll | FileCheck %s
; RUN: opt -S -passes=sink %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @used_in_branch(
; CHECK: @llvm.xwave.reduce
; CHECK: br i1 %c
; CONTROL-LABEL: @used_in_branch(
; CONTROL: br i1 %c
; CONTROL: then:
; CONTROL: @plain
define void @used_in_branch(i32 %x, i1 %c, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  br i1 %c, label %then, label %exit
then:
  store i32 %sum, ptr %p
  br label %exit
exit:
  ret void
}

declare i32 @plain(i32, i64, i32, i32, i32) nounwind willreturn memory(none)
