//===- router.cpp - Choose the best 8 experts -----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A mixture-of-experts router. A team takes the softmax of one token's logits,
/// and top_k gives lane K the K-th most likely expert.
///
//===----------------------------------------------------------------------===//

#include "device.h"

template <unsigned Experts>
DEVICE void route(const GLOBAL float *__restrict Logits,
                  GLOBAL float *__restrict Weights,
                  GLOBAL int *__restrict Choices, unsigned Tokens) {
  constexpr unsigned Each = Experts / Lanes, Chosen = 8;
  unsigned Token = globalTeam<128>();
  if (Token >= Tokens)
    return;

  float Scores[Each];
  UNROLL for (unsigned I = 0; I < Each; ++I) Scores[I] =
      Logits[Token * Experts + I * Lanes + lane()];
  float Max = Scores[0], Sum = 0;
  UNROLL for (float Score : Scores) Max = larger(Max, Score);
  Max = xwave::reduce<op::max>(Max, team());
  UNROLL for (float &Score : Scores) Sum += Score = exponential(Score - Max);
  float Scale = 1 / xwave::reduce<op::add>(Sum, team());

  int Numbers[Each];
  UNROLL for (unsigned I = 0; I < Each; ++I) Numbers[I] =
      int(I * Lanes + lane());
  auto Best = xwave::top_k<Chosen>(Scores, Numbers, team());
  if (lane() < Chosen) {
    Weights[Token * Chosen + lane()] = Best.value * Scale;
    Choices[Token * Chosen + lane()] = Best.index;
  }
}

#define ROUTER(EXPERTS)                                                        \
  KERNEL router##EXPERTS(const GLOBAL float *__restrict Logits,                \
                         GLOBAL float *__restrict Weights,                     \
                         GLOBAL int *__restrict Choices, unsigned Tokens) {    \
    route<EXPERTS>(Logits, Weights, Choices, Tokens);                          \
  }
ROUTER(64)
ROUTER(128)
ROUTER(256)
