//===- attention.cpp - The scores of decode attention ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each of 32 heads multiplies one query with all keys, of 128 halves. Each
/// lane has four dimensions of 32 keys, and reduce_scatter leaves score K in
/// lane K.
///
//===----------------------------------------------------------------------===//

#include "device.h"

struct KeyPart {
  Half At[4];
};

KERNEL attention(const GLOBAL float *__restrict Queries,
                 const GLOBAL unsigned long long *__restrict Keys,
                 GLOBAL float *__restrict Scores,
                 GLOBAL float *__restrict Maxima, unsigned Length) {
  constexpr unsigned Heads = 32, HeadsPerKey = 4;
  unsigned Head = blockId() % Heads;
  unsigned First = blockId() / Heads * 128 + xwave::thread_id() / Lanes * Lanes;
  Keys += (Head / HeadsPerKey * Length + First) * Lanes + lane();

  float Query[4];
  UNROLL for (unsigned D = 0; D < 4; ++D) Query[D] =
      Queries[(Head * Lanes + lane()) * 4 + D];

  float Parts[Lanes] = {};
  UNROLL for (unsigned K = 0; K < Lanes; ++K) {
    KeyPart Key = __builtin_bit_cast(KeyPart, Keys[K * Lanes]);
    UNROLL for (unsigned D = 0; D < 4; ++D) Parts[K] +=
        Query[D] * float(Key.At[D]);
  }
  float Score = xwave::reduce_scatter<op::add>(Parts, team());
  float Max = xwave::reduce<op::max>(Score, team());

  Scores[Head * Length + First + lane()] = Score;
  if (lane() == 0)
    Maxima[(Head * Length + First) / Lanes] = Max;
}
