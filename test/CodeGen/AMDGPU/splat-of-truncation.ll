; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel -verify-machineinstrs -stop-after=amdgpu-postlegalizer-combiner < %s | FileCheck %s

; CHECK: [[LOW:%[0-9]+]]:_(s16) = G_TRUNC
; CHECK: G_BUILD_VECTOR [[LOW]](s16), [[LOW]](s16)
define <2 x i16> @splat(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %words = load <2 x i32>, ptr addrspace(1) %p
  %first = extractelement <2 x i32> %words, i32 0
  %second = extractelement <2 x i32> %words, i32 1
  store i32 %second, ptr addrspace(1) %q
  %low = trunc i32 %first to i16
  %half = insertelement <2 x i16> poison, i16 %low, i32 0
  %pair = insertelement <2 x i16> %half, i16 %low, i32 1
  ret <2 x i16> %pair
}
