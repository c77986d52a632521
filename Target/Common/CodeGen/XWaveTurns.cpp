//===- XWaveTurns.cpp - Several masks at one call -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveTurns.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::xwave;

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

  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Loop = Before->splitBasicBlock(B.GetInsertPoint());
  BasicBlock *After = Loop->splitBasicBlock(Loop->begin());
  B.SetInsertPoint(Loop, Loop->begin());
  auto StartAt = [&](Value *Start) {
    PHINode *Carried = B.CreatePHI(Start->getType(), 2);
    Carried->addIncoming(Start, Before);
    return Carried;
  };
  PHINode *Waiting = StartAt(Present);
  SmallVector<PHINode *, 4> Kept = map_to_vector<4>(Values, StartAt);

  // A lane's value gives way to its result.
  Value *HasTurn = B.CreateICmpEQ(B.CreateAnd(Waiting, Queue), Own);
  Elements Results =
      L.lower(Everyone, map_to_vector<4>(Kept, [&](Value *V) {
                return B.CreateSelect(HasTurn, V, C.info().Padding(Ty));
              }));
  BasicBlock *Latch = B.GetInsertBlock();
  for (auto [Result, Carried] : zip_equal(Results, Kept)) {
    Result = B.CreateSelect(HasTurn, Result, Carried);
    Carried->addIncoming(Result, Latch);
  }
  Value *Left = B.CreateXor(Waiting, L.vote(HasTurn, Everyone.Lanes));
  Waiting->addIncoming(Left, Latch);
  B.CreateCondBr(B.CreateIsNotNull(Left), Loop, After);
  Latch->back().eraseFromParent();

  B.SetInsertPoint(After, After->begin());
  if (C.Form == Kind::ExScan && C.info().Identity != C.info().Padding) {
    Value *IsFirst = B.CreateICmpEQ(FirstPeer, Own);
    for (Value *&Result : Results)
      Result = B.CreateSelect(IsFirst, C.info().Identity(Ty), Result);
  }
  return Results;
}
