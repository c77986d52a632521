//===- XWaveFolds.cpp - Fold a call of a wave intrinsic -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What is known about an operand at a call holds in every calling lane, since
/// each of them reaches that call. So known bits carry over to the result.
///
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveFolds.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/XWaveSimplify.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/XWaveClosedForms.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

/// The widths that are worth narrowing to: a vote, a word, and two.
constexpr unsigned NarrowWidths[] = {1, WordBits, 2 * WordBits};

namespace {

class Folder {
public:
  Folder(IntrinsicInst &Call, WaveTarget &Target, const SimplifyQuery &Query)
      : Call(Call), Target(Target), B(Target.B),
        Query(Query.getWithInstruction(&Call)) {}

  Value *fold(bool Uniform);

private:
  using Emitter = function_ref<Value *(Value *)>;

  Value *fold(const Ballot &Vote, bool Uniform);
  Value *fold(const Shuffle &S, bool Uniform);
  Value *fold(const Collective &C, bool Uniform);
  Value *fold(const Match &M, bool Uniform);
  Value *foldUniform(const Collective &C);
  Value *byRepeating(const Collective &C);
  Value *byCounting(const Collective &C);
  Value *byNarrowing(const Collective &C);
  Value *onUsedElements(Emitter Emit);
  Value *inWidth(unsigned Width, bool Signed, Emitter Emit);

  Value *input() const { return Call.getArgOperand(0); }
  unsigned getWidth() const { return Call.getType()->getScalarSizeInBits(); }
  unsigned getInputWidth(bool Signed) const;
  unsigned getUsedWidth() const;

  IntrinsicInst &Call;
  WaveTarget &Target;
  IRBuilderBase &B;
  const SimplifyQuery Query;
};

} // namespace

/// How many bits of the input are more than an extension.
unsigned Folder::getInputWidth(bool Signed) const {
  return Signed ? ComputeMaxSignificantBits(input(), Query.DL, Query.AC, &Call,
                                            Query.DT)
                : computeKnownBits(input(), Query).countMaxActiveBits();
}

/// How many low bits of the result are used.
unsigned Folder::getUsedWidth() const {
  unsigned Used = 0;
  for (const User *U : Call.users()) {
    const APInt *Mask;
    if (isa<TruncInst>(U))
      Used = std::max(Used, U->getType()->getScalarSizeInBits());
    else if (match(U, m_And(m_Value(), m_APInt(Mask))))
      Used = std::max(Used, Mask->getActiveBits());
    else
      return getWidth();
  }
  return Used;
}

Value *Folder::inWidth(unsigned Width, bool Signed, Emitter Emit) {
  Type *Ty = Call.getType();
  Value *Narrow = B.CreateTrunc(input(), Ty->getWithNewBitWidth(Width));
  return B.CreateIntCast(Emit(Narrow), Ty, Signed);
}

/// Whether the result of \p C fits \p Room bits for inputs of \p Width bits.
static bool resultFits(const Collective &C, unsigned Width, unsigned Room) {
  switch (C.info().Grows) {
  case Growth::Unknown:
    return false;
  case Growth::Never:
    return Width <= Room;
  case Growth::AsSum:
    return Width + Log2_32(C.Shape.Cluster) <= Room;
  case Growth::AsProduct:
    return Width * C.Shape.Cluster <= Room;
  }
  llvm_unreachable("unknown growth");
}

Value *Folder::byNarrowing(const Collective &C) {
  const OpInfo &Info = C.info();
  Collective Fitted = C.fitTo(Target.WaveSize);
  // Values that are not negative have the unsigned order.
  Collective Unsigned =
      Info.isExtremum() ? C.with(Info.onIntegers(/*IsSigned=*/false)) : C;
  Type *Ty = Call.getType()->getScalarType();

  for (unsigned Width : NarrowWidths) {
    if (Width >= getWidth() || (Width == 1 && !Target.prefersBallot(Fitted)))
      continue;
    if (Info.is(OpInfo::Wraps) && getUsedWidth() <= Width) {
      // A truncation may have promised something about the higher bits.
      for (User *U : Call.users())
        cast<Instruction>(U)->dropPoisonGeneratingFlags();
      return inWidth(Width, /*Signed=*/false,
                     [&](Value *V) { return Target.call(C, V); });
    }

    for (bool Signed : {false, true}) {
      const Collective &Narrow = Signed ? C : Unsigned;
      Value *First = B.CreateIntCast(Narrow.info().Identity(B.getIntNTy(Width)),
                                     Ty, Signed);
      if (resultFits(Fitted, getInputWidth(Signed), Width) &&
          (C.Form != Kind::ExScan || First == Info.Identity(Ty)))
        return inWidth(Width, Signed,
                       [&](Value *V) { return Target.call(Narrow, V); });
    }
  }
  return nullptr;
}

/// A sum of values that are zero or one constant, by counting the latter.
Value *Folder::byCounting(const Collective &C) {
  Type *Ty = Call.getType();
  if (C.Operation != Op::Add || Ty->isVectorTy() || getWidth() == 1 ||
      !Target.prefersBallot(C))
    return nullptr;

  APInt Weight = ~computeKnownBits(input(), Query).Zero;
  const APInt *Chosen;
  if (match(input(), m_c_Select(m_APInt(Chosen), m_Zero())))
    Weight = *Chosen;
  else if (getInputWidth(/*Signed=*/true) == 1)
    Weight.setAllBits();
  else if (!Weight.isPowerOf2())
    return nullptr;

  // A ballot of poison would be undefined behaviour.
  Value *Counts = B.CreateFreeze(B.CreateIsNotNull(input()));
  Value *Votes = Target.vote(Counts, C.Lanes);
  Value *Count = C.Form == Kind::Reduce
                     ? Target.countInGroup(C.Shape, Votes)
                     : Target.countEarlierInGroup(C.Shape, Votes);
  if (C.Form == Kind::Scan)
    Count = B.CreateAdd(Count, B.CreateZExt(Counts, Count->getType()));
  Count = B.CreateZExtOrTrunc(Count, Ty);
  return Weight.isOne() ? Count : B.CreateMul(Count, B.getInt(Weight));
}

/// A reduction of a uniform value in a full wave, with the steps that it names.
Value *Folder::byRepeating(const Collective &C) {
  if (C.Form != Kind::Reduce || !Target.isFull(C.Lanes) ||
      C.Shape.span() > Target.MinWaveSize)
    return nullptr;
  // Steps that are left as instructions could fuse with the code around them,
  // and the builder folds the others without flushing.
  Type *Ty = Call.getType()->getScalarType();
  if (C.isOrdered() && (!match(input(), m_ImmConstant()) ||
                        Target.F.getDenormalMode(Ty->getFltSemantics()) !=
                            DenormalMode::getIEEE()))
    return nullptr;

  bool OneByOne = C.isOrdered() && C.Order == Strategy::Iterative;
  Value *Result = input();
  for (unsigned Done = 1; Done < C.Shape.Cluster; Done += OneByOne ? 1 : Done)
    Result =
        createScalarOp(B, C.Operation, Result, OneByOne ? input() : Result);
  return Result;
}

Value *Folder::foldUniform(const Collective &C) {
  if (C.Shape.Cluster == 1)
    return C.Form == Kind::ExScan ? C.info().Identity(Call.getType()) : input();
  return hasClosedForm(Target, C) ? inClosedForm(Target, C, input()).front()
                                  : byRepeating(C);
}

Value *Folder::onUsedElements(Emitter Emit) {
  auto *Ty = dyn_cast<FixedVectorType>(Call.getType());
  if (!Ty || !Target.hasArithmeticOn(Ty))
    return nullptr;

  unsigned Count = Ty->getNumElements();
  APInt Used = APInt::getZero(Count);
  for (const Use &U : Call.uses()) {
    uint64_t Index;
    if (match(U.getUser(), m_ExtractElt(m_Value(), m_ConstantInt(Index))) &&
        Index < Count) {
      Used.setBit(Index);
      continue;
    }
    auto *Picks = dyn_cast<ShuffleVectorInst>(U.getUser());
    if (!Picks)
      return nullptr;
    for (int Picked : Picks->getShuffleMask())
      if (Picked != PoisonMaskElem && Picked / Count == U.getOperandNo())
        Used.setBit(Picked % Count);
  }
  if (Used.isZero())
    return PoisonValue::get(Ty);
  if (Used.isAllOnes() && Count > 1)
    return nullptr;

  if (Used.isPowerOf2()) {
    uint64_t Index = Used.countr_zero();
    return B.CreateInsertElement(PoisonValue::get(Ty),
                                 Emit(B.CreateExtractElement(input(), Index)),
                                 Index);
  }
  SmallVector<int> Gather, Scatter(Count, PoisonMaskElem);
  for (unsigned Index : seq(Count)) {
    if (!Used[Index])
      continue;
    Scatter[Index] = Gather.size();
    Gather.push_back(Index);
  }
  return B.CreateShuffleVector(Emit(B.CreateShuffleVector(input(), Gather)),
                               Scatter);
}

Value *Folder::fold(const Collective &C, bool Uniform) {
  bool IsFloat = C.info().is(OpInfo::Float);
  if (!Target.hasArithmeticOn(Call.getType()) ||
      (IsFloat && Target.F.hasFnAttribute(Attribute::StrictFP)))
    return nullptr;
  // GlobalISel has no bfloat arithmetic. Legalization folds these as floats.
  if (Call.getType()->getScalarType()->isBFloatTy() &&
      C.info().is(OpInfo::Rounds))
    return nullptr;

  if (std::optional<Op> Negated = C.info().Negates) {
    Value *Sum = fold(C.with(*Negated), Uniform);
    if (!Sum)
      return nullptr;
    Value *Zero = Constant::getNullValue(Call.getType());
    return IsFloat ? B.CreateFSub(Zero, Sum) : B.CreateSub(Zero, Sum);
  }

  Collective Fitted = C.fitTo(Target.WaveSize);
  if (Uniform || Fitted.Shape.Cluster == 1)
    if (Value *Result = foldUniform(Fitted))
      return Result;
  if (IsFloat)
    return nullptr;
  if (Value *Result = byCounting(Fitted))
    return Result;
  return byNarrowing(C);
}

Value *Folder::fold(const Shuffle &S, bool Uniform) {
  // A lane that reads an idle one gets no poison.
  if (Uniform)
    return Target.isFull(S.Lanes) ? input() : B.CreateFreeze(input());
  if (!Call.getType()->isIntOrIntVectorTy() ||
      !Target.hasArithmeticOn(Call.getType()))
    return nullptr;

  for (unsigned Width : drop_begin(NarrowWidths))
    for (bool Signed : {false, true})
      if (Width < getWidth() && getInputWidth(Signed) <= Width)
        return inWidth(Width, Signed,
                       [&](Value *V) { return Target.call(S, V); });
  return nullptr;
}

Value *Folder::fold(const Ballot &Vote, bool Uniform) {
  if (!Uniform)
    return nullptr;
  Value *Callers = Target.presentLanes(Vote.Lanes);
  return B.CreateSelect(input(), B.CreateZExt(Callers, Call.getType()),
                        B.getInt64(0));
}

Value *Folder::fold(const Match &M, bool Uniform) {
  if (Uniform) {
    Value *Callers = Target.presentLanes(M.Lanes);
    return B.CreateZExt(Target.inGroup(M.Shape.fitTo(Target.WaveSize), Callers),
                        Call.getType());
  }
  // Bits that are the same in every lane tell none apart.
  Type *Ty = input()->getType();
  if (!Ty->isIntegerTy())
    return nullptr;
  KnownBits Known = computeKnownBits(input(), Query);
  unsigned Width = std::max((~(Known.Zero | Known.One)).getActiveBits(), 1U);
  if (Width > CHAR_BIT || !Target.hasArithmeticOn(B.getIntNTy(Width)))
    Width = alignTo(Width, Width > CHAR_BIT ? WordBits : CHAR_BIT);
  if (Width >= Ty->getIntegerBitWidth() ||
      !Target.hasArithmeticOn(B.getIntNTy(Width)))
    return nullptr;
  return Target.call(M, B.CreateTrunc(input(), B.getIntNTy(Width)));
}

Value *Folder::fold(bool Uniform) {
  if (Value *Simpler = simplifyWaveCall(Call, Target.WaveSize))
    return Simpler;

  Target.setInsertPoint(Call);
  auto FoldOrShorten = [&](const auto &Meaning) {
    if (Value *Result = fold(Meaning, Uniform))
      return Result;
    return onUsedElements([&](Value *V) { return Target.call(Meaning, V); });
  };
  if (std::optional<MaskedCall> Masked = MaskedCall::decode(Call))
    return Masked->visit(
        [&](const Collective &C) { return FoldOrShorten(C); },
        [&](const Scatter &S) -> Value * {
          if (cast<FixedVectorType>(input()->getType())->getNumElements() > 1)
            return nullptr;
          return Target.call(S.Whole,
                             B.CreateExtractElement(input(), uint64_t(0)));
        },
        [&](const Segmented &S) -> Value * {
          return match(S.Head, m_Zero()) ? Target.call(S.Whole, input())
                                         : nullptr;
        },
        [&](const Keyed &K) -> Value * {
          return K.Peers == K.Whole.Lanes ? Target.call(K.Whole, input())
                                          : nullptr;
        },
        // Those that are left are for the legalizer.
        [&](const Arg &) -> Value * { return nullptr; },
        [&](const Match &M) { return fold(M, Uniform); },
        [&](const Shuffle &S) { return FoldOrShorten(S); },
        [&](const Ballot &Vote) { return fold(Vote, Uniform); });
  if (Call.getIntrinsicID() == Intrinsic::xwave_size &&
      Target.MinWaveSize == Target.WaveSize)
    return Target.size();
  return nullptr;
}

Value *xwave::foldWaveCall(IntrinsicInst &Call, bool Uniform,
                           WaveTarget &Target, const SimplifyQuery &Query) {
  return Folder(Call, Target, Query).fold(Uniform);
}
