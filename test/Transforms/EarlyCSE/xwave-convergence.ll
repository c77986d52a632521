; A wave operation does not stand in for an equal one that other lanes run.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/llvm.xwave.reduce.add.i32/plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=early-cse %s | FileCheck %s
; RUN: opt -S -passes=early-cse %t.ll | FileCheck %s
; RUN: opt -S -passes=early-cse %t.control.ll | FileCheck %s --check-prefix=CONTROL
; RUN: opt -S -passes='early-cse<memssa>' %s | FileCheck %s
; RUN: opt -S -passes='early-cse<memssa>' %t.ll | FileCheck %s
; RUN: opt -S -passes='early-cse<memssa>' %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @dominated(
; CHECK: @llvm.xwave.reduce
; CHECK: then:
; CHECK: @llvm.xwave.reduce
; CONTROL-LABEL: @dominated(
; CONTROL: @plain
; CONTROL-NOT: @plain
; CONTROL: ret i32
define i32 @dominated(i32 %x, i1 %c, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %before = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  br i1 %c, label %then, label %exit
then:
  %inside = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  %both = add i32 %before, %inside
  br label %exit
exit:
  %result = phi i32 [ %before, %entry ], [ %both, %then ]
  ret i32 %result
}

declare i32 @plain(i32, i64, i32, i32, i32) nounwind willreturn memory(none)
