; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -fp-contract=fast -verify-machineinstrs | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -O0 -verify-machineinstrs | FileCheck %s

; ptxas would fuse a plain add with the product, and lanes would then differ.
; CHECK-LABEL: no_fusion(
; CHECK:       mul{{(.rn)?}}.f32 [[PRODUCT:%r[0-9]+]],
; CHECK:       shfl.sync.bfly.b32 [[OTHER:%r[0-9]+]], [[PRODUCT]], 1, 31, -1;
; CHECK:       add.rn.f32 %r{{[0-9]+}}, [[OTHER]], [[PRODUCT]];
define float @no_fusion(float %a, float %b) {
  %x = fmul contract float %a, %b
  %r = call contract float @llvm.xwave.reduce.fadd(float %x, i64 -1, i32 2, i32 1, i32 0)
  ret float %r
}

; With equal elements, no select stands between the product and the first step.
; CHECK-LABEL: no_fusion_transposed(
; CHECK:       shfl.sync.bfly.b32 [[OTHER:%r[0-9]+]], {{.*}}, 1, 31, -1;
; CHECK:       fma.rn.f32 %r{{[0-9]+}}, [[OTHER]], {{0f3F800000|%r[0-9]+}},
define <2 x float> @no_fusion_transposed(float %a, float %b) {
  %x = fmul contract float %a, %b
  %one = insertelement <2 x float> poison, float %x, i32 0
  %both = insertelement <2 x float> %one, float %x, i32 1
  %r = call <2 x float> @llvm.xwave.reduce.fadd(<2 x float> %both, i64 -1, i32 0, i32 1, i32 2)
  ret <2 x float> %r
}

; CHECK-LABEL: flush_float(
; CHECK:       add.rn.ftz.f32
define float @flush_float(float %x) "denormal-fp-math-f32"="preserve-sign" {
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 -1, i32 2, i32 1, i32 0)
  ret float %r
}

; The mode of float is not that of half.
; CHECK-LABEL: keep_half(
; CHECK:       add.rn.f16x2
define half @keep_half(half %x) "denormal-fp-math-f32"="preserve-sign" {
  %r = call half @llvm.xwave.reduce.fadd(half %x, i64 -1, i32 2, i32 1, i32 0)
  ret half %r
}

; Tensor cores would keep the denormals.
; CHECK-LABEL:   flush_half(
; CHECK-NOT:     mma
; CHECK-COUNT-5: add.rn.ftz.f16x2
define half @flush_half(half %x) "denormal-fp-math"="preserve-sign" {
  %r = call half @llvm.xwave.reduce.fadd(half %x, i64 -1, i32 0, i32 1, i32 0)
  ret half %r
}

; CHECK-LABEL:   strict(
; CHECK-COUNT-2: mma.sync.aligned.m8n8k4
; CHECK:         sub{{(.rn)?}}.f64
define double @strict(double %x) strictfp {
  %r = call double @llvm.xwave.reduce.fsub(double %x, i64 -1, i32 0, i32 1, i32 0) strictfp
  ret double %r
}
