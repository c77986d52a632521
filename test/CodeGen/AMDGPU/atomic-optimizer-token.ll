; RUN: opt -S -mtriple=amdgcn -mcpu=gfx942 -passes='amdgpu-atomic-optimizer<strategy=dpp>' %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -verify-machineinstrs -filetype=null %s

; CHECK-LABEL: @controlled(
; CHECK: [[ANCHOR:%.*]] = call token @llvm.experimental.convergence.anchor()
; CHECK: @llvm.amdgcn.ballot.i64(i1 true) [ "convergencectrl"(token [[ANCHOR]]) ]
; CHECK: @llvm.xwave.reduce.add.i32({{.*}}) [ "convergencectrl"(token [[ANCHOR]]) ]
; CHECK: @llvm.xwave.exscan.add.i32({{.*}}) [ "convergencectrl"(token [[ANCHOR]]) ]
; CHECK: @llvm.amdgcn.readfirstlane.i32({{.*}}) [ "convergencectrl"(token [[ANCHOR]]) ]
define amdgpu_kernel void @controlled(ptr addrspace(3) %cell, ptr addrspace(1) %out) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  call void @llvm.amdgcn.wave.barrier() [ "convergencectrl"(token %entry) ]
  %value = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(3) %cell, i32 %value monotonic
  store i32 %old, ptr addrspace(1) %out
  ret void
}
