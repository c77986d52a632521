; RUN: llc %s -mtriple=spirv64 -verify-machineinstrs -o - | FileCheck %s --implicit-check-not=OpGroupNonUniform --implicit-check-not=OpBranchConditional
; RUN: llc %s -mtriple=spirv32 -O0 -verify-machineinstrs -o - | FileCheck %s --implicit-check-not=OpGroupNonUniform --implicit-check-not=OpBranchConditional
; RUN: %if spirv-tools %{ llc %s -mtriple=spirv64 -verify-machineinstrs -filetype=obj -o - | spirv-val %}

; What one group instruction computes.

; CHECK-LABEL: Begin function reduce_add
; CHECK: OpGroupNonUniformIAdd %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_add(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_sub
; CHECK: OpGroupNonUniformIAdd %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_sub(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.sub(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_mul
; CHECK: OpGroupNonUniformIMul %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_mul(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.mul(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_umin
; CHECK: OpGroupNonUniformUMin %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_umin(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.umin(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_umax
; CHECK: OpGroupNonUniformUMax %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_umax(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.umax(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_smin
; CHECK: OpGroupNonUniformSMin %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_smin(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.smin(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_smax
; CHECK: OpGroupNonUniformSMax %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_smax(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.smax(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_and
; CHECK: OpGroupNonUniformBitwiseAnd %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_and(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.and(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_or
; CHECK: OpGroupNonUniformBitwiseOr %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_or(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.or(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function reduce_xor
; CHECK: OpGroupNonUniformBitwiseXor %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @reduce_xor(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.xor(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function scan_fmul
; CHECK: OpGroupNonUniformFMul %[[#]] %[[#]] InclusiveScan %[[#]]
define spir_func half @scan_fmul(half %value) {
  %result = call half @llvm.xwave.scan.fmul(half %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 0)
  ret half %result
}

; CHECK-LABEL: Begin function exscan_add
; CHECK: OpGroupNonUniformIAdd %[[#]] %[[#]] ExclusiveScan %[[#]]
define spir_func i64 @exscan_add(i64 %value) {
  %result = call i64 @llvm.xwave.exscan.add(i64 %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 2)
  ret i64 %result
}

; The first lane gets +0.0.
; CHECK-LABEL: Begin function exscan_fadd
; CHECK: OpGroupNonUniformFAdd %[[#]] %[[#]] ExclusiveScan %[[#]]
; CHECK: OpSelect
define spir_func float @exscan_fadd(float %value) {
  %result = call float @llvm.xwave.exscan.fadd(float %value, i64 -1, i32 0, i32 1, i32 0)
  ret float %result
}

; CHECK-LABEL: Begin function nsz_exscan_fadd
; CHECK: OpGroupNonUniformFAdd %[[#]] %[[#]] ExclusiveScan %[[#]]
; CHECK-NEXT: OpReturnValue
define spir_func float @nsz_exscan_fadd(float %value) {
  %result = call nsz float @llvm.xwave.exscan.fadd(float %value, i64 -1, i32 0, i32 1, i32 0)
  ret float %result
}

; FMin leaves NaNs and zeros open.
; CHECK-LABEL: Begin function exact_minimum
; CHECK: OpGroupNonUniformSMin %[[#]] %[[#]] Reduce %[[#]]
define spir_func float @exact_minimum(float %value) {
  %result = call float @llvm.xwave.reduce.fminimumnum(float %value, i64 -1, i32 0, i32 1, i32 0)
  ret float %result
}

; CHECK-LABEL: Begin function bare_minimum
; CHECK: OpGroupNonUniformFMin %[[#]] %[[#]] Reduce %[[#]]
; CHECK-NEXT: OpReturnValue
define spir_func float @bare_minimum(float %value) {
  %result = call nnan nsz float @llvm.xwave.reduce.fminimumnum(float %value, i64 -1, i32 0, i32 1, i32 0)
  ret float %result
}

; CHECK-LABEL: Begin function bare_maximum
; CHECK: OpGroupNonUniformFMax %[[#]] %[[#]] InclusiveScan %[[#]]
; CHECK-NEXT: OpReturnValue
define spir_func double @bare_maximum(double %value) {
  %result = call nnan nsz double @llvm.xwave.scan.fmaximum(double %value, i64 -1, i32 0, i32 1, i32 0)
  ret double %result
}

; Every subgroup has four lanes.
; CHECK-LABEL: Begin function cluster_fits
; CHECK: OpGroupNonUniformIAdd %[[#]] %[[#]] ClusteredReduce %[[#]] %[[#]]
define spir_func i32 @cluster_fits(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 -1, i32 4, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function cluster_may_fit
; CHECK: OpUGreaterThan
; CHECK: OpBranchConditional
; CHECK-DAG: OpGroupNonUniformIAdd %[[#]] %[[#]] ClusteredReduce %[[#]] %[[#]]
; CHECK-DAG: OpGroupNonUniformIAdd %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @cluster_may_fit(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 -1, i32 16, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function cluster_known_to_fit
; CHECK: OpGroupNonUniformIAdd %[[#]] %[[#]] ClusteredReduce %[[#]] %[[#]]
define spir_func i32 @cluster_known_to_fit(i32 %value) !intel_reqd_sub_group_size !{i32 32} {
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 -1, i32 16, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function cluster_is_subgroup
; CHECK: OpGroupNonUniformIAdd %[[#]] %[[#]] Reduce %[[#]]
define spir_func i32 @cluster_is_subgroup(i32 %value) !intel_reqd_sub_group_size !{i32 8} {
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 -1, i32 16, i32 1, i32 0)
  ret i32 %result
}
