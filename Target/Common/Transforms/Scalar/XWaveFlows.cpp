//===- XWaveFlows.cpp - Which lanes a value has combined ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveFlows.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::xwave;

/// The bits of a lane's number that the steps of a tree have crossed.
static unsigned getCrossedBits(const Term &Tree) {
  return countr_zero(Tree.Lanes) ^ Log2_64(Tree.Lanes);
}

Term Term::combine(const Term &Other, const OpInfo &Info) const {
  if (State != Combined || Other.State != Combined ||
      ((Lanes & Other.Lanes) && !Info.isIdempotent()))
    return {};
  if (!Lanes || !Other.Lanes)
    return Lanes ? *this : Other;

  unsigned Done = getCrossedBits(*this);
  unsigned Bit = countr_zero(Lanes) ^ countr_zero(Other.Lanes);
  bool AreHalves = Done == getCrossedBits(Other) && isPowerOf2_32(Bit);
  return {Combined, AreHalves && Ascends && Other.Ascends && Bit > Done,
          AreHalves && Descends && Other.Descends && !(Done & (2 * Bit - 1)),
          /*Id=*/0, Lanes | Other.Lanes};
}

Flow xwave::getInputFlow(unsigned WaveSize) {
  return map_to_vector<0>(seq(WaveSize), Term::ofLane);
}

const Term &xwave::getFullest(const Flow &Terms) {
  return *max_element(Terms, [](const Term &A, const Term &B) {
    return popcount(A.Lanes) < popcount(B.Lanes);
  });
}

std::optional<Groups> xwave::findGroups(const Flow &Terms) {
  uint64_t Lanes = getFullest(Terms).Lanes;
  unsigned Bits = 0;
  for (unsigned Lane : seq<unsigned>(Terms.size()))
    if (Lanes >> Lane & 1)
      Bits |= Lane ^ countr_zero(Lanes);
  if (!isShiftedMask_32(Bits))
    return std::nullopt;
  return Groups{1U << popcount(Bits), 1U << countr_zero(Bits)};
}

uint64_t xwave::getRightLanes(const Flow &Terms, Kind Form, Groups Shape,
                              Strategy Order) {
  uint64_t First = Shape.firstGroup(), Right = 0;
  for (auto [Lane, Own] : enumerate(Terms)) {
    uint64_t Wanted = First << (Lane & Shape.groupBits(Terms.size()));
    if (Form != Kind::Reduce)
      Wanted &= maskTrailingOnes<uint64_t>(Lane + (Form == Kind::Scan));
    if (Own.State == Term::Combined && Own.Lanes == Wanted &&
        (Order != Strategy::Tree || Own.Ascends) &&
        (Order != Strategy::Halving || Own.Descends))
      Right |= uint64_t(1) << Lane;
  }
  return Right;
}
