; Strategy 3, scatters, segments, keys, indices and matches. Every group
; instruction is listed.

; DEFINE: %{opencl} = llc %s -mtriple=spirv64 -verify-machineinstrs -o -
; DEFINE: %{vulkan} = llc %s -mtriple=spirv1.6-unknown-vulkan1.3-library -verify-machineinstrs -o -
; RUN: %{opencl} | FileCheck %s --check-prefixes=CHECK,OPENCL --implicit-check-not=OpGroupNonUniform
; RUN: %{vulkan} | FileCheck %s --check-prefixes=CHECK,VULKAN --implicit-check-not=OpGroupNonUniform
; RUN: %if spirv-tools %{ %{opencl} -filetype=obj | spirv-val %}
; RUN: %if spirv-tools %{ %{vulkan} -filetype=obj | spirv-val --target-env spv1.6 %}

; CHECK-DAG: %[[#ONE:]] = OpConstant %[[#I32:]] 1{{$}}
; CHECK-DAG: %[[#TWO:]] = OpConstant %[[#I32]] 2{{$}}

; The distances fall.
; CHECK-LABEL: Begin function halving
; CHECK: OpBitwiseXor %[[#]] %[[#]] %[[#TWO]]
; CHECK: OpGroupNonUniformShuffle
; CHECK: OpBitwiseXor %[[#]] %[[#]] %[[#ONE]]
; CHECK: OpGroupNonUniformShuffle
define float @halving(float %x) #0 {
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 -1, i32 4, i32 1, i32 3)
  ret float %r
}

; Their order does not show.
; CHECK-LABEL: Begin function halving_integers
; CHECK: OpGroupNonUniformIAdd
define i32 @halving_integers(i32 %x) #0 {
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 -1, i32 0, i32 1, i32 3)
  ret i32 %r
}

; CHECK-LABEL: Begin function scatter
; CHECK-COUNT-3: OpGroupNonUniformShuffle
define float @scatter(<4 x float> %x) #0 {
  %r = call float @llvm.xwave.reduce.scatter.fadd(<4 x float> %x, i64 -1, i32 4, i32 1, i32 0)
  ret float %r
}

; CHECK-LABEL: Begin function segmented_scan
; CHECK: OpGroupNonUniformBallot
; CHECK-COUNT-2: OpGroupNonUniformShuffle
define i32 @segmented_scan(i32 %x, i1 %head) #0 {
  %r = call i32 @llvm.xwave.segmented.scan.add(i32 %x, i64 -1, i1 %head, i32 4, i32 1)
  ret i32 %r
}

; CHECK-LABEL: Begin function segmented_reduce
; CHECK: OpGroupNonUniformBallot
; CHECK-COUNT-2: OpGroupNonUniformShuffle
define i32 @segmented_reduce(i32 %x, i1 %head) #0 {
  %r = call i32 @llvm.xwave.segmented.reduce.add(i32 %x, i64 -1, i1 %head, i32 4, i32 1)
  ret i32 %r
}

; CHECK-LABEL: Begin function keyed
; CHECK-COUNT-2: OpGroupNonUniformShuffle
define i32 @keyed(i32 %x, i64 %peers) #0 {
  %r = call i32 @llvm.xwave.keyed.reduce.add(i32 %x, i64 -1, i64 %peers, i32 4, i32 1)
  ret i32 %r
}

; A vote finds out whether the subgroup has only one key.
; CHECK-LABEL: Begin function keyed_subgroup
; CHECK: OpGroupNonUniformBallot
; CHECK: OpBranchConditional
; CHECK-DAG: OpGroupNonUniformIAdd
; CHECK-DAG: OpGroupNonUniformShuffle
; CHECK-DAG: OpGroupNonUniformShuffle
; CHECK-DAG: OpGroupNonUniformShuffle
define i32 @keyed_subgroup(i32 %x, i64 %peers) #0 {
  %r = call i32 @llvm.xwave.keyed.reduce.add(i32 %x, i64 -1, i64 %peers, i32 0, i32 1)
  ret i32 %r
}

; CHECK-LABEL: Begin function arg
; CHECK: OpGroupNonUniformSMax {{.*}} ClusteredReduce
; CHECK: OpIEqual
; CHECK: OpGroupNonUniformUMin {{.*}} ClusteredReduce
define i32 @arg(i32 %x, i32 %index) #0 {
  %r = call i32 @llvm.xwave.arg.smax(i32 %x, i32 %index, i64 -1, i32 4, i32 1, i1 false)
  ret i32 %r
}

; CHECK-LABEL: Begin function arg_float
; CHECK: OpGroupNonUniformSMax
; CHECK: OpFOrdEqual
; OPENCL: OpUnordered
; VULKAN-NOT: OpUnordered
; CHECK: OpGroupNonUniformUMin
define i32 @arg_float(float %x, i32 %index) #0 {
  %r = call i32 @llvm.xwave.arg.fmaximum(float %x, i32 %index, i64 -1, i32 4, i32 1, i1 false)
  ret i32 %r
}

; A round for each key.
; CHECK-LABEL: Begin function match
; CHECK: OpGroupNonUniformBallot
; CHECK: OpPhi
; CHECK: OpGroupNonUniformShuffle
; CHECK: OpIEqual
; CHECK: OpGroupNonUniformBallot
; VULKAN: OpLoopMerge
; CHECK: OpBranchConditional
define i64 @match(i32 %key) #0 {
  %r = call i64 @llvm.xwave.match(i32 %key, i64 -1, i32 0, i32 1)
  ret i64 %r
}

; CHECK-LABEL: Begin function match_two_bits
; CHECK-NOT: OpPhi
; CHECK-COUNT-2: OpGroupNonUniformBallot
define i64 @match_two_bits(i32 %word) #0 {
  %key = trunc i32 %word to i2
  %r = call i64 @llvm.xwave.match(i2 %key, i64 -1, i32 0, i32 1)
  ret i64 %r
}

attributes #0 = { "hlsl.wavesize"="8,0,0" }
