//===- XWaveSlices.cpp - Where bits of a value come from ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveSlices.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/XWaveLanes.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

/// Bounds the instructions that are followed, and how often the search forks.
constexpr unsigned MaxLength = 80, MaxForks = 3;

static unsigned getBits(const Value *V) {
  return V->getType()->getPrimitiveSizeInBits().getKnownMinValue();
}

static Slice getConstant(LLVMContext &Context, const APInt &Bits) {
  return {ConstantInt::get(Context, Bits), 0, Bits.getBitWidth()};
}

/// The bits of \p S, if it is of a scalar constant or in one element.
static std::optional<APInt> getConstantBits(const Slice &S) {
  auto *C = dyn_cast<Constant>(S.V);
  unsigned Each = S.V->getType()->getScalarSizeInBits();
  if (!C || !Each || S.Offset % Each + S.Width > Each)
    return std::nullopt;
  if (C->getType()->isVectorTy())
    C = C->getAggregateElement(S.Offset / Each);
  if (auto *Integer = dyn_cast_or_null<ConstantInt>(C))
    return Integer->getValue().extractBits(S.Width, S.Offset % Each);
  if (auto *Float = dyn_cast_or_null<ConstantFP>(C))
    return Float->getValue().bitcastToAPInt().extractBits(S.Width,
                                                          S.Offset % Each);
  return std::nullopt;
}

static std::optional<Slice> traceElement(const Slice &S, Instruction &I) {
  auto *Ty = dyn_cast<FixedVectorType>(I.getOperand(0)->getType());
  unsigned Each = I.getType()->getScalarSizeInBits();
  if (!Ty || !Each || S.Offset % Each + S.Width > Each)
    return std::nullopt;
  unsigned Element = S.Offset / Each, Count = Ty->getNumElements();
  auto At = [&](unsigned Operand, uint64_t Index) {
    return Slice{I.getOperand(Operand),
                 unsigned(Index * Each + S.Offset % Each), S.Width};
  };
  if (auto *Permutation = dyn_cast<ShuffleVectorInst>(&I)) {
    int Index = Permutation->getMaskValue(Element);
    if (Index < 0)
      return std::nullopt;
    return At(Index / Count, Index % Count);
  }
  uint64_t Index;
  if (!match(I.getOperand(I.getNumOperands() - 1), m_ConstantInt(Index)) ||
      Index >= Count)
    return std::nullopt;
  if (isa<ExtractElementInst>(I))
    return At(0, Index);
  return Index == Element ? At(1, 0) : At(0, Element);
}

static std::optional<Slice> traceInteger(const Slice &S, Instruction &I,
                                         unsigned Depth) {
  Value *Source = I.getOperand(0);
  unsigned End = S.Offset + S.Width, Bits = getBits(Source);
  auto Zero = [&] { return getConstant(I.getContext(), APInt(S.Width, 0)); };
  uint64_t Amount;
  if (I.isShift() &&
      (!match(I.getOperand(1), m_ConstantInt(Amount)) || Amount >= Bits))
    return std::nullopt;

  switch (I.getOpcode()) {
  case Instruction::ZExt:
    if (S.Offset >= Bits)
      return Zero();
    [[fallthrough]];
  case Instruction::SExt:
  case Instruction::Trunc:
    return End <= Bits ? std::optional(S.of(Source)) : std::nullopt;
  case Instruction::LShr:
  case Instruction::AShr:
    if (End + Amount <= Bits)
      return Slice{Source, unsigned(S.Offset + Amount), S.Width};
    return std::nullopt;
  case Instruction::Shl:
    if (S.Offset >= Amount)
      return Slice{Source, unsigned(S.Offset - Amount), S.Width};
    return End <= Amount ? std::optional(Zero()) : std::nullopt;
  case Instruction::And:
    if (std::optional<APInt> Mask = getConstantBits(S.of(I.getOperand(1)));
        Mask && (Mask->isAllOnes() || Mask->isZero()))
      return Mask->isZero() ? Zero() : S.of(Source);
    return std::nullopt;
  case Instruction::Mul:
    // This is how InstCombine puts a value in both halves.
    if (Value *Half;
        match(&I, m_Mul(m_ZExt(m_Value(Half)), m_ConstantInt(Amount))) &&
        getBits(Half) == S.Width && S.Width < WordBits &&
        Amount == (1U << S.Width) + 1 && (!S.Offset || S.Offset == S.Width))
      return Slice{Half, 0, S.Width};
    return std::nullopt;
  case Instruction::Add:
    // Nothing carries into the lowest bits.
    if (S.Offset)
      return std::nullopt;
    [[fallthrough]];
  case Instruction::Or:
    for (unsigned Side : seq(Depth < MaxForks ? 2 : 0))
      if (match(S.of(I.getOperand(Side)).strip(Depth + 1).V, m_ZeroInt()))
        return S.of(I.getOperand(1 - Side));
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

/// The bits of an operand that \p S is.
static std::optional<Slice> trace(const Slice &S, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(S.V);
  if (!I)
    return std::nullopt;
  if (isa<BitCastInst>(I) ||
      match(I, m_Intrinsic<Intrinsic::arithmetic_fence>()))
    return S.of(I->getOperand(0));
  if (isa<ExtractElementInst, InsertElementInst, ShuffleVectorInst>(I))
    return traceElement(S, *I);
  if (isa<CastInst, BinaryOperator>(I) && I->getType()->isIntegerTy())
    return traceInteger(S, *I, Depth);
  return std::nullopt;
}

Slice Slice::strip(unsigned Depth) const {
  Slice S = *this;
  for (unsigned Length = 0; Length < MaxLength; ++Length) {
    std::optional<Slice> Earlier = trace(S, Depth);
    if (!Earlier)
      break;
    S = *Earlier;
  }
  std::optional<APInt> Bits = getConstantBits(S);
  return Bits ? getConstant(V->getContext(), *Bits) : S;
}

SmallVector<Slice, 2> Slice::words() const {
  SmallVector<Slice, 2> Words;
  for (unsigned Done = 0; Done < Width; Done += WordBits)
    Words.push_back(
        Slice{V, Offset + Done, std::min(WordBits, Width - Done)}.strip());
  return Words;
}

/// The value of \p S, in any type of its width.
static Value *extract(IRBuilderBase &B, Slice S) {
  if (S.Width == getBits(S.V))
    return S.V;
  // Other elements of a vector may be poison.
  if (S.V->getType()->isVectorTy()) {
    unsigned Each = S.V->getType()->getScalarSizeInBits();
    unsigned First = S.Offset / Each,
             End = divideCeil(S.Offset + S.Width, Each);
    S.V = End - First == 1
              ? B.CreateExtractElement(S.V, First)
              : B.CreateShuffleVector(S.V, to_vector(seq<int>(First, End)));
    S.Offset %= Each;
    if (S.Width == getBits(S.V))
      return S.V;
  }
  Value *Bits = B.CreateBitCast(S.V, B.getIntNTy(getBits(S.V)));
  if (S.Offset)
    Bits = B.CreateLShr(Bits, S.Offset);
  return B.CreateTrunc(Bits, B.getIntNTy(S.Width));
}

Value *xwave::joinSlices(IRBuilderBase &B, ArrayRef<Slice> Words, Type *Ty) {
  Slice Whole = Words.front();
  Whole.Width = Ty->getPrimitiveSizeInBits();
  if (Whole.Offset + Whole.Width <= getBits(Whole.V) &&
      all_of(enumerate(Words), [&](const auto &Word) {
        return Word.value().V == Whole.V &&
               Word.value().Offset ==
                   Whole.Offset + Word.index() * Words.front().Width;
      }))
    return B.CreateBitCast(extract(B, Whole), Ty);

  Value *Joined = nullptr;
  unsigned Done = 0;
  for (const Slice &Word : Words) {
    Value *Bits =
        B.CreateZExt(B.CreateBitCast(extract(B, Word), B.getIntNTy(Word.Width)),
                     B.getIntNTy(Whole.Width));
    if (!Joined)
      Joined = Bits;
    else if (!match(Bits, m_Zero()))
      Joined = B.CreateOr(Joined, B.CreateShl(Bits, Done));
    Done += Word.Width;
  }
  return B.CreateBitCast(Joined, Ty);
}
