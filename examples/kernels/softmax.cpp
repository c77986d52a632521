//===- softmax.cpp - An online softmax of rows of 128 ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each lane keeps a running maximum and sum. The team then finds the maximum
/// first, so that each sum is rescaled once, and not at every step of a tree.
///
//===----------------------------------------------------------------------===//

#include "device.h"

struct Running {
  float Max, Sum;
};

DEVICE Running merge(Running A, Running B) {
  bool First = A.Max > B.Max;
  Running High = First ? A : B, Low = First ? B : A;
  return {High.Max, High.Sum + Low.Sum * exponential(Low.Max - High.Max)};
}

KERNEL softmax(const GLOBAL float *__restrict In,
               GLOBAL float *__restrict Out) {
  constexpr unsigned Each = 128 / Lanes;
  unsigned First = globalTeam<256>() * Each * Lanes + lane();
  Running Own = {In[First], 1};
  UNROLL for (unsigned I = 1; I < Each; ++I) Own =
      merge(Own, {In[First + I * Lanes], 1});

  float Max = xwave::reduce<op::max>(Own.Max, team());
  float Scale =
      1 / xwave::reduce<op::add>(Own.Sum * exponential(Own.Max - Max), team());
  UNROLL for (unsigned I = 0; I < Each; ++I) Out[First + I * Lanes] =
      exponential(In[First + I * Lanes] - Max) * Scale;
}
