; Threading a join would take a wave operation out of its loop. No target that
; has the operation allows it.

; REQUIRES: amdgpu-registered-target, nvptx-registered-target, spirv-registered-target
; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: opt -S -passes=jump-threading -mtriple=amdgcn %s | FileCheck %s
; RUN: opt -S -passes=jump-threading -mtriple=amdgcn %t.ll | FileCheck %s
; RUN: opt -S -passes=jump-threading -mtriple=nvptx64 %t.ll | FileCheck %s
; RUN: opt -S -passes=jump-threading -mtriple=spirv64 %t.ll | FileCheck %s
; RUN: opt -S -passes=jump-threading %t.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @waterfall(
; CHECK: @llvm.xwave.reduce
; CHECK: br i1 %done, label %exit, label %loop
; CONTROL-LABEL: @waterfall(
; CONTROL: @llvm.xwave.reduce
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
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  store i32 %sum, ptr %p
  br label %join
join:
  %done = phi i1 [ true, %serve ], [ false, %loop ]
  store volatile i32 0, ptr %p
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
