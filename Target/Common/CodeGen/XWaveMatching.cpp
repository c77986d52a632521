//===- XWaveMatching.cpp - Find the lanes with one key --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveMatching.h"
#include "llvm/CodeGen/XWaveControlFlow.h"
#include "llvm/CodeGen/XWaveElements.h"

using namespace llvm;
using namespace llvm::xwave;

Value *xwave::matchByVotes(Legalizer &L, Value *Word, unsigned Bits,
                           Value *Lanes) {
  IRBuilderBase &B = L.B;
  Value *Differ = Constant::getNullValue(L.maskType());
  for (unsigned Bit : seq(Bits)) {
    Value *IsSet = B.CreateIsNotNull(B.CreateAnd(Word, uint64_t(1) << Bit));
    Value *Votes = L.vote(IsSet, Lanes);
    Value *Own = B.CreateSExt(IsSet, L.maskType());
    Differ = B.CreateOr(B.CreateXor(Votes, Own), Differ);
  }
  return B.CreateNot(Differ);
}

Value *xwave::matchByLoop(Legalizer &L, ArrayRef<Value *> Words, Value *Lanes) {
  assert(L.Model->runsInLockstep() && "lanes of other masks take part");
  IRBuilderBase &B = L.B;
  Value *Present = L.vote(B.getTrue(), Lanes);
  Value *Everyone = B.CreateZExt(Present, B.getInt64Ty());
  auto AsMask = [&](ArrayRef<Value *> Parts) {
    return unpackWords(B, Parts, L.maskType(), 1).front();
  };

  // The loop carries the words of the lanes that are left, and of the result.
  Elements Start = packWords(B, Present);
  size_t Length = Start.size();
  Start.append(Length, B.getInt32(0));
  Elements End = emitLoop(B, Start, [&](MutableArrayRef<Value *> Carried) {
    Value *Left = AsMask(Carried.take_front(Length));
    Elements Key = L.lower(
        Shuffle{ShuffleMode::Idx, L.WaveSize, Everyone, L.lastLane(Left)},
        Words, /*UniformAmount=*/true);
    Value *Same = nullptr;
    for (auto [Own, Other] : zip_equal(Words, Key)) {
      Value *Equal = B.CreateICmpEQ(Own, Other);
      Same = Same ? B.CreateAnd(Same, Equal) : Equal;
    }
    Value *Found = L.vote(Same, Everyone);
    for (auto [Result, Word] :
         zip_equal(Carried.drop_front(Length), packWords(B, Found)))
      Result = B.CreateSelect(Same, Word, Result);
    Left = B.CreateXor(Left, Found);
    copy(packWords(B, Left), Carried.begin());
    return B.CreateIsNotNull(Left);
  });
  return AsMask(ArrayRef(End).drop_front(Length));
}
