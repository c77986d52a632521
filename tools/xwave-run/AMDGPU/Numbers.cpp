//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Converts between doubles and AMDGPU's float formats. APFloat would quiet
/// signaling NaNs on the way in, and is too slow to run for each lane.
///
//===----------------------------------------------------------------------===//

#include "Numbers.h"
#include "llvm/ADT/bit.h"
#include <algorithm>
#include <cmath>

using namespace llvm;
using namespace xwave;

static uint64_t quietBit(Type Format) {
  return uint64_t(1) << (Format.FractionBits - 1);
}

double xwave::decodeFloat(uint64_t Raw, Type Format) {
  if (Format.Bits == 64)
    return bit_cast<double>(Raw);
  uint64_t Magnitude = Raw & (Format.signBit() - 1);
  uint64_t Wide = Magnitude << (F64.FractionBits - Format.FractionBits);
  if (Magnitude >= Format.exponentMask())
    Wide |= F64.exponentMask();
  else if (Magnitude & Format.exponentMask())
    Wide += uint64_t(F64.maxExponent() - Format.maxExponent())
            << F64.FractionBits;
  else if (Magnitude)
    Wide = bit_cast<uint64_t>(
        std::ldexp(Magnitude, Format.minExponent() - Format.FractionBits));
  return bit_cast<double>(Raw & Format.signBit() ? Wide | F64.signBit() : Wide);
}

uint64_t xwave::encodeFloat(double X, Type Format) {
  uint64_t Wide = bit_cast<uint64_t>(X);
  uint64_t Sign = std::signbit(X) ? Format.signBit() : 0;
  if (std::isnan(X)) {
    uint64_t Payload = Wide >> (F64.FractionBits - Format.FractionBits);
    return Sign | Format.exponentMask() | quietBit(Format) |
           (Payload & (quietBit(Format) - 1));
  }
  if (Format.Bits == 64)
    return Wide;
  if (Format.Bits == 32)
    return bit_cast<uint32_t>(static_cast<float>(X));

  int Exponent = std::max(std::ilogb(X), Format.minExponent());
  if (Exponent > Format.maxExponent())
    return Sign | Format.exponentMask();
  // The significand's leading one, and any carry, add to the exponent field.
  uint64_t Significand =
      std::rint(std::ldexp(std::fabs(X), Format.FractionBits - Exponent));
  uint64_t Biased = Exponent - Format.minExponent();
  return Sign | ((Biased << Format.FractionBits) + Significand);
}

bool xwave::isSignaling(double X) {
  return std::isnan(X) && !(bit_cast<uint64_t>(X) & quietBit(F64));
}

double xwave::fuse(double X, double Y, double Z, Type Format) {
  if (Format.Bits == 64)
    return std::fma(X, Y, Z);
  // The product is exact. Rounding the sum to odd keeps it off the ties of
  // every narrower format.
  double Product = X * Y;
  double Sum = Product + Z;
  double Part = Sum - Product;
  double Error = (Product - (Sum - Part)) + (Z - Part);
  if (!std::isfinite(Sum) || Error == 0 || bit_cast<uint64_t>(Sum) & 1)
    return Sum;
  return std::nextafter(Sum, std::copysign(HUGE_VAL, Error));
}
