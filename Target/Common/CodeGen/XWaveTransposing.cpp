//===- XWaveTransposing.cpp - Divide a vector among the lanes -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveTransposing.h"
#include "llvm/ADT/bit.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveShuffleRewrites.h"

using namespace llvm;
using namespace llvm::xwave;

unsigned xwave::getTransposedCount(Groups Shape, unsigned Count) {
  Count = std::min(bit_floor(Count), Shape.Cluster);
  unsigned Plain = Count * Log2_32(Shape.Cluster);
  unsigned Transposed = (Count - 1) + Log2_32(Shape.Cluster / Count) + Count;
  // The chain is a shuffle longer, so ask for a quarter fewer of them.
  return 4 * Transposed <= 3 * Plain ? Count : 1;
}

/// Returns a total, and groups in which position I has that of element I.
static std::pair<Value *, Groups> transpose(Legalizer &L, const Collective &C,
                                            ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  bool Halves = C.Order == Strategy::Halving;
  unsigned Count = Values.size();
  Value *Lane = L.laneId();
  Elements Partials(Values);
  SmallVector<Step, 6> Steps = C.Shape.steps(C.Order);
  for (Step S : ArrayRef(Steps).take_front(Log2_32(Count))) {
    // The lowest bit of a position picks the lowest of an element's number, and
    // the highest the highest.
    Value *TakesUpper = B.CreateIsNotNull(B.CreateAnd(Lane, S.Distance));
    size_t Half = Partials.size() / 2;
    Elements Kept, Given;
    for (size_t I : seq(Half)) {
      Value *Lower = Partials[Halves ? I : 2 * I];
      Value *Upper = Partials[Halves ? I + Half : 2 * I + 1];
      Kept.push_back(B.CreateSelect(TakesUpper, Upper, Lower));
      Given.push_back(B.CreateSelect(TakesUpper, Lower, Upper));
    }
    Partials = exchange(L, C, Given, S.Distance);
    for (auto [Partial, Own] : zip_equal(Partials, Kept))
      Partial = L.combine(C, Partial, Own);
  }

  Collective Rest = C;
  Rest.Shape = {C.Shape.Cluster / Count, C.Shape.Stride * (Halves ? 1 : Count)};
  return {L.lower(Rest, Partials).front(),
          {Count, Halves ? Rest.Shape.span() : C.Shape.Stride}};
}

Elements xwave::byTransposing(Legalizer &L, const Collective &C,
                              ArrayRef<Value *> Values) {
  auto [Total, Owners] = transpose(L, C, Values);
  Elements Results;
  for (unsigned I : seq(Owners.Cluster))
    append_range(Results, broadcast(L, C, Total, Owners, I));
  return Results;
}

Value *xwave::scatterByTransposing(Legalizer &L, const Collective &C,
                                   ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  auto [Total, Owners] = transpose(L, C, Values);
  if (Owners.Stride == C.Shape.Stride)
    return Total;
  Value *Wanted = B.CreateAnd(L.position(C.Shape), Owners.Cluster - 1);
  Value *Offset = B.CreateShl(Wanted, Log2_32(Owners.Stride));
  Value *First = B.CreateAnd(L.laneId(), Owners.groupBits(L.WaveSize));
  return gather(L, C, Total, B.CreateOr(First, Offset)).front();
}

Value *xwave::pickByPosition(Legalizer &L, Groups Shape,
                             ArrayRef<Value *> Totals) {
  IRBuilderBase &B = L.B;
  // Every selector can choose between words.
  Elements Words = packWords(B, Totals, /*Shared=*/false);
  size_t Length = Words.size() / Totals.size();
  for (unsigned Bit = Shape.Stride; Words.size() > Length; Bit *= 2) {
    Value *IsOdd = B.CreateIsNotNull(B.CreateAnd(L.laneId(), Bit));
    for (size_t I : seq(Words.size() / 2)) {
      size_t Even = I + I / Length * Length;
      Words[I] = B.CreateSelect(IsOdd, Words[Even + Length], Words[Even]);
    }
    Words.truncate(Words.size() / 2);
  }
  return unpackWords(B, Words, Totals.front()->getType(), 1).front();
}
