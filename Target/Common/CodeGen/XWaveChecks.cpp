//===- XWaveChecks.cpp - Run-time tests of facts about lanes --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveChecks.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::xwave;

static void trapIf(Legalizer &L, Value *Wrong) {
  IRBuilderBase &B = L.B;
  Instruction *Next = &*B.GetInsertPoint();
  // An unreachable after the trap would move the joins of the code around it.
  Instruction *End =
      SplitBlockAndInsertIfThen(Wrong, Next, /*Unreachable=*/false);
  B.SetInsertPoint(End->getParent(), End->getIterator());
  L.trap();
  B.SetInsertPoint(Next->getParent(), Next->getIterator());
}

void xwave::trapUnlessShared(Legalizer &L, Value *Lanes, Value *V) {
  IRBuilderBase &B = L.B;
  Value *Mask = B.CreateTrunc(Lanes, L.maskType());
  Value *Own = L.ownLane();
  // A vote without lockstep needs the lane in its mask, and then waits for all
  // the others that have not ended.
  trapIf(L, B.CreateIsNull(B.CreateAnd(Mask, Own)));
  Value *Present = L.vote(B.getTrue(), Lanes);
  trapIf(L, B.CreateICmpNE(B.CreateAnd(Mask, Present), Mask));

  Elements Words = packWords(B, Mask);
  append_range(Words, packWords(B, splitElements(B, B.CreateFreeze(V))));
  // The vote may have paired with that of another test.
  if (!L.Model->runsInLockstep())
    Words.push_back(B.getInt32(static_cast<uint32_t>(
        xxh3_64bits(L.F.getName()) + B.GetInsertBlock()->getNumber())));

  // The lanes of the mask form a ring, in which each compares with the last.
  Value *Earlier = B.CreateAnd(
      Mask, B.CreateAdd(Own, Constant::getAllOnesValue(L.maskType())));
  Value *Source =
      L.lastLane(B.CreateSelect(B.CreateIsNull(Earlier), Mask, Earlier));
  Elements Theirs =
      L.lower(Shuffle{ShuffleMode::Idx, L.WaveSize, Lanes, Source}, Words,
              /*UniformAmount=*/false);
  Value *Differ = B.getFalse();
  for (auto [Word, Other] : zip_equal(Words, Theirs))
    Differ = B.CreateOr(B.CreateICmpNE(Word, Other), Differ);
  trapIf(L, Differ);
}
