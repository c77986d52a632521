//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The number formats of AMDGPU operands. Every float is computed as a double,
/// which holds all the narrower formats exactly, signaling NaNs included.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_NUMBERS_H
#define XWAVE_RUN_AMDGPU_NUMBERS_H

#include <cstdint>

namespace xwave {

/// Wide enough that no sum or 32-bit product wraps, so that carries and
/// saturation follow from the exact result.
using Integer = __int128_t;

struct Type {
  enum KindType : uint8_t { Unsigned, Signed, Float } Kind = Unsigned;
  uint8_t Bits = 32;
  uint8_t FractionBits = 0;

  bool isFloat() const { return Kind == Float; }
  bool isBFloat() const { return FractionBits == 7; }
  uint64_t mask() const { return ~uint64_t(0) >> (64 - Bits); }
  uint64_t signBit() const { return uint64_t(1) << (Bits - 1); }
  uint64_t exponentMask() const {
    return signBit() - (uint64_t(1) << FractionBits);
  }
  int maxExponent() const { return (1 << (Bits - FractionBits - 2)) - 1; }
  int minExponent() const { return 1 - maxExponent(); }
  Integer min() const { return Kind == Signed ? -Integer(signBit()) : 0; }
  Integer max() const { return Kind == Signed ? signBit() - 1 : mask(); }

  /// The integer in the low bits of \p Raw.
  Integer extend(uint64_t Raw) const {
    Raw &= mask();
    return Kind == Signed ? Integer(Raw ^ signBit()) - signBit() : Raw;
  }

  /// Turns a denormal into a zero of the same sign.
  uint64_t flush(uint64_t Raw) const {
    return Raw & exponentMask() ? Raw : Raw & signBit();
  }
};

constexpr Type U32{Type::Unsigned, 32}, U64{Type::Unsigned, 64};
constexpr Type F16{Type::Float, 16, 10}, BF16{Type::Float, 16, 7};
constexpr Type F32{Type::Float, 32, 23}, F64{Type::Float, 64, 52};

double decodeFloat(uint64_t Raw, Type Format);

/// Rounds to the nearest even value, and quiets a NaN.
uint64_t encodeFloat(double X, Type Format);

bool isSignaling(double X);

/// X * Y + Z, such that rounding it to \p Format rounds the exact value.
double fuse(double X, double Y, double Z, Type Format);

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_NUMBERS_H
