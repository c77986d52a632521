//===- quantize.cu - Floats to bytes, in blocks of 32 ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm and launch shape of ggml's quantize_q8_1: a thread for each
/// element, and a butterfly each for the largest magnitude and the sum.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

KERNEL quantize(const float *__restrict Values, signed char *__restrict Bytes,
                float *__restrict ScalesAndSums) {
  unsigned At = blockIdx.x * 256 + threadIdx.x;
  float Value = Values[At];
  float Largest = warpMax(fabsf(Value));
  float Sum = warpSum(Value);
  float Scale = Largest / 127;
  Bytes[At] = static_cast<signed char>(Largest == 0 ? 0 : rintf(Value / Scale));
  if (lane() == 0) {
    ScalesAndSums[At / Lanes * 2] = Scale;
    ScalesAndSums[At / Lanes * 2 + 1] = Sum;
  }
}
