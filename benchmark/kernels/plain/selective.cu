//===- selective.cu - The selective scan of a state space -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm of Mamba's selective_scan_fwd for short sequences: a warp for
/// each channel, 4 steps to a lane, and a scan of affine maps by shfl.up.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

struct Affine {
  float Scale, Offset;
};

DEVICE Affine compose(Affine Earlier, Affine Later) {
  return {Earlier.Scale * Later.Scale,
          Earlier.Offset * Later.Scale + Later.Offset};
}

KERNEL selective(const float *__restrict Inputs, const float *__restrict Steps,
                 const float *__restrict Decays, const float *__restrict Writes,
                 const float *__restrict Reads, float *__restrict Outputs) {
  constexpr unsigned Each = 4, Length = Each * Lanes, States = 16;
  unsigned Channel = globalWarp<128>(),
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
        Maps[I] = {__expf(Step[I] * Decay),
                   Input[I] * Writes[(S * Each + I) * Lanes + lane()]};
    Affine Own = compose(compose(Maps[0], Maps[1]), compose(Maps[2], Maps[3]));
    UNROLL for (unsigned Offset = 1; Offset < Lanes; Offset *= 2) {
      Affine Earlier = {__shfl_up_sync(Everyone, Own.Scale, Offset),
                        __shfl_up_sync(Everyone, Own.Offset, Offset)};
      if (lane() >= Offset)
        Own = compose(Earlier, Own);
    }
    float State = __shfl_up_sync(Everyone, Own.Offset, 1);
    State = lane() ? State : 0;
    UNROLL for (unsigned I = 0; I < Each; ++I) {
      State = State * Maps[I].Scale + Maps[I].Offset;
      Output[I] += State * Reads[(S * Each + I) * Lanes + lane()];
    }
  }
  UNROLL for (unsigned I = 0; I < Each; ++I) Outputs[First + I] = Output[I];
}
