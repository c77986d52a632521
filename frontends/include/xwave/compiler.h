//===- xwave/compiler.h - What differs between compilers ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which compiler this is, how it spells things, and the constants that all
/// parts of the header share.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_COMPILER_H
#define XWAVE_COMPILER_H

/// 1 if the compiler has the llvm.xwave intrinsics. Its own headers then have
/// this file.
#if defined(__clang__) && !defined(__NVCC__) && __has_include(<__xwave_toolchain.h>)
#define XWAVE_HAS_INTRINSICS 1
#else
#define XWAVE_HAS_INTRINSICS 0
#endif

// nvcc may have clang as its host compiler.
#if defined(__NVCC__) || defined(__CUDACC_RTC__)

#define XWAVE_DETAIL_NVCC
#define XWAVE_DETAIL_DEVICE __device__
#define XWAVE_DETAIL_INLINE __device__ __forceinline__
#define XWAVE_DETAIL_MAYBE_UNSET
#define XWAVE_DETAIL_COPY memcpy

#else

#if defined(__CUDA__) || defined(__HIP__)
#define XWAVE_DETAIL_DEVICE __attribute__((device))
#else
#define XWAVE_DETAIL_DEVICE
#endif
// Inlined at -O0 too, so that a wave operation stays where its caller wrote it.
#define XWAVE_DETAIL_INLINE                                                    \
  XWAVE_DETAIL_DEVICE __attribute__((always_inline, convergent)) __inline__
// A shuffle's value may be uninitialized in the lanes that none reads.
#define XWAVE_DETAIL_MAYBE_UNSET __attribute__((maybe_undef))
#define XWAVE_DETAIL_COPY __builtin_memcpy

#endif

#define XWAVE_DETAIL_UNROLL _Pragma("unroll")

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

enum { XWAVE_FASTEST, XWAVE_ITERATIVE, XWAVE_TREE, XWAVE_HALVING };

#define XWAVE_MAX_SIZE 64

/// The promise that every lane of the wave makes the call.
#define XWAVE_FULL_WAVE (~(xwave_lanes)0)

#define XWAVE_DETAIL_CHECK_GROUPS(CLUSTER, STRIDE)                             \
  XWAVE_DETAIL_ASSERT(!((CLUSTER) & ((CLUSTER) - 1)) &&                        \
                          (xwave_lanes)(CLUSTER) <= XWAVE_MAX_SIZE,            \
                      "xwave: a cluster is 0 or a power of two up to 64");     \
  XWAVE_DETAIL_ASSERT((STRIDE) > 0 && !((STRIDE) & ((STRIDE) - 1)) &&          \
                          (STRIDE) <= XWAVE_MAX_SIZE,                          \
                      "xwave: a stride is a power of two up to 64");           \
  XWAVE_DETAIL_ASSERT((xwave_lanes)(CLUSTER) * (STRIDE) <= XWAVE_MAX_SIZE,     \
                      "xwave: cluster times stride is at most 64")

#define XWAVE_DETAIL_CHECK_STRATEGY(STRATEGY)                                  \
  XWAVE_DETAIL_ASSERT(                                                         \
      (unsigned)(STRATEGY) <= XWAVE_HALVING,                                   \
      "xwave: a strategy is fastest, iterative, tree or halving")

#define XWAVE_DETAIL_CHECK_SCATTER(COUNT, CLUSTER, STRIDE)                     \
  XWAVE_DETAIL_ASSERT(                                                         \
      !((COUNT) & ((COUNT) - 1)) &&                                            \
          (COUNT) <= ((CLUSTER) ? (CLUSTER) : XWAVE_MAX_SIZE / (STRIDE)),      \
      "xwave: reduce_scatter takes a power of two of values, up to the "       \
      "group's size")

#endif // XWAVE_COMPILER_H
