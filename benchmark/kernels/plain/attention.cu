//===- attention.cu - The scores of decode attention ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The first phase of ggml's flash_attn_ext_vec: blocks of 128, in which a warp
/// sums each of 32 keys' products, and lane K keeps score K.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

struct KeyPart {
  __half At[4];
};

KERNEL attention(const float *__restrict Queries,
                 const unsigned long long *__restrict Keys,
                 float *__restrict Scores, float *__restrict Maxima,
                 unsigned Length) {
  constexpr unsigned Heads = 32, HeadsPerKey = 4;
  unsigned Head = blockIdx.x % Heads;
  unsigned First = blockIdx.x / Heads * 128 + threadIdx.x / Lanes * Lanes;
  Keys += (Head / HeadsPerKey * Length + First) * Lanes + lane();

  float Query[4];
  UNROLL for (unsigned D = 0; D < 4; ++D) Query[D] =
      Queries[(Head * Lanes + lane()) * 4 + D];

  float Score = 0, Max = -INFINITY;
  UNROLL for (unsigned K = 0; K < Lanes; ++K) {
    KeyPart Key = __builtin_bit_cast(KeyPart, Keys[K * Lanes]);
    float Sum = 0;
    UNROLL for (unsigned D = 0; D < 4; ++D) Sum += Query[D] * float(Key.At[D]);
    Sum = warpSum(Sum);
    Max = fmaxf(Max, Sum);
    if (lane() == K)
      Score = Sum;
  }

  Scores[Head * Length + First + lane()] = Score;
  if (lane() == 0)
    Maxima[(Head * Length + First) / Lanes] = Max;
}
