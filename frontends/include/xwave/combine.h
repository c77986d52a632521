//===- xwave/combine.h - The ops on two values ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How one thread combines two values, with the results of the intrinsics. The
/// operands are variables of one type.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_COMBINE_H
#define XWAVE_COMBINE_H

#include "types.h"

// Signed scalars must not overflow, and narrow unsigned ones are promoted to
// signed. An unsigned _BitInt wraps, as vectors do.
#define XWAVE_DETAIL_IS_INTEGER(A)                                             \
  (__builtin_classify_type(A) == __builtin_classify_type(0))
#define XWAVE_DETAIL_WRAPPING(A)                                               \
  (__typeof__(__builtin_choose_expr(                                           \
      XWAVE_DETAIL_IS_INTEGER(A),                                              \
      (unsigned _BitInt(8 * (XWAVE_DETAIL_IS_INTEGER(A) ? sizeof(A) : 1)))0,   \
      A)))(A)

#define xwave_detail_combine_add(A, B)                                         \
  (__typeof__(A))(XWAVE_DETAIL_WRAPPING(A) + XWAVE_DETAIL_WRAPPING(B))
#define xwave_detail_combine_mul(A, B)                                         \
  (__typeof__(A))(XWAVE_DETAIL_WRAPPING(A) * XWAVE_DETAIL_WRAPPING(B))
#define xwave_detail_combine_bit_and(A, B) (__typeof__(A))(A & B)
#define xwave_detail_combine_bit_or(A, B) (__typeof__(A))(A | B)
#define xwave_detail_combine_bit_xor(A, B) (__typeof__(A))(A ^ B)

#define XWAVE_DETAIL_COMBINE(T, OP, RESULT)                                    \
  static __attribute__((overloadable)) XWAVE_DETAIL_INLINE T                   \
  xwave_detail_combine_##OP(T A, T B) {                                        \
    return RESULT;                                                             \
  }

#define XWAVE_DETAIL_EXTREMA_BOOL(T)
#define XWAVE_DETAIL_EXTREMA_SIGNED(T)                                         \
  XWAVE_DETAIL_COMBINE(T, min, B < A ? B : A)                                  \
  XWAVE_DETAIL_COMBINE(T, max, A < B ? B : A)
#define XWAVE_DETAIL_EXTREMA_UNSIGNED XWAVE_DETAIL_EXTREMA_SIGNED

#ifdef __SPIRV__
// SPIR-V's own minimum orders neither zeros nor NaNs as LLVM's does. These two
// give A if either is a NaN. A sum of zeros is negative only if both are.
#define XWAVE_DETAIL_LESSER (A == B && A == -B ? -(-A - B) : B < A ? B : A)
#define XWAVE_DETAIL_GREATER (A == B && A == -B ? A + B : A < B ? B : A)
#define XWAVE_DETAIL_EXTREMA_FLOAT(T)                                          \
  XWAVE_DETAIL_COMBINE(T, min, A != A ? B : XWAVE_DETAIL_LESSER)               \
  XWAVE_DETAIL_COMBINE(T, max, A != A ? B : XWAVE_DETAIL_GREATER)              \
  XWAVE_DETAIL_COMBINE(T, minimum, B != B ? B : XWAVE_DETAIL_LESSER)           \
  XWAVE_DETAIL_COMBINE(T, maximum, B != B ? B : XWAVE_DETAIL_GREATER)
#else
#define XWAVE_DETAIL_EXTREMA_FLOAT(T)                                          \
  XWAVE_DETAIL_COMBINE(T, min, __builtin_elementwise_minimumnum(A, B))         \
  XWAVE_DETAIL_COMBINE(T, max, __builtin_elementwise_maximumnum(A, B))         \
  XWAVE_DETAIL_COMBINE(T, minimum, __builtin_elementwise_minimum(A, B))        \
  XWAVE_DETAIL_COMBINE(T, maximum, __builtin_elementwise_maximum(A, B))
#endif

#define XWAVE_DETAIL_EXTREMA(T, FAMILY, SUFFIX) XWAVE_DETAIL_EXTREMA_##FAMILY(T)
XWAVE_DETAIL_TYPES(XWAVE_DETAIL_EXTREMA)

#endif // XWAVE_COMBINE_H
