//===- xwave/wave.h - Wave operations for C and OpenCL C ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// These are macros, because a cluster, stride or strategy has to reach the
/// intrinsic as a constant at -O0 too. Each evaluates its operands once.
///
/// OP is add, sub, mul, bit_and, bit_or, bit_xor, min, max, minimum or maximum,
/// and MODE is idx, xor, up, down or rotate. The short forms act on the active
/// lanes of the whole wave, and those that end in _in say which lanes and
/// groups they mean.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_WAVE_H
#define XWAVE_WAVE_H

#include "intrinsics.h"

enum { XWAVE_FASTEST, XWAVE_ITERATIVE, XWAVE_TREE };

#define XWAVE_MAX_SIZE 64

/// The promise that every lane of the wave makes the call.
#define XWAVE_FULL_WAVE (~(xwave_lanes)0)

/// The lanes of the caller's tile, where tiles have \p Size consecutive lanes.
static XWAVE_DETAIL_INLINE xwave_lanes xwave_tile_lanes(unsigned Size) {
  return XWAVE_FULL_WAVE >> (XWAVE_MAX_SIZE - Size)
                                << (xwave_lane_id() & -Size);
}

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
  XWAVE_DETAIL_ASSERT((unsigned)(STRATEGY) <= XWAVE_TREE,                      \
                      "xwave: a strategy is fastest, iterative or tree")

#define XWAVE_DETAIL_FOLD(INTRINSIC, VALUE, LANES, CLUSTER, STRIDE, STRATEGY)  \
  __extension__({                                                              \
    XWAVE_DETAIL_CHECK_GROUPS(CLUSTER, STRIDE);                                \
    XWAVE_DETAIL_CHECK_STRATEGY(STRATEGY);                                     \
    INTRINSIC(VALUE, LANES, CLUSTER, STRIDE, STRATEGY);                        \
  })

#define xwave_reduce_in(OP, VALUE, LANES, CLUSTER, STRIDE, STRATEGY)           \
  XWAVE_DETAIL_FOLD(xwave_detail_reduce_##OP, VALUE, LANES, CLUSTER, STRIDE,   \
                    STRATEGY)
#define xwave_scan_in(OP, VALUE, LANES, CLUSTER, STRIDE, STRATEGY)             \
  XWAVE_DETAIL_FOLD(xwave_detail_scan_##OP, VALUE, LANES, CLUSTER, STRIDE,     \
                    STRATEGY)
#define xwave_exscan_in(OP, VALUE, LANES, CLUSTER, STRIDE, STRATEGY)           \
  XWAVE_DETAIL_FOLD(xwave_detail_exscan_##OP, VALUE, LANES, CLUSTER, STRIDE,   \
                    STRATEGY)
#define xwave_shuffle_in(MODE, VALUE, AMOUNT, LANES, CLUSTER)                  \
  __extension__({                                                              \
    XWAVE_DETAIL_CHECK_GROUPS(CLUSTER, 1);                                     \
    xwave_detail_shuffle_##MODE(VALUE, LANES, AMOUNT, CLUSTER);                \
  })

#define xwave_reduce(OP, VALUE)                                                \
  xwave_detail_reduce_##OP(VALUE, xwave_active_lanes(), 0, 1, XWAVE_FASTEST)
#define xwave_scan(OP, VALUE)                                                  \
  xwave_detail_scan_##OP(VALUE, xwave_active_lanes(), 0, 1, XWAVE_FASTEST)
#define xwave_exscan(OP, VALUE)                                                \
  xwave_detail_exscan_##OP(VALUE, xwave_active_lanes(), 0, 1, XWAVE_FASTEST)
#define xwave_shuffle(MODE, VALUE, AMOUNT)                                     \
  xwave_detail_shuffle_##MODE(VALUE, xwave_active_lanes(), AMOUNT, 0)

/// The position of the lowest of \p Lanes in the caller's cluster. In this form
/// it folds to 0 for a full wave.
static XWAVE_DETAIL_INLINE unsigned xwave_detail_first(xwave_lanes Lanes,
                                                       unsigned Cluster) {
  unsigned Start = xwave_lane_id() & -Cluster & (XWAVE_MAX_SIZE - 1);
  return (unsigned)__builtin_ctzg(Lanes >> Start);
}

/// The value of the first calling lane of the cluster.
#define xwave_broadcast_in(VALUE, LANES, CLUSTER)                              \
  __extension__({                                                              \
    xwave_lanes XWaveCallers = (LANES);                                        \
    xwave_shuffle_in(idx, VALUE, xwave_detail_first(XWaveCallers, CLUSTER),    \
                     XWaveCallers, CLUSTER);                                   \
  })
#define xwave_broadcast(VALUE)                                                 \
  xwave_broadcast_in(VALUE, xwave_active_lanes(), 0)

// The least index of the lanes that hold BEST, which is a NaN only if all do.
// The others offer what a lane alone gets from an exclusive scan: the identity.
#define XWAVE_DETAIL_INDEX_OF(BEST, VALUE, INDEX, LANES, CLUSTER, STRIDE)      \
  __extension__({                                                              \
    __auto_type XWaveOffer =                                                   \
        xwave_detail_exscan_min(INDEX, LANES, 1, 1, XWAVE_FASTEST);            \
    if (VALUE == BEST || BEST != BEST)                                         \
      XWaveOffer = INDEX;                                                      \
    xwave_detail_reduce_min(XWaveOffer, LANES, CLUSTER, STRIDE,                \
                            XWAVE_FASTEST);                                    \
  })

#define XWAVE_DETAIL_ARG(OP, VALUE, INDEX, LANES, CLUSTER, STRIDE)             \
  __extension__({                                                              \
    __auto_type XWaveValue = (VALUE);                                          \
    __auto_type XWaveIndex = (INDEX);                                          \
    xwave_lanes XWaveCallers = (LANES);                                        \
    __auto_type XWaveBest = xwave_reduce_in(OP, XWaveValue, XWaveCallers,      \
                                            CLUSTER, STRIDE, XWAVE_FASTEST);   \
    XWAVE_DETAIL_INDEX_OF(XWaveBest, XWaveValue, XWaveIndex, XWaveCallers,     \
                          CLUSTER, STRIDE);                                    \
  })

/// The least INDEX of the lanes with the smallest, or the largest, VALUE.
#define xwave_argmin_in(VALUE, INDEX, LANES, CLUSTER, STRIDE)                  \
  XWAVE_DETAIL_ARG(min, VALUE, INDEX, LANES, CLUSTER, STRIDE)
#define xwave_argmax_in(VALUE, INDEX, LANES, CLUSTER, STRIDE)                  \
  XWAVE_DETAIL_ARG(max, VALUE, INDEX, LANES, CLUSTER, STRIDE)
#define xwave_argmin(VALUE, INDEX)                                             \
  xwave_argmin_in(VALUE, INDEX, xwave_active_lanes(), 0, 1)
#define xwave_argmax(VALUE, INDEX)                                             \
  xwave_argmax_in(VALUE, INDEX, xwave_active_lanes(), 0, 1)

#endif // XWAVE_WAVE_H
