; GlobalISel could not compile the bfloat arithmetic of a closed form.

; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s

; CHECK: %sum = call bfloat @llvm.xwave.reduce.fadd.bf16(
; CHECK-NEXT: ret bfloat %sum
define bfloat @uniform(bfloat inreg %x, i64 %lanes) {
  %sum = call bfloat @llvm.xwave.reduce.fadd.bf16(bfloat %x, i64 %lanes, i32 0, i32 1, i32 0)
  ret bfloat %sum
}
