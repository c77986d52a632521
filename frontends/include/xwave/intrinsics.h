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

// Expands EACH(type, suffix, the op's name here, its name in the intrinsics).
#define XWAVE_DETAIL_OPS_BOOL(EACH, T, SUFFIX)                                 \
  EACH(T, SUFFIX, bit_and, "and")                                              \
  EACH(T, SUFFIX, bit_or, "or")                                                \
  EACH(T, SUFFIX, bit_xor, "xor")
#define XWAVE_DETAIL_OPS_SIGNED(EACH, T, SUFFIX)                               \
  XWAVE_DETAIL_OPS_BOOL(EACH, T, SUFFIX)                                       \
  XWAVE_DETAIL_ARITHMETIC(EACH, T, SUFFIX, "")                                 \
  XWAVE_DETAIL_ENDS_SIGNED(EACH, T, SUFFIX)
#define XWAVE_DETAIL_OPS_UNSIGNED(EACH, T, SUFFIX)                             \
  XWAVE_DETAIL_OPS_BOOL(EACH, T, SUFFIX)                                       \
  XWAVE_DETAIL_ARITHMETIC(EACH, T, SUFFIX, "")                                 \
  XWAVE_DETAIL_ENDS_UNSIGNED(EACH, T, SUFFIX)
#define XWAVE_DETAIL_OPS_FLOAT(EACH, T, SUFFIX)                                \
  XWAVE_DETAIL_ARITHMETIC(EACH, T, SUFFIX, "f")                                \
  XWAVE_DETAIL_ENDS_FLOAT(EACH, T, SUFFIX)

#define XWAVE_DETAIL_ARITHMETIC(EACH, T, SUFFIX, PREFIX)                       \
  EACH(T, SUFFIX, add, PREFIX "add")                                           \
  EACH(T, SUFFIX, sub, PREFIX "sub")                                           \
  EACH(T, SUFFIX, mul, PREFIX "mul")
#define XWAVE_DETAIL_ENDS_SIGNED(EACH, T, SUFFIX)                              \
  EACH(T, SUFFIX, min, "smin") EACH(T, SUFFIX, max, "smax")
#define XWAVE_DETAIL_ENDS_UNSIGNED(EACH, T, SUFFIX)                            \
  EACH(T, SUFFIX, min, "umin") EACH(T, SUFFIX, max, "umax")
#define XWAVE_DETAIL_ENDS_FLOAT(EACH, T, SUFFIX)                               \
  EACH(T, SUFFIX, min, "fminimumnum")                                          \
  EACH(T, SUFFIX, max, "fmaximumnum")                                          \
  EACH(T, SUFFIX, minimum, "fminimum")                                         \
  EACH(T, SUFFIX, maximum, "fmaximum")

// (value, lanes, cluster, stride, strategy), and
// (value, lanes, head or peers, cluster, stride)
#define XWAVE_DETAIL_KIND(T, SUFFIX, KIND, OP, LABEL)                          \
  XWAVE_DETAIL_INTRINSIC(T, xwave_detail_##KIND##_##OP,                        \
                         #KIND "." LABEL "." SUFFIX, T, xwave_lanes, unsigned, \
                         unsigned, unsigned)                                   \
  XWAVE_DETAIL_INTRINSIC(T, xwave_detail_segmented_##KIND##_##OP,              \
                         "segmented." #KIND "." LABEL "." SUFFIX, T,           \
                         xwave_lanes, xwave_detail_bool, unsigned, unsigned)   \
  XWAVE_DETAIL_INTRINSIC(T, xwave_detail_keyed_##KIND##_##OP,                  \
                         "keyed." #KIND "." LABEL "." SUFFIX, T, xwave_lanes,  \
                         xwave_lanes, unsigned, unsigned)
#define XWAVE_DETAIL_OP(T, SUFFIX, OP, LABEL)                                  \
  XWAVE_DETAIL_KIND(T, SUFFIX, reduce, OP, LABEL)                              \
  XWAVE_DETAIL_KIND(T, SUFFIX, scan, OP, LABEL)                                \
  XWAVE_DETAIL_KIND(T, SUFFIX, exscan, OP, LABEL)

// (values, lanes, cluster, stride, strategy)
#define XWAVE_DETAIL_SCATTER(T, SUFFIX, OP, LABEL)                             \
  XWAVE_DETAIL_INTRINSIC(__typeof__(((T)0)[0]), xwave_detail_scatter_##OP,     \
                         "reduce.scatter." LABEL "." SUFFIX, T, xwave_lanes,   \
                         unsigned, unsigned, unsigned)
#define XWAVE_DETAIL_SCATTERS(T, FAMILY, SUFFIX)                               \
  XWAVE_DETAIL_OPS_##FAMILY(XWAVE_DETAIL_SCATTER, T, SUFFIX)
XWAVE_DETAIL_ELEMENTS(XWAVE_DETAIL_POWERS, XWAVE_DETAIL_SCATTERS)

// (value, index, lanes, cluster, stride, whether the index is signed)
#ifdef __SIZEOF_INT128__
typedef __uint128_t xwave_detail_widest;
#define XWAVE_DETAIL_WIDEST_ARG(...)                                           \
  XWAVE_DETAIL_ARG_BY(__uint128_t, "i128", __VA_ARGS__)
#else
typedef xwave_lanes xwave_detail_widest;
#define XWAVE_DETAIL_WIDEST_ARG(...)
#endif
#define XWAVE_DETAIL_ARG_BY(INDEX, WIDTH, T, SUFFIX, OP, LABEL)                \
  XWAVE_DETAIL_INTRINSIC(INDEX, xwave_detail_arg_##OP,                         \
                         "arg." LABEL "." WIDTH "." SUFFIX, T, INDEX,          \
                         xwave_lanes, unsigned, unsigned, xwave_detail_bool)
#define XWAVE_DETAIL_ARGS_OF_OP(...)                                           \
  XWAVE_DETAIL_ARG_BY(unsigned, "i32", __VA_ARGS__)                            \
  XWAVE_DETAIL_ARG_BY(xwave_lanes, "i64", __VA_ARGS__)                         \
  XWAVE_DETAIL_WIDEST_ARG(__VA_ARGS__)
#define XWAVE_DETAIL_ARGS(T, FAMILY, SUFFIX)                                   \
  XWAVE_DETAIL_ENDS_##FAMILY(XWAVE_DETAIL_ARGS_OF_OP, T, SUFFIX)
XWAVE_DETAIL_ELEMENTS(XWAVE_DETAIL_ALONE, XWAVE_DETAIL_ARGS)
XWAVE_DETAIL_WIDE_TYPES(XWAVE_DETAIL_ARGS)

// (value, lanes, amount, cluster)
#define XWAVE_DETAIL_MODE(T, SUFFIX, MODE)                                     \
  XWAVE_DETAIL_INTRINSIC(                                                      \
      T, xwave_detail_shuffle_##MODE, "shuffle." #MODE "." SUFFIX,             \
      T Value XWAVE_DETAIL_MAYBE_UNSET, xwave_lanes, unsigned, unsigned)

#define XWAVE_DETAIL_DECLARE(T, FAMILY, SUFFIX)                                \
  XWAVE_DETAIL_MODE(T, SUFFIX, idx)                                            \
  XWAVE_DETAIL_MODE(T, SUFFIX, xor)                                            \
  XWAVE_DETAIL_MODE(T, SUFFIX, up)                                             \
  XWAVE_DETAIL_MODE(T, SUFFIX, down)                                           \
  XWAVE_DETAIL_MODE(T, SUFFIX, rotate)                                         \
  XWAVE_DETAIL_INTRINSIC(xwave_lanes, xwave_detail_match, "match." SUFFIX, T,  \
                         xwave_lanes, unsigned, unsigned)                      \
  XWAVE_DETAIL_OPS_##FAMILY(XWAVE_DETAIL_OP, T, SUFFIX)

XWAVE_DETAIL_TYPES(XWAVE_DETAIL_DECLARE)

// Without these, C would call the wrong family of types ambiguous.
#ifndef __cplusplus
#define XWAVE_DETAIL_REFUSE_ONE(NAME, T, THIRD, REASON)                        \
  __attribute__((overloadable, unavailable("xwave: " REASON))) T NAME(         \
      T, xwave_lanes, THIRD, unsigned, unsigned);
#define XWAVE_DETAIL_REFUSE_KIND(NAME, T, REASON)                              \
  XWAVE_DETAIL_REFUSE_ONE(xwave_detail_##NAME, T, unsigned, REASON)            \
  XWAVE_DETAIL_REFUSE_ONE(xwave_detail_segmented_##NAME, T, xwave_detail_bool, \
                          REASON)                                              \
  XWAVE_DETAIL_REFUSE_ONE(xwave_detail_keyed_##NAME, T, xwave_lanes, REASON)
#define XWAVE_DETAIL_REFUSE(OP, T, REASON)                                     \
  XWAVE_DETAIL_REFUSE_KIND(reduce_##OP, T, REASON)                             \
  XWAVE_DETAIL_REFUSE_KIND(scan_##OP, T, REASON)                               \
  XWAVE_DETAIL_REFUSE_KIND(exscan_##OP, T, REASON)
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
