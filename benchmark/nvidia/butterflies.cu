//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Warp reductions as CUDA programs write them, with no word of xwave.
/// butterflies.py lists the kernels in butterflies.inc.
///
//===----------------------------------------------------------------------===//

#include "chain.h"

struct Sum {
  template <typename T> __device__ T operator()(T Left, T Right) const {
    return Left + Right;
  }
};

struct Xor {
  template <typename T> __device__ T operator()(T Left, T Right) const {
    return Left ^ Right;
  }
};

struct Max {
  template <typename T> __device__ T operator()(T Left, T Right) const {
    return max(Left, Right);
  }
};

template <typename Op, bool Upwards, typename T>
static __device__ T warpReduce(T Value) {
  if constexpr (Upwards) {
    for (int Offset = 1; Offset < 32; Offset *= 2)
      Value = Op()(Value, __shfl_xor_sync(0xffffffff, Value, Offset));
  } else {
    for (int Offset = 16; Offset > 0; Offset /= 2)
      Value = Op()(Value, __shfl_xor_sync(0xffffffff, Value, Offset));
  }
  return Value;
}

/// \p N reductions, one after another.
template <typename T, int N, typename Op, bool Upwards> struct Butterflies {
  using Value = Vector<T, N>;
  static constexpr bool Masked = false;

  __device__ Value operator()(Value Own) const {
#pragma unroll
    for (T &Element : Own.Elements)
      Element = warpReduce<Op, Upwards>(Element);
    return Own;
  }
};

#include "butterflies.inc"
