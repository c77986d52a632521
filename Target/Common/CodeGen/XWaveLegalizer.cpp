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
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/DominanceFrontier.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/XWaveLaneInfo.h"
#include "llvm/CodeGen/XWaveChecks.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/CodeGen/XWaveTokens.h"
#include "llvm/CodeGen/XWaveTurns.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/TargetParser/XWaveTargets.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::xwave;

/// A call, and what was known about it before anything was replaced.
struct Legalizer::Site {
  IntrinsicInst *Call;
  bool InLoop;
  bool AfterAwaitedWrite = false;
  bool UniformValue = false;
  bool UniformAmount = false;
  /// Of a reduction, a scan or a ballot: groups that give its result, and
  /// whether the callers in each pass one mask.
  Groups Shape = {1, 1};
  bool OneMask = true;
};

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

/// The groups of \p C, less the lanes that no mask reaches.
static Groups narrowToMasks(const Collective &C, const IntrinsicInst &Call,
                            LaneInfo &Lanes) {
  // The order of a tree's scan may depend on its length.
  if (C.isOrdered() && C.Order == Strategy::Tree && C.Form != Kind::Reduce)
    return C.Shape;
  return C.Shape.fitTo(Lanes.getMaskSpan(Call));
}

std::vector<Legalizer::Site> Legalizer::findSites() {
  // Computed here, so that a function with no wave operation does not pay.
  FunctionAnalysisManager FAM;
  FAM.registerPass([] { return PassInstrumentationAnalysis(); });
  FAM.registerPass([] { return DominatorTreeAnalysis(); });
  FAM.registerPass([] { return PostDominatorTreeAnalysis(); });
  FAM.registerPass([] { return DominanceFrontierAnalysis(); });
  FAM.registerPass([] { return CycleAnalysis(); });
  const CycleInfo &Cycles = FAM.getResult<CycleAnalysis>(F);
  LaneInfo Lanes(*Model, FAM, LaneInfo::Stage::Legalization);

  std::vector<Site> Sites;
  for (Instruction &I : make_filter_range(instructions(F), isWaveCall)) {
    auto *Call = cast<IntrinsicInst>(&I);
    Site &At = Sites.emplace_back(
        Site{Call, Cycles.getCycle(I.getParent()) != nullptr});
    std::optional<MaskedCall> Masked = MaskedCall::decode(I);
    if (!Masked)
      continue;
    At.AfterAwaitedWrite =
        !Model->runsInLockstep() && Lanes.followsAwaitedWrite(*Call);
    auto TakeGroups = [&](Groups Shape) {
      At.Shape = Shape;
      At.OneMask = Lanes.hasOneMask(*Call, Shape);
    };
    Masked->visit(
        [&](const Collective &C) {
          At.UniformValue = Lanes.hasUniformValues(*Call);
          TakeGroups(Masked->groups(WaveSize));
          if (!At.OneMask && Model->runsInLockstep())
            TakeGroups(narrowToMasks(C.fitTo(WaveSize), *Call, Lanes));
        },
        [&](const Shuffle &) {
          At.UniformValue = Lanes.hasUniformValues(*Call);
          At.UniformAmount = Lanes.isUniform(Call->getArgOperandUse(2));
        },
        [&](const Ballot &) { TakeGroups(Masked->groups(WaveSize)); });
  }
  return Sites;
}

bool Legalizer::run() {
  bool Dropped = !keepsConvergenceTokens() && dropConvergenceTokens(F);
  if (none_of(instructions(F), isWaveCall))
    return Dropped;
  prepare();

  // Users go first, which leaves unused the masks that a target does not need.
  std::vector<Site> Sites = findSites();
  for (const Site &At : reverse(Sites)) {
    setInsertPoint(*At.Call);
    InLoop = At.InLoop;
    SplitsGroups = !At.OneMask;
    if (At.Call->getIntrinsicID() == Intrinsic::xwave_check) {
      emitCheck(At.Call->getArgOperand(1), At.Call->getArgOperand(0));
    } else if (!At.Call->use_empty()) {
      if (At.AfterAwaitedWrite)
        awaitWrites(*At.Call);
      checkFacts(At);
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

/// Returns null for an intrinsic that is the target's own.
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
  Value *Votes = vote(At.Call->getArgOperand(0), Vote.Lanes);
  if (!At.OneMask && Model->runsInLockstep())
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

Value *Legalizer::replace(Collective C, const Site &At) {
  C.Shape = At.Shape;
  auto Lower = [&](ArrayRef<Value *> Values) {
    if (!At.OneMask && Model->runsInLockstep())
      return byTurns(*this, C, Values);
    return lowerValues(C, Values, At.UniformValue);
  };
  Type *Whole = At.Call->getType(), *Ty = Whole->getScalarType();
  Elements Values = splitElements(B, At.Call->getArgOperand(0));
  Type *Wide = getComputeType(C, Ty, Values.size());
  if (Wide == Ty)
    return joinElements(B, Lower(Values), Whole);

  if (C.isOrdered())
    C.StepType = Ty;
  for (Value *&V : Values)
    V = widenFloat(B, V, Wide, hasBFloatCasts());
  Values = Lower(Values);
  bool Exact = !C.info().is(OpInfo::Rounds);
  for (Value *&V : Values)
    V = narrowFloat(B, V, Ty, hasBFloatCasts(), Exact);
  return joinElements(B, Values, Whole);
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

  if (Info.Negates) {
    bool IsFloat = Info.is(OpInfo::Float);
    Value *Zero = Constant::getNullValue(Ty);
    return map_to_vector<4>(
        lowerValues(C.with(*Info.Negates), Values, Uniform), [&](Value *Sum) {
          return IsFloat ? B.CreateFSub(Zero, Sum) : B.CreateSub(Zero, Sum);
        });
  }

  if (C.Shape.Cluster == 1)
    return C.Form == Kind::ExScan ? Elements(Values.size(), Info.Identity(Ty))
                                  : Elements(Values);

  if (Uniform && hasClosedForm(*this, C))
    return inClosedForm(*this, C, Values);

  if (!Info.is(OpInfo::Bitwise))
    return expand(C, Values);

  // A vote is a single instruction, and a word takes a step for each doubling.
  constexpr unsigned MaxVotes = 4;
  if (Ty->isIntegerTy(1) && Values.size() <= MaxVotes)
    return byVotes(*this, C, Values);
  return unpackWords(B, expand(C, packWords(B, Values)), Ty, Values.size());
}

Elements Legalizer::lower(const Shuffle &S, ArrayRef<Value *> Values,
                          bool UniformAmount) {
  if (S.Cluster == 1)
    return Elements(Values);
  return unpackWords(B, expand(S, packWords(B, Values), UniformAmount),
                     Values.front()->getType(), Values.size());
}
