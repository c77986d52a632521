//===- AMDGPUXWaveRouter.h - Which lane moves a chip has ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the instructions that move values between lanes in a given pattern.
/// This is the only place that knows which chip has which move, and it emits
/// nothing.
///
/// The rule for a pattern that no single move makes: take off the exchange of
/// the wave's halves, then that of neighbouring rows, then at most one exchange
/// inside a row, until one move is left. Failing that, split the lanes in two,
/// by direction or by how many rows they cross, and route each part. Only then
/// go through the LDS hardware.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEROUTER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEROUTER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/XWave.h"
#include <cstdint>
#include <optional>

namespace llvm {

class GCNSubtarget;

namespace AMDGPU {

/// DPP stays inside a row of lanes, and ds_swizzle inside a half of a wave64.
constexpr unsigned QuadLanes = 4;
constexpr unsigned RowLanes = 16;
constexpr unsigned HalfLanes = 32;

/// A DPP source outside the row or wave, which leaves the lane unwritten.
constexpr int OutsideDPP = -1;
/// A source that AMD's manuals do not give.
constexpr int UndefinedDPP = -2;

/// The lane that \p Lane reads in a DPP move with \p Control, or one of those.
int getDPPSource(unsigned Control, unsigned Lane);

/// For each lane, the lane whose value it needs.
class LaneMap {
public:
  /// The lane's result does not matter.
  static constexpr int Any = -1;
  /// The lane must not be written.
  static constexpr int Keep = -2;

  /// Lanes whose numbers differ only in \p FreeBits hold the same value.
  LaneMap(unsigned WaveSize, function_ref<int(unsigned Lane)> SourceOf,
          unsigned FreeBits = 0);

  static LaneMap forShuffle(unsigned WaveSize, xwave::ShuffleMode Mode,
                            unsigned Cluster, uint32_t Amount);

  unsigned size() const { return Sources.size(); }
  int operator[](unsigned Lane) const { return Sources[Lane]; }
  unsigned freeBits() const { return FreeBits; }

  /// The lanes that need a value, and those marked Keep.
  uint64_t readers() const { return Readers; }
  uint64_t keepers() const { return Keepers; }

  /// The lowest lane that holds what \p Lane, a reader, needs.
  unsigned lowestSource(unsigned Lane) const {
    return Sources[Lane] & ~FreeBits;
  }

  /// Whether every reader gets its value from the lane that \p SourceOf names.
  bool isMadeBy(function_ref<int(unsigned Lane)> SourceOf) const;

  /// The same sources for \p Lanes, with \p Kept marked Keep and the rest Any.
  LaneMap only(uint64_t Lanes, uint64_t Kept = 0) const;

private:
  SmallVector<int8_t, xwave::MaxWaveSize> Sources;
  unsigned FreeBits;
  uint64_t Readers = 0;
  uint64_t Keepers = 0;
};

struct LaneMove {
  enum MoveKind {
    DPP,
    PermLane16,
    PermLaneX16,
    PermLane64,
    /// permlane16_swap or permlane32_swap, and a select.
    Swap,
    ReadLane,
    Swizzle,
    BPermute,
    /// A readlane and a writelane for each lane that has only the bits of
    /// Control in its half, and a swizzle that copies it to the others.
    LaneByLane
  };

  MoveKind Kind;
  /// The DPP control, the selectors, the distance of a swap, the lane to read,
  /// the swizzle's offset, or a BitMask's encoding.
  uint64_t Control = 0;
  unsigned RowMask = 0;
  unsigned BankMask = 0;
  /// Whether this is a DPP move that leaves its map's Keep lanes unwritten.
  bool Keeps = false;
};

/// Lane I reads lane (I & And) ^ Xor.
struct BitMask {
  uint32_t And;
  uint32_t Xor;

  uint64_t encode() const { return uint64_t(And) << 32 | Xor; }
  static BitMask decode(uint64_t Bits) {
    return {uint32_t(Bits >> 32), uint32_t(Bits)};
  }
};

/// Moves that, one after the other, serve some of the lanes.
struct LaneRoute {
  SmallVector<LaneMove, 4> Moves;
  uint64_t Lanes;

  /// Whether the last move writes over an earlier route with no need to select.
  bool merges() const { return !Moves.empty() && Moves.back().Keeps; }
};

/// One route, or two that are merged.
using LanePlan = SmallVector<LaneRoute, 2>;

class LaneRouter {
public:
  explicit LaneRouter(const GCNSubtarget &ST) : ST(ST) {}

  /// Whether the chip has DPP moves with \p Control.
  bool hasDPPControl(unsigned Control) const;

  /// One DPP move that makes \p Map, and writes none of its Keep lanes.
  std::optional<LaneMove> findDPP(const LaneMap &Map) const;

  /// One move that makes \p Map, with no trip through the LDS hardware. Some
  /// need \p AllLanes on. Only DPP may spare the Keep lanes.
  std::optional<LaneMove> findMove(const LaneMap &Map, bool AllLanes) const;

  /// A short way to make \p Map, but for its Keep lanes. Values may pass
  /// through other lanes only if \p AllLanes are on.
  std::optional<LanePlan> findPlan(const LaneMap &Map, bool AllLanes) const;

  /// The same with all lanes on, where a long way is better than none.
  LanePlan getPlan(const LaneMap &Map) const;

  /// Whether one move exchanges lanes that are \p Distance apart, whole rows or
  /// whole halves.
  bool exchangesRows(unsigned Distance) const;

  /// The number of lanes inside which one move shifts by any distance.
  unsigned getShiftRange() const;

  /// Whether ds_bpermute reaches all of a cluster of \p Cluster lanes.
  bool bpermuteReaches(unsigned Cluster) const;

  /// The offset of a ds_swizzle with \p Mask, in each half.
  static unsigned encodeSwizzle(BitMask Mask);

private:
  std::optional<LaneRoute> findRoute(const LaneMap &Map, bool AllLanes) const;
  std::optional<LanePlan> findSplit(const LaneMap &Map, bool AllLanes,
                                    function_ref<int(unsigned)> PartOf) const;

  const GCNSubtarget &ST;
};

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEROUTER_H
