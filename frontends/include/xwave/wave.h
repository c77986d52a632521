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

/// The lanes of the caller's tile, where tiles have \p Size consecutive lanes.
static XWAVE_DETAIL_INLINE xwave_lanes xwave_tile_lanes(unsigned Size) {
  return XWAVE_FULL_WAVE >> (XWAVE_MAX_SIZE - Size)
                                << (xwave_lane_id() & -Size);
}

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

#define XWAVE_DETAIL_ARG(INTRINSIC, VALUE, INDEX, LANES, CLUSTER, STRIDE)      \
  __extension__({                                                              \
    XWAVE_DETAIL_CHECK_GROUPS(CLUSTER, STRIDE);                                \
    __auto_type XWaveValue = (VALUE);                                          \
    __auto_type XWaveIndex = (INDEX);                                          \
    typedef __typeof__(XWaveIndex) XWaveIndexType;                             \
    XWAVE_DETAIL_ASSERT((XWaveIndexType)1 % 2,                                 \
                        "xwave: an index is an integer");                      \
    (XWaveIndexType) INTRINSIC(                                                \
        XWaveValue,                                                            \
        __builtin_choose_expr(                                                 \
            sizeof XWaveIndex <= sizeof(unsigned), (unsigned)XWaveIndex,       \
            __builtin_choose_expr(sizeof XWaveIndex <= sizeof(xwave_lanes),    \
                                  (xwave_lanes)XWaveIndex,                     \
                                  (xwave_detail_widest)XWaveIndex)),           \
        LANES, CLUSTER, STRIDE, (XWaveIndexType) - 1 < 1);                     \
  })

/// The least INDEX of the lanes with the smallest, or the largest, VALUE. A NaN
/// loses in the first two, and wins in the others.
#define xwave_argmin_in(VALUE, INDEX, LANES, CLUSTER, STRIDE)                  \
  XWAVE_DETAIL_ARG(xwave_detail_arg_min, VALUE, INDEX, LANES, CLUSTER, STRIDE)
#define xwave_argmin(VALUE, INDEX)                                             \
  xwave_argmin_in(VALUE, INDEX, xwave_active_lanes(), 0, 1)
#define xwave_argmax_in(VALUE, INDEX, LANES, CLUSTER, STRIDE)                  \
  XWAVE_DETAIL_ARG(xwave_detail_arg_max, VALUE, INDEX, LANES, CLUSTER, STRIDE)
#define xwave_argmax(VALUE, INDEX)                                             \
  xwave_argmax_in(VALUE, INDEX, xwave_active_lanes(), 0, 1)
#define xwave_argminimum_in(VALUE, INDEX, LANES, CLUSTER, STRIDE)              \
  XWAVE_DETAIL_ARG(xwave_detail_arg_minimum, VALUE, INDEX, LANES, CLUSTER,     \
                   STRIDE)
#define xwave_argminimum(VALUE, INDEX)                                         \
  xwave_argminimum_in(VALUE, INDEX, xwave_active_lanes(), 0, 1)
#define xwave_argmaximum_in(VALUE, INDEX, LANES, CLUSTER, STRIDE)              \
  XWAVE_DETAIL_ARG(xwave_detail_arg_maximum, VALUE, INDEX, LANES, CLUSTER,     \
                   STRIDE)
#define xwave_argmaximum(VALUE, INDEX)                                         \
  xwave_argmaximum_in(VALUE, INDEX, xwave_active_lanes(), 0, 1)

/// Position P of a group gets the reduction of element P mod N of VALUES, a
/// vector of N.
#define xwave_reduce_scatter_in(OP, VALUES, LANES, CLUSTER, STRIDE, STRATEGY)  \
  XWAVE_DETAIL_SCATTER_IN(xwave_detail_scatter_##OP, VALUES, LANES, CLUSTER,   \
                          STRIDE, STRATEGY)
#define xwave_reduce_scatter(OP, VALUES)                                       \
  XWAVE_DETAIL_SCATTER_IN(xwave_detail_scatter_##OP, VALUES,                   \
                          xwave_active_lanes(), 0, 1, XWAVE_FASTEST)
#define XWAVE_DETAIL_SCATTER_IN(INTRINSIC, VALUES, LANES, CLUSTER, STRIDE,     \
                                STRATEGY)                                      \
  __extension__({                                                              \
    XWAVE_DETAIL_CHECK_SCATTER(__builtin_vectorelements(VALUES), CLUSTER,      \
                               STRIDE);                                        \
    XWAVE_DETAIL_FOLD(INTRINSIC, VALUES, LANES, CLUSTER, STRIDE, STRATEGY);    \
  })

#define XWAVE_DETAIL_PART(INTRINSIC, VALUE, DIVIDER, LANES, CLUSTER, STRIDE)   \
  __extension__({                                                              \
    XWAVE_DETAIL_CHECK_GROUPS(CLUSTER, STRIDE);                                \
    INTRINSIC(VALUE, LANES, DIVIDER, CLUSTER, STRIDE);                         \
  })

/// A segment starts at the group's first calling lane, and at each whose HEAD
/// is true.
#define xwave_segmented_reduce_in(OP, VALUE, HEAD, LANES, CLUSTER, STRIDE)     \
  XWAVE_DETAIL_PART(xwave_detail_segmented_reduce_##OP, VALUE,                 \
                    (xwave_detail_bool)(HEAD), LANES, CLUSTER, STRIDE)
#define xwave_segmented_reduce(OP, VALUE, HEAD)                                \
  XWAVE_DETAIL_PART(xwave_detail_segmented_reduce_##OP, VALUE,                 \
                    (xwave_detail_bool)(HEAD), xwave_active_lanes(), 0, 1)
#define xwave_segmented_scan_in(OP, VALUE, HEAD, LANES, CLUSTER, STRIDE)       \
  XWAVE_DETAIL_PART(xwave_detail_segmented_scan_##OP, VALUE,                   \
                    (xwave_detail_bool)(HEAD), LANES, CLUSTER, STRIDE)
#define xwave_segmented_scan(OP, VALUE, HEAD)                                  \
  XWAVE_DETAIL_PART(xwave_detail_segmented_scan_##OP, VALUE,                   \
                    (xwave_detail_bool)(HEAD), xwave_active_lanes(), 0, 1)
#define xwave_segmented_exscan_in(OP, VALUE, HEAD, LANES, CLUSTER, STRIDE)     \
  XWAVE_DETAIL_PART(xwave_detail_segmented_exscan_##OP, VALUE,                 \
                    (xwave_detail_bool)(HEAD), LANES, CLUSTER, STRIDE)
#define xwave_segmented_exscan(OP, VALUE, HEAD)                                \
  XWAVE_DETAIL_PART(xwave_detail_segmented_exscan_##OP, VALUE,                 \
                    (xwave_detail_bool)(HEAD), xwave_active_lanes(), 0, 1)

/// The group's calling lanes whose KEY has the same bits as the caller's.
#define xwave_match_in(KEY, LANES, CLUSTER, STRIDE)                            \
  __extension__({                                                              \
    XWAVE_DETAIL_CHECK_GROUPS(CLUSTER, STRIDE);                                \
    xwave_detail_match(KEY, LANES, CLUSTER, STRIDE);                           \
  })
#define xwave_match(KEY) xwave_detail_match(KEY, xwave_active_lanes(), 0, 1)

/// Over PEERS, which is what a match gave.
#define xwave_reduce_among_in(OP, VALUE, PEERS, LANES, CLUSTER, STRIDE)        \
  XWAVE_DETAIL_PART(xwave_detail_keyed_reduce_##OP, VALUE,                     \
                    (xwave_lanes)(PEERS), LANES, CLUSTER, STRIDE)
#define xwave_scan_among_in(OP, VALUE, PEERS, LANES, CLUSTER, STRIDE)          \
  XWAVE_DETAIL_PART(xwave_detail_keyed_scan_##OP, VALUE, (xwave_lanes)(PEERS), \
                    LANES, CLUSTER, STRIDE)
#define xwave_exscan_among_in(OP, VALUE, PEERS, LANES, CLUSTER, STRIDE)        \
  XWAVE_DETAIL_PART(xwave_detail_keyed_exscan_##OP, VALUE,                     \
                    (xwave_lanes)(PEERS), LANES, CLUSTER, STRIDE)

#define XWAVE_DETAIL_BY_KEY(INTRINSIC, VALUE, KEY, LANES, CLUSTER, STRIDE)     \
  __extension__({                                                              \
    xwave_lanes XWaveKeyed = (LANES);                                          \
    INTRINSIC(VALUE, XWaveKeyed,                                               \
              xwave_match_in(KEY, XWaveKeyed, CLUSTER, STRIDE), CLUSTER,       \
              STRIDE);                                                         \
  })

/// Over the lanes that a match of KEY gives.
#define xwave_reduce_by_key_in(OP, VALUE, KEY, LANES, CLUSTER, STRIDE)         \
  XWAVE_DETAIL_BY_KEY(xwave_detail_keyed_reduce_##OP, VALUE, KEY, LANES,       \
                      CLUSTER, STRIDE)
#define xwave_reduce_by_key(OP, VALUE, KEY)                                    \
  XWAVE_DETAIL_BY_KEY(xwave_detail_keyed_reduce_##OP, VALUE, KEY,              \
                      xwave_active_lanes(), 0, 1)
#define xwave_scan_by_key_in(OP, VALUE, KEY, LANES, CLUSTER, STRIDE)           \
  XWAVE_DETAIL_BY_KEY(xwave_detail_keyed_scan_##OP, VALUE, KEY, LANES,         \
                      CLUSTER, STRIDE)
#define xwave_scan_by_key(OP, VALUE, KEY)                                      \
  XWAVE_DETAIL_BY_KEY(xwave_detail_keyed_scan_##OP, VALUE, KEY,                \
                      xwave_active_lanes(), 0, 1)
#define xwave_exscan_by_key_in(OP, VALUE, KEY, LANES, CLUSTER, STRIDE)         \
  XWAVE_DETAIL_BY_KEY(xwave_detail_keyed_exscan_##OP, VALUE, KEY, LANES,       \
                      CLUSTER, STRIDE)
#define xwave_exscan_by_key(OP, VALUE, KEY)                                    \
  XWAVE_DETAIL_BY_KEY(xwave_detail_keyed_exscan_##OP, VALUE, KEY,              \
                      xwave_active_lanes(), 0, 1)

#endif // XWAVE_WAVE_H
