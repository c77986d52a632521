; RUN: split-file %s %t
; RUN: llc %t/reduce.ll -mtriple=spirv-unknown-vulkan1.2-compute -verify-machineinstrs -o - \
; RUN:   | FileCheck %s --check-prefixes=ALL,REDUCE --implicit-check-not=OpCapability --implicit-check-not=OpExtension
; RUN: llc %t/cluster.ll -mtriple=spirv-unknown-vulkan1.2-compute -verify-machineinstrs -o - \
; RUN:   | FileCheck %s --check-prefixes=ALL,CLUSTER --implicit-check-not=OpCapability --implicit-check-not=OpExtension
; RUN: llc %t/stride.ll -mtriple=spirv-unknown-vulkan1.2-compute -verify-machineinstrs -o - \
; RUN:   | FileCheck %s --check-prefixes=ALL,STRIDE --implicit-check-not=OpCapability --implicit-check-not=OpExtension
; RUN: llc %t/unused.ll -mtriple=spirv-unknown-vulkan1.2-compute -verify-machineinstrs -o - \
; RUN:   | FileCheck %s --check-prefixes=ALL --implicit-check-not=OpCapability --implicit-check-not=OpExtension

; A module declares only what it uses. None of these needs its mask, or Int64.

; ALL:     OpCapability Shader
; REDUCE:  OpCapability GroupNonUniformArithmetic
; CLUSTER: OpCapability GroupNonUniformClustered
; STRIDE:  OpCapability GroupNonUniform{{$}}
; STRIDE:  OpCapability GroupNonUniformShuffle

;--- reduce.ll
@cell = internal addrspace(10) global i32 0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" {
  %value = load i32, ptr addrspace(10) @cell
  %lanes = call i64 @llvm.xwave.ballot(i1 true, i64 -1)
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %result, ptr addrspace(10) @cell
  ret void
}

;--- cluster.ll
@cell = internal addrspace(10) global i32 0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" {
  %value = load i32, ptr addrspace(10) @cell
  %lanes = call i64 @llvm.xwave.ballot(i1 true, i64 -1)
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 %lanes, i32 4, i32 1, i32 0)
  store i32 %result, ptr addrspace(10) @cell
  ret void
}

;--- stride.ll
@cell = internal addrspace(10) global i32 0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" {
  %value = load i32, ptr addrspace(10) @cell
  %lanes = call i64 @llvm.xwave.ballot(i1 true, i64 -1)
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 -1, i32 4, i32 2, i32 0)
  store i32 %result, ptr addrspace(10) @cell
  ret void
}

;--- unused.ll
@cell = internal addrspace(10) global i32 0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" {
  %value = load i32, ptr addrspace(10) @cell
  %lanes = call i64 @llvm.xwave.ballot(i1 true, i64 -1)
  %result = call i32 @llvm.xwave.reduce.add(i32 %value, i64 %lanes, i32 4, i32 2, i32 0)
  ret void
}
