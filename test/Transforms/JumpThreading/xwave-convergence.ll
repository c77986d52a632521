; A join with a wave operation is not copied into its predecessors.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/llvm.xwave.reduce.add.i32/plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=jump-threading -jump-threading-threshold=20 %s | FileCheck %s
; RUN: opt -S -passes=jump-threading -jump-threading-threshold=20 %t.ll | FileCheck %s
; RUN: opt -S -passes=jump-threading -jump-threading-threshold=20 %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @in_join(
; CHECK: join:
; CHECK: @llvm.xwave.reduce
; CHECK: br i1
; CHECK-NOT: @llvm.xwave.reduce
; CHECK: ret void
; CONTROL-LABEL: @in_join(
; CONTROL: @plain
; CONTROL: @plain
define void @in_join(i32 %x, i1 %c, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br i1 %c, label %then, label %join
then:
  store volatile i32 0, ptr %p
  br label %join
join:
  %taken = phi i1 [ true, %then ], [ false, %entry ]
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  store volatile i32 %sum, ptr %p
  br i1 %taken, label %again, label %exit
again:
  store volatile i32 1, ptr %p
  br label %exit
exit:
  ret void
}

declare i32 @plain(i32, i64, i32, i32, i32) nounwind willreturn memory(none)
