//===- xwave/waves.h - The waves of a workgroup ---------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Threads fill waves in their flat order, and the last wave may be partial. An
/// OpenCL runtime may also end a wave with each row, so there it is asked.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_WAVES_H
#define XWAVE_WAVES_H

#include "target.h"

#ifdef __SPIRV__

static XWAVE_DETAIL_INLINE unsigned xwave_detail_wave(void) {
  return __builtin_spirv_subgroup_id();
}

static XWAVE_DETAIL_INLINE unsigned xwave_detail_position(void) {
  return xwave_lane_id();
}

static XWAVE_DETAIL_INLINE unsigned xwave_detail_waves(unsigned Threads) {
  (void)Threads;
  return __builtin_spirv_num_subgroups();
}

static XWAVE_DETAIL_INLINE unsigned xwave_detail_partial(unsigned Threads) {
  (void)Threads;
  return __builtin_spirv_subgroup_size() % XWAVE_DETAIL_SIZE;
}

#else

static XWAVE_DETAIL_INLINE unsigned xwave_detail_wave(void) {
  return xwave_flat_thread_id() / XWAVE_DETAIL_SIZE;
}

static XWAVE_DETAIL_INLINE unsigned xwave_detail_position(void) {
  return xwave_flat_thread_id() % XWAVE_DETAIL_SIZE;
}

static XWAVE_DETAIL_INLINE unsigned xwave_detail_waves(unsigned Threads) {
  return (Threads + XWAVE_DETAIL_SIZE - 1) / XWAVE_DETAIL_SIZE;
}

/// How many threads the caller's wave has if it is partial, and otherwise 0.
static XWAVE_DETAIL_INLINE unsigned xwave_detail_partial(unsigned Threads) {
  return xwave_detail_wave() == Threads / XWAVE_DETAIL_SIZE
             ? Threads % XWAVE_DETAIL_SIZE
             : 0;
}

#endif

static XWAVE_DETAIL_INLINE xwave_lanes xwave_detail_present(unsigned Threads) {
  unsigned Count = xwave_detail_partial(Threads);
  return Count ? ~(XWAVE_FULL_WAVE << Count) : XWAVE_FULL_WAVE;
}

static XWAVE_DETAIL_INLINE xwave_detail_bool
xwave_detail_is_last(unsigned Threads) {
  unsigned Count = xwave_detail_partial(Threads);
  return xwave_detail_position() == (Count ? Count : XWAVE_DETAIL_SIZE) - 1;
}

/// Whether a reduction can combine the waves' totals, and beats the loop. For
/// other types than an integer \p Word, it takes a \p Total that needs every
/// lane: a float's identity would win a minimum of NaNs.
static XWAVE_DETAIL_INLINE xwave_detail_bool xwave_detail_suits_lanes(
    unsigned Threads, xwave_detail_bool Word, xwave_detail_bool Total) {
  unsigned Waves = xwave_detail_waves(Threads), Size = XWAVE_DETAIL_SIZE;
  if (Waves * Size != Threads || Waves > Size)
    return 0;
  return Word ? Waves > XWAVE_DETAIL_LOOP_WAVES : Total && Waves == Size;
}

#endif // XWAVE_WAVES_H
