; Where the runtimes disagree with SPIR-V's specification. No module uses xwave, and
; each check pins the wrong result, so that a release that fixes it is noticed.

; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: %stock-llc kernels.ll -mtriple=spirv64 -O0 -verify-machineinstrs -filetype=obj -o kernels.spv
; RUN: %stock-llc shader.ll -mtriple=spirv1.6-unknown-vulkan1.3-compute -O0 -verify-machineinstrs -filetype=obj -o shader.spv
; RUN: spirv-val kernels.spv
; RUN: spirv-val --target-env vulkan1.3 shader.spv

; DEFINE: %{kernel} =
; DEFINE: %{run} = head -c 16 /dev/zero > out && \
; DEFINE:   xwave-run --subgroup-size 4 kernels.spv %{kernel} 4 out && od -An -v -td4 out

; Each side of a branch has a loop. The lanes should get 1 2 1 2, by their side.
; REDEFINE: %{kernel} = diamond
; RUN: %{run} | FileCheck %s --check-prefix=DIAMOND
; DIAMOND: 1 1 1 1

; A callee returns an array. Each lane should get the sum of the subgroup, 4.
; REDEFINE: %{kernel} = aggregate
; RUN: %{run} | FileCheck %s --check-prefix=AGGREGATE
; AGGREGATE: 1 1 1 1

; Lavapipe cannot compile this shader for 16 lanes.
; RUN: head -c 64 /dev/zero > out
; RUN: env LP_NATIVE_VECTOR_WIDTH=256 xwave-run shader.spv join 16 out
; RUN: env LP_NATIVE_VECTOR_WIDTH=512 MESA_SHADER_CACHE_DISABLE=true not xwave-run shader.spv join 16 out 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CRASH
; CRASH: error: the driver or the kernel crashed

;--- kernels.ll
define spir_kernel void @diamond(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %size = call i32 @llvm.spv.subgroup.max.size()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %right, label %left
left:
  %left.round = phi i32 [ 0, %entry ], [ %left.next, %left ]
  %left.read = call i32 @llvm.spv.wave.readlane(i32 %left.round, i32 %lane)
  store volatile i32 %left.read, ptr addrspace(1) %to
  %left.next = add i32 %left.round, 1
  %left.again = icmp ult i32 %left.next, %size
  br i1 %left.again, label %left, label %join
right:
  %right.round = phi i32 [ 0, %entry ], [ %right.next, %right ]
  %right.read = call i32 @llvm.spv.wave.readlane(i32 %right.round, i32 %lane)
  store volatile i32 %right.read, ptr addrspace(1) %to
  %right.next = add i32 %right.round, 1
  %right.again = icmp ult i32 %right.next, %size
  br i1 %right.again, label %right, label %join
join:
  %side = phi i32 [ 1, %left ], [ 2, %right ]
  store i32 %side, ptr addrspace(1) %to
  ret void
}

define internal spir_func [2 x i32] @pair(i32 %value) convergent noinline {
  %sum = call i32 @llvm.spv.wave.reduce.sum(i32 %value)
  %half = insertvalue [2 x i32] poison, i32 %value, 0
  %pair = insertvalue [2 x i32] %half, i32 %sum, 1
  ret [2 x i32] %pair
}

define spir_kernel void @aggregate(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %zero = load i32, ptr addrspace(1) %to
  %one = add i32 %zero, 1
  %pair = call spir_func [2 x i32] @pair(i32 %one)
  %own = extractvalue [2 x i32] %pair, 0
  %sum = extractvalue [2 x i32] %pair, 1
  %result = mul i32 %own, %sum
  store i32 %result, ptr addrspace(1) %to
  ret void
}

;--- shader.ll
@name = private constant [4 x i8] c"out\00"

define void @join() "hlsl.shader"="compute" "hlsl.numthreads"="16,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %lane)
  %word = load i32, ptr addrspace(11) %cell
  %words = insertelement <2 x i32> <i32 1, i32 0>, i32 %word, i32 1
  %wide = bitcast <2 x i32> %words to i64
  %square = mul i64 %wide, %wide
  %high = lshr i64 %square, 32
  %result = trunc i64 %high to i32
  store i32 %result, ptr addrspace(11) %cell
  ret void
}
