//===- layernorm.cu - Welford's layer norm of rows of 256 -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm of PyTorch's vectorized layer norm, with a warp for each row:
/// Welford's update, and a tree of shfl.down over (mean, squares, count).
///
//===----------------------------------------------------------------------===//

#include "warp.h"

KERNEL layernorm(const float *__restrict In, const float *__restrict Gains,
                 const float *__restrict Biases, float *__restrict Out) {
  constexpr unsigned Columns = 256, Each = Columns / Lanes;
  unsigned First = globalWarp<128>() * Columns + lane();
  float Row[Each], Mean = 0, Squares = 0;
  UNROLL for (unsigned I = 0; I < Each; ++I) {
    Row[I] = In[First + I * Lanes];
    float Step = Row[I] - Mean;
    Mean += Step * (1 / float(I + 1));
    Squares += Step * (Row[I] - Mean);
  }

  float Count = Each;
  UNROLL for (int Offset = Lanes / 2; Offset > 0; Offset /= 2) {
    float Gap = __shfl_down_sync(Everyone, Mean, Offset) - Mean;
    float Others = __shfl_down_sync(Everyone, Count, Offset);
    float Share = Others * __frcp_rn(Count + Others);
    Squares +=
        __shfl_down_sync(Everyone, Squares, Offset) + Gap * Gap * Count * Share;
    Mean += Gap * Share;
    Count += Others;
  }
  Mean = __shfl_sync(Everyone, Mean, 0);
  Squares = __shfl_sync(Everyone, Squares, 0);
  float Scale = rsqrtf(Squares / Columns + 1e-5F);
  UNROLL for (unsigned I = 0; I < Each; ++I) Out[First + I * Lanes] =
      (Row[I] - Mean) * Scale * Gains[I * Lanes + lane()] +
      Biases[I * Lanes + lane()];
}
