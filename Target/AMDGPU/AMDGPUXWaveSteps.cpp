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
/// result it is part of.
///
/// The tree runs in all lanes, with padding in the idle ones, and takes a step
/// for each bit of a lane's position in its group. A reduction exchanges values
/// across the bit. A scan shifts by the bit while that stays inside a row, and
/// after that hands the total of a block to the block above it.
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
  Steps(XWaveBuilder &B, const xwave::Collective &C, XWaveFormat Format)
      : B(B), C(C), Router(B.ST), Combiner(B, C.Operation, Format, C.Order) {}

  Words loop(ArrayRef<Register> Value);
  Words tree(ArrayRef<Register> Value, bool Full);

private:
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
  Register Group, Later;
  if (C.Shape.Cluster != B.WaveSize) {
    unsigned Shared = (B.WaveSize - 1) & ~C.Shape.positionBits();
    Group =
        B.shiftLanes(C.Shape.firstGroup(), B.scalar(S_AND_B32, {Lane, Shared}));
  }
  if (C.Form != Kind::Reduce)
    Later =
        B.shiftLanes(maskTrailingZeros<uint64_t>(C.Form == Kind::ExScan), Lane);
  if (Group && Later)
    return B.scalarMask(B.LMC.AndOpc, {Group, Later});
  return Group ? Group : Later;
}

Words Steps::loop(ArrayRef<Register> Value) {
  bool Uniform = C.Form == Kind::Reduce && C.Shape.Cluster == B.WaveSize;
  bool Scalar = Uniform && Combiner.hasScalarForm();
  auto Visit = [&](Register Lane, const Words &Partial) {
    Words Read = map_to_vector<4>(
        Value, [&](Register Word) { return B.readLane(Word, Lane); });
    Words Next = Scalar ? Combiner.applyScalar(Partial, Read)
                        : Combiner.apply(Partial, Read);
    if (!Uniform)
      Next = B.select(getReceivers(Lane), Next, Partial);
    return XWaveBuilder::Trip{Next, B.shiftLanes(1, Lane)};
  };
  return B.forEachLane(getPadding(Value.size(), Scalar), Visit);
}

Incoming Steps::fetch(const Words &Value, const LaneMap &Map) {
  if (std::optional<LaneMove> Move = Router.findDPP(Map)) {
    if (Combiner.takesDPP())
      return {Value, Move};
    return {emitPaddedDPP(B, *Move, Value, Combiner.padding())};
  }
  if (!Map.keepers())
    return {emitPlan(B, Router.getPlan(Map), Map, Value)};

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
  for (unsigned Bit = C.Shape.Stride; Bit < C.Shape.span(); Bit *= 2)
    Bits.push_back(Bit);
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
  if (Funnelled)
    for (Register &Word : Value)
      Word = B.readLane(Word, B.WaveSize - 1);
  return Value;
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
    if (!Exclusive || Block * 2 < Span)
      Value = absorb(Value, Below);
  }
  return ShiftsLast ? shift(Value, WholeShift) : Exclusive.value_or(Value);
}

Words Steps::tree(ArrayRef<Register> Value, bool Full) {
  return B.inWholeWave(
      Full, Value, Combiner.padding(), [&](const Words &Padded) {
        return C.Form == Kind::Reduce ? reduce(Padded) : scan(Padded);
      });
}

Words AMDGPU::emitCollective(XWaveBuilder &B, const xwave::Collective &C,
                             XWaveFormat Format, ArrayRef<Register> Value,
                             bool Full) {
  Steps S(B, C, Format);
  return C.Order == xwave::Strategy::Iterative ? S.loop(Value)
                                               : S.tree(Value, Full);
}
