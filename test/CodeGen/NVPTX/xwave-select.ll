; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_80 -stop-before=finalize-isel -verify-machineinstrs | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_80 -O0 -stop-before=finalize-isel -verify-machineinstrs | FileCheck %s

; A pseudo's operands are the value, the lanes, the kind, the cluster, the stride
; and the strategy.

; CHECK-LABEL: name: full
; CHECK:       :b32 = XWAVE_FADD_f32 {{.*}}, -1, 0, 32, 1, 2
define float @full(float %x) {
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 -1, i32 0, i32 1, i32 2)
  ret float %r
}

; Integers give one result in any order, so they never take the loop.
; CHECK-LABEL: name: masked
; CHECK:       [[LANES:%[0-9]+]]:b32 = CVT_u32_u64
; CHECK:       :b64 = XWAVE_SMAX_i64 {{.*}}[[LANES]], 1, 4, 2, 2
define i64 @masked(i64 %x, i64 %lanes) {
  %r = call i64 @llvm.xwave.scan.smax(i64 %x, i64 %lanes, i32 4, i32 2, i32 1)
  ret i64 %r
}

; CHECK-LABEL:   name: pairs
; CHECK-COUNT-2: :b32 = XWAVE_FMUL_v2bf16 {{.*}}, -1, 2, 16, 2, 1
; CHECK-NOT:     XWAVE
define <4 x bfloat> @pairs(<4 x bfloat> %x) {
  %r = call <4 x bfloat> @llvm.xwave.exscan.fmul(<4 x bfloat> %x, i64 -1, i32 32, i32 2, i32 1)
  ret <4 x bfloat> %r
}

; CHECK-LABEL: name: tokens
; CHECK-NOT:   CONVERGENCECTRL
; CHECK:       :b32 = XWAVE_XOR_i32 {{.*}}, -1, 0, 32, 1, 0
define i32 @tokens(i32 %x) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  %r = call i32 @llvm.xwave.reduce.xor(i32 %x, i64 -1, i32 0, i32 1, i32 0) [ "convergencectrl"(token %entry) ]
  ret i32 %r
}

; CHECK-LABEL: name: unused
; CHECK-NOT:   XWAVE
; CHECK:       Return
define void @unused(i32 %x) {
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 -1, i32 0, i32 1, i32 0)
  ret void
}
