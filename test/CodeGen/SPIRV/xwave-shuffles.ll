; RUN: llc %s -mtriple=spirv64 -verify-machineinstrs -o - | FileCheck %s --implicit-check-not=OpGroupNonUniform --implicit-check-not=OpBranchConditional
; RUN: llc %s -mtriple=spirv32 -O0 -verify-machineinstrs -o - | FileCheck %s --implicit-check-not=OpGroupNonUniform --implicit-check-not=OpBranchConditional
; RUN: %if spirv-tools %{ llc %s -mtriple=spirv64 -verify-machineinstrs -filetype=obj -o - | spirv-val %}

; What is built from shuffles: one for each doubling of the largest group.

; CHECK-LABEL: Begin function tree_any_size
; CHECK-COUNT-6: OpGroupNonUniformShuffle
define spir_func float @tree_any_size(float %value) {
  %result = call float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 2)
  ret float %result
}

; CHECK-LABEL: Begin function tree_of_16
; CHECK-COUNT-4: OpGroupNonUniformShuffle
define spir_func float @tree_of_16(float %value) !intel_reqd_sub_group_size !{i32 16} {
  %result = call float @llvm.xwave.reduce.fadd(float %value, i64 -1, i32 0, i32 1, i32 2)
  ret float %result
}

; CHECK-LABEL: Begin function tree_any_mask
; CHECK-COUNT-3: OpGroupNonUniformShuffle
define spir_func float @tree_any_mask(float %value) !intel_reqd_sub_group_size !{i32 8} {
  %result = call float @llvm.xwave.reduce.fadd(float %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 2)
  ret float %result
}

; CHECK-LABEL: Begin function strided
; CHECK-COUNT-2: OpGroupNonUniformShuffle
define spir_func i32 @strided(i32 %value) {
  %result = call i32 @llvm.xwave.reduce.umax(i32 %value, i64 -1, i32 4, i32 2, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function clustered_scan
; CHECK-COUNT-3: OpGroupNonUniformShuffle
define spir_func i32 @clustered_scan(i32 %value) {
  %result = call i32 @llvm.xwave.scan.add(i32 %value, i64 u0xFFFFFFFF0000FFFD, i32 8, i32 1, i32 0)
  ret i32 %result
}

; CHECK-LABEL: Begin function iterative
; CHECK: OpPhi
; CHECK: OpGroupNonUniformShuffle
; CHECK: OpFAdd
; CHECK: OpBranchConditional
define spir_func float @iterative(float %value) {
  %result = call float @llvm.xwave.scan.fadd(float %value, i64 u0xFFFFFFFF0000FFFD, i32 0, i32 1, i32 1)
  ret float %result
}

; CHECK-LABEL: Begin function rotate
; CHECK-COUNT-2: OpGroupNonUniformShuffle
define spir_func double @rotate(double %value) {
  %result = call double @llvm.xwave.shuffle.rotate(double %value, i64 -1, i32 3, i32 0)
  ret double %result
}

; CHECK-LABEL: Begin function packed
; CHECK: OpGroupNonUniformShuffle
define spir_func <4 x i8> @packed(<4 x i8> %value) {
  %result = call <4 x i8> @llvm.xwave.shuffle.xor(<4 x i8> %value, i64 -1, i32 1, i32 0)
  ret <4 x i8> %result
}
