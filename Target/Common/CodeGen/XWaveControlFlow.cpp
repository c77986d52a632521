//===- XWaveControlFlow.cpp - Branches and loops for rewrites -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveControlFlow.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::xwave;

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
  Value *IsFull = L.B.CreateICmpEQ(L.callers(C.Lanes), L.allLanes());
  return byBranching(
      L, IsFull, [&] { return Emit(C.among(L.fullWave())); },
      [&] { return Emit(C); });
}

Elements
xwave::emitLoop(IRBuilderBase &B, ArrayRef<Value *> Start,
                function_ref<Value *(MutableArrayRef<Value *>)> EmitRound) {
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Loop = Before->splitBasicBlock(B.GetInsertPoint());
  BasicBlock *After = Loop->splitBasicBlock(Loop->begin());
  B.SetInsertPoint(Loop, Loop->begin());
  Elements Carried;
  for (Value *First : Start) {
    PHINode *Phi = B.CreatePHI(First->getType(), 2);
    Phi->addIncoming(First, Before);
    Carried.push_back(Phi);
  }

  Elements Next = Carried;
  B.CreateCondBr(EmitRound(Next), Loop, After);
  BasicBlock *Latch = B.GetInsertBlock();
  Latch->back().eraseFromParent();
  for (auto [Phi, Later] : zip_equal(Carried, Next))
    cast<PHINode>(Phi)->addIncoming(Later, Latch);
  B.SetInsertPoint(After, After->begin());
  return Next;
}
