; The result of a convergent call does not follow from one lane's case.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/llvm.amdgcn.wave.reduce.umax/llvm.umax/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s
; RUN: opt -S -passes=simplifycfg %t.ll | FileCheck %s
; RUN: opt -S -passes=simplifycfg %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @shared_case(
; CHECK: switch
; CHECK: call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x,
; CONTROL-LABEL: @shared_case(
; CONTROL-NOT: call
; CONTROL: select
define i32 @shared_case(i32 %x) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  switch i32 %x, label %join [ i32 1, label %shared
                               i32 2, label %shared ]
shared:
  %maximum = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 0) [ "convergencectrl"(token %all) ]
  br label %join
join:
  %result = phi i32 [ 7, %entry ], [ %maximum, %shared ]
  ret i32 %result
}
