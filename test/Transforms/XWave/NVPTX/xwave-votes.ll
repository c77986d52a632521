; RUN: opt -S -passes=xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s | FileCheck %s

; All lanes get one result from the vote, so they stay in step.
; CHECK-LABEL: @vote(
; CHECK-COUNT-2: @llvm.xwave.reduce.fadd.f32(float %x, i64 -1, i32 0, i32 1, i32 3)
define ptx_kernel void @vote(ptr %out, i32 %mask) {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %odd = trunc i32 %lane to i1
  %x = uitofp i32 %lane to float
  %any = call i1 @llvm.nvvm.vote.any.sync(i32 -1, i1 %odd)
  br i1 %any, label %sum, label %after
sum:
  %a.m0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %x, i32 16, i32 31)
  %a1 = fadd float %x, %a.m0
  %a.m1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a1, i32 8, i32 31)
  %a2 = fadd float %a1, %a.m1
  %a.m2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a2, i32 4, i32 31)
  %a3 = fadd float %a2, %a.m2
  %a.m3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a3, i32 2, i32 31)
  %a4 = fadd float %a3, %a.m3
  %a.m4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a4, i32 1, i32 31)
  %a5 = fadd float %a4, %a.m4
  store float %a5, ptr %out
  br label %after
after:
  %b.m0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %x, i32 16, i32 31)
  %b1 = fadd float %x, %b.m0
  %b.m1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b1, i32 8, i32 31)
  %b2 = fadd float %b1, %b.m1
  %b.m2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b2, i32 4, i32 31)
  %b3 = fadd float %b2, %b.m2
  %b.m3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b3, i32 2, i32 31)
  %b4 = fadd float %b3, %b.m3
  %b.m4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b4, i32 1, i32 31)
  %b5 = fadd float %b4, %b.m4
  store float %b5, ptr %out
  ret void
}

; The odd lanes' first vote pairs with the even lanes' only one.
; CHECK-LABEL: @votes_out_of_step(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @votes_out_of_step(ptr %out, i32 %mask) {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %odd = trunc i32 %lane to i1
  %x = uitofp i32 %lane to float
  br i1 %odd, label %early, label %all
early:
  %first = call i1 @llvm.nvvm.vote.any.sync(i32 -1, i1 %odd)
  br label %all
all:
  %any = call i1 @llvm.nvvm.vote.any.sync(i32 -1, i1 %odd)
  br i1 %any, label %sum, label %after
sum:
  %a.m0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %x, i32 16, i32 31)
  %a1 = fadd float %x, %a.m0
  %a.m1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a1, i32 8, i32 31)
  %a2 = fadd float %a1, %a.m1
  %a.m2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a2, i32 4, i32 31)
  %a3 = fadd float %a2, %a.m2
  %a.m3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a3, i32 2, i32 31)
  %a4 = fadd float %a3, %a.m3
  %a.m4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a4, i32 1, i32 31)
  %a5 = fadd float %a4, %a.m4
  store float %a5, ptr %out
  br label %after
after:
  %b.m0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %x, i32 16, i32 31)
  %b1 = fadd float %x, %b.m0
  %b.m1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b1, i32 8, i32 31)
  %b2 = fadd float %b1, %b.m1
  %b.m2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b2, i32 4, i32 31)
  %b3 = fadd float %b2, %b.m2
  %b.m3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b3, i32 2, i32 31)
  %b4 = fadd float %b3, %b.m3
  %b.m4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b4, i32 1, i32 31)
  %b5 = fadd float %b4, %b.m4
  store float %b5, ptr %out
  ret void
}

; This mask may not be the whole warp.
; CHECK-LABEL: @vote_with_any_mask(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @vote_with_any_mask(ptr %out, i32 %mask) {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %odd = trunc i32 %lane to i1
  %x = uitofp i32 %lane to float
  %any = call i1 @llvm.nvvm.vote.any.sync(i32 %mask, i1 %odd)
  br i1 %any, label %sum, label %after
sum:
  %a.m0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %x, i32 16, i32 31)
  %a1 = fadd float %x, %a.m0
  %a.m1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a1, i32 8, i32 31)
  %a2 = fadd float %a1, %a.m1
  %a.m2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a2, i32 4, i32 31)
  %a3 = fadd float %a2, %a.m2
  %a.m3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a3, i32 2, i32 31)
  %a4 = fadd float %a3, %a.m3
  %a.m4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a4, i32 1, i32 31)
  %a5 = fadd float %a4, %a.m4
  store float %a5, ptr %out
  br label %after
after:
  %b.m0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %x, i32 16, i32 31)
  %b1 = fadd float %x, %b.m0
  %b.m1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b1, i32 8, i32 31)
  %b2 = fadd float %b1, %b.m1
  %b.m2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b2, i32 4, i32 31)
  %b3 = fadd float %b2, %b.m2
  %b.m3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b3, i32 2, i32 31)
  %b4 = fadd float %b3, %b.m3
  %b.m4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %b4, i32 1, i32 31)
  %b5 = fadd float %b4, %b.m4
  store float %b5, ptr %out
  ret void
}
