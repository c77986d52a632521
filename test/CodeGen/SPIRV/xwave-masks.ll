; A group instruction takes all active lanes, so masks that may differ take turns.

; RUN: llc %s -mtriple=spirv64 -verify-machineinstrs -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc %s -mtriple=spirv64 -verify-machineinstrs -filetype=obj -o - | spirv-val %}
; RUN: not llc %s -mtriple=spirv64 -xwave-check -verify-machineinstrs -o /dev/null 2>&1 | FileCheck %s --check-prefix=NO-TRAP

; NO-TRAP: in function uniform {{.*}}: -xwave-check needs a target that can trap: amdgcn or nvptx

; CHECK-LABEL: Begin function uniform
; CHECK-NOT: OpPhi
; CHECK: OpGroupNonUniformIAdd
; CHECK-NOT: OpBranchConditional
define spir_kernel void @uniform(ptr addrspace(1) %out, i64 %lanes) {
  %value = call i32 @llvm.xwave.lane.id()
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: Begin function unknown
; CHECK: OpPhi
; CHECK: OpGroupNonUniformIAdd
; CHECK: OpGroupNonUniformBallot
; CHECK: OpBranchConditional
define spir_func i32 @unknown(i32 %value, i64 %lanes) {
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 %lanes, i32 0, i32 1, i32 0)
  ret i32 %sum
}
