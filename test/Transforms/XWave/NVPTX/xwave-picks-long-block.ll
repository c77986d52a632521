; RUN: opt -S -passes='function(loop(loop-unroll-full),simplifycfg,xwave-combine)' -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s \
; RUN:   -pass-remarks-missed=xwave 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK <%t

; Each loop unrolls into the loads that come before the steps.

; CHECK-LABEL: @short_block(
; CHECK: @llvm.xwave.reduce.fmaximum.f32
define ptx_kernel void @short_block(ptr %p) {
entry:
  br label %lead

lead:
  %round = phi i32 [ 0, %entry ], [ %next, %lead ]
  %v0 = load volatile float, ptr %p
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, 127
  br i1 %again, label %lead, label %steps, !llvm.loop !0

steps:
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 16, i32 31)
  %keeps0 = fcmp ogt float %v0, %w0
  %v1 = select i1 %keeps0, float %v0, float %w0
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 8, i32 31)
  %keeps1 = fcmp ogt float %v1, %w1
  %v2 = select i1 %keeps1, float %v1, float %w1
  %w2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v2, i32 4, i32 31)
  %keeps2 = fcmp ogt float %v2, %w2
  %v3 = select i1 %keeps2, float %v2, float %w2
  %w3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v3, i32 2, i32 31)
  %keeps3 = fcmp ogt float %v3, %w3
  %v4 = select i1 %keeps3, float %v3, float %w3
  %w4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v4, i32 1, i32 31)
  %keeps4 = fcmp ogt float %v4, %w4
  %v5 = select i1 %keeps4, float %v4, float %w4
  store float %v5, ptr %p
  ret void
}

; CHECK-LABEL: @long_block(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
; REMARK: not replaced: a test for NaNs would split a long block
define ptx_kernel void @long_block(ptr %p) {
entry:
  br label %lead

lead:
  %round = phi i32 [ 0, %entry ], [ %next, %lead ]
  %v0 = load volatile float, ptr %p
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, 128
  br i1 %again, label %lead, label %steps, !llvm.loop !0

steps:
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 16, i32 31)
  %keeps0 = fcmp ogt float %v0, %w0
  %v1 = select i1 %keeps0, float %v0, float %w0
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 8, i32 31)
  %keeps1 = fcmp ogt float %v1, %w1
  %v2 = select i1 %keeps1, float %v1, float %w1
  %w2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v2, i32 4, i32 31)
  %keeps2 = fcmp ogt float %v2, %w2
  %v3 = select i1 %keeps2, float %v2, float %w2
  %w3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v3, i32 2, i32 31)
  %keeps3 = fcmp ogt float %v3, %w3
  %v4 = select i1 %keeps3, float %v3, float %w3
  %w4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v4, i32 1, i32 31)
  %keeps4 = fcmp ogt float %v4, %w4
  %v5 = select i1 %keeps4, float %v4, float %w4
  store float %v5, ptr %p
  ret void
}

; Integers need no branch.
; CHECK-LABEL: @long_block_of_integers(
; CHECK: @llvm.xwave.reduce.smax.i32
define ptx_kernel void @long_block_of_integers(ptr %p) {
entry:
  br label %lead

lead:
  %round = phi i32 [ 0, %entry ], [ %next, %lead ]
  %v0 = load volatile i32, ptr %p
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, 128
  br i1 %again, label %lead, label %steps, !llvm.loop !0

steps:
  %w0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %keeps0 = icmp sgt i32 %v0, %w0
  %v1 = select i1 %keeps0, i32 %v0, i32 %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %keeps1 = icmp sgt i32 %v1, %w1
  %v2 = select i1 %keeps1, i32 %v1, i32 %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %keeps2 = icmp sgt i32 %v2, %w2
  %v3 = select i1 %keeps2, i32 %v2, i32 %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %keeps3 = icmp sgt i32 %v3, %w3
  %v4 = select i1 %keeps3, i32 %v3, i32 %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %keeps4 = icmp sgt i32 %v4, %w4
  %v5 = select i1 %keeps4, i32 %v4, i32 %w4
  store i32 %v5, ptr %p
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.full"}
