//===- router.cu - Choose the best 8 experts ------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm and launch shape of ggml's topk_moe: a warp for each token,
/// four to a block, and a butterfly of (weight, expert) pairs for each choice.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

template <unsigned Experts>
DEVICE void route(const float *__restrict Logits, float *__restrict Weights,
                  int *__restrict Choices, unsigned Tokens) {
  constexpr unsigned Each = Experts / Lanes, Chosen = 8;
  unsigned Token = globalWarp<128>();
  if (Token >= Tokens)
    return;

  float Scores[Each];
  UNROLL for (unsigned I = 0; I < Each; ++I) Scores[I] =
      Logits[Token * Experts + I * Lanes + lane()];
  float Max = Scores[0], Sum = 0;
  UNROLL for (float Score : Scores) Max = fmaxf(Max, Score);
  Max = warpMax(Max);
  UNROLL for (float &Score : Scores) Sum += Score = __expf(Score - Max);
  float Scale = 1 / warpSum(Sum);

  float Weight = 0;
  int Choice = 0;
  UNROLL for (unsigned Round = 0; Round < Chosen; ++Round) {
    float Best = Scores[0];
    int Expert = lane();
    UNROLL for (unsigned I = 1; I < Each; ++I) {
      if (Scores[I] > Best) {
        Best = Scores[I];
        Expert = I * Lanes + lane();
      }
    }
    UNROLL for (int Offset = Lanes / 2; Offset > 0; Offset /= 2) {
      float Rival = __shfl_xor_sync(Everyone, Best, Offset);
      int Other = __shfl_xor_sync(Everyone, Expert, Offset);
      if (Rival > Best || (Rival == Best && Other < Expert)) {
        Best = Rival;
        Expert = Other;
      }
    }
    if (lane() == Round) {
      Weight = Best;
      Choice = Expert;
    }
    UNROLL for (unsigned I = 0; I < Each; ++I) Scores[I] =
        Expert == int(I * Lanes + lane()) ? -INFINITY : Scores[I];
  }
  if (lane() < Chosen) {
    Weights[Token * Chosen + lane()] = Weight * Scale;
    Choices[Token * Chosen + lane()] = Choice;
  }
}

#define ROUTER(EXPERTS)                                                        \
  KERNEL router##EXPERTS(const float *__restrict Logits,                       \
                         float *__restrict Weights, int *__restrict Choices,   \
                         unsigned Tokens) {                                    \
    route<EXPERTS>(Logits, Weights, Choices, Tokens);                          \
  }
ROUTER(64)
ROUTER(128)
ROUTER(256)
