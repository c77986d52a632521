; With -xwave-check, each rewrite leaves a test of the fact that it used.

; RUN: opt -S -passes=xwave-combine -xwave-check -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s
; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | not grep xwave.check

; CHECK-LABEL: @uniform(
; CHECK-NEXT: call void @llvm.xwave.check.i32(i32 %x, i64 %lanes)
; CHECK-NEXT: ret i32 %x
define i32 @uniform(i32 inreg %x, i64 %lanes) {
  %most = call i32 @llvm.xwave.reduce.umax.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0)
  ret i32 %most
}

; The lanes agree on this sum, unless it is a NaN.
; CHECK-LABEL: @nan(
; CHECK: call void @llvm.xwave.check.i32(i32 0, i64 -1)
; CHECK-NEXT: ret float %sum
define float @nan(float %x) {
  %sum = call float @llvm.xwave.reduce.fadd.f32(float %x, i64 -1, i32 0, i32 1, i32 3)
  %first = call float @llvm.xwave.shuffle.idx.f32(float %sum, i64 -1, i32 0, i32 0)
  ret float %first
}

; CHECK-LABEL: @full(
; CHECK-NEXT: call void @llvm.xwave.check.i32(i32 0, i64 -1)
; CHECK-NEXT: store i64 -1
define amdgpu_kernel void @full(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %lanes = call i64 @llvm.xwave.active.lanes()
  store i64 %lanes, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @pattern(
; CHECK: [[AGREES:%.*]] = icmp eq i32
; CHECK: [[VOTES:%.*]] = call i64 @llvm.xwave.ballot(i1 [[AGREES]], i64 -1)
; CHECK-NEXT: [[RIGHT:%.*]] = icmp eq i64 [[VOTES]], -1
; CHECK-NEXT: [[MASK:%.*]] = sext i1 [[RIGHT]] to i64
; CHECK-NEXT: call void @llvm.xwave.check.i32(i32 0, i64 [[MASK]])
; CHECK-NEXT: @llvm.xwave.shuffle.xor
define amdgpu_kernel void @pattern(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %other = xor i32 %thread, 1
  %address = shl i32 %other, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %thread)
  store i32 %moved, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "uniform-work-group-size"="true" }
!0 = !{i32 128, i32 1, i32 1}
