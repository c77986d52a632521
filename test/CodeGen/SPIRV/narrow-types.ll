; RUN: llc -mtriple=spirv64 -verify-machineinstrs %s -o - | FileCheck %s --implicit-check-not="OpTypeInt 128" --implicit-check-not="OpTypeFloat 16"
; RUN: llc -mtriple=spirv64 -O0 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 -verify-machineinstrs -filetype=obj %s -o - | spirv-val %}
; RUN: opt -mtriple=spirv64 -passes=spirv-narrow-types -S %s | FileCheck %s --check-prefix=IR
; RUN: opt -mtriple=spirv64 -passes=spirv-narrow-types -spirv-ext=+SPV_ALTERA_arbitrary_precision_integers,+SPV_KHR_bfloat16 -S %s | FileCheck %s --check-prefix=EXTENDED

; CHECK-LABEL: Begin function wide
; CHECK-COUNT-3: OpIAdd
; EXTENDED: add i128
define spir_kernel void @wide(ptr addrspace(1) %cell) {
  %value = load i128, ptr addrspace(1) %cell
  %sum = add i128 %value, 18446744073709551617
  store i128 %sum, ptr addrspace(1) %cell
  ret void
}

; CHECK-LABEL: Begin function brain
; CHECK: OpBitcast
; EXTENDED: fpext bfloat
define spir_kernel void @brain(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %narrow = load bfloat, ptr addrspace(1) %from
  %wide = fpext bfloat %narrow to float
  store float %wide, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: Begin function five
; CHECK-COUNT-5: OpFMul
define spir_kernel void @five(ptr addrspace(1) %cell) {
  %values = load <5 x float>, ptr addrspace(1) %cell
  %squares = fmul <5 x float> %values, %values
  store <5 x float> %squares, ptr addrspace(1) %cell
  ret void
}

; A function with only core types stays as it is, dead code and all.
; IR-LABEL: @core(
; IR-NEXT: %unused = add <4 x i32>
define spir_kernel void @core(<4 x i32> %values) {
  %unused = add <4 x i32> %values, zeroinitializer
  ret void
}
