//===- XWaveWordRewrites.cpp - Build on a word's reduction ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveWordRewrites.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/Support/KnownFPClass.h"
#include <limits>

using namespace llvm;
using namespace llvm::xwave;

/// From sign and magnitude to an integer of the same order, and back.
static Value *flipNegative(IRBuilderBase &B, Value *Bits) {
  Elements Words = packWords(B, Bits);
  Value *Sign = B.CreateAShr(Words.back(), WordBits - 1);
  for (Value *&Word : drop_end(Words))
    Word = B.CreateXor(Word, Sign);
  Words.back() = B.CreateXor(
      Words.back(), B.CreateAnd(Sign, std::numeric_limits<int32_t>::max()));
  return unpackWords(B, Words, Bits->getType(), 1).front();
}

Elements xwave::byOrderedKeys(Legalizer &L, const Collective &C,
                              ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  Type *Ty = Values.front()->getType();
  // A narrow float goes to the top of a word, as if it had a longer fraction.
  unsigned Bits = Ty->getPrimitiveSizeInBits();
  unsigned KeyBits = std::max(Bits, WordBits);
  unsigned Shift = KeyBits - Bits;
  unsigned FractionBits = Ty->getFPMantissaWidth() - 1 + Shift;
  Type *KeyTy = B.getIntNTy(KeyBits);

  bool NaNsFirst = C.info().is(OpInfo::Least) == C.info().is(OpInfo::NaNWins);
  // The bits of floats without a sign are in order as they are, NaNs last.
  auto Classify = [&](const Value *V) {
    return computeKnownFPClass(V, L.F.getDataLayout());
  };
  bool Unsigned = all_of(Values, [&](const Value *V) {
    return Classify(V).isKnownNever(fcNegative);
  });
  // The NaNs lie beyond both infinities, and a wrapping sum turns those of one
  // end round to the other. Beyond a word, a select is quicker than the carry.
  bool MovesNaNs = !C.Flags.noNaNs() && (NaNsFirst || !Unsigned);
  bool Turns = MovesNaNs && KeyBits == WordBits;
  bool Selects = MovesNaNs && !Turns;
  APInt NaNsAtOneEnd = APInt::getLowBitsSet(KeyBits, FractionBits);
  Value *Turn = B.getInt(NaNsFirst ? NaNsAtOneEnd : -NaNsAtOneEnd);
  Value *End = getOpInfo(NaNsFirst ? Op::SMax : Op::SMin).Identity(KeyTy);

  auto ToKey = [&](Value *V) {
    Value *Key = Shift ? packWords(B, {Constant::getNullValue(Ty), V}).front()
                       : B.CreateBitCast(V, KeyTy);
    if (!Unsigned)
      Key = flipNegative(B, Key);
    else if (!C.Flags.noNaNs() && Classify(V).SignBit != false)
      Key = B.CreateAnd(Key, APInt::getSignedMaxValue(KeyBits));
    if (Selects)
      return B.CreateSelect(B.createIsFPClass(V, fcNan), End, Key);
    return Turns ? B.CreateAdd(Key, Turn) : Key;
  };
  auto FromKey = [&](Value *Key) {
    Value *V = Turns ? B.CreateSub(Key, Turn) : Key;
    if (!Unsigned || Selects)
      V = flipNegative(B, V);
    return Shift ? unpackWords(B, V, Ty, 2).back() : B.CreateBitCast(V, Ty);
  };
  Elements Results =
      map_to_vector<4>(L.lower(C.with(C.info().onIntegers(/*IsSigned=*/true)),
                               map_to_vector<4>(Values, ToKey)),
                       FromKey);
  return C.Form == Kind::ExScan ? withIdentityFirst(L, C, Results) : Results;
}

/// What carries out of \p Sum, the wrapped sum of the lanes' \p Word.
static Value *getCarry(Legalizer &L, const Collective &C, Value *Word,
                       Value *Sum) {
  IRBuilderBase &B = L.B;
  constexpr unsigned Half = WordBits / 2;
  // Neither half's sum wraps, so the upper one and Sum give the lower one.
  Value *Upper = L.lower(C, B.CreateLShr(Word, Half)).front();
  Value *Lower = B.CreateSub(Sum, B.CreateShl(Upper, Half));
  return B.CreateLShr(B.CreateAdd(Upper, B.CreateLShr(Lower, Half)), Half);
}

Elements xwave::byWordSums(Legalizer &L, const Collective &C,
                           ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  return map_to_vector<4>(Values, [&](Value *V) {
    // Both sums of a word have to see the same bits.
    Elements Words = packWords(B, B.CreateFreeze(V));
    Elements Sums = L.lower(C, Words);
    Elements Carries = {B.getInt32(0)};
    for (auto [Word, Sum] : zip(drop_end(Words), Sums))
      Carries.push_back(getCarry(L, C, Word, Sum));

    // Nothing carries into the lowest word, so the wide sum starts above it.
    Type *Above = B.getIntNTy((Words.size() - 1) * WordBits);
    auto JoinAbove = [&](ArrayRef<Value *> Parts) {
      return unpackWords(B, Parts.drop_front(), Above, 1).front();
    };
    Value *Wrapped = JoinAbove(Sums);
    copy(packWords(B, B.CreateAdd(Wrapped, JoinAbove(Carries))),
         Sums.begin() + 1);
    return unpackWords(B, Sums, V->getType(), 1).front();
  });
}

Elements xwave::byHighThenLow(Legalizer &L, const Collective &C,
                              ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  // Only the top word has a sign.
  Collective Unsigned = C.with(C.info().onIntegers(/*IsSigned=*/false));
  Value *Padding = Unsigned.info().Padding(B.getInt32Ty());

  return map_to_vector<4>(Values, [&](Value *V) {
    Elements Words = packWords(B, V);
    Value *Winning = nullptr;
    for (Value *&Word : reverse(Words)) {
      Value *Own = Winning ? B.CreateSelect(Winning, Word, Padding) : Word;
      Word = L.lower(Winning ? Unsigned : C, Own).front();
      if (&Word == Words.begin())
        break;
      Value *Ties = B.CreateICmpEQ(Own, Word);
      Winning = Winning ? B.CreateAnd(Winning, Ties) : Ties;
    }
    return unpackWords(B, Words, V->getType(), 1).front();
  });
}

Elements xwave::byPaddingEachHalf(Legalizer &L, const Collective &C,
                                  ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  Collective Whole = C;
  Whole.Shape = {L.WaveSize, 1};
  Value *InSecond =
      B.CreateIsNotNull(B.CreateAnd(L.laneId(), C.Shape.groupBits(L.WaveSize)));
  Value *Padding = C.info().Padding(Values.front()->getType());

  return map_to_vector<4>(Values, [&](Value *V) {
    Elements Totals = L.lower(Whole, {B.CreateSelect(InSecond, Padding, V),
                                      B.CreateSelect(InSecond, V, Padding)});
    return B.CreateSelect(InSecond, Totals[1], Totals[0]);
  });
}
