//===- xwave/intrinsics.h - Declare the intrinsics ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An asm label makes a function an intrinsic. No template can compute a label,
/// so each type gets overloads of its own, and overload resolution then picks
/// the signed, unsigned or floating-point op.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_INTRINSICS_H
#define XWAVE_INTRINSICS_H

#include "types.h"

#define XWAVE_DETAIL_INTRINSIC(RESULT, NAME, LABEL, ...)                       \
  XWAVE_DETAIL_DEVICE                                                          \
  __attribute__((overloadable, convergent, nothrow)) RESULT NAME(              \
      __VA_ARGS__) __asm__("llvm.xwave." LABEL);

// (value, lanes, cluster, stride, strategy)
#define XWAVE_DETAIL_KIND(T, SUFFIX, KIND, OP, LABEL)                          \
  XWAVE_DETAIL_INTRINSIC(T, xwave_detail_##KIND##_##OP,                        \
                         #KIND "." LABEL "." SUFFIX, T, xwave_lanes, unsigned, \
                         unsigned, unsigned)
#define XWAVE_DETAIL_OP(T, SUFFIX, OP, LABEL)                                  \
  XWAVE_DETAIL_KIND(T, SUFFIX, reduce, OP, LABEL)                              \
  XWAVE_DETAIL_KIND(T, SUFFIX, scan, OP, LABEL)                                \
  XWAVE_DETAIL_KIND(T, SUFFIX, exscan, OP, LABEL)

#define XWAVE_DETAIL_OPS_BOOL(T, SUFFIX)                                       \
  XWAVE_DETAIL_OP(T, SUFFIX, bit_and, "and")                                   \
  XWAVE_DETAIL_OP(T, SUFFIX, bit_or, "or")                                     \
  XWAVE_DETAIL_OP(T, SUFFIX, bit_xor, "xor")
#define XWAVE_DETAIL_OPS_INTEGER(T, SUFFIX, SIGN)                              \
  XWAVE_DETAIL_OPS_BOOL(T, SUFFIX)                                             \
  XWAVE_DETAIL_OP(T, SUFFIX, add, "add")                                       \
  XWAVE_DETAIL_OP(T, SUFFIX, sub, "sub")                                       \
  XWAVE_DETAIL_OP(T, SUFFIX, mul, "mul")                                       \
  XWAVE_DETAIL_OP(T, SUFFIX, min, SIGN "min")                                  \
  XWAVE_DETAIL_OP(T, SUFFIX, max, SIGN "max")
#define XWAVE_DETAIL_OPS_SIGNED(T, SUFFIX)                                     \
  XWAVE_DETAIL_OPS_INTEGER(T, SUFFIX, "s")
#define XWAVE_DETAIL_OPS_UNSIGNED(T, SUFFIX)                                   \
  XWAVE_DETAIL_OPS_INTEGER(T, SUFFIX, "u")
#define XWAVE_DETAIL_OPS_FLOAT(T, SUFFIX)                                      \
  XWAVE_DETAIL_OP(T, SUFFIX, add, "fadd")                                      \
  XWAVE_DETAIL_OP(T, SUFFIX, sub, "fsub")                                      \
  XWAVE_DETAIL_OP(T, SUFFIX, mul, "fmul")                                      \
  XWAVE_DETAIL_OP(T, SUFFIX, min, "fminimumnum")                               \
  XWAVE_DETAIL_OP(T, SUFFIX, max, "fmaximumnum")                               \
  XWAVE_DETAIL_OP(T, SUFFIX, minimum, "fminimum")                              \
  XWAVE_DETAIL_OP(T, SUFFIX, maximum, "fmaximum")

// (value, lanes, amount, cluster)
#define XWAVE_DETAIL_MODE(T, SUFFIX, MODE)                                     \
  XWAVE_DETAIL_INTRINSIC(                                                      \
      T, xwave_detail_shuffle_##MODE, "shuffle." #MODE "." SUFFIX,             \
      T Value XWAVE_DETAIL_MAYBE_UNSET, xwave_lanes, unsigned, unsigned)

#define XWAVE_DETAIL_DECLARE(T, FAMILY, SUFFIX)                                \
  XWAVE_DETAIL_OPS_##FAMILY(T, SUFFIX) XWAVE_DETAIL_MODE(T, SUFFIX, idx)       \
      XWAVE_DETAIL_MODE(T, SUFFIX, xor) XWAVE_DETAIL_MODE(T, SUFFIX, up)       \
          XWAVE_DETAIL_MODE(T, SUFFIX, down)                                   \
              XWAVE_DETAIL_MODE(T, SUFFIX, rotate)

XWAVE_DETAIL_TYPES(XWAVE_DETAIL_DECLARE)

// Without these, C would call the wrong family of types ambiguous.
#ifndef __cplusplus
#define XWAVE_DETAIL_REFUSE_KIND(NAME, T, REASON)                              \
  __attribute__((overloadable, unavailable("xwave: " REASON))) T NAME(         \
      T, xwave_lanes, unsigned, unsigned, unsigned);
#define XWAVE_DETAIL_REFUSE(OP, T, REASON)                                     \
  XWAVE_DETAIL_REFUSE_KIND(xwave_detail_reduce_##OP, T, REASON)                \
  XWAVE_DETAIL_REFUSE_KIND(xwave_detail_scan_##OP, T, REASON)                  \
  XWAVE_DETAIL_REFUSE_KIND(xwave_detail_exscan_##OP, T, REASON)
#define XWAVE_DETAIL_NO_FLOATS "bit_and, bit_or and bit_xor take no floats"
#define XWAVE_DETAIL_ONLY_FLOATS "minimum and maximum take only floats"
XWAVE_DETAIL_REFUSE(bit_and, double, XWAVE_DETAIL_NO_FLOATS)
XWAVE_DETAIL_REFUSE(bit_or, double, XWAVE_DETAIL_NO_FLOATS)
XWAVE_DETAIL_REFUSE(bit_xor, double, XWAVE_DETAIL_NO_FLOATS)
XWAVE_DETAIL_REFUSE(minimum, int, XWAVE_DETAIL_ONLY_FLOATS)
XWAVE_DETAIL_REFUSE(maximum, int, XWAVE_DETAIL_ONLY_FLOATS)
#endif

/// Those of the lanes whose predicate is true.
XWAVE_DETAIL_DEVICE __attribute__((convergent, nothrow)) xwave_lanes
    xwave_ballot(xwave_detail_bool, xwave_lanes) __asm__("llvm.xwave.ballot");

/// The lanes that run this call together.
XWAVE_DETAIL_DEVICE __attribute__((convergent, nothrow)) xwave_lanes
xwave_active_lanes(void) __asm__("llvm.xwave.active.lanes");

XWAVE_DETAIL_DEVICE __attribute__((const, nothrow)) unsigned
xwave_lane_id(void) __asm__("llvm.xwave.lane.id");

/// The hardware's width, also in a wave that is not full.
XWAVE_DETAIL_DEVICE __attribute__((const, nothrow)) unsigned
xwave_size(void) __asm__("llvm.xwave.size");

#endif // XWAVE_INTRINSICS_H
