//===- XWaveTurns.cpp - Several masks at one call -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveTurns.h"
#include "llvm/CodeGen/XWaveControlFlow.h"
#include "llvm/CodeGen/XWaveElements.h"

using namespace llvm;
using namespace llvm::xwave;

static Elements choose(IRBuilderBase &B, Value *Condition,
                       ArrayRef<Value *> Chosen, ArrayRef<Value *> Others) {
  Elements Words;
  for (auto [One, Other] : zip_equal(Chosen, Others))
    Words.push_back(B.CreateSelect(Condition, One, Other));
  return Words;
}

Elements xwave::byTurns(Legalizer &L, const Collective &C,
                        ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  Type *Ty = Values.front()->getType();
  Value *Present = L.vote(B.getTrue(), C.Lanes);
  Collective Everyone = C;
  Everyone.Lanes = B.CreateZExt(Present, B.getInt64Ty());
  // The padding may be an infinity or a NaN.
  Everyone.Flags.setNoInfs(false);
  Everyone.Flags.setNoNaNs(false);

  // It is a lane's turn when it is the only one of these that still waits. The
  // first that waits always qualifies, so even a wrong mask cannot hang.
  Value *Own = L.ownLane();
  Value *Peers =
      B.CreateOr(L.inGroup(C.Shape, B.CreateTrunc(C.Lanes, L.maskType())), Own);
  Value *FirstPeer = B.CreateAnd(Peers, B.CreateNeg(Peers));
  Value *Ahead = L.inGroup(
      C.Shape, B.CreateAdd(FirstPeer, Constant::getAllOnesValue(L.maskType())));
  Value *Queue = B.CreateOr(Ahead, Own);

  auto Splat = [&](Value *V) {
    return packWords(B, Elements(Values.size(), V));
  };
  Elements Words = packWords(B, Values), Padding = Splat(C.info().Padding(Ty));

  // The loop carries the lanes that wait, and then the values. Every selector
  // can carry and choose between words.
  Elements Start = packWords(B, Present);
  size_t Length = Start.size();
  append_range(Start, Words);
  Elements End = emitLoop(B, Start, [&](MutableArrayRef<Value *> Carried) {
    MutableArrayRef<Value *> Kept = Carried.drop_front(Length);
    Value *Waiting = unpackWords(B, Carried, L.maskType(), 1).front();
    Value *HasTurn = B.CreateICmpEQ(B.CreateAnd(Waiting, Queue), Own);

    // A lane's value gives way to its result.
    Elements Offered = choose(B, HasTurn, Kept, Padding);
    Elements Results = packWords(
        B, L.lower(Everyone, unpackWords(B, Offered, Ty, Values.size())));
    copy(choose(B, HasTurn, Results, Kept), Kept.begin());
    Value *Left = B.CreateXor(Waiting, L.vote(HasTurn, Everyone.Lanes));
    copy(packWords(B, Left), Carried.begin());
    return B.CreateIsNotNull(Left);
  });

  Elements Results(drop_begin(End, Length));
  if (C.Form == Kind::ExScan && C.info().Identity != C.info().Padding)
    Results = choose(B, B.CreateICmpEQ(FirstPeer, Own),
                     Splat(C.info().Identity(Ty)), Results);
  return unpackWords(B, Results, Ty, Values.size());
}
