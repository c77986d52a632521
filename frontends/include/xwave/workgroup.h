//===- xwave/workgroup.h - Workgroup reductions and scans -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each wave puts its total into shared scratch. After one barrier, every
/// wave combines the totals that it needs, in a loop or in a second reduction.
///
/// All THREADS threads of a workgroup make the call. The last
/// wave may be partial. SCRATCH has XWAVE_SCRATCH_SIZE(THREADS) elements of the
/// value's type, and may be written again after the next barrier.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_WORKGROUP_H
#define XWAVE_WORKGROUP_H

#include "combine.h"
#include "wave.h"
#include "waves.h"

// Declares the operands, and XWaveResult as the result within the wave.
#define XWAVE_DETAIL_IN_WAVE(INTRINSIC, VALUE, THREADS, SCRATCH)               \
  __auto_type XWaveValue = (VALUE);                                            \
  unsigned XWaveThreads = (THREADS);                                           \
  __auto_type XWaveScratch = (SCRATCH);                                        \
  __auto_type XWaveResult = INTRINSIC(                                         \
      XWaveValue, xwave_detail_present(XWaveThreads), 0, 1, XWAVE_FASTEST);    \
  XWAVE_DETAIL_ASSERT(                                                         \
      _Generic(*XWaveScratch, __typeof_unqual__(XWaveResult): 1, default: 0),  \
      "xwave: the scratch's elements must have the value's type")

#define XWAVE_DETAIL_PUBLISH(TOTAL)                                            \
  if (xwave_detail_is_last(XWaveThreads))                                      \
    XWaveScratch[xwave_detail_wave()] = TOTAL;                                 \
  xwave_detail_sync(XWaveScratch)

// Each lane brings one wave's total, or keeps the identity.
#define XWAVE_DETAIL_PREFIX_BY_LANES(OP, TAKEN)                                \
  if (xwave_detail_position() < (TAKEN))                                       \
    XWavePrefix = XWaveScratch[xwave_detail_position()];                       \
  XWavePrefix = xwave_detail_reduce_##OP(XWavePrefix, XWAVE_FULL_WAVE, 0, 1,   \
                                         XWAVE_FASTEST)

// The loop does not end at TAKEN, so that it unrolls, and serves a scan and its
// total at once.
#define XWAVE_DETAIL_PREFIX_BY_LOOP(OP, TAKEN)                                 \
  __auto_type XWaveRunning = XWaveScratch[0];                                  \
  for (unsigned XWaveI = 1;; ++XWaveI) {                                       \
    if (XWaveI <= (TAKEN))                                                     \
      XWavePrefix = XWaveRunning;                                              \
    if (XWaveI >= xwave_detail_waves(XWaveThreads))                            \
      break;                                                                   \
    __auto_type XWaveNext = XWaveScratch[XWaveI];                              \
    XWaveRunning = xwave_detail_combine_##OP(XWaveRunning, XWaveNext);         \
  }

// The total of the first TAKEN waves. That of none is the identity, which a
// lane alone gets from an exclusive scan.
#define XWAVE_DETAIL_PREFIX(OP, TAKEN, IS_TOTAL)                               \
  __extension__({                                                              \
    __auto_type XWavePrefix = xwave_detail_exscan_##OP(                        \
        XWaveScratch[0], xwave_detail_present(XWaveThreads), 1, 1,             \
        XWAVE_FASTEST);                                                        \
    if (xwave_detail_suits_lanes(XWaveThreads,                                 \
                                 XWAVE_DETAIL_IS_INTEGER(XWavePrefix) &&       \
                                     sizeof(XWavePrefix) <= sizeof(int),       \
                                 IS_TOTAL)) {                                  \
      XWAVE_DETAIL_PREFIX_BY_LANES(OP, TAKEN);                                 \
    } else {                                                                   \
      XWAVE_DETAIL_PREFIX_BY_LOOP(OP, TAKEN)                                   \
    }                                                                          \
    XWavePrefix;                                                               \
  })
#define XWAVE_DETAIL_BEFORE(OP) XWAVE_DETAIL_PREFIX(OP, xwave_detail_wave(), 0)
#define XWAVE_DETAIL_TOTAL(OP)                                                 \
  XWAVE_DETAIL_PREFIX(OP, xwave_detail_waves(XWaveThreads), 1)

// A and B combined. One that covers no thread is the identity, and a float's
// has to be left out.
#define XWAVE_DETAIL_JOIN(OP, A, A_COVERS, B, B_COVERS)                        \
  (XWAVE_DETAIL_IS_INTEGER(A) || ((A_COVERS) != 0 && (B_COVERS) != 0)          \
       ? xwave_detail_combine_##OP(A, B)                                       \
   : (A_COVERS) ? A                                                            \
                : B)

#define xwave_workgroup_reduce(OP, VALUE, THREADS, SCRATCH)                    \
  __extension__({                                                              \
    XWAVE_DETAIL_IN_WAVE(xwave_detail_reduce_##OP, VALUE, THREADS, SCRATCH);   \
    XWAVE_DETAIL_PUBLISH(XWaveResult);                                         \
    XWAVE_DETAIL_TOTAL(OP);                                                    \
  })

#define xwave_workgroup_scan(OP, VALUE, THREADS, SCRATCH)                      \
  __extension__({                                                              \
    XWAVE_DETAIL_IN_WAVE(xwave_detail_scan_##OP, VALUE, THREADS, SCRATCH);     \
    XWAVE_DETAIL_PUBLISH(XWaveResult);                                         \
    __auto_type XWaveBefore = XWAVE_DETAIL_BEFORE(OP);                         \
    XWaveResult = XWAVE_DETAIL_JOIN(OP, XWaveBefore, xwave_detail_wave(),      \
                                    XWaveResult, 1);                           \
    XWaveResult;                                                               \
  })

#define xwave_workgroup_exscan(OP, VALUE, THREADS, SCRATCH)                    \
  __extension__({                                                              \
    XWAVE_DETAIL_IN_WAVE(xwave_detail_exscan_##OP, VALUE, THREADS, SCRATCH);   \
    XWAVE_DETAIL_PUBLISH(XWAVE_DETAIL_JOIN(                                    \
        OP, XWaveResult, xwave_detail_position(), XWaveValue, 1));             \
    __auto_type XWaveBefore = XWAVE_DETAIL_BEFORE(OP);                         \
    XWaveResult = XWAVE_DETAIL_JOIN(OP, XWaveBefore, xwave_detail_wave(),      \
                                    XWaveResult, xwave_detail_position());     \
    XWaveResult;                                                               \
  })

/// The reduction of the values of the scan that last wrote SCRATCH.
#define xwave_workgroup_total(OP, THREADS, SCRATCH)                            \
  __extension__({                                                              \
    unsigned XWaveThreads = (THREADS);                                         \
    __auto_type XWaveScratch = (SCRATCH);                                      \
    XWAVE_DETAIL_TOTAL(OP);                                                    \
  })

#endif // XWAVE_WORKGROUP_H
