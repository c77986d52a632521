; In a function with wave operations, what only OpenCL has an instruction for is
; expanded.

; DEFINE: %{opencl} = llc %s -mtriple=spirv64 -verify-machineinstrs -o -
; DEFINE: %{vulkan} = llc %s -mtriple=spirv1.6-unknown-vulkan1.3-library -verify-machineinstrs -o -
; RUN: %{opencl} | FileCheck %s --check-prefixes=CHECK,OPENCL --implicit-check-not=u_add_sat
; RUN: %{vulkan} | FileCheck %s --check-prefixes=CHECK,VULKAN --implicit-check-not=OpUnordered --implicit-check-not=OpOrdered
; RUN: %if spirv-tools %{ %{opencl} -filetype=obj | spirv-val %}
; RUN: %if spirv-tools %{ %{vulkan} -filetype=obj | spirv-val --target-env spv1.6 %}

; CHECK-LABEL: Begin function saturating
; CHECK: %[[#SUM:]] = OpGroupNonUniformIAdd
; CHECK: %[[#ROOM:]] = OpBitwiseXor
; CHECK: %[[#LEAST:]] = OpExtInst {{.*}} {{u_min|UMin}} %[[#SUM]] %[[#ROOM]]
; CHECK: OpIAdd %[[#]] %[[#LEAST]]
define i32 @saturating(i32 %x, i32 %y) {
  %sum = call i32 @llvm.xwave.reduce.add(i32 %x, i64 -1, i32 0, i32 1, i32 0)
  %r = call i32 @llvm.uadd.sat(i32 %sum, i32 %y)
  ret i32 %r
}

; CHECK-LABEL: Begin function saturating_booleans
; CHECK: OpLogicalOr
define i1 @saturating_booleans(i1 %x, i1 %y) {
  %all = call i1 @llvm.xwave.reduce.and(i1 %x, i64 -1, i32 0, i32 1, i32 0)
  %r = call i1 @llvm.uadd.sat(i1 %all, i1 %y)
  ret i1 %r
}

; Without its sign, a NaN has greater bits than infinity.
; CHECK-LABEL: Begin function unordered
; OPENCL: OpUnordered
; VULKAN-COUNT-2: OpUGreaterThan
; VULKAN-NOT: OpLogicalNot
; VULKAN: OpReturnValue
define i1 @unordered(float %x, float %y) {
  %other = call float @llvm.xwave.shuffle.xor(float %x, i64 -1, i32 1, i32 0)
  %r = fcmp uno float %other, %y
  ret i1 %r
}

; CHECK-LABEL: Begin function ordered
; OPENCL: OpOrdered
; VULKAN-COUNT-2: OpUGreaterThan
; VULKAN: %[[#NEITHER:]] = OpLogicalNotEqual
; VULKAN-NEXT: OpReturnValue %[[#NEITHER]]
define <2 x i1> @ordered(<2 x float> %x, <2 x float> %y) {
  %other = call <2 x float> @llvm.xwave.shuffle.xor(<2 x float> %x, i64 -1, i32 1, i32 0)
  %r = fcmp ord <2 x float> %other, %y
  ret <2 x i1> %r
}
