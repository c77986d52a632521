//===- xwave/cxx/vendor.h - The vendors' lane moves -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What intrinsics.h declares for moving words between lanes, for a compiler
/// that lacks those intrinsics.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_VENDOR_H
#define XWAVE_CXX_VENDOR_H

#include "../target.h"

#ifdef XWAVE_DETAIL_NVIDIA

#ifdef XWAVE_DETAIL_NVCC
// CUDA's own shuffles take the cluster.
#define XWAVE_DETAIL_SHFL(CUDA, NVVM, AMOUNT, BOUND)                           \
  CUDA(unsigned(Lanes), Word, AMOUNT, Size)
#define XWAVE_DETAIL_PICK(CUDA, NVVM) CUDA
#else
#define XWAVE_DETAIL_SHFL(CUDA, NVVM, AMOUNT, BOUND)                           \
  NVVM(unsigned(Lanes), Word, AMOUNT, (XWAVE_SIZE - Size) << 8 | (BOUND))
#define XWAVE_DETAIL_PICK(CUDA, NVVM) NVVM
#endif

static XWAVE_DETAIL_INLINE unsigned xwave_lane_id() {
#ifdef XWAVE_DETAIL_NVCC
  unsigned Lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(Lane));
  __builtin_assume(Lane < XWAVE_SIZE);
  return Lane;
#else
  return __nvvm_read_ptx_sreg_laneid();
#endif
}

static XWAVE_DETAIL_INLINE xwave_lanes xwave_active_lanes() {
  return XWAVE_DETAIL_PICK(__activemask, __nvvm_activemask)();
}

static XWAVE_DETAIL_INLINE xwave_lanes xwave_ballot(bool Predicate,
                                                    xwave_lanes Lanes) {
  return XWAVE_DETAIL_PICK(__ballot_sync, __nvvm_vote_ballot_sync)(
             unsigned(Lanes), Predicate) &
         unsigned(Lanes);
}

static XWAVE_DETAIL_INLINE xwave_lanes
xwave_detail_match_word(unsigned Word, xwave_lanes Lanes) {
  return XWAVE_DETAIL_PICK(__match_any_sync,
                           __nvvm_match_any_sync_i32)(unsigned(Lanes), Word);
}

#define XWAVE_DETAIL_MOVE(MODE, CUDA, NVVM, AMOUNT, BOUND)                     \
  static XWAVE_DETAIL_INLINE unsigned xwave_detail_shuffle_##MODE(             \
      unsigned Word, xwave_lanes Lanes, unsigned Amount, unsigned Cluster) {   \
    unsigned Size = Cluster && Cluster < XWAVE_SIZE ? Cluster : XWAVE_SIZE;    \
    return XWAVE_DETAIL_SHFL(CUDA, NVVM, AMOUNT, BOUND);                       \
  }
XWAVE_DETAIL_MOVE(idx, __shfl_sync, __nvvm_shfl_sync_idx_i32, Amount,
                  XWAVE_SIZE - 1)
XWAVE_DETAIL_MOVE(rotate, __shfl_sync, __nvvm_shfl_sync_idx_i32,
                  xwave_lane_id() + Amount, XWAVE_SIZE - 1)
XWAVE_DETAIL_MOVE(xor, __shfl_xor_sync, __nvvm_shfl_sync_bfly_i32,
                  Amount % Size, XWAVE_SIZE - 1)
XWAVE_DETAIL_MOVE(up, __shfl_up_sync, __nvvm_shfl_sync_up_i32,
                  Amount < Size ? Amount : 0, 0)
XWAVE_DETAIL_MOVE(down, __shfl_down_sync, __nvvm_shfl_sync_down_i32,
                  Amount < Size ? Amount : 0, XWAVE_SIZE - 1)

#else

static XWAVE_DETAIL_INLINE unsigned xwave_lane_id() {
  unsigned Lane = __builtin_amdgcn_mbcnt_lo(~0U, 0);
  return XWAVE_DETAIL_SIZE == XWAVE_MIN_SIZE
             ? Lane
             : __builtin_amdgcn_mbcnt_hi(~0U, Lane);
}

static XWAVE_DETAIL_INLINE xwave_lanes xwave_active_lanes() {
  return __builtin_amdgcn_read_exec();
}

static XWAVE_DETAIL_INLINE xwave_lanes xwave_ballot(bool Predicate,
                                                    xwave_lanes Lanes) {
  return __builtin_amdgcn_ballot_w64(Predicate) & Lanes;
}

/// A round for each different word. All active lanes stay to the end.
static XWAVE_DETAIL_INLINE xwave_lanes
xwave_detail_match_word(unsigned Word, xwave_lanes Lanes) {
  xwave_lanes Peers = 0;
  for (xwave_lanes Left = __builtin_amdgcn_ballot_w64(true); Left;) {
    bool Same =
        Word ==
        unsigned(__builtin_amdgcn_readlane(Word, __builtin_ctzll(Left)));
    xwave_lanes Found = __builtin_amdgcn_ballot_w64(Same);
    Peers = Same ? Found : Peers;
    Left ^= Found;
  }
  return Peers & Lanes;
}

static XWAVE_DETAIL_INLINE unsigned
xwave_detail_read(unsigned Word, unsigned Source, unsigned Size) {
#if defined(__GFX10__) || defined(__GFX11__)
  // Here ds_bpermute stays in its half of a wave64.
  if (Size > XWAVE_MIN_SIZE) {
    unsigned Result = 0;
    for (unsigned Lane = 0; Lane < Size; ++Lane) {
      unsigned Read = __builtin_amdgcn_readlane(Word, Lane);
      Result = Source == Lane ? Read : Result;
    }
    return Result;
  }
#endif
  (void)Size;
  return __builtin_amdgcn_ds_bpermute(Source * sizeof Word, Word);
}

#define XWAVE_DETAIL_MOVE(MODE, POSITION)                                      \
  static XWAVE_DETAIL_INLINE unsigned xwave_detail_shuffle_##MODE(             \
      unsigned Word, xwave_lanes, unsigned Amount, unsigned Cluster) {         \
    unsigned Size =                                                            \
        Cluster && Cluster < XWAVE_DETAIL_SIZE ? Cluster : XWAVE_DETAIL_SIZE;  \
    unsigned Lane = xwave_lane_id(), Own = Lane % Size;                        \
    return xwave_detail_read(Word, Lane - Own + (POSITION), Size);             \
  }
XWAVE_DETAIL_MOVE(idx, Amount % Size)
XWAVE_DETAIL_MOVE(rotate, (Own + Amount) % Size)
XWAVE_DETAIL_MOVE(xor, Own ^ (Amount % Size))
XWAVE_DETAIL_MOVE(up, Amount <= Own ? Own - Amount : Own)
XWAVE_DETAIL_MOVE(down, Amount < Size - Own ? Own + Amount : Own)

#endif

static XWAVE_DETAIL_INLINE unsigned xwave_size() { return XWAVE_DETAIL_SIZE; }

#endif // XWAVE_CXX_VENDOR_H
