// RUN: not %clang-amdgpu -fsyntax-only %s 2>&1 | FileCheck %s

// RUN: not clang -I%root/frontends/include -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=HOST
// HOST: xwave.h needs an AMDGPU, NVPTX or SPIR-V target

// RUN: not %clang-amdgpu -xc++ -std=c++14 -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OLD
// OLD: xwave.h needs C++17 or later

// RUN: not %stock-clang --target=amdgcn-amd-amdhsa -mcpu=gfx942 -nogpulib \
// RUN:   -I%root/frontends/include -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STOCK
// STOCK: error: {{.*}}needs the xwave toolchain's clang

#include <xwave.h>

typedef int Three __attribute__((ext_vector_type(3)));

void misuse(int X, float *Scratch) {
  // CHECK: xwave: a cluster is 0 or a power of two up to 64
  xwave_shuffle_in(up, X, 1, XWAVE_FULL_WAVE, 128);
  // CHECK: xwave: a strategy is fastest, iterative, tree or halving
  xwave_scan_in(add, X, XWAVE_FULL_WAVE, 0, 1, -1);
  // CHECK: error: static assertion expression is not an integral constant
  xwave_reduce_in(add, X, XWAVE_FULL_WAVE, X, 1, XWAVE_TREE);
  // CHECK: error: {{.*}} xwave: bit_and, bit_or and bit_xor take no floats
  xwave_reduce(bit_and, 1.0F);
  // CHECK: error: {{.*}} xwave: minimum and maximum take only floats
  xwave_reduce(maximum, X);
  // CHECK: xwave: reduce_scatter takes a power of two of values
  xwave_reduce_scatter(add, (Three){0});
  // CHECK: xwave: the scratch's elements must have the value's type
  xwave_workgroup_reduce(add, X, 64, Scratch);
}
