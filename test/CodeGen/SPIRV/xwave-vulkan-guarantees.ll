; DEFINE: %{llc} = llc %s -mtriple=spirv1.6-unknown-vulkan1.3-compute -verify-machineinstrs -o -
; DEFINE: %{new} = -spirv-ext=+SPV_KHR_float_controls2,+SPV_KHR_maximal_reconvergence
; RUN: %{llc} | FileCheck %s --check-prefixes=CHECK,OLD --implicit-check-not=Reconverge
; RUN: %{llc} %{new} | FileCheck %s --check-prefixes=CHECK,NEW --implicit-check-not=NoContraction
; RUN: %if spirv-tools %{ %{llc} -filetype=obj | spirv-val --target-env vulkan1.3 %}
; RUN: %if spirv-tools %{ %{llc} %{new} -filetype=obj | spirv-val --target-env vulkan1.3 %}

; CHECK: OpEntryPoint GLCompute %[[#KEYS:]] "keys"
; OLD: OpExecutionMode %[[#KEYS]] SignedZeroInfNanPreserve 32
; NEW: OpExecutionModeId %[[#KEYS]] FPFastMathDefault
; NEW: OpExecutionMode %[[#KEYS]] MaximallyReconvergesKHR
; NEW: OpDecorate %[[#]] FPFastMathMode None

@cell = internal addrspace(10) global float 0.0

; CHECK-LABEL: Begin function keys
; CHECK: OpGroupNonUniformSMin
define void @keys() #0 {
  %value = load float, ptr addrspace(10) @cell
  %least = call float @llvm.xwave.reduce.fminimum(float %value, i64 -1, i32 0, i32 1, i32 0)
  store float %least, ptr addrspace(10) @cell
  ret void
}

; No mode holds for a group's sum, so it serves only a call that needs none.

; CHECK-LABEL: Begin function finite
; CHECK: OpGroupNonUniformFAdd
define void @finite() #0 "denormal-fp-math"="dynamic,dynamic" {
  %value = load float, ptr addrspace(10) @cell
  %sum = call nnan ninf float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 0)
  store float %sum, ptr addrspace(10) @cell
  ret void
}

; CHECK-LABEL: Begin function with_infinities
; CHECK-NOT: OpGroupNonUniformFAdd
; CHECK: OpGroupNonUniformShuffle
define void @with_infinities() #0 "denormal-fp-math"="dynamic,dynamic" {
  %value = load float, ptr addrspace(10) @cell
  %sum = call nnan float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 0)
  store float %sum, ptr addrspace(10) @cell
  ret void
}

; CHECK-LABEL: Begin function with_denormals
; CHECK-NOT: OpGroupNonUniformFAdd
; CHECK: OpGroupNonUniformShuffle
define void @with_denormals() #0 {
  %value = load float, ptr addrspace(10) @cell
  %sum = call fast float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 0)
  store float %sum, ptr addrspace(10) @cell
  ret void
}

; CHECK-LABEL: Begin function with_signed_zeros
; CHECK-NOT: OpGroupNonUniformFMul
; CHECK: OpGroupNonUniformShuffle
define void @with_signed_zeros() #0 "denormal-fp-math"="dynamic,dynamic" {
  %value = load float, ptr addrspace(10) @cell
  %product = call nnan ninf float @llvm.xwave.reduce.fmul(float %value, i64 -1, i32 0, i32 1, i32 0)
  store float %product, ptr addrspace(10) @cell
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" }
