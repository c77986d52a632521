; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: maximum:
; CHECK: v_max_f32
define bfloat @maximum(bfloat %a, bfloat %b) {
  %greater = call nnan bfloat @llvm.maximum.bf16(bfloat %a, bfloat %b)
  ret bfloat %greater
}

; CHECK-LABEL: minimum_of_pairs:
; CHECK-COUNT-2: v_{{(dual_)?}}min_f32
define <2 x bfloat> @minimum_of_pairs(<2 x bfloat> %a, <2 x bfloat> %b) {
  %lesser = call nnan <2 x bfloat> @llvm.minimum.v2bf16(<2 x bfloat> %a, <2 x bfloat> %b)
  ret <2 x bfloat> %lesser
}
