; RUN: llc %s -mtriple=spirv-unknown-vulkan1.2-compute -verify-machineinstrs -o - | FileCheck %s --implicit-check-not=OpExtension
; RUN: %if spirv-tools %{ llc %s -mtriple=spirv-unknown-vulkan1.2-compute -verify-machineinstrs -filetype=obj -o - | spirv-val --target-env vulkan1.2 %}

; CHECK: OpCapability DenormPreserve
; CHECK: OpExecutionMode %[[#]] DenormPreserve 32
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @main, i32 4459, i32 32}
