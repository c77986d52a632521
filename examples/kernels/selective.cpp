//===- selective.cpp - The selective scan of a state space ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A team runs 16 recurrences over 128 steps, 4 to a lane. A step is an affine
/// map, and maps compose, so exscan takes the composition as its combiner.
///
//===----------------------------------------------------------------------===//

#include "device.h"

struct Affine {
  float Scale, Offset;
};

DEVICE Affine compose(Affine Earlier, Affine Later) {
  return {Earlier.Scale * Later.Scale,
          Earlier.Offset * Later.Scale + Later.Offset};
}

KERNEL selective(const GLOBAL float *__restrict Inputs,
                 const GLOBAL float *__restrict Steps,
                 const GLOBAL float *__restrict Decays,
                 const GLOBAL float *__restrict Writes,
                 const GLOBAL float *__restrict Reads,
                 GLOBAL float *__restrict Outputs) {
  constexpr unsigned Each = 4, Length = Each * Lanes, States = 16;
  unsigned Channel = globalTeam<128>(),
           First = Channel * Length + lane() * Each;
  float Step[Each], Input[Each], Output[Each] = {};
  UNROLL for (unsigned I = 0; I < Each; ++I) {
    Step[I] = Steps[First + I];
    Input[I] = Inputs[First + I] * Step[I];
  }

  for (unsigned S = 0; S < States; ++S) {
    float Decay = Decays[Channel * States + S];
    Affine Maps[Each];
    UNROLL for (unsigned I = 0; I < Each; ++I)
        Maps[I] = {exponential(Step[I] * Decay),
                   Input[I] * Writes[(S * Each + I) * Lanes + lane()]};
    Affine Own = compose(compose(Maps[0], Maps[1]), compose(Maps[2], Maps[3]));
    auto Compose = [](Affine Earlier, Affine Later) {
      return compose(Earlier, Later);
    };
    float State = xwave::exscan(Own, {1, 0}, Compose, team()).Offset;
    UNROLL for (unsigned I = 0; I < Each; ++I) {
      State = State * Maps[I].Scale + Maps[I].Offset;
      Output[I] += State * Reads[(S * Each + I) * Lanes + lane()];
    }
  }
  UNROLL for (unsigned I = 0; I < Each; ++I) Outputs[First + I] = Output[I];
}
