; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s

; CHECK: ret double 0.000000e+00
define double @sum_of_denormals() "denormal-fp-math"="preserve-sign" {
  %sum = call double @llvm.xwave.reduce.fadd.f64(double 0x000FFFFFFFFFFFFF, i64 -1, i32 0, i32 1, i32 0)
  ret double %sum
}
