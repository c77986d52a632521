; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn -mcpu=gfx942 %s | FileCheck %s

; The pass removes its own fences, even where their butterfly has gone.
; CHECK-LABEL: @left_behind(
; CHECK-NEXT: %theirs = call float @llvm.arithmetic.fence.f32(float %x)
; CHECK-NEXT: ret float %theirs
define float @left_behind(float %x) {
  %ours = call float @llvm.arithmetic.fence.f32(float %x) "xwave.fence"
  %theirs = call float @llvm.arithmetic.fence.f32(float %ours)
  ret float %theirs
}
