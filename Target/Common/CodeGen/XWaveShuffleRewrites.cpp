//===- XWaveShuffleRewrites.cpp - Build on shuffles -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveShuffleRewrites.h"
#include "llvm/ADT/bit.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::xwave;

/// \p Values of the lane whose number differs in \p Bit.
static Elements exchange(Legalizer &L, const Collective &C,
                         ArrayRef<Value *> Values, unsigned Bit) {
  return L.lower(
      Shuffle{ShuffleMode::Xor, L.WaveSize, C.Lanes, L.B.getInt32(Bit)}, Values,
      /*UniformAmount=*/true);
}

/// \p Values of the lane at \p Position of this lane's group.
static Elements broadcast(Legalizer &L, const Collective &C,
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

/// \p Values of the last lane that contributes to this one's result from the
/// \p Block next to its own, and whether there is such a lane.
static std::pair<Elements, Value *> readNeighbour(Legalizer &L,
                                                  const Collective &C,
                                                  ArrayRef<Value *> Values,
                                                  Groups Block) {
  IRBuilderBase &B = L.B;
  if (C.Form == Kind::Reduce && L.isFull(C.Lanes)) {
    Value *Exists = Block.span() < L.MinWaveSize
                        ? nullptr
                        : B.CreateICmpUGT(L.size(), B.getInt32(Block.span()));
    return {exchange(L, C, Values, Block.span()), Exists};
  }

  Value *Lane = L.laneId();
  if (L.isFull(C.Lanes)) {
    Groups Pair = {2 * Block.Cluster, Block.Stride};
    return {broadcast(L, C, Values, Pair, Block.Cluster - 1),
            B.CreateIsNotNull(B.CreateAnd(Lane, Block.span()))};
  }

  Value *First =
      B.CreateAnd(B.CreateXor(Lane, Block.span()), Block.groupBits(L.WaveSize));
  Value *Members =
      B.CreateShl(ConstantInt::get(L.maskType(), Block.firstGroup()),
                  B.CreateZExt(First, L.maskType()));
  Value *Sources = B.CreateAnd(Members, L.callers(C.Lanes));
  Value *Counts = B.CreateIsNotNull(Sources);
  if (C.Form != Kind::Reduce)
    Counts = B.CreateAnd(Counts, B.CreateICmpULT(First, Lane));

  Value *Last = L.lastLane(Sources);
  Shuffle Read = {ShuffleMode::Idx, L.WaveSize, C.Lanes,
                  B.CreateSelect(Counts, Last, Lane)};
  return {L.lower(Read, Values, /*UniformAmount=*/false), Counts};
}

Elements xwave::byShuffles(Legalizer &L, const Collective &C,
                           ArrayRef<Value *> Values, Combiner Combine,
                           unsigned Done) {
  const OpInfo &Info = C.info();
  bool IsExclusive = C.Form == Kind::ExScan;
  Elements Inclusive(Values);
  Elements Exclusive(Values.size(), Info.Padding(Values.front()->getType()));

  // Before a step, the last calling lane of each block has the block's total.
  for (Groups Block = {Done, C.Shape.Stride}; Block.Cluster < C.Shape.Cluster;
       Block.Cluster *= 2) {
    Elements Totals;
    Value *Counts;
    std::tie(Totals, Counts) = readNeighbour(L, C, Inclusive, Block);
    auto AbsorbInto = [&](Elements &Partials) {
      for (auto [Partial, Total] : zip_equal(Partials, Totals)) {
        Value *Both = Combine(Total, Partial);
        Partial = Counts ? L.B.CreateSelect(Counts, Both, Partial) : Both;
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

Elements xwave::byLoop(Legalizer &L, const Collective &C,
                       ArrayRef<Value *> Values, Combiner Combine) {
  IRBuilderBase &B = L.B;
  Value *Lane = L.laneId();
  Value *First = B.CreateAnd(Lane, C.Shape.groupBits(L.WaveSize));
  Value *Span = L.fitSpan(C.Shape.span());
  Value *Callers = L.callers(C.Lanes);

  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Loop = Before->splitBasicBlock(B.GetInsertPoint());
  BasicBlock *After = Loop->splitBasicBlock(Loop->begin());
  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  auto StartAt = [&](Constant *Start) {
    PHINode *Carried = B.CreatePHI(Start->getType(), 2);
    Carried->addIncoming(Start, Before);
    return Carried;
  };
  PHINode *Offset = StartAt(B.getInt32(0));
  SmallVector<PHINode *, 4> Partials;
  for (Value *V : Values)
    Partials.push_back(StartAt(C.info().Padding(V->getType())));

  Value *Source = B.CreateOr(First, Offset);
  Value *Counts =
      L.isFull(C.Lanes)
          ? B.getTrue()
          : B.CreateIsNotNull(B.CreateAnd(
                B.CreateLShr(Callers, B.CreateZExt(Source, L.maskType())), 1));
  if (C.Form != Kind::Reduce)
    Counts = B.CreateAnd(Counts, C.Form == Kind::Scan
                                     ? B.CreateICmpULE(Source, Lane)
                                     : B.CreateICmpULT(Source, Lane));
  Elements Results =
      L.lower(Shuffle{ShuffleMode::Idx, L.WaveSize, C.Lanes, Source}, Values,
              /*UniformAmount=*/C.Shape.Cluster == L.WaveSize);
  for (auto [Result, Partial] : zip_equal(Results, Partials)) {
    Result = B.CreateSelect(Counts, Combine(Partial, Result), Partial);
    Partial->addIncoming(Result, Loop);
  }
  Value *Next = B.CreateAdd(Offset, B.getInt32(C.Shape.Stride));
  Offset->addIncoming(Next, Loop);
  B.CreateCondBr(B.CreateICmpULT(Next, Span), Loop, After);

  B.SetInsertPoint(After, After->begin());
  return C.Form == Kind::ExScan ? withIdentityFirst(L, C, Results) : Results;
}

Elements xwave::byScalarOps(Legalizer &L, const Collective &C,
                            ArrayRef<Value *> Values) {
  auto Combine = [&](Value *Left, Value *Right) {
    Value *Both = createScalarOp(L.B, C.Operation, Left, Right);
    if (!C.StepType)
      return Both;
    return L.B.CreateFPExt(L.B.CreateFPTrunc(Both, C.StepType),
                           Both->getType());
  };
  if (C.isOrdered() && C.Order == Strategy::Iterative)
    return byLoop(L, C, Values, Combine);
  return byShuffles(L, C, Values, Combine);
}

unsigned xwave::getTransposedCount(Groups Shape, unsigned Count) {
  Count = std::min(bit_floor(Count), Shape.Cluster);
  unsigned Plain = Count * Log2_32(Shape.Cluster);
  unsigned Transposed = (Count - 1) + Log2_32(Shape.Cluster / Count) + Count;
  // The chain is a shuffle longer, so ask for a quarter fewer of them.
  return 4 * Transposed <= 3 * Plain ? Count : 1;
}

Elements xwave::byTransposing(Legalizer &L, const Collective &C,
                              ArrayRef<Value *> Values, Combiner Combine) {
  IRBuilderBase &B = L.B;
  Value *Lane = L.laneId();
  Collective Rest = C;
  Elements Partials(Values);
  // Of two neighbours, one takes the even elements and the other the odd ones.
  while (Partials.size() > 1) {
    Value *TakesOdd = B.CreateIsNotNull(B.CreateAnd(Lane, Rest.Shape.Stride));
    Elements Kept, Given;
    for (size_t I = 0; I < Partials.size(); I += 2) {
      Kept.push_back(B.CreateSelect(TakesOdd, Partials[I + 1], Partials[I]));
      Given.push_back(B.CreateSelect(TakesOdd, Partials[I], Partials[I + 1]));
    }
    Partials = exchange(L, C, Given, Rest.Shape.Stride);
    for (auto [Partial, Own] : zip_equal(Partials, Kept))
      Partial = Combine(Partial, Own);
    Rest.Shape = {Rest.Shape.Cluster / 2, Rest.Shape.Stride * 2};
  }

  // Position I of a group now has element I, and the positions repeat.
  Elements Total = L.lower(Rest, Partials);
  Groups Owners = {unsigned(Values.size()), C.Shape.Stride};
  Elements Results;
  for (unsigned I : seq(Owners.Cluster))
    append_range(Results, broadcast(L, C, Total, Owners, I));
  return Results;
}

Elements xwave::byBranching(Legalizer &L, Value *Condition,
                            function_ref<Elements()> EmitThen,
                            function_ref<Elements()> EmitElse) {
  IRBuilderBase &B = L.B;
  Instruction *Join = &*B.GetInsertPoint();
  Instruction *ThenEnd, *ElseEnd;
  SplitBlockAndInsertIfThenElse(Condition, Join, &ThenEnd, &ElseEnd);

  B.SetInsertPoint(ThenEnd->getParent(), ThenEnd->getIterator());
  Elements Results = EmitThen();
  B.SetInsertPoint(ElseEnd->getParent(), ElseEnd->getIterator());
  Elements Others = EmitElse();

  B.SetInsertPoint(Join->getParent(), Join->getIterator());
  for (auto [Result, Other] : zip_equal(Results, Others)) {
    PHINode *Either = B.CreatePHI(Result->getType(), 2);
    Either->addIncoming(Result, ThenEnd->getParent());
    Either->addIncoming(Other, ElseEnd->getParent());
    Result = Either;
  }
  return Results;
}

Elements
xwave::byTestingForFullWave(Legalizer &L, const Collective &C,
                            function_ref<Elements(const Collective &)> Emit) {
  Collective Full = C;
  Full.Lanes = Constant::getAllOnesValue(C.Lanes->getType());
  Value *IsFull = L.B.CreateICmpEQ(L.callers(C.Lanes),
                                   Constant::getAllOnesValue(L.maskType()));
  return byBranching(
      L, IsFull, [&] { return Emit(Full); }, [&] { return Emit(C); });
}
