; A convergent call keeps its join, and its loop keeps its blocks and its header.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/call i32 @wave_sum/call i32 @plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes='simplifycfg<no-keep-loops>' -simplifycfg-require-and-preserve-domtree %s | FileCheck %s
; RUN: opt -S -passes='simplifycfg<no-keep-loops>' -simplifycfg-require-and-preserve-domtree %t.ll | FileCheck %s
; RUN: opt -S -passes='simplifycfg<no-keep-loops>' -simplifycfg-require-and-preserve-domtree %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @in_join(
; CHECK: join:
; CHECK: @wave_sum
; CHECK: br i1
; CHECK-NOT: @wave_sum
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
  %sum = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %all) ]
  store volatile i32 %sum, ptr %p
  br i1 %taken, label %again, label %exit
again:
  store volatile i32 1, ptr %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @waterfall(
; CHECK: @wave_sum
; CHECK: br i1 %done, label %exit, label %loop
; CONTROL-LABEL: @waterfall(
; CONTROL: @plain
; CONTROL-NOT: br
; CONTROL: ret void
define void @waterfall(i32 %x, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %key = load volatile i32, ptr %p
  %mine = icmp eq i32 %key, %x
  br i1 %mine, label %serve, label %join
serve:
  %sum = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %turn) ]
  store i32 %sum, ptr %p
  br label %join
join:
  %done = phi i1 [ true, %serve ], [ false, %loop ]
  store volatile i32 0, ptr %p
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @same_comparison(
; CHECK: @wave_sum
; CHECK: join:
; CHECK: br i1 {{.*}}, label %exit, label %loop
; CONTROL-LABEL: @same_comparison(
; CONTROL: @plain
; CONTROL-NOT: br
; CONTROL: ret void
define void @same_comparison(i32 %x, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %key = load volatile i32, ptr %p
  switch i32 %key, label %join [ i32 0, label %serve ]
serve:
  %sum = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %turn) ]
  store i32 %sum, ptr %p
  br label %join
join:
  switch i32 %key, label %loop [ i32 0, label %exit ]
exit:
  ret void
}

; CHECK-LABEL: @nested(
; CHECK: outer:
; CHECK: inner:
; CHECK: @wave_sum
; CHECK: label %outer
; CONTROL-LABEL: @nested(
; CONTROL-NOT: outer
; CONTROL: ret void
define void @nested(i32 %x, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %outer
outer:
  %lap = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  br label %inner
inner:
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %lap) ]
  %sum = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %turn) ]
  %again = icmp eq i32 %sum, 0
  br i1 %again, label %inner, label %latch
latch:
  %more = load volatile i1, ptr %p
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; Outside a loop, all lanes still meet at the call.
; CHECK-LABEL: @after_the_join(
; CHECK-NOT: phi
; CHECK: @wave_sum
; CONTROL-LABEL: @after_the_join(
; CONTROL-NOT: phi
; CONTROL: @plain
define i32 @after_the_join(i32 %x, i1 %c, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br i1 %c, label %then, label %join
then:
  store volatile i32 0, ptr %p
  br label %join
join:
  %taken = phi i1 [ true, %then ], [ false, %entry ]
  br i1 %taken, label %again, label %exit
again:
  store volatile i32 1, ptr %p
  br label %exit
exit:
  %sum = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %all) ]
  ret i32 %sum
}

declare i32 @plain(i32, i64) nounwind willreturn memory(none)
declare i32 @wave_sum(i32, i64) convergent nounwind willreturn memory(none)

; A break may skip the join, since the call stays in its loop.
; CHECK-LABEL: @break_skips_the_call(
; CHECK: br i1 %stays, label %body, label %exit
; CHECK: @wave_sum
; CHECK: br label %loop
define void @break_skips_the_call(i32 %x, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %round = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %stays = load volatile i1, ptr %p
  br i1 %stays, label %body, label %join
body:
  %sum = call i32 @wave_sum(i32 %x, i64 %lanes) [ "convergencectrl"(token %round) ]
  store volatile i32 %sum, ptr %p
  br label %join
join:
  br i1 %stays, label %loop, label %exit
exit:
  ret void
}
