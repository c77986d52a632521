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

#include "compiler.h"

#define XWAVE_DETAIL_STRING(TOKEN) #TOKEN
#define XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, N)                         \
  ROW(__typeof__(T __attribute__((ext_vector_type(N)))), FAMILY, "v" #N SUFFIX)
#define XWAVE_DETAIL_ALONE(ROW, T, FAMILY, SUFFIX) ROW(T, FAMILY, SUFFIX)
#define XWAVE_DETAIL_SHAPES(ROW, T, FAMILY, SUFFIX)                            \
  ROW(T, FAMILY, SUFFIX)                                                       \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 2)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 3)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 4)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 8)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 16)
#define XWAVE_DETAIL_POWERS(ROW, T, FAMILY, SUFFIX)                            \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 2)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 4)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 8)                               \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 16)                              \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 32)                              \
  XWAVE_DETAIL_VECTOR(ROW, T, FAMILY, SUFFIX, 64)
#define XWAVE_DETAIL_INTEGERS(EACH, ROW, T, BITS)                              \
  EACH(ROW, signed T, SIGNED, "i" XWAVE_DETAIL_STRING(BITS))                   \
  EACH(ROW, unsigned T, UNSIGNED, "i" XWAVE_DETAIL_STRING(BITS))

#ifdef __CHAR_UNSIGNED__
#define XWAVE_DETAIL_CHAR(EACH, ROW) EACH(ROW, char, UNSIGNED, "i8")
#else
#define XWAVE_DETAIL_CHAR(EACH, ROW) EACH(ROW, char, SIGNED, "i8")
#endif

#ifndef __OPENCL_C_VERSION__
#define XWAVE_DETAIL_LANGUAGE_TYPES(EACH, ROW)                                 \
  XWAVE_DETAIL_INTEGERS(EACH, ROW, long long, 64)                              \
  EACH(ROW, _Float16, FLOAT, "f16")                                            \
  EACH(ROW, __bf16, FLOAT, "bf16")
#elif defined(cl_khr_fp16)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define XWAVE_DETAIL_LANGUAGE_TYPES(EACH, ROW) EACH(ROW, half, FLOAT, "f16")
#else
#define XWAVE_DETAIL_LANGUAGE_TYPES(EACH, ROW)
#endif

#ifdef __SIZEOF_INT128__
#define XWAVE_DETAIL_WIDE_TYPES(ROW)                                           \
  ROW(__int128_t, SIGNED, "i128")                                              \
  ROW(__uint128_t, UNSIGNED, "i128")
#else
#define XWAVE_DETAIL_WIDE_TYPES(ROW)
#endif

/// The scalars that have vectors, each in the shapes that EACH gives it.
#define XWAVE_DETAIL_ELEMENTS(EACH, ROW)                                       \
  XWAVE_DETAIL_CHAR(EACH, ROW)                                                 \
  XWAVE_DETAIL_INTEGERS(EACH, ROW, char, 8)                                    \
  XWAVE_DETAIL_INTEGERS(EACH, ROW, short, 16)                                  \
  XWAVE_DETAIL_INTEGERS(EACH, ROW, int, 32)                                    \
  XWAVE_DETAIL_INTEGERS(EACH, ROW, long, __LONG_WIDTH__)                       \
  EACH(ROW, float, FLOAT, "f32")                                               \
  EACH(ROW, double, FLOAT, "f64")                                              \
  XWAVE_DETAIL_LANGUAGE_TYPES(EACH, ROW)

/// Expands ROW(type, family, the type's suffix in an intrinsic's name).
#define XWAVE_DETAIL_TYPES(ROW)                                                \
  ROW(xwave_detail_bool, BOOL, "i1")                                           \
  XWAVE_DETAIL_ELEMENTS(XWAVE_DETAIL_SHAPES, ROW)                              \
  XWAVE_DETAIL_WIDE_TYPES(ROW)

#endif // XWAVE_TYPES_H
