; RUN: llc -mtriple=spirv1.6-unknown-vulkan1.3-pixel -verify-machineinstrs %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv1.6-unknown-vulkan1.3-pixel -verify-machineinstrs -filetype=obj %s -o - | spirv-val --target-env vulkan1.3 %}
; RUN: sed s/pixel/vertex/ %s | llc -mtriple=spirv1.6-unknown-vulkan1.3-vertex -verify-machineinstrs | FileCheck %s --check-prefix=VERTEX --implicit-check-not=Flat

; CHECK: OpDecorate %[[#LANE:]] BuiltIn SubgroupLocalInvocationId
; CHECK-NEXT: OpDecorate %[[#LANE]] Flat
; VERTEX: BuiltIn SubgroupLocalInvocationId

@cell = internal addrspace(10) global i32 0

define void @main() "hlsl.shader"="pixel" {
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %first = call i32 @llvm.spv.wave.readlane.i32(i32 %lane, i32 0)
  store i32 %first, ptr addrspace(10) @cell
  ret void
}
