//===- XWaveShuffleRewrites.cpp - Build on shuffles -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveShuffleRewrites.h"
#include "llvm/CodeGen/XWaveControlFlow.h"

using namespace llvm;
using namespace llvm::xwave;

Elements xwave::exchange(Legalizer &L, const Collective &C,
                         ArrayRef<Value *> Values, unsigned Bit) {
  return L.lower(
      Shuffle{ShuffleMode::Xor, L.WaveSize, C.Lanes, L.B.getInt32(Bit)}, Values,
      /*UniformAmount=*/true);
}

Elements xwave::broadcast(Legalizer &L, const Collective &C,
                          ArrayRef<Value *> Values, Groups Shape,
                          unsigned Position) {
  IRBuilderBase &B = L.B;
  bool Strided = Shape.Stride > 1;
  Value *Amount = B.getInt32(Position * Shape.Stride);
  if (Strided)
    Amount = B.CreateOr(B.CreateAnd(L.laneId(), Shape.Stride - 1), Amount);
  return L.lower(Shuffle{ShuffleMode::Idx, Shape.span(), C.Lanes, Amount},
                 Values, /*UniformAmount=*/!Strided);
}

Elements xwave::gather(Legalizer &L, const Collective &C,
                       ArrayRef<Value *> Values, Value *Source) {
  // Some chips reach half of a wave more easily than all of it.
  unsigned Reach = std::min(L.WaveSize, std::max(C.Shape.span(), WordBits));
  return L.lower(Shuffle{ShuffleMode::Idx, Reach, C.Lanes, Source}, Values,
                 /*UniformAmount=*/false);
}

/// The total of the other block, if all lanes of the group take part.
static Incoming readWholeBlock(Legalizer &L, const Collective &C,
                               ArrayRef<Value *> Values, Step S) {
  IRBuilderBase &B = L.B;
  if (C.Form != Kind::Reduce) {
    Value *Lane = L.laneId();
    return {broadcast(L, C, Values, S.pair(), S.Block.Cluster - 1),
            B.CreateIsNotNull(B.CreateAnd(Lane, S.Distance))};
  }
  Value *Exists = S.Distance < L.MinWaveSize
                      ? nullptr
                      : B.CreateICmpUGT(L.size(), B.getInt32(S.Distance));
  return {exchange(L, C, Values, S.Distance), Exists};
}

/// \p Values of the other block's last member, which has that block's total.
static Incoming readLastMember(Legalizer &L, const Collective &C,
                               ArrayRef<Value *> Values, Step S) {
  IRBuilderBase &B = L.B;
  Value *Lane = L.laneId();
  Value *First =
      B.CreateAnd(B.CreateXor(Lane, S.Distance), S.Block.groupBits(L.WaveSize));
  Value *Block =
      B.CreateShl(ConstantInt::get(L.maskType(), S.Block.firstGroup()),
                  B.CreateZExt(First, L.maskType()));
  Value *Sources = B.CreateAnd(Block, L.members(C));
  Value *Counts = B.CreateIsNotNull(Sources);
  if (C.Form != Kind::Reduce)
    Counts = B.CreateAnd(Counts, B.CreateICmpULT(First, Lane));

  // A lane that is no peer probably calls, and may be read for nothing.
  if (C.Peers && S.Block.Cluster == 1)
    return {exchange(L, C, Values, S.Distance), Counts};
  Value *Last = L.lastLane(Sources);
  return {gather(L, C, Values, B.CreateSelect(Counts, Last, Lane)), Counts};
}

Elements xwave::byTree(Legalizer &L, const Collective &C,
                       ArrayRef<Value *> Values, StepReader Read,
                       unsigned Done) {
  const OpInfo &Info = C.info();
  bool IsExclusive = C.Form == Kind::ExScan;
  Elements Inclusive(Values);
  Elements Exclusive(Values.size(), Info.Padding(Values.front()->getType()));

  SmallVector<Step, 6> Steps = C.Shape.steps(C.Order);
  for (Step S : drop_begin(Steps, Log2_32(Done))) {
    Incoming Other = Read(Inclusive, S);
    auto AbsorbInto = [&](Elements &Partials) {
      for (auto [Partial, Total] : zip_equal(Partials, Other.Values)) {
        Value *Both = L.combine(C, Total, Partial);
        Partial =
            Other.Counts ? L.B.CreateSelect(Other.Counts, Both, Partial) : Both;
      }
    };
    AbsorbInto(Inclusive);
    if (IsExclusive)
      AbsorbInto(Exclusive);
  }

  if (!IsExclusive)
    return Inclusive;
  return Info.Identity == Info.Padding ? Exclusive
                                       : withIdentityFirst(L, C, Exclusive);
}

Elements xwave::byShuffles(Legalizer &L, const Collective &C,
                           ArrayRef<Value *> Values, unsigned Done) {
  auto Read = L.hasWholeGroups(C) && !C.Peers ? readWholeBlock : readLastMember;
  return byTree(
      L, C, Values,
      [&](ArrayRef<Value *> Partials, Step S) {
        return Read(L, C, Partials, S);
      },
      Done);
}

/// All lanes stay to the end of the loop, so that they can still be read.
static Elements byLoop(Legalizer &L, const Collective &C,
                       ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  Value *Lane = L.laneId();
  Value *First = B.CreateAnd(Lane, C.Shape.groupBits(L.WaveSize));
  Value *Span = L.fitSpan(C.Shape.span());
  Value *Callers = L.callers(C.Lanes);

  // The loop carries an offset in the group, and then the results.
  Elements Start(1 + Values.size(),
                 C.info().Padding(Values.front()->getType()));
  Start.front() = B.getInt32(0);
  Elements Results = emitLoop(B, Start, [&](MutableArrayRef<Value *> Carried) {
    Value *&Offset = Carried.front();
    Value *Source = B.CreateOr(First, Offset);
    Value *Counts =
        L.isFull(C.Lanes)
            ? B.getTrue()
            : B.CreateIsNotNull(B.CreateAnd(
                  B.CreateLShr(Callers, B.CreateZExt(Source, L.maskType())),
                  1));
    if (C.Form != Kind::Reduce)
      Counts = B.CreateAnd(Counts, C.Form == Kind::Scan
                                       ? B.CreateICmpULE(Source, Lane)
                                       : B.CreateICmpULT(Source, Lane));
    Elements Read =
        L.lower(Shuffle{ShuffleMode::Idx, L.WaveSize, C.Lanes, Source}, Values,
                /*UniformAmount=*/C.Shape.Cluster == L.WaveSize);
    for (auto [Partial, Next] : zip_equal(Carried.drop_front(), Read))
      Partial = B.CreateSelect(Counts, L.combine(C, Partial, Next), Partial);
    Offset = B.CreateAdd(Offset, B.getInt32(C.Shape.Stride));
    return B.CreateICmpULT(Offset, Span);
  });
  Results.erase(Results.begin());
  return C.Form == Kind::ExScan ? withIdentityFirst(L, C, Results) : Results;
}

Elements xwave::byScalarOps(Legalizer &L, const Collective &C,
                            ArrayRef<Value *> Values) {
  if (C.isOrdered() && C.Order == Strategy::Iterative)
    return byLoop(L, C, Values);
  return byShuffles(L, C, Values);
}
