; RUN: opt -S -mtriple=amdgcn -mcpu=gfx942 -passes='amdgpu-atomic-optimizer<strategy=dpp>' %s | FileCheck %s -DSTRATEGY=2
; RUN: opt -S -mtriple=amdgcn -mcpu=gfx700 -passes='amdgpu-atomic-optimizer<strategy=iterative>' %s | FileCheck %s -DSTRATEGY=1
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -amdgpu-atomic-optimizer-strategy=DPP -verify-machineinstrs < %s | FileCheck %s --check-prefix=TREE

; CHECK-LABEL: @unused(
; CHECK: [[LANES:%.*]] = call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: [[SUM:%.*]] = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 [[LANES]], i32 0, i32 1, i32 [[STRATEGY]])
; CHECK-NOT: @llvm.xwave
; CHECK: atomicrmw sub ptr addrspace(3) %cell, i32 [[SUM]]
define amdgpu_kernel void @unused(ptr addrspace(3) %cell) {
  %value = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw sub ptr addrspace(3) %cell, i32 %value monotonic
  ret void
}

; CHECK-LABEL: @used(
; CHECK: [[LANES:%.*]] = call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: [[SUM:%.*]] = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 [[LANES]], i32 0, i32 1, i32 [[STRATEGY]])
; CHECK: [[BEFORE:%.*]] = call i32 @llvm.xwave.exscan.add.i32(i32 %value, i64 [[LANES]], i32 0, i32 1, i32 [[STRATEGY]])
; CHECK: atomicrmw add ptr addrspace(3) %cell, i32 [[SUM]]
; CHECK: [[FIRST:%.*]] = call i32 @llvm.amdgcn.readfirstlane.i32(
; CHECK: add i32 [[FIRST]], [[BEFORE]]

; The two calls share the six steps of one tree.
; TREE-LABEL: {{^}}used:
; TREE-COUNT-6: v_add_u32_dpp
; TREE-NOT: v_add_u32_dpp
; TREE: ds_add_rtn_u32
define amdgpu_kernel void @used(ptr addrspace(3) %cell, ptr addrspace(1) %out) {
  %value = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(3) %cell, i32 %value monotonic
  store i32 %old, ptr addrspace(1) %out
  ret void
}
