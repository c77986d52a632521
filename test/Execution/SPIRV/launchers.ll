; What the OpenCL and Vulkan launchers do with a subgroup size, and what they refuse.

; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: llc kernel.ll -mtriple=spirv64 -verify-machineinstrs -filetype=obj -o kernel.spv
; RUN: llc shader.ll -mtriple=spirv1.6-unknown-vulkan1.3-compute -verify-machineinstrs -filetype=obj -o shader.spv
; RUN: head -c 4 /dev/zero > word

; RUN: xwave-run --subgroup-size 32 kernel.spv size 1 word
; RUN: od -An -td4 word | FileCheck %s --check-prefix=SIZE -D#SIZE=32
; RUN: env LP_NATIVE_VECTOR_WIDTH=128 xwave-run shader.spv size 1 word
; RUN: od -An -td4 word | FileCheck %s --check-prefix=SIZE -D#SIZE=4
; SIZE: {{^ *}}[[#SIZE]]{{$}}

; RUN: not xwave-run --subgroup-size 16 kernel.spv eight 8 2>&1 | FileCheck %s --check-prefix=REQUIRED
; REQUIRED: error: the kernel requires another subgroup size than 16

; RUN: env LP_NATIVE_VECTOR_WIDTH=128 not xwave-run --subgroup-size 64 shader.spv size 64 word 2>&1 \
; RUN:   | FileCheck %s --check-prefix=OFFERED
; OFFERED: error: {{.*}} has subgroups of 4 to 4 lanes, not 64

; RUN: not xwave-run kernel.spv siz 1 word 2>&1 | FileCheck %s --check-prefix=NAME
; RUN: not xwave-run shader.spv siz 1 word 2>&1 | FileCheck %s --check-prefix=NAME
; NAME: error: the module has no kernel 'siz'

; RUN: not xwave-run kernel.spv size 1 2>&1 | FileCheck %s --check-prefix=ARGUMENTS
; ARGUMENTS: error: kernel '{{.*}}' takes 1 argument, not 0

; RUN: not xwave-run shader.spv size 1 2>&1 | FileCheck %s --check-prefix=BINDING
; BINDING: error: the kernel uses binding 0, which has no buffer

; RUN: xwave-run shader.spv idle 1

; RUN: not xwave-run shader.spv size 1 --i32 5 2>&1 | FileCheck %s --check-prefix=VALUE
; VALUE: error: a shader takes only buffers

; RUN: not xwave-run kernel.spv pair 4 2>&1 | FileCheck %s --check-prefix=THREADS
; THREADS: error: kernel 'pair' requires 2,2 threads, not 4

; RUN: xwave-run --grid 2,3,4 shader.spv count 3,2 word
; RUN: od -An -td4 word | FileCheck %s --check-prefix=SIZE -D#SIZE=148

; RUN: head -c 24 kernel.spv > cut.spv
; RUN: not xwave-run cut.spv size 1 word 2>&1 | FileCheck %s --check-prefix=CUT
; CUT: error: the SPIR-V module has a broken instruction at word 5

; RUN: mkdir none
; RUN: env OCL_ICD_VENDORS=%t/none not xwave-run kernel.spv size 1 word 2>&1 | FileCheck %s --check-prefix=NO-OPENCL
; NO-OPENCL: error: there is no OpenCL platform
; RUN: env VK_DRIVER_FILES=%t/none not xwave-run shader.spv size 1 word 2>&1 | FileCheck %s --check-prefix=NO-VULKAN
; NO-VULKAN: error: there is no Vulkan device

;--- kernel.ll
define spir_kernel void @size(ptr addrspace(1) %out) {
  %size = call i32 @llvm.xwave.size()
  store i32 %size, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @pair() !reqd_work_group_size !{i32 2, i32 2, i32 1} {
  ret void
}

define spir_kernel void @eight() !intel_reqd_sub_group_size !{i32 8} {
  ret void
}

;--- shader.ll
@name = private constant [4 x i8] c"out\00"

define void @size() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  %size = call i32 @llvm.xwave.size()
  store i32 %size, ptr addrspace(11) %out
  ret void
}

define void @count() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  %old = atomicrmw add ptr addrspace(11) %out, i32 1 syncscope("device") monotonic
  ret void
}

; It needs no buffer, though its interface lists the one of @size.
define void @idle() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}
