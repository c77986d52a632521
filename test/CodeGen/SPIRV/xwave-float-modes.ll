; RUN: split-file %s %t
; RUN: llc %t/shader.ll -mtriple=spirv1.6-unknown-vulkan1.3-compute -verify-machineinstrs -o - \
; RUN:   | FileCheck %s --check-prefix=SHADER --implicit-check-not="Preserve 32" --implicit-check-not=OpExtension
; RUN: %if spirv-tools %{ llc %t/shader.ll -mtriple=spirv1.6-unknown-vulkan1.3-compute -verify-machineinstrs -filetype=obj -o - \
; RUN:   | spirv-val --target-env vulkan1.3 %}
; RUN: llc %t/shader.ll -mtriple=spirv64v1.3-unknown-vulkan1.1-compute -spirv-ext=+SPV_KHR_float_controls -verify-machineinstrs -o - \
; RUN:   | FileCheck %s --check-prefix=EXTENSION
; RUN: llc %t/kernel.ll -mtriple=spirv64 -verify-machineinstrs -o - | FileCheck %s --check-prefix=KERNEL

; An entry point gets the modes of the functions that it calls.

; SHADER: OpEntryPoint GLCompute %[[#EXACT:]] "exact"
; SHADER: OpEntryPoint GLCompute %[[#LOOSE:]] "loose"
; SHADER: OpExecutionMode %[[#EXACT]] SignedZeroInfNanPreserve 32
; SHADER-NEXT: OpExecutionMode %[[#EXACT]] DenormPreserve 32
; SHADER-NEXT: OpExecutionMode %[[#EXACT]] RoundingModeRTE 32
; SHADER-NEXT: OpExecutionMode %[[#LOOSE]] DenormFlushToZero 32
; SHADER-NEXT: OpExecutionMode %[[#LOOSE]] RoundingModeRTE 32
; SHADER: OpDecorate %[[#STEP:]] NoContraction
; SHADER: %[[#STEP]] = OpFAdd
; SHADER: OpLoopMerge

; EXTENSION: OpExtension "SPV_KHR_float_controls"

; KERNEL: OpEntryPoint Kernel %[[#SUMS:]] "sums"
; KERNEL: OpExecutionMode %[[#SUMS]] ContractionOff
; KERNEL-NOT: ContractionOff

;--- shader.ll
@cell = internal addrspace(10) global float 0.0

define internal float @sum(float %value) convergent noinline {
  %sum = call float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 1)
  ret float %sum
}

define void @exact() "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" {
  %value = load float, ptr addrspace(10) @cell
  %sum = call float @sum(float %value)
  store float %sum, ptr addrspace(10) @cell
  ret void
}

define void @loose() "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" "denormal-fp-math"="preserve-sign" {
  %value = load float, ptr addrspace(10) @cell
  %sum = call fast float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 0)
  store float %sum, ptr addrspace(10) @cell
  ret void
}

;--- kernel.ll
define spir_kernel void @sums(ptr addrspace(1) %cell) {
  %value = load volatile float, ptr addrspace(1) %cell
  %sum = call float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 2)
  store float %sum, ptr addrspace(1) %cell
  ret void
}

define spir_kernel void @other() {
  ret void
}

!opencl.enable.FP_CONTRACT = !{}
