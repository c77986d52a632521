; RUN: opt -S -passes='default<O2>' %s | FileCheck %s --implicit-check-not='call {{.*}}arithmetic.fence'
; RUN: opt -S -passes='lto<O2>' %s | FileCheck %s --implicit-check-not='call {{.*}}arithmetic.fence'
; RUN: opt -S -passes='thinlto-pre-link<O2>' %s | FileCheck %s --implicit-check-not='call {{.*}}arithmetic.fence'
; RUN: opt -passes='lto<O2>' %s | llc -global-isel -verify-machineinstrs -filetype=null
; RUN: opt -disable-output -passes='lto<O2>' -print-before=xwave-remove-fences %s 2>&1 | FileCheck %s --check-prefixes=CHECK,BEFORE

; No pipeline leaves a fence: GlobalISel cannot select one, and SelectionDAG
; would not fuse across it.

target triple = "amdgcn-amd-amdhsa"

; These steps get fences, since a caller may have a full wave.
; CHECK-LABEL: @steps(
; BEFORE: call float @llvm.arithmetic.fence.f32(float %x)
; CHECK: fadd
define float @steps(float %x) #0 {
  %bits = bitcast float %x to i32
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %bits, i32 1055)
  %other = bitcast i32 %moved to float
  %pair = fadd float %x, %other
  %bits2 = bitcast float %pair to i32
  %moved2 = call i32 @llvm.amdgcn.ds.swizzle(i32 %bits2, i32 2079)
  %other2 = bitcast i32 %moved2 to float
  %quad = fadd float %pair, %other2
  ret float %quad
}

; They are inlined into a function that xwave-combine skips.
; CHECK-LABEL: @unoptimized(
; BEFORE: call float @llvm.arithmetic.fence.f32(float %x)
; CHECK: fadd
define float @unoptimized(float %x) #1 {
  %sum = call float @steps(float %x)
  ret float %sum
}

attributes #0 = { alwaysinline convergent "target-cpu"="gfx942" }
attributes #1 = { convergent noinline optnone "target-cpu"="gfx942" }
