//===- AMDGPUXWaveRouter.cpp - Which lane moves a chip has ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveRouter.h"
#include "GCNSubtarget.h"
#include "SIDefines.h"
#include "llvm/ADT/Sequence.h"
#include <map>

using namespace llvm;
using namespace llvm::AMDGPU;

constexpr unsigned InRow = RowLanes - 1;

static bool hasLane(uint64_t Lanes, unsigned Lane) { return Lanes >> Lane & 1; }

LaneMap::LaneMap(unsigned WaveSize, function_ref<int(unsigned)> SourceOf,
                 unsigned FreeBits)
    : FreeBits(FreeBits) {
  for (unsigned Lane : seq(WaveSize)) {
    int Source = SourceOf(Lane);
    Sources.push_back(Source);
    Readers |= uint64_t(Source >= 0) << Lane;
    Keepers |= uint64_t(Source == Keep) << Lane;
  }
}

LaneMap LaneMap::forShuffle(unsigned WaveSize, xwave::ShuffleMode Mode,
                            unsigned Cluster, uint32_t Amount) {
  return LaneMap(WaveSize, [&](unsigned Lane) {
    return xwave::getSourceLane(Mode, Cluster, Amount, Lane);
  });
}

bool LaneMap::isMadeBy(function_ref<int(unsigned)> SourceOf) const {
  return all_of(seq(size()), [&](unsigned Lane) {
    return Sources[Lane] < 0 ||
           (SourceOf(Lane) & ~FreeBits) == lowestSource(Lane);
  });
}

LaneMap LaneMap::only(uint64_t Lanes, uint64_t Kept) const {
  return LaneMap(
      size(),
      [&](unsigned Lane) {
        return hasLane(Lanes, Lane)  ? Sources[Lane]
               : hasLane(Kept, Lane) ? Keep
                                     : Any;
      },
      FreeBits);
}

int AMDGPU::getDPPSource(unsigned Control, unsigned Lane) {
  using namespace DPP;
  constexpr unsigned LastLane = xwave::MaxWaveSize - 1;
  if (Control <= QUAD_PERM_LAST)
    return Lane / QuadLanes * QuadLanes +
           (Control >> Lane % QuadLanes * 2) % QuadLanes;

  int Row = Lane & ~InRow, Position = Lane & InRow, Count = Control & InRow;
  switch (Control - Count) {
  case ROW_SHL0:
    return Position + Count <= int(InRow) ? int(Lane) + Count : OutsideDPP;
  case ROW_SHR0:
    return Position >= Count ? int(Lane) - Count : OutsideDPP;
  case ROW_ROR0:
    return Row + ((Position - Count) & InRow);
  case ROW_SHARE0:
    return Row + Count;
  case ROW_XMASK0:
    return Lane ^ Count;
  }
  switch (Control) {
  case WAVE_SHL1:
    return Lane < LastLane ? int(Lane) + 1 : OutsideDPP;
  case WAVE_SHR1:
    return Lane ? int(Lane) - 1 : OutsideDPP;
  case WAVE_ROL1:
    return (Lane + 1) & LastLane;
  case WAVE_ROR1:
    return (Lane - 1) & LastLane;
  case ROW_MIRROR:
    return Lane ^ InRow;
  case ROW_HALF_MIRROR:
    return Lane ^ (InRow / 2);
  case BCAST15:
    return Row ? Row - 1 : UndefinedDPP;
  case BCAST31:
    return Lane >= HalfLanes ? int(HalfLanes) - 1 : UndefinedDPP;
  }
  llvm_unreachable("not a DPP control");
}

/// For each position in a run of \p Length lanes, the position that a reader
/// there needs: a quad_perm, or a permlane's selectors.
static uint64_t getSelectors(const LaneMap &Map, unsigned Length) {
  uint64_t Selectors = 0;
  for (unsigned Lane : seq(Map.size())) {
    if (!hasLane(Map.readers(), Lane))
      continue;
    // Repeated selectors may be an inline constant; a quad_perm is one anyway.
    unsigned Source = Length == QuadLanes ? Map[Lane] : Map.lowestSource(Lane);
    Selectors |= uint64_t(Source % Length) << Lane % Length * Log2_32(Length);
  }
  return Selectors;
}

static std::optional<LaneMove> matchDPP(const LaneMap &Map, unsigned Control) {
  auto SourceOf = [&](unsigned Lane) { return getDPPSource(Control, Lane); };
  if (!Map.isMadeBy(SourceOf))
    return std::nullopt;

  auto RowOf = [](unsigned Lane) { return 1u << Lane / RowLanes; };
  auto BankOf = [](unsigned Lane) { return 1u << Lane % RowLanes / QuadLanes; };
  LaneMove Move{LaneMove::DPP, Control};
  for (unsigned Lane : seq(Map.size())) {
    if (hasLane(Map.readers(), Lane)) {
      Move.RowMask |= RowOf(Lane);
      Move.BankMask |= BankOf(Lane);
    }
  }
  for (unsigned Lane : seq(Map.size()))
    if (hasLane(Map.keepers(), Lane) && (Move.RowMask & RowOf(Lane)) &&
        (Move.BankMask & BankOf(Lane)) && SourceOf(Lane) != OutsideDPP)
      return std::nullopt;

  // A wave32 has no upper rows, but only a move with full masks can be fused.
  if (Map.size() == HalfLanes)
    Move.RowMask |= Move.RowMask << HalfLanes / RowLanes;
  Move.Keeps = Map.keepers();
  return Move;
}

namespace {

struct DPPControls {
  unsigned First, Last;
  bool Present;
};

} // namespace

/// The controls other than quad_perm, the preferred ones first.
static std::array<DPPControls, 11> getDPPControls(const GCNSubtarget &ST) {
  using namespace DPP;
  bool HasRowXMask = ST.getGeneration() >= AMDGPUSubtarget::GFX10;
  return {
      {{ROW_MIRROR, ROW_HALF_MIRROR, true},
       {BCAST15, BCAST31, ST.hasDPPBroadcasts()},
       {ROW_XMASK_FIRST, ROW_XMASK_LAST, HasRowXMask},
       {ROW_SHR_FIRST, ROW_SHR_LAST, true},
       {ROW_SHL_FIRST, ROW_SHL_LAST, true},
       {ROW_ROR_FIRST, ROW_ROR_LAST, true},
       {ROW_SHARE_FIRST, ROW_SHARE_LAST, HasRowXMask || ST.hasGFX90AInsts()},
       {WAVE_SHR1, WAVE_SHR1, ST.hasDPPWavefrontShifts()},
       {WAVE_SHL1, WAVE_SHL1, ST.hasDPPWavefrontShifts()},
       {WAVE_ROR1, WAVE_ROR1, ST.hasDPPWavefrontShifts()},
       {WAVE_ROL1, WAVE_ROL1, ST.hasDPPWavefrontShifts()}}};
}

bool LaneRouter::hasDPPControl(unsigned Control) const {
  return ST.hasDPP() &&
         (Control <= DPP::QUAD_PERM_LAST ||
          any_of(getDPPControls(ST), [&](const DPPControls &Run) {
            return Run.Present && Run.First <= Control && Control <= Run.Last;
          }));
}

std::optional<LaneMove> LaneRouter::findDPP(const LaneMap &Map) const {
  if (!ST.hasDPP())
    return std::nullopt;
  if (std::optional<LaneMove> Move =
          matchDPP(Map, getSelectors(Map, QuadLanes)))
    return Move;
  for (auto [First, Last, Present] : getDPPControls(ST)) {
    if (!Present)
      continue;
    for (unsigned Control : seq_inclusive(First, Last))
      if (std::optional<LaneMove> Move = matchDPP(Map, Control))
        return Move;
  }
  return std::nullopt;
}

bool LaneRouter::exchangesRows(unsigned Distance) const {
  return Distance == RowLanes ? ST.hasPermLaneX16() : ST.hasPermLane64();
}

unsigned LaneRouter::getShiftRange() const {
  return ST.hasDPP() ? RowLanes : 1;
}

bool LaneRouter::bpermuteReaches(unsigned Cluster) const {
  return ST.supportsBPermute() &&
         (Cluster <= HalfLanes || ST.supportsWaveWideBPermute());
}

std::optional<LaneMove> LaneRouter::findMove(const LaneMap &Map,
                                             bool AllLanes) const {
  if (std::optional<LaneMove> Move = findDPP(Map))
    return Move;
  if (Map.keepers())
    return findMove(Map.only(Map.readers()), AllLanes);

  if (ST.hasPermLaneX16()) {
    uint64_t Selectors = getSelectors(Map, RowLanes);
    for (unsigned Cross : {0u, RowLanes})
      if (Map.isMadeBy([&](unsigned Lane) {
            return ((Lane & ~InRow) ^ Cross) |
                   (Selectors >> Lane % RowLanes * Log2_32(RowLanes) & InRow);
          }))
        return LaneMove{Cross ? LaneMove::PermLaneX16 : LaneMove::PermLane16,
                        Selectors};
  }

  auto Exchanges = [&](unsigned Distance) {
    return Map.isMadeBy([&](unsigned Lane) { return Lane ^ Distance; });
  };
  if (ST.hasPermLane64() && Exchanges(HalfLanes))
    return LaneMove{LaneMove::PermLane64};

  unsigned First = Map.lowestSource(countr_zero(Map.readers()));
  if (Map.isMadeBy([&](unsigned) { return First; }))
    return LaneMove{LaneMove::ReadLane, First};

  // What a swap does to a partial wave is not documented.
  if (AllLanes && ST.hasPermlane16Swap() && Exchanges(RowLanes))
    return LaneMove{LaneMove::Swap, RowLanes};
  if (AllLanes && ST.hasPermlane32Swap() && Exchanges(HalfLanes))
    return LaneMove{LaneMove::Swap, HalfLanes};
  return std::nullopt;
}

std::optional<LaneRoute> LaneRouter::findRoute(const LaneMap &Map,
                                               bool AllLanes) const {
  if (Map.isMadeBy([](unsigned Lane) { return Lane; }))
    return LaneRoute{{}, Map.readers()};
  if (std::optional<LaneMove> Move = findMove(Map, AllLanes))
    return LaneRoute{{*Move}, Map.readers()};
  if (!AllLanes)
    return std::nullopt;

  for (unsigned Distance :
       {HalfLanes, RowLanes, InRow / 2, InRow, RowLanes / 2}) {
    // A value that has gone to another row must not have to come back.
    bool CrossesRows = Distance >= RowLanes;
    if (CrossesRows && any_of(seq(Map.size()), [&](unsigned Lane) {
          return Map[Lane] >= 0 && !((Map[Lane] ^ Lane) & Distance);
        }))
      continue;

    LaneMap Exchange(
        Map.size(), [&](unsigned Lane) { return Lane ^ Distance; },
        Map.freeBits());
    std::optional<LaneMove> First = findMove(Exchange, AllLanes);
    if (!First)
      continue;

    LaneMap Rest(
        Map.size(),
        [&](unsigned Lane) {
          return Map[Lane] < 0 ? Map[Lane] : Map[Lane] ^ int(Distance);
        },
        Map.freeBits());
    if (!CrossesRows) {
      if (std::optional<LaneMove> Second = findDPP(Rest))
        return LaneRoute{{*First, *Second}, Map.readers()};
    } else if (std::optional<LaneRoute> Route = findRoute(Rest, AllLanes)) {
      Route->Moves.insert(Route->Moves.begin(), *First);
      return Route;
    }
  }
  return std::nullopt;
}

std::optional<LanePlan>
LaneRouter::findSplit(const LaneMap &Map, bool AllLanes,
                      function_ref<int(unsigned)> PartOf) const {
  std::map<int, uint64_t> Parts;
  for (unsigned Lane : seq(Map.size()))
    if (hasLane(Map.readers(), Lane))
      Parts[PartOf(Lane)] |= uint64_t(1) << Lane;
  if (Parts.size() != 2)
    return std::nullopt;

  LanePlan Plan;
  uint64_t Served = 0;
  for (uint64_t Lanes : make_second_range(Parts)) {
    std::optional<LaneRoute> Route =
        findRoute(Map.only(Lanes, Served), AllLanes);
    if (!Route)
      return std::nullopt;
    Plan.push_back(*Route);
    Served = Lanes;
  }
  return Plan;
}

/// About how many instructions \p Plan takes.
static unsigned getCost(const LanePlan &Plan) {
  // A select needs its mask, and a permlane its selectors.
  constexpr unsigned WithConstant = 2;
  unsigned Cost = 0;
  for (const LaneRoute &Route : Plan)
    for (const LaneMove &Move : Route.Moves)
      Cost += Move.Kind == LaneMove::DPP    ? 1
              : Move.Kind == LaneMove::Swap ? 2 + WithConstant
                                            : WithConstant;
  bool Selects = Plan.size() > 1 && !Plan.back().merges();
  return Cost + (Selects ? WithConstant : 0);
}

/// The bit mask that makes \p Map, if one does.
static std::optional<BitMask> findBitMask(const LaneMap &Map) {
  BitMask Mask{0, 0};
  unsigned First = countr_zero(Map.readers());
  for (unsigned Bit = 1; Bit < Map.size(); Bit *= 2) {
    // A bit is constant only if two readers show that it is.
    bool Constant = any_of(seq(Map.size()), [&](unsigned Lane) {
      return Map[Lane] >= 0 && ((Lane ^ First) & Bit) &&
             !((Map[Lane] ^ Map[First]) & Bit);
    });
    if (!Constant)
      Mask.And |= Bit;
  }
  Mask.Xor = Map[First] ^ (First & Mask.And);
  if (Map.isMadeBy([&](unsigned Lane) { return (Lane & Mask.And) ^ Mask.Xor; }))
    return Mask;
  return std::nullopt;
}

unsigned LaneRouter::encodeSwizzle(BitMask Mask) {
  using namespace Swizzle;
  return BITMASK_PERM_ENC | (Mask.And & BITMASK_MASK) << BITMASK_AND_SHIFT |
         Mask.Xor << BITMASK_XOR_SHIFT;
}

static std::optional<LaneMove> findSwizzle(const LaneMap &Map) {
  auto StaysWithin = [&](unsigned Length) {
    return all_of(seq(Map.size()), [&](unsigned Lane) {
      return Map[Lane] < 0 || (Map[Lane] ^ Lane) < Length;
    });
  };
  if (std::optional<BitMask> Mask = findBitMask(Map);
      Mask && StaysWithin(HalfLanes))
    return LaneMove{LaneMove::Swizzle, LaneRouter::encodeSwizzle(*Mask)};
  unsigned QuadPerm = getSelectors(Map, QuadLanes);
  if (matchDPP(Map, QuadPerm))
    return LaneMove{LaneMove::Swizzle, Swizzle::QUAD_PERM_ENC | QuadPerm};
  return std::nullopt;
}

std::optional<LanePlan> LaneRouter::findPlan(const LaneMap &Wanted,
                                             bool AllLanes) const {
  LaneMap Map = Wanted.only(Wanted.readers());
  std::optional<LanePlan> Best;
  if (std::optional<LaneRoute> Route = findRoute(Map, AllLanes))
    Best = LanePlan{*Route};

  // Beyond this, a ds_bpermute and its address are quicker than two routes.
  constexpr unsigned MaxSplitCost = 6;
  auto TrySplit = [&](function_ref<int(unsigned)> PartOf) {
    unsigned Limit = Best ? getCost(*Best) : MaxSplitCost + 1;
    if (!ST.hasDPP() || Limit <= 1)
      return;
    std::optional<LanePlan> Plan = findSplit(Map, AllLanes, PartOf);
    if (Plan && getCost(*Plan) < Limit)
      Best = Plan;
  };
  // Lanes that read themselves come first, so that the others overwrite them.
  TrySplit([&](unsigned Lane) {
    return Map[Lane] == int(Lane) ? 0 : Map[Lane] < int(Lane) ? 1 : 2;
  });
  TrySplit([&](unsigned Lane) { return (Map[Lane] ^ Lane) / RowLanes; });
  if (Best)
    return Best;

  if (std::optional<LaneMove> Move = findSwizzle(Map))
    return LanePlan{{{*Move}, Map.readers()}};
  return std::nullopt;
}

LanePlan LaneRouter::getPlan(const LaneMap &Map) const {
  if (std::optional<LanePlan> Plan = findPlan(Map, /*AllLanes=*/true))
    return *Plan;
  if (std::optional<BitMask> Mask = findBitMask(Map);
      Mask && bpermuteReaches(Map.size()))
    return {{{{LaneMove::BPermute, Mask->encode()}}, Map.readers()}};

  // Write as few lanes as there are different values in each half.
  unsigned Bits = 0;
  auto Disagrees = [&](unsigned Lane) {
    return Map[Lane] >= 0 && any_of(seq(Lane), [&](unsigned Other) {
             return Map[Other] >= 0 && !((Lane ^ Other) & (Bits | HalfLanes)) &&
                    Map.lowestSource(Lane) != Map.lowestSource(Other);
           });
  };
  while (any_of(seq(Map.size()), Disagrees))
    Bits = Bits * 2 + 1;
  return {{{{LaneMove::LaneByLane, Bits}}, Map.readers()}};
}
