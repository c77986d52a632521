//===- quantize.cpp - Floats to bytes, in blocks of 32 --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each block keeps its scale and its sum. The compiler sees that a magnitude
/// has no sign, which makes its maximum cheaper.
///
//===----------------------------------------------------------------------===//

#include "device.h"

KERNEL quantize(const GLOBAL float *__restrict Values,
                GLOBAL signed char *__restrict Bytes,
                GLOBAL float *__restrict ScalesAndSums) {
  unsigned At = globalThread<256>();
  float Value = Values[At];
  float Largest = xwave::reduce<op::max>(magnitude(Value), team());
  float Sum = xwave::reduce<op::add>(Value, team());
  float Scale = Largest / 127;
  Bytes[At] =
      static_cast<signed char>(Largest == 0 ? 0 : nearest(Value / Scale));
  if (lane() == 0) {
    ScalesAndSums[At / Lanes * 2] = Scale;
    ScalesAndSums[At / Lanes * 2 + 1] = Sum;
  }
}
