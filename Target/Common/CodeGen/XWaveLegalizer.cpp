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
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/CodeGen/XWaveTokens.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::xwave;

/// A call, and what was known about it before anything was replaced.
struct Legalizer::Site {
  IntrinsicInst *Call;
  bool UniformValue;
  bool UniformAmount;
  bool InLoop;
};

void xwave::rejectCall(CallInst &Call, const Twine &Need) {
  Call.getContext().diagnose(DiagnosticInfoUnsupported(
      *Call.getFunction(),
      Call.getCalledFunction()->getName() + " needs " + Need,
      Call.getDebugLoc()));
  Call.replaceAllUsesWith(PoisonValue::get(Call.getType()));
  Call.eraseFromParent();
}

/// The targets that have the intrinsic \p Name, unless \p Target is one.
static std::optional<StringRef> findUnmetNeed(StringRef Name,
                                              const Triple &Target) {
  // AMD's SPIR-V leaves the older intrinsics to a later compiler.
  bool IsOlder = Name.starts_with("llvm.amdgcn.wave.reduce.") ||
                 Name.starts_with("llvm.amdgcn.wave.shuffle.");
  if (IsOlder ? Target.isSPIRV() && Target.getVendor() == Triple::AMD
              : !Name.starts_with("llvm.xwave."))
    return std::nullopt;
  if ((IsOlder || Name.starts_with("llvm.xwave.amdgcn.")) && !Target.isAMDGCN())
    return "an amdgcn target";
  if (Name.starts_with("llvm.xwave.tcgen05.") && !Target.isNVPTX())
    return "an nvptx target with tensor memory";
  if (!Target.isAMDGCN() && !Target.isNVPTX() && !Target.isSPIRV())
    return "an amdgcn, nvptx or spirv target";
  return std::nullopt;
}

bool xwave::rejectIfUnsupported(Function &Declaration, const Triple &Target) {
  std::optional<StringRef> Need = findUnmetNeed(Declaration.getName(), Target);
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

static bool isWaveCall(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && hasXWaveName(*Call->getCalledFunction());
}

bool Legalizer::run(const TargetMachine &TM) {
  bool Dropped = !keepsConvergenceTokens() && dropConvergenceTokens(F);
  if (none_of(instructions(F), isWaveCall))
    return Dropped;
  prepare();

  // Computed here, so that a function with no wave operation does not pay.
  FunctionAnalysisManager FAM;
  FAM.registerPass([] { return PassInstrumentationAnalysis(); });
  FAM.registerPass([] { return DominatorTreeAnalysis(); });
  FAM.registerPass([] { return CycleAnalysis(); });
  FAM.registerPass([&] { return TM.getTargetIRAnalysis(); });
  UniformityInfo UI = UniformityInfoAnalysis().run(F, FAM);
  const CycleInfo &Cycles = FAM.getResult<CycleAnalysis>(F);
  SmallVector<Site> Sites;
  for (Instruction &I : make_filter_range(instructions(F), isWaveCall)) {
    auto *Call = cast<IntrinsicInst>(&I);
    auto IsUniform = [&](unsigned Index) {
      return Index < Call->arg_size() &&
             !UI.isDivergentUse(Call->getArgOperandUse(Index));
    };
    Sites.push_back({Call, IsUniform(0), IsUniform(2),
                     Cycles.getCycle(I.getParent()) != nullptr});
  }

  // Users go first, which leaves unused the masks that a target does not need.
  for (const Site &At : reverse(Sites)) {
    if (!At.Call->use_empty()) {
      setInsertPoint(*At.Call);
      InLoop = At.InLoop;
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
  case Intrinsic::xwave_ballot: {
    Value *Lanes = Call.getArgOperand(1);
    Value *Votes = vote(Call.getArgOperand(0), Lanes);
    // A mask that all lanes pass has all that vote.
    auto *Snapshot = dyn_cast<IntrinsicInst>(Lanes);
    bool Shared = isa<Constant>(Lanes) ||
                  (Snapshot && Snapshot->getParent() == Call.getParent() &&
                   Snapshot->getIntrinsicID() == Intrinsic::xwave_active_lanes);
    if (!Shared)
      Votes = B.CreateAnd(Votes, B.CreateTrunc(Lanes, maskType()));
    return B.CreateZExt(Votes, Call.getType());
  }
  default:
    break;
  }

  Value *Input = Call.getArgOperand(0);
  if (std::optional<Shuffle> S = Shuffle::decode(Call)) {
    if (At.UniformValue)
      return Input;
    S->Cluster = Groups{S->Cluster, 1}.fitTo(WaveSize).Cluster;
    return joinElements(B, lower(*S, splitElements(B, Input), At.UniformAmount),
                        Call.getType());
  }

  std::optional<Collective> C = Collective::decode(Call);
  if (!C)
    return nullptr;
  C->Shape = C->Shape.fitTo(WaveSize);
  Elements Values = splitElements(B, Input);
  Type *Ty = Call.getType()->getScalarType();
  Type *Wide = getComputeType(*C, Ty, Values.size());
  if (Wide == Ty)
    return joinElements(B, lowerValues(*C, Values, At.UniformValue),
                        Call.getType());

  if (C->isOrdered())
    C->StepType = Ty;
  for (Value *&V : Values)
    V = widenFloat(B, V, Wide, hasBFloatCasts());
  Values = lowerValues(*C, Values, At.UniformValue);
  bool Exact = !C->info().is(OpInfo::Rounds);
  for (Value *&V : Values)
    V = narrowFloat(B, V, Ty, hasBFloatCasts(), Exact);
  return joinElements(B, Values, Call.getType());
}

Elements Legalizer::lower(const Collective &C, ArrayRef<Value *> Values) {
  return lowerValues(C, Values, /*Uniform=*/false);
}

Elements Legalizer::lowerValues(const Collective &C, ArrayRef<Value *> Values,
                                bool Uniform) {
  const OpInfo &Info = C.info();
  Type *Ty = Values.front()->getType();

  if (Ty->isIntegerTy(1) && !Info.is(OpInfo::Bitwise))
    return lowerValues(C.with(getBooleanOp(C.Operation)), Values, Uniform);

  if (Info.is(OpInfo::Negates)) {
    bool IsFloat = Info.is(OpInfo::Float);
    Value *Zero = Constant::getNullValue(Ty);
    return map_to_vector<4>(
        lowerValues(C.with(IsFloat ? Op::FAdd : Op::Add), Values, Uniform),
        [&](Value *Sum) {
          return IsFloat ? B.CreateFSub(Zero, Sum) : B.CreateSub(Zero, Sum);
        });
  }

  if (C.Shape.Cluster == 1)
    return C.Form == Kind::ExScan ? Elements(Values.size(), Info.Identity(Ty))
                                  : Elements(Values);

  if (Uniform && hasClosedForm(*this, C))
    return inClosedForm(*this, C, Values);

  // A vote is a single instruction, and a word takes a step for each doubling.
  constexpr unsigned MaxVotes = 4;
  if (Ty->isIntegerTy(1) && Values.size() <= MaxVotes)
    return byVotes(*this, C, Values);

  if (Info.is(OpInfo::Bitwise))
    return unpackWords(B, expand(C, packWords(B, Values)), Ty, Values.size());
  return expand(C, Values);
}

Elements Legalizer::lower(const Shuffle &S, ArrayRef<Value *> Values,
                          bool UniformAmount) {
  if (S.Cluster == 1)
    return Elements(Values);
  return unpackWords(B, expand(S, packWords(B, Values), UniformAmount),
                     Values.front()->getType(), Values.size());
}
