// Each target's calling convention passes every type as the intrinsic's name
// says. Otherwise the IR verifier objects.

// DEFINE: %{ir} = -fverify-intermediate-code -S -emit-llvm %s -o - | FileCheck %s
// RUN: %clang-amdgpu -std=c99 -Wall -Wpedantic -Werror %{ir}
// RUN: %clang-nvptx %{ir}
// RUN: %clang-spirv %{ir}

#include <xwave.h>

#define USE(T, FAMILY, SUFFIX)                                                 \
  __attribute__((overloadable)) void use(T *Value) {                           \
    *Value = xwave_shuffle(xor, *Value, 1);                                    \
  }
XWAVE_DETAIL_TYPES(USE)

// CHECK: call {{.*}} @llvm.xwave.shuffle.xor.i1(i1
// CHECK: call {{.*}} @llvm.xwave.shuffle.xor.v3i8(<3 x i8>
// CHECK: call {{.*}} @llvm.xwave.shuffle.xor.v16f64(<16 x double>
// CHECK: call {{.*}} @llvm.xwave.shuffle.xor.v2bf16(<2 x bfloat>
