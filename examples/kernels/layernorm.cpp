//===- layernorm.cpp - Welford's layer norm of rows of 256 ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each lane runs Welford's update over its elements. All lanes have as many,
/// so the row's mean is the mean of theirs, and a second sum gives its
/// variance.
///
//===----------------------------------------------------------------------===//

#include "device.h"

KERNEL layernorm(const GLOBAL float *__restrict In,
                 const GLOBAL float *__restrict Gains,
                 const GLOBAL float *__restrict Biases,
                 GLOBAL float *__restrict Out) {
  constexpr unsigned Columns = 256, Each = Columns / Lanes;
  unsigned First = globalTeam<128>() * Columns + lane();
  float Row[Each], Mean = 0, Squares = 0;
  UNROLL for (unsigned I = 0; I < Each; ++I) {
    Row[I] = In[First + I * Lanes];
    float Step = Row[I] - Mean;
    Mean += Step * (1 / float(I + 1));
    Squares += Step * (Row[I] - Mean);
  }

  float Own = Mean;
  Mean = xwave::reduce<op::add>(Own, team()) / Lanes;
  Squares = xwave::reduce<op::add>(Squares + Each * (Own - Mean) * (Own - Mean),
                                   team());
  float Scale = inverseRoot(Squares / Columns + 1e-5F);
  UNROLL for (unsigned I = 0; I < Each; ++I) Out[First + I * Lanes] =
      (Row[I] - Mean) * Scale * Gains[I * Lanes + lane()] +
      Biases[I * Lanes + lane()];
}
