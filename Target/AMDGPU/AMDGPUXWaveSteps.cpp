//===- AMDGPUXWaveSteps.cpp - The steps of reductions and scans -----------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The loop reads one active lane a trip, and combines it into the lanes whose
/// result it is part of. Over the whole wave it keeps one running total, which
/// a scan hands to each lane in turn.
///
/// The tree runs in all lanes, with padding in the idle ones, and takes a step
/// for each bit of a lane's position in its group. A reduction exchanges values
/// across the bit. A scan shifts by the bit while that stays inside a row, and
/// after that hands the total of a block to the block above it. That pairs the
/// last lane's values as a reduction does, so a scan can give the total too.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveSteps.h"
#include "AMDGPUXWaveMoves.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using xwave::Kind;

namespace {

/// Other lanes' values, as far on their way to a step as they need to be.
struct Incoming {
  Words Value;
  /// A move that the combining instruction makes itself.
  std::optional<LaneMove> Move = std::nullopt;
  /// The lanes that take part, if nothing else leaves the rest as they are.
  std::optional<uint64_t> Lanes = std::nullopt;
};

class Steps {
public:
  /// \p WithTotal asks a scan to append the wave's total to its result.
  Steps(XWaveBuilder &B, const xwave::Collective &C, XWaveFormat Format,
        bool WithTotal)
      : B(B), C(C), WithTotal(WithTotal), Router(B.ST),
        Combiner(B, C.Operation, Format, C.Order) {}

  Words emit(ArrayRef<Register> Value, bool Full);

private:
  Words loopOverGroups(ArrayRef<Register> Value);
  Words loopOverWave(ArrayRef<Register> Value);
  Register getReceivers(Register Lane);
  Words getPadding(size_t Length, bool Scalar);

  Words reduce(Words Value);
  Words scan(Words Value);
  LaneMap getShift(unsigned Distance, unsigned Block) const;
  Words shift(const Words &Value, const LaneMap &Map);

  Words exchange(const Words &Value, const LaneMap &Map);
  Incoming fetch(const Words &Value, const LaneMap &Map);
  Words absorb(const Words &Own, const Incoming &Other);

  XWaveBuilder &B;
  const xwave::Collective &C;
  bool WithTotal;
  LaneRouter Router;
  XWaveCombiner Combiner;
};

} // namespace

Words Steps::getPadding(size_t Length, bool Scalar) {
  ArrayRef<uint32_t> Padding = Combiner.padding();
  return map_to_vector<4>(seq(Length), [&](size_t I) {
    uint32_t Bits = Padding[I % Padding.size()];
    return Scalar ? B.scalar(S_MOV_B32, {int32_t(Bits)})
                  : B.vectorConstant(Bits);
  });
}

/// The lanes whose result the value of \p Lane is part of.
Register Steps::getReceivers(Register Lane) {
  unsigned Shared = C.Shape.groupBits(B.WaveSize);
  Register Group =
      B.shiftLanes(C.Shape.firstGroup(), B.scalar(S_AND_B32, {Lane, Shared}));
  if (C.Form == Kind::Reduce)
    return Group;
  Register Later =
      B.shiftLanes(maskTrailingZeros<uint64_t>(C.Form == Kind::ExScan), Lane);
  return B.scalarMask(B.LMC.AndOpc, {Group, Later});
}

Words Steps::loopOverGroups(ArrayRef<Register> Value) {
  auto Visit = [&](Register Lane, const Words &Partial) {
    Words Next = Combiner.apply(Partial, B.readLanes(Value, Lane));
    Next = B.select(getReceivers(Lane), Next, Partial);
    return XWaveBuilder::Trip{Next, B.shiftLanes(1, Lane)};
  };
  return B.forEachLane(getPadding(Value.size(), /*Scalar=*/false), Visit);
}

Words Steps::loopOverWave(ArrayRef<Register> Value) {
  size_t Length = Value.size();
  bool Scans = C.Form != Kind::Reduce;
  // With room for one SGPR, v_writelane needs M0, which may be live here.
  bool Scalar = Combiner.hasScalarForm() &&
                (!Scans || B.ST.getConstantBusLimit(V_WRITELANE_B32) > 1);

  // The loop carries a scan's result, and after it the total.
  auto Visit = [&](Register Lane, ArrayRef<Register> Carried) {
    Words Scan(Carried.drop_back(Length)), Total(Carried.take_back(Length));
    Words Read = B.readLanes(Value, Lane);
    Register Visited = B.shiftLanes(1, Lane);
    auto HandOut = [&] {
      if (!Scalar)
        return B.select(Visited, Total, Scan);
      return map_to_vector<4>(seq(Length), [&](size_t I) {
        return B.writeLane(Scan[I], Lane, Total[I]);
      });
    };
    if (C.Form == Kind::ExScan)
      Scan = HandOut();
    Total = Scalar ? Combiner.applyScalar(Total, Read)
                   : Combiner.apply(Total, Read);
    if (C.Form == Kind::Scan)
      Scan = HandOut();
    append_range(Scan, Total);
    return XWaveBuilder::Trip{Scan, Visited};
  };
  Words Initial(Scans ? Length : 0);
  for (Register &Word : Initial)
    Word = B.undefined();
  append_range(Initial, getPadding(Length, Scalar));
  Words Result = B.forEachLane(Initial, Visit);
  if (!WithTotal)
    Result.truncate(Length);
  return Result;
}

Incoming Steps::fetch(const Words &Value, const LaneMap &Map) {
  if (std::optional<LaneMove> Move = Router.findDPP(Map)) {
    if (Combiner.takesDPP())
      return {Value, Move};
    return {emitPaddedDPP(B, *Move, Value, Combiner.padding())};
  }
  if (!Map.keepers()) {
    LanePlan Plan = Router.getPlan(Map);
    std::optional<LaneMove> Last;
    if (auto &Moves = Plan.front().Moves;
        Plan.size() == 1 && Combiner.takesDPP() && !Moves.empty() &&
        Moves.back().Kind == LaneMove::DPP && !Moves.back().Keeps)
      Last = Moves.pop_back_val();
    return {emitPlan(B, Plan, Map, Value), Last};
  }

  // Move to more lanes than take part, and leave those out when combining: by
  // the masks of a DPP move that goes nowhere, or else by a select.
  Incoming Other = fetch(Value, Map.only(Map.readers()));
  if (!Other.Move && Combiner.takesDPP()) {
    LaneMap InPlace(B.WaveSize, [&](unsigned Lane) {
      return Map[Lane] < 0 ? Map[Lane] : int(Lane);
    });
    if ((Other.Move = Router.findDPP(InPlace)))
      return Other;
  }
  Other.Lanes = Map.readers();
  return Other;
}

Words Steps::absorb(const Words &Own, const Incoming &Other) {
  Words Result = Combiner.apply(Own, Other.Value, Other.Move);
  return Other.Lanes ? B.select(B.laneMask(*Other.Lanes), Result, Own) : Result;
}

Words Steps::exchange(const Words &Value, const LaneMap &Map) {
  // A swap gives each lane both values, so it needs no select.
  if (std::optional<LaneMove> Move = Router.findMove(Map, /*AllLanes=*/true);
      Move && Move->Kind == LaneMove::Swap) {
    auto [Lower, Upper] = emitSwap(B, *Move, Value);
    return Combiner.apply(Lower, Upper);
  }
  return absorb(Value, fetch(Value, Map));
}

Words Steps::reduce(Words Value) {
  SmallVector<unsigned, 6> Bits;
  for (xwave::Step S : C.Shape.steps(C.Order))
    Bits.push_back(S.Distance);
  // Mirrors need all lower bits done, which a stride rules out. Rotations need
  // the higher ones, so where the order is open, go through a row downwards.
  if (C.Shape.Stride > 1 && !C.isOrdered())
    std::reverse(Bits.begin(), lower_bound(Bits, RowLanes));

  // Lanes that differ only in Done bits are equal. Across Funnelled bits, only
  // the upper lane is right: the wave's total can be read from the last one.
  unsigned Done = 0, Funnelled = 0;
  for (unsigned Bit : Bits) {
    bool Funnels = C.Shape.Cluster == B.WaveSize && Bit >= RowLanes &&
                   !Router.exchangesRows(Bit);
    if (Funnels)
      Funnelled |= Bit;
    auto Partner = [&](unsigned Lane) {
      return (Lane & Funnelled) == Funnelled ? int(Lane ^ Bit) : LaneMap::Any;
    };
    Value = exchange(Value, LaneMap(B.WaveSize, Partner, Done));
    if (!Funnels)
      Done |= Bit;
  }
  return Funnelled ? B.readLanes(Value, B.WaveSize - 1) : Value;
}

/// Each lane reads the one \p Distance below, if that is in its block of lanes.
LaneMap Steps::getShift(unsigned Distance, unsigned Block) const {
  return LaneMap(B.WaveSize, [&](unsigned Lane) {
    return Lane % Block >= Distance ? int(Lane - Distance) : LaneMap::Keep;
  });
}

/// Move \p Value by \p Map, with padding in the lanes that it keeps.
Words Steps::shift(const Words &Value, const LaneMap &Map) {
  if (!Map.readers())
    return getPadding(Value.size(), /*Scalar=*/false);
  if (std::optional<LaneMove> Move = Router.findDPP(Map))
    return emitPaddedDPP(B, *Move, Value, Combiner.padding());
  return B.select(B.laneMask(Map.readers()),
                  emitPlan(B, Router.getPlan(Map), Map, Value),
                  getPadding(Value.size(), /*Scalar=*/false));
}

Words Steps::scan(Words Value) {
  unsigned Stride = C.Shape.Stride, Span = C.Shape.span();
  unsigned Block = std::max(Stride, std::min(Span, Router.getShiftRange()));
  for (unsigned Distance = Stride; Distance < Block; Distance *= 2)
    Value = absorb(Value, fetch(Value, getShift(Distance, Block)));

  // An exclusive scan is the inclusive one, shifted by a position. If no move
  // does that, shift the blocks now, and add what is below them to both scans.
  LaneMap WholeShift = getShift(Stride, Span);
  bool ShiftsLast = C.Form == Kind::ExScan && Router.findDPP(WholeShift);
  std::optional<Words> Exclusive;
  if (C.Form == Kind::ExScan && !ShiftsLast)
    Exclusive = shift(Value, getShift(Stride, Block));

  for (; Block < Span; Block *= 2) {
    LaneMap LastBelow(B.WaveSize, [&](unsigned Lane) {
      int Start = Lane & ~(Block - 1);
      return Lane & Block ? Start - int(Stride - Lane % Stride) : LaneMap::Keep;
    });
    Incoming Below = fetch(Value, LastBelow);
    if (Exclusive)
      Exclusive = absorb(*Exclusive, Below);
    if (!Exclusive || WithTotal || Block * 2 < Span)
      Value = absorb(Value, Below);
  }
  Words Result =
      ShiftsLast ? shift(Value, WholeShift) : Exclusive.value_or(Value);
  if (WithTotal)
    append_range(Result, B.readLanes(Value, B.WaveSize - 1));
  return Result;
}

Words Steps::emit(ArrayRef<Register> Value, bool Full) {
  if (C.Order == xwave::Strategy::Iterative)
    return C.Shape.Cluster == B.WaveSize ? loopOverWave(Value)
                                         : loopOverGroups(Value);
  return B.inWholeWave(
      Full, Value, Combiner.padding(), [&](const Words &Padded) {
        return C.Form == Kind::Reduce ? reduce(Padded) : scan(Padded);
      });
}

Words AMDGPU::emitCollective(XWaveBuilder &B, const xwave::Collective &C,
                             XWaveFormat Format, ArrayRef<Register> Value,
                             bool Full) {
  return Steps(B, C, Format, /*WithTotal=*/false).emit(Value, Full);
}

std::pair<Words, Words> AMDGPU::emitScanAndTotal(XWaveBuilder &B,
                                                 const xwave::Collective &C,
                                                 XWaveFormat Format,
                                                 ArrayRef<Register> Value,
                                                 bool Full) {
  Words Both = Steps(B, C, Format, /*WithTotal=*/true).emit(Value, Full);
  return {Words(ArrayRef(Both).take_front(Value.size())),
          Words(ArrayRef(Both).drop_front(Value.size()))};
}
