; A convergent call before a call is not copied into both sides of a branch.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/call i32 @wave_sum/call i32 @plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=callsite-splitting -callsite-splitting-duplication-threshold=20 %s | FileCheck %s
; RUN: opt -S -passes=callsite-splitting -callsite-splitting-duplication-threshold=20 %t.ll | FileCheck %s
; RUN: opt -S -passes=callsite-splitting -callsite-splitting-duplication-threshold=20 %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @before_a_call(
; CHECK: join:
; CHECK: @wave_sum
; CHECK-NOT: @wave_sum
; CHECK: ret void
; CONTROL-LABEL: @before_a_call(
; CONTROL: call i32 @plain
; CONTROL: call i32 @plain
define void @before_a_call(i32 %x, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %sum = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %all) ]
  call void @use(i32 %x, i32 %sum)
  ret void
}

define void @use(i32 %x, i32 %y) {
  store volatile i32 %y, ptr null
  ret void
}

declare i32 @plain(i32, i64) nounwind willreturn memory(none)
declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)
