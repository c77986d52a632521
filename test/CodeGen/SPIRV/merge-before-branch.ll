; RUN: llc %s -mtriple=spirv1.6-unknown-vulkan1.3-compute -O2 -verify-machineinstrs -o - | FileCheck %s

; CHECK:      OpBitwiseXor
; CHECK-NEXT: OpSelectionMerge
; CHECK-NEXT: OpBranchConditional

@first = internal addrspace(10) global i32 0
@second = internal addrspace(10) global i32 0

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %value = load i32, ptr addrspace(10) @first
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %small = icmp ult i32 %value, 9
  br i1 %small, label %then, label %join
then:
  %once = xor i32 %lane, 2
  store i32 %once, ptr addrspace(10) @first
  br label %join
join:
  %again = xor i32 %lane, 2
  store i32 %again, ptr addrspace(10) @second
  ret void
}
