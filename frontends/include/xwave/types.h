//===- xwave/types.h - The types that lanes exchange ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The table of types, from which the other headers generate their overloads.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_TYPES_H
#define XWAVE_TYPES_H

#if defined(__CUDA__) || defined(__HIP__)
#define XWAVE_DETAIL_DEVICE __attribute__((device))
#else
#define XWAVE_DETAIL_DEVICE
#endif

// Inlined at -O0 too, so that a wave operation stays where its caller wrote it.
#define XWAVE_DETAIL_INLINE                                                    \
  XWAVE_DETAIL_DEVICE __attribute__((always_inline, convergent)) __inline__

#ifdef __cplusplus
typedef bool xwave_detail_bool;
#define XWAVE_DETAIL_ASSERT static_assert
#else
typedef _Bool xwave_detail_bool;
#define XWAVE_DETAIL_ASSERT _Static_assert
#endif

/// A set of lanes. Lane N is bit N.
#ifdef __OPENCL_C_VERSION__
typedef unsigned long xwave_lanes;
#else
typedef unsigned long long xwave_lanes;
#endif

// A shuffle's value may be uninitialized in the lanes that none reads.
#define XWAVE_DETAIL_MAYBE_UNSET __attribute__((maybe_undef))

#define XWAVE_DETAIL_STRING(TOKEN) #TOKEN
#define XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, N)                         \
  ROW(__typeof__(T __attribute__((ext_vector_type(N)))), FAMILY, "v" #N SUFFIX)
#define XWAVE_DETAIL_SHAPES(ROW, T, FAMILY, SUFFIX)                            \
  ROW(T, FAMILY, SUFFIX)                                                       \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 2)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 3)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 4)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 8)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 16)
#define XWAVE_DETAIL_INTEGERS(ROW, T, BITS)                                    \
  XWAVE_DETAIL_SHAPES(ROW, signed T, SIGNED, "i" XWAVE_DETAIL_STRING(BITS))    \
  XWAVE_DETAIL_SHAPES(ROW, unsigned T, UNSIGNED, "i" XWAVE_DETAIL_STRING(BITS))

#ifdef __CHAR_UNSIGNED__
#define XWAVE_DETAIL_CHAR(ROW) XWAVE_DETAIL_SHAPES(ROW, char, UNSIGNED, "i8")
#else
#define XWAVE_DETAIL_CHAR(ROW) XWAVE_DETAIL_SHAPES(ROW, char, SIGNED, "i8")
#endif

#ifndef __OPENCL_C_VERSION__
#define XWAVE_DETAIL_LANGUAGE_TYPES(ROW)                                       \
  XWAVE_DETAIL_INTEGERS(ROW, long long, 64)                                    \
  XWAVE_DETAIL_SHAPES(ROW, _Float16, FLOAT, "f16")                             \
  XWAVE_DETAIL_SHAPES(ROW, __bf16, FLOAT, "bf16")
#elif defined(cl_khr_fp16)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define XWAVE_DETAIL_LANGUAGE_TYPES(ROW)                                       \
  XWAVE_DETAIL_SHAPES(ROW, half, FLOAT, "f16")
#else
#define XWAVE_DETAIL_LANGUAGE_TYPES(ROW)
#endif

#ifdef __SIZEOF_INT128__
#define XWAVE_DETAIL_WIDE_TYPES(ROW)                                           \
  ROW(__int128_t, SIGNED, "i128")                                              \
  ROW(__uint128_t, UNSIGNED, "i128")
#else
#define XWAVE_DETAIL_WIDE_TYPES(ROW)
#endif

/// Expands ROW(type, family, the type's suffix in an intrinsic's name).
#define XWAVE_DETAIL_TYPES(ROW)                                                \
  ROW(xwave_detail_bool, BOOL, "i1")                                           \
  XWAVE_DETAIL_CHAR(ROW)                                                       \
  XWAVE_DETAIL_INTEGERS(ROW, char, 8)                                          \
  XWAVE_DETAIL_INTEGERS(ROW, short, 16)                                        \
  XWAVE_DETAIL_INTEGERS(ROW, int, 32)                                          \
  XWAVE_DETAIL_INTEGERS(ROW, long, __LONG_WIDTH__)                             \
  XWAVE_DETAIL_SHAPES(ROW, float, FLOAT, "f32")                                \
  XWAVE_DETAIL_SHAPES(ROW, double, FLOAT, "f64")                               \
  XWAVE_DETAIL_LANGUAGE_TYPES(ROW)                                             \
  XWAVE_DETAIL_WIDE_TYPES(ROW)

#endif // XWAVE_TYPES_H
