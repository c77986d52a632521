//===- XWaveParts.cpp - Groups that are cut into parts --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveParts.h"
#include "llvm/CodeGen/XWaveControlFlow.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/CodeGen/XWaveShuffleRewrites.h"
#include "llvm/CodeGen/XWaveWordRewrites.h"

using namespace llvm;
using namespace llvm::xwave;

/// A mask of the lanes after \p Lane.
static Value *lanesAfter(Legalizer &L, Value *Lane) {
  return L.B.CreateShl(ConstantInt::getSigned(L.maskType(), -2),
                       L.B.CreateZExt(Lane, L.maskType()));
}

/// The last head up to this lane, or else lane 0.
static Value *findStart(Legalizer &L, Value *Heads) {
  IRBuilderBase &B = L.B;
  Value *UpToHere = B.CreateNot(lanesAfter(L, L.laneId()));
  return L.lastLane(B.CreateOr(B.CreateAnd(Heads, UpToHere), 1));
}

Collective xwave::inSegments(Legalizer &L, Collective C, Value *Head,
                             Value *Callers) {
  IRBuilderBase &B = L.B;
  Value *All = Constant::getAllOnesValue(L.maskType());
  Value *Group = L.inGroup(C.Shape, Callers);
  C.Heads = B.CreateAnd(L.vote(Head, C.Lanes), Group);
  Value *FromStart =
      B.CreateShl(All, B.CreateZExt(findStart(L, C.Heads), L.maskType()));
  Value *Later = B.CreateAnd(C.Heads, lanesAfter(L, L.laneId()));
  Value *BelowNext = B.CreateAdd(Later, All);
  BelowNext = B.CreateAnd(BelowNext, B.CreateNot(Later));
  C.Peers = B.CreateAnd(B.CreateAnd(FromStart, BelowNext), Group);
  return C;
}

/// A lane of the upper block takes the lower one's last value, if its segment
/// starts below its block.
static Elements scanSegments(Legalizer &L, const Collective &C,
                             ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  Value *Lane = L.laneId();
  Value *Start = findStart(L, C.Heads);
  return byTree(L, C, Values, [&](ArrayRef<Value *> Partials, Step S) {
    Value *IsUpper = B.CreateIsNotNull(B.CreateAnd(Lane, S.Distance));
    Value *First = B.CreateAnd(Lane, S.Block.groupBits(L.WaveSize));
    Value *Limit = B.CreateSelect(IsUpper, First, B.getInt32(0));
    return Incoming{broadcast(L, C, Partials, S.pair(), S.Block.Cluster - 1),
                    B.CreateICmpULT(Start, Limit)};
  });
}

/// Each lane has the total of its segment's lanes in its block. It reads the
/// nearest lane of the other block, unless a head comes between them.
static Elements reduceSegments(Legalizer &L, const Collective &C,
                               ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  Value *Lane = L.laneId();
  Value *After = lanesAfter(L, Lane);
  return byTree(L, C, Values, [&](ArrayRef<Value *> Partials, Step S) {
    Value *Source = B.CreateXor(Lane, S.Distance);
    if (unsigned Inside = S.Block.positionBits()) {
      Value *IsUpper = B.CreateIsNotNull(B.CreateAnd(Lane, S.Distance));
      Value *Last = B.CreateOr(Source, Inside);
      Source = B.CreateSelect(IsUpper, Last, B.CreateAnd(Source, ~Inside));
    }
    Value *Between = B.CreateXor(lanesAfter(L, Source), After);
    return Incoming{S.Block.Cluster == 1 ? exchange(L, C, Partials, S.Distance)
                                         : gather(L, C, Partials, Source),
                    B.CreateIsNull(B.CreateAnd(C.Heads, Between))};
  });
}

static Elements inWholeGroups(Legalizer &L, const Collective &C,
                              ArrayRef<Value *> Values) {
  if (C.Form != Kind::Reduce)
    return scanSegments(L, C, Values);
  if (!L.prefersConstantShuffles() && C.Shape.span() <= L.MinWaveSize)
    return reduceSegments(L, C, Values);
  Elements Scanned = scanSegments(L, C.with(Kind::Scan), Values);
  return gather(L, C, Scanned, L.lastLane(C.Peers));
}

static Elements bySegments(Legalizer &L, const Collective &C,
                           ArrayRef<Value *> Values) {
  auto Emit = [&](const Collective &Side) {
    return L.hasWholeGroups(Side) ? inWholeGroups(L, Side, Values)
                                  : byShuffles(L, Side, Values);
  };
  return L.mayHaveFullWave(C) ? byTestingForFullWave(L, C, Emit) : Emit(C);
}

/// One key in each group is common, and allows the target's own sequence.
static Elements byKeys(Legalizer &L, const Collective &C,
                       ArrayRef<Value *> Values) {
  constexpr unsigned LeastWorthATest = 8;
  auto Search = [&] { return byShuffles(L, C, Values); };
  if (C.Shape.Cluster < LeastWorthATest || L.maySplitGroups())
    return Search();

  IRBuilderBase &B = L.B;
  Value *Others =
      B.CreateXor(B.CreateAnd(L.callers(C.Lanes), L.allLanes()), C.Peers);
  Value *HasOthers = B.CreateIsNotNull(L.inGroup(C.Shape, Others));
  Collective Whole = C;
  Whole.Peers = nullptr;
  return byBranching(
      L, B.CreateIsNull(L.vote(HasOthers, C.Lanes)),
      [&] { return L.lower(Whole, Values); }, Search);
}

Elements xwave::expandParts(Legalizer &L, const Collective &C,
                            ArrayRef<Value *> Values) {
  const OpInfo &Info = C.info();
  Type *Ty = Values.front()->getType();
  if (Info.is(OpInfo::Float) && Info.isExtremum() && !L.canCombine(C, Ty))
    return byOrderedKeys(L, C, Values);
  if (Ty->isIntegerTy() && Info.survivesWidening()) {
    unsigned Bits = std::max(WordBits, bit_ceil(Ty->getIntegerBitWidth()));
    if (!Ty->isIntegerTy(Bits))
      return byWidening(L, C, Values, L.B.getIntNTy(Bits));
  }
  if (C.Form == Kind::ExScan && Info.Inverse)
    return byUndoingOwnValue(L, C, Values);
  return C.Heads ? bySegments(L, C, Values) : byKeys(L, C, Values);
}
