//===- XWaveElements.cpp - Take values apart for lanes --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/MathExtras.h"
#include <limits>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

constexpr unsigned HalfWordBits = WordBits / 2;

Elements xwave::splitElements(IRBuilderBase &B, Value *V) {
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  if (!Vector)
    return {V};
  Elements Values;
  for (unsigned I : seq(Vector->getNumElements()))
    Values.push_back(B.CreateExtractElement(V, B.getInt32(I)));
  return Values;
}

Value *xwave::joinElements(IRBuilderBase &B, ArrayRef<Value *> Values,
                           Type *Ty) {
  if (!Ty->isVectorTy())
    return Values.front();

  // Later passes spend time on each element of each insertion's result.
  constexpr size_t MaxInsertions = 64;
  if (Values.size() > MaxInsertions) {
    size_t Half = bit_ceil(Values.size()) / 2;
    auto Join = [&](ArrayRef<Value *> Part) {
      return joinElements(
          B, Part, FixedVectorType::get(Ty->getScalarType(), Part.size()));
    };
    return concatenateVectors(
        B, {Join(Values.take_front(Half)), Join(Values.drop_front(Half))});
  }

  Value *Vector = PoisonValue::get(Ty);
  for (auto [I, V] : enumerate(Values))
    Vector = B.CreateInsertElement(Vector, V, B.getInt32(I));
  return Vector;
}

Value *xwave::joinElements(IRBuilderBase &B, ArrayRef<Value *> Values) {
  if (Values.size() == 1)
    return Values.front();
  return joinElements(
      B, Values,
      FixedVectorType::get(Values.front()->getType(), Values.size()));
}

static unsigned getBits(IRBuilderBase &B, Type *Ty) {
  return B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(Ty);
}

/// A vector of the two \p Halves. It has their type, because GlobalISel cannot
/// cast a pair of bfloats to a word.
static Value *joinHalves(IRBuilderBase &B, ArrayRef<Value *> Halves) {
  Value *Vector;
  uint64_t Index;
  if (match(Halves[0],
            m_BitCast(m_ExtractElt(m_Value(Vector), m_ConstantInt(Index)))) &&
      match(Halves[1], m_BitCast(m_ExtractElt(m_Specific(Vector),
                                              m_SpecificInt(Index + 1)))) &&
      isa<FixedVectorType>(Vector->getType()) &&
      Index + 1 < cast<FixedVectorType>(Vector->getType())->getNumElements())
    return B.CreateBitCast(
        B.CreateShuffleVector(Vector, createSequentialMask(Index, 2, 0)),
        FixedVectorType::get(Halves[0]->getType(), 2));
  return joinElements(B, Halves);
}

/// One word from integers that fit it together.
static Value *packWord(IRBuilderBase &B, ArrayRef<Value *> Parts) {
  Type *Word = B.getInt32Ty();
  if (Parts.size() == 1)
    return B.CreateZExt(Parts.front(), Word);

  unsigned Bits = Parts.front()->getType()->getIntegerBitWidth();
  // As a vector, two halves that came from one register go back for free.
  if (Bits == HalfWordBits)
    return B.CreateBitCast(B.CreateFreeze(joinHalves(B, Parts)), Word);

  Value *Packed = nullptr;
  for (auto [I, Part] : enumerate(Parts)) {
    Value *Field = B.CreateZExt(B.CreateFreeze(Part), Word);
    Packed = I ? B.CreateOr(Packed, B.CreateShl(Field, I * Bits)) : Field;
  }
  return Packed;
}

Elements xwave::packWords(IRBuilderBase &B, ArrayRef<Value *> Values,
                          bool Shared) {
  unsigned Bits = getBits(B, Values.front()->getType());
  Elements Integers, Words;
  for (Value *V : Values)
    Integers.push_back(B.CreateBitOrPointerCast(V, B.getIntNTy(Bits)));

  if (Bits <= WordBits) {
    unsigned PerWord = Shared ? WordBits / Bits : 1;
    for (size_t I = 0; I < Integers.size(); I += PerWord)
      Words.push_back(
          packWord(B, ArrayRef(Integers).drop_front(I).take_front(PerWord)));
    return Words;
  }

  unsigned Count = divideCeil(Bits, WordBits);
  for (Value *V : Integers) {
    Value *Padded = B.CreateZExt(V, B.getIntNTy(Count * WordBits));
    Value *Vector =
        B.CreateBitCast(Padded, FixedVectorType::get(B.getInt32Ty(), Count));
    append_range(Words, splitElements(B, Vector));
  }
  return Words;
}

/// Element \p Index of \p Words, in the low bits of an integer.
static Value *unpackElement(IRBuilderBase &B, ArrayRef<Value *> Words,
                            unsigned Bits, unsigned Index, bool Shared) {
  if (Bits > WordBits) {
    unsigned Count = divideCeil(Bits, WordBits);
    return B.CreateBitCast(joinElements(B, Words.slice(Index * Count, Count)),
                           B.getIntNTy(Count * WordBits));
  }
  unsigned PerWord = Shared ? WordBits / Bits : 1;
  Value *Word = Words[Index / PerWord];
  unsigned Shift = Index % PerWord * Bits;
  return Shift ? B.CreateLShr(Word, Shift) : Word;
}

Elements xwave::unpackWords(IRBuilderBase &B, ArrayRef<Value *> Words, Type *Ty,
                            unsigned Count, bool Shared) {
  unsigned Bits = getBits(B, Ty);
  Elements Values;
  for (unsigned I : seq(Count)) {
    Value *Integer = B.CreateTrunc(unpackElement(B, Words, Bits, I, Shared),
                                   B.getIntNTy(Bits));
    Values.push_back(B.CreateBitOrPointerCast(Integer, Ty));
  }
  return Values;
}

Value *xwave::widenFloat(IRBuilderBase &B, Value *V, Type *Ty,
                         bool BFloatCasts) {
  if (BFloatCasts || !V->getType()->isBFloatTy())
    return B.CreateFPExt(V, Ty);
  // A bfloat is the upper half of a float.
  Value *Word =
      B.CreateZExt(B.CreateBitCast(V, B.getInt16Ty()), B.getInt32Ty());
  return B.CreateBitCast(B.CreateShl(Word, HalfWordBits), Ty);
}

Value *xwave::narrowFloat(IRBuilderBase &B, Value *V, Type *Ty,
                          bool BFloatCasts, bool Exact) {
  if (BFloatCasts || !Ty->isBFloatTy())
    return B.CreateFPTrunc(V, Ty);
  Value *Word = B.CreateBitCast(V, B.getInt32Ty());
  if (!Exact) {
    // Round to nearest, ties to even. A NaN has its payload from a bfloat, or
    // has none, so nothing carries out of its lower half.
    Value *Odd = B.CreateAnd(B.CreateLShr(Word, HalfWordBits), 1);
    Value *AlmostHalf = B.getInt32(std::numeric_limits<int16_t>::max());
    Word = B.CreateAdd(B.CreateAdd(Word, Odd), AlmostHalf);
  }
  Value *Upper = B.CreateLShr(Word, HalfWordBits);
  return B.CreateBitCast(B.CreateTrunc(Upper, B.getInt16Ty()), Ty);
}
