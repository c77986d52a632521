//===- softmax.cu - An online softmax of rows of 128 ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm and launch shape of llm.c's softmax_forward_online_kernel2: a
/// warp for each row, and a butterfly of (maximum, sum) pairs.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

struct Running {
  float Max, Sum;
};

DEVICE Running merge(Running A, Running B) {
  bool First = A.Max > B.Max;
  Running High = First ? A : B, Low = First ? B : A;
  return {High.Max, High.Sum + Low.Sum * __expf(Low.Max - High.Max)};
}

KERNEL softmax(const float *__restrict In, float *__restrict Out) {
  constexpr unsigned Each = 128 / Lanes;
  unsigned First = globalWarp<256>() * Each * Lanes + lane();
  Running Own = {In[First], 1};
  UNROLL for (unsigned I = 1; I < Each; ++I) Own =
      merge(Own, {In[First + I * Lanes], 1});

  UNROLL for (int Offset = Lanes / 2; Offset > 0; Offset /= 2) Own =
      merge(Own, {__shfl_xor_sync(Everyone, Own.Max, Offset),
                  __shfl_xor_sync(Everyone, Own.Sum, Offset)});
  float Max = Own.Max, Scale = 1 / Own.Sum;
  UNROLL for (unsigned I = 0; I < Each; ++I) Out[First + I * Lanes] =
      __expf(In[First + I * Lanes] - Max) * Scale;
}
