//===- XWaveLegalizer.cpp - Legalize the wave intrinsics ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveLegalizer.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/XWaveChecks.h"
#include "llvm/CodeGen/XWaveControlFlow.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveMatching.h"
#include "llvm/CodeGen/XWaveParts.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/CodeGen/XWaveSites.h"
#include "llvm/CodeGen/XWaveTokens.h"
#include "llvm/CodeGen/XWaveTransposing.h"
#include "llvm/CodeGen/XWaveTurns.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/XWaveTargets.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/XWaveArgs.h"

using namespace llvm;
using namespace llvm::xwave;

void xwave::rejectCall(CallInst &Call, const Twine &Need) {
  Call.getContext().diagnose(DiagnosticInfoUnsupported(
      *Call.getFunction(),
      Call.getCalledFunction()->getName() + " needs " + Need,
      Call.getDebugLoc()));
  if (!Call.use_empty())
    Call.replaceAllUsesWith(PoisonValue::get(Call.getType()));
  Call.eraseFromParent();
}

bool xwave::rejectIfUnsupported(Function &Declaration, const Triple &Target) {
  std::optional<StringRef> Need =
      findMissingTarget(Declaration.getName(), Target);
  if (!Need || Declaration.use_empty())
    return false;
  SmallSetVector<BasicBlock *, 4> Blocks;
  for (User *Call : make_early_inc_range(Declaration.users())) {
    Blocks.insert(cast<CallInst>(Call)->getParent());
    rejectCall(*cast<CallInst>(Call), *Need);
  }
  // The target may not have the types of the operands and results either.
  for (BasicBlock *Block : Blocks)
    SimplifyInstructionsInBlock(Block);
  return true;
}

bool Legalizer::run() {
  bool Dropped = !keepsConvergenceTokens() && dropConvergenceTokens(F);
  if (none_of(instructions(F), isWaveCall))
    return Dropped;
  expandArgs(*this);
  prepare();

  // Users go first, which leaves unused the masks that a target does not need.
  std::vector<Site> Sites = findSites(*Model);
  for (const Site &At : reverse(Sites)) {
    setInsertPoint(*At.Call);
    InLoop = At.InLoop;
    SplitsGroups = !At.OneMask;
    WholeGroups = At.WholeGroups;
    Gathered = false;
    if (At.Call->getIntrinsicID() == Intrinsic::xwave_check) {
      emitCheck(At.Call->getArgOperand(1), At.Call->getArgOperand(0));
    } else if (!At.Call->use_empty()) {
      if (At.AfterAwaitedWrite)
        awaitWrites(*At.Call);
      checkFacts(At);
      useOneMask(At);
      Value *Result = replace(At);
      if (!Result)
        continue;
      // In unreachable code a call may be its own operand.
      At.Call->replaceAllUsesWith(
          Result == At.Call ? PoisonValue::get(Result->getType()) : Result);
    }
    At.Call->eraseFromParent();
  }
  return true;
}

void Legalizer::emitCheck(Value *Lanes, Value *V) {
  if (hasTrap())
    return trapUnlessShared(*this, Lanes, V);
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F, "-xwave-check needs a target that can trap: amdgcn or nvptx",
      B.getCurrentDebugLocation()));
}

void Legalizer::checkFacts(const Site &At) {
  Use *Lanes = getLanesOperand(*At.Call);
  if (!Lanes || !checksFacts())
    return;
  check(*Lanes, At.UniformValue ? At.Call->getArgOperand(0) : nullptr);
  if (!hasTrap() || !Model->runsInLockstep())
    return;

  // With lockstep, these hold for the lanes of other masks too.
  Value *Present = activeLanes();
  if (At.UniformAmount)
    check(B.CreateZExt(Present, B.getInt64Ty()), At.Call->getArgOperand(2));
  if (At.OneMask && At.Shape.Cluster > 1)
    check(B.CreateZExt(inGroup(At.Shape, Present), B.getInt64Ty()),
          inGroup(At.Shape, B.CreateTrunc(*Lanes, maskType())));
}

/// Give the call the mask -1, if that has the same effect.
void Legalizer::useOneMask(const Site &At) {
  if (At.WholeGroups && At.Shape.Cluster == WaveSize) {
    getLanesOperand(*At.Call)->set(fullWave());
  } else if (At.Gathers && (At.WholeGroups || Shuffle::decode(*At.Call))) {
    getLanesOperand(*At.Call)->set(fullWave());
    Gathered = true;
  }
}

/// Returns null for an intrinsic that is the target's own, or that was
/// rejected.
Value *Legalizer::replace(const Site &At) {
  IntrinsicInst &Call = *At.Call;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::xwave_size:
    return size();
  case Intrinsic::xwave_lane_id:
    return laneId();
  case Intrinsic::xwave_active_lanes:
    return B.CreateZExt(activeLanes(), Call.getType());
  default:
    break;
  }
  std::optional<MaskedCall> Masked = MaskedCall::decode(Call);
  if (!Masked)
    return nullptr;
  return Masked->visit([&](auto Meaning) { return replace(Meaning, At); });
}

Value *Legalizer::replace(Ballot Vote, const Site &At) {
  Value *Votes =
      vote(At.Call->getArgOperand(0), At.Gathers ? fullWave() : Vote.Lanes);
  if (!At.OneMask && (Model->runsInLockstep() || At.Gathers))
    Votes = B.CreateAnd(Votes, B.CreateTrunc(Vote.Lanes, maskType()));
  return B.CreateZExt(Votes, At.Call->getType());
}

Value *Legalizer::replace(Shuffle S, const Site &At) {
  Value *Input = At.Call->getArgOperand(0);
  if (At.UniformValue)
    return Input;
  S.Cluster = S.groups().fitTo(WaveSize).Cluster;
  return joinElements(B, lower(S, splitElements(B, Input), At.UniformAmount),
                      Input->getType());
}

/// A mask that has, of this lane's group, the lanes of its own mask.
Value *Legalizer::ownCallers(Value *Lanes) {
  return isFull(Lanes) || SplitsGroups ? presentLanes(Lanes) : callers(Lanes);
}

Value *Legalizer::replace(Match M, const Site &At) {
  // A vote for each bit of a byte is quicker than any search.
  constexpr unsigned MaxVotes = 8;
  Value *Key = At.Call->getArgOperand(0);
  Value *Peers = inGroup(At.Shape, ownCallers(M.Lanes));
  if (!At.UniformValue && At.Shape.Cluster > 1) {
    Elements Words =
        map_to_vector<4>(packWords(B, splitElements(B, Key)),
                         [&](Value *Word) { return B.CreateFreeze(Word); });
    unsigned Bits = F.getDataLayout().getTypeSizeInBits(Key->getType());
    Value *Lanes = At.Gathers ? fullWave() : M.Lanes;
    Peers = B.CreateAnd(Bits <= MaxVotes
                            ? matchByVotes(*this, Words.front(), Bits, Lanes)
                            : matchWords(Words, Lanes),
                        Peers);
  }
  return B.CreateZExt(Peers, At.Call->getType());
}

Value *Legalizer::matchWords(ArrayRef<Value *> Words, Value *Lanes) {
  return matchByLoop(*this, Words, Lanes);
}

Elements Legalizer::inComputeType(
    Collective C, Value *Input,
    function_ref<Elements(const Collective &, ArrayRef<Value *>)> Emit) {
  Type *Ty = Input->getType()->getScalarType();
  Elements Values = splitElements(B, Input);
  Type *Wide = getComputeType(C, Ty, Values.size());
  if (Wide == Ty)
    return Emit(C, Values);

  if (C.isOrdered())
    C.StepType = Ty;
  for (Value *&V : Values)
    V = widenFloat(B, V, Wide, hasBFloatCasts());
  Values = Emit(C, Values);
  bool Exact = !C.info().is(OpInfo::Rounds);
  for (Value *&V : Values)
    V = narrowFloat(B, V, Ty, hasBFloatCasts(), Exact);
  return Values;
}

Elements Legalizer::lowerAsCalled(const Collective &C, ArrayRef<Value *> Values,
                                  const Site &At) {
  if (!At.OneMask && Model->runsInLockstep() && !C.Peers)
    return byTurns(*this, C, Values);
  return lowerValues(C, Values, At.UniformValue);
}

Value *Legalizer::replace(Collective C, const Site &At) {
  C.Shape = At.Shape;
  // Masks that split a group are parts of it.
  if (At.Gathers && !At.OneMask && !C.isOrdered() && !C.Heads) {
    C.Peers = members(C);
    C.Lanes = fullWave();
    Gathered = true;
    SplitsGroups = false;
  }
  Elements Results =
      inComputeType(C, At.Call->getArgOperand(0),
                    [&](const Collective &Wide, ArrayRef<Value *> Values) {
                      return lowerAsCalled(Wide, Values, At);
                    });
  return joinElements(B, Results, At.Call->getType());
}

Value *Legalizer::replace(Segmented S, const Site &At) {
  Collective C = S.Whole.fitTo(WaveSize);
  return replace(inSegments(*this, C, S.Head, ownCallers(C.Lanes)), At);
}

Value *Legalizer::replace(Keyed K, const Site &At) {
  // A step reads any peer, so each has to exist.
  K.Whole.Peers = presentLanes(K.Peers);
  return replace(K.Whole, At);
}

Value *Legalizer::scatter(const Collective &C, ArrayRef<Value *> Values,
                          const Site &At) {
  if (Values.front()->getType()->isIntegerTy(1) && C.info().Negates &&
      C.info().OnBooleans)
    return scatter(C.with(*C.info().OnBooleans), Values, At);
  if (std::optional<Op> Negated = C.info().Negates)
    return negate(scatter(C.with(*Negated), Values, At));

  // The lanes that are to own the elements have to exist.
  unsigned Count = Values.size();
  unsigned Reach =
      C.Order == Strategy::Halving ? C.Shape.span() : Count * C.Shape.Stride;
  bool Transposes = Count > 1 && Reach <= MinWaveSize && !At.UniformValue &&
                    !(C.isOrdered() && C.Order == Strategy::Iterative) &&
                    prefersTransposing(C, Values.front()->getType(), Count);
  auto Emit = [&](const Collective &Side) -> Elements {
    if (Transposes && hasWholeGroups(Side))
      return {scatterByTransposing(*this, Side, Values)};
    return {pickByPosition(*this, C.Shape, lowerAsCalled(Side, Values, At))};
  };
  if (Transposes && mayHaveFullWave(C))
    return byTestingForFullWave(*this, C, Emit).front();
  return Emit(C).front();
}

Value *Legalizer::replace(Scatter S, const Site &At) {
  Value *Input = At.Call->getArgOperand(0);
  unsigned Count = cast<FixedVectorType>(Input->getType())->getNumElements();
  if (Count > At.Shape.Cluster) {
    rejectCall(*At.Call, "groups of at least " + Twine(Count) +
                             " lanes, but here they have " +
                             Twine(At.Shape.Cluster));
    return nullptr;
  }
  auto Emit = [&](const Collective &C, ArrayRef<Value *> Values) -> Elements {
    return {scatter(C, Values, At)};
  };
  return inComputeType(S.Whole.fitTo(WaveSize), Input, Emit).front();
}

Value *Legalizer::negate(Value *Sum) {
  Value *Zero = Constant::getNullValue(Sum->getType());
  return Sum->getType()->isIntegerTy() ? B.CreateSub(Zero, Sum)
                                       : B.CreateFSub(Zero, Sum);
}

bool Legalizer::canCombine(const Collective &C, Type *Ty) const {
  return C.info().is(OpInfo::Rounds) || Ty->isIntegerTy(WordBits) ||
         Ty->isIntegerTy(2 * WordBits);
}

Value *Legalizer::combine(const Collective &C, Value *Left, Value *Right) {
  Value *Both = createScalarOp(B, C.Operation, Left, Right);
  if (!C.StepType)
    return Both;
  Value *Rounded =
      narrowFloat(B, Both, C.StepType, hasBFloatCasts(), /*Exact=*/false);
  return widenFloat(B, Rounded, Both->getType(), hasBFloatCasts());
}

Elements Legalizer::lower(const Collective &C, ArrayRef<Value *> Values) {
  return lowerValues(C, Values, /*Uniform=*/false);
}

Elements Legalizer::lowerValues(const Collective &C, ArrayRef<Value *> Values,
                                bool Uniform) {
  const OpInfo &Info = C.info();
  Type *Ty = Values.front()->getType();

  if (Ty->isIntegerTy(1) && Info.OnBooleans)
    return lowerValues(C.with(*Info.OnBooleans), Values, Uniform);

  if (Info.Negates)
    return map_to_vector<4>(lowerValues(C.with(*Info.Negates), Values, Uniform),
                            [&](Value *Sum) { return negate(Sum); });

  if (C.Shape.Cluster == 1)
    return C.Form == Kind::ExScan ? Elements(Values.size(), Info.Identity(Ty))
                                  : Elements(Values);

  // Not every selector has the selects of any width that parts would need.
  bool IsOdd =
      C.Peers && Ty->isIntegerTy() && !isPowerOf2_32(Ty->getIntegerBitWidth());
  if (Uniform && !IsOdd && hasClosedForm(*this, C))
    return inClosedForm(*this, C, Values);

  auto Expand = [&](ArrayRef<Value *> Inputs) {
    return C.Peers ? expandParts(*this, C, Inputs) : expand(C, Inputs);
  };
  if (!Info.is(OpInfo::Bitwise))
    return Expand(Values);

  // A vote is a single instruction, and a word takes a step for each doubling.
  constexpr unsigned MaxVotes = 4;
  if (Ty->isIntegerTy(1) && Values.size() <= MaxVotes)
    return byVotes(*this, C, Values);
  return unpackWords(B, Expand(packWords(B, Values)), Ty, Values.size());
}

Elements Legalizer::lower(const Shuffle &S, ArrayRef<Value *> Values,
                          bool UniformAmount) {
  if (S.Cluster == 1)
    return Elements(Values);
  return unpackWords(B, expand(S, packWords(B, Values), UniformAmount),
                     Values.front()->getType(), Values.size());
}
