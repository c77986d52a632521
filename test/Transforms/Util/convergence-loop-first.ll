; The header of a loop that runs once is not merged into a block with a
; convergent call.

; RUN: opt -S -passes=simplifycfg %s | FileCheck %s
; RUN: opt -S -passes=gvn %s | FileCheck %s
; RUN: opt -S -passes=inline %s | FileCheck %s

; CHECK-LABEL: define void @caller(
; CHECK: call void @barrier()
; CHECK-NEXT: br label
; CHECK: call token @llvm.experimental.convergence.loop()
define void @caller(i1 %c) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  call void @runs_once(i1 %c) [ "convergencectrl"(token %all) ]
  br i1 %c, label %before, label %exit
before:
  call void @barrier() [ "convergencectrl"(token %all) ]
  br label %header
header:
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  call void @barrier() [ "convergencectrl"(token %turn) ]
  br label %exit
exit:
  ret void
}

define void @runs_once(i1 %c) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  call void @barrier() [ "convergencectrl"(token %all) ]
  br label %header
header:
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  call void @barrier() [ "convergencectrl"(token %turn) ]
  ret void
}

declare void @barrier() convergent
