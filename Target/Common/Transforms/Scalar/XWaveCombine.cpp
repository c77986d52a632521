//===- XWaveCombine.cpp - Simplify wave operations ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveCombine.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Scalar/XWaveChains.h"
#include "llvm/Transforms/Scalar/XWaveFences.h"
#include "llvm/Transforms/Scalar/XWaveFlattening.h"
#include "llvm/Transforms/Scalar/XWaveFolds.h"
#include "llvm/Transforms/Scalar/XWaveFullPaths.h"
#include "llvm/Transforms/Scalar/XWavePicks.h"
#include "llvm/Transforms/Scalar/XWaveTargetAnalysis.h"
#include "llvm/Transforms/Utils/XWaveArgs.h"

using namespace llvm;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumFullWaves, "Calls found to have a full wave");
STATISTIC(NumFolded, "Wave intrinsics folded");

static cl::opt<bool> EnableButterflies(
    "xwave-butterflies", cl::init(true),
    cl::desc("Turn hand-written reductions and scans into calls"));

/// The calls of intrinsics that \p Wanted picks, operands before their users.
static SmallVector<IntrinsicInst *>
findCalls(Function &F, function_ref<bool(const IntrinsicInst &)> Wanted) {
  SmallVector<IntrinsicInst *> Calls;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *BB)
      if (auto *Call = dyn_cast<IntrinsicInst>(&I); Call && Wanted(*Call))
        Calls.push_back(Call);
  return Calls;
}

static bool readsActiveLanes(const IntrinsicInst &Call,
                             const WaveTarget &Target) {
  return Call.getIntrinsicID() == Intrinsic::xwave_active_lanes ||
         Target.decodeReduction(Call);
}

/// Replace \p Call, which reads the active lanes of a full wave.
static void assumeFullWave(IntrinsicInst &Call, WaveTarget &Target) {
  Target.setInsertPoint(Call);
  Target.check(Target.fullWave());
  if (std::optional<Collective> C = Target.decodeReduction(Call)) {
    Call.replaceAllUsesWith(
        Target.call(C->among(Target.fullWave()), Call.getArgOperand(0)));
  } else {
    // Other users would see the bits above the wave's size.
    Call.replaceUsesWithIf(Target.fullWave(), isLanesOperand);
    if (!Call.use_empty())
      Call.replaceAllUsesWith(
          Target.B.CreateZExt(Target.allLanes(), Call.getType()));
  }
  Call.eraseFromParent();
  ++NumFullWaves;
}

static bool useFullWaves(WaveTarget &Target, FunctionAnalysisManager &FAM) {
  LaneInfo Lanes(*Target.Model, FAM, LaneInfo::Stage::Optimization);
  SmallVector<IntrinsicInst *> Readers =
      findCalls(Target.F, [&](const IntrinsicInst &Call) {
        return readsActiveLanes(Call, Target) && Lanes.isFull(Call);
      });
  for (IntrinsicInst *Call : Readers)
    assumeFullWave(*Call, Target);
  return !Readers.empty();
}

/// The values that \p Call can have, by the size of the wave alone.
static std::optional<ConstantRange> getRange(const IntrinsicInst &Call,
                                             const WaveTarget &Target) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::xwave_lane_id:
    return ConstantRange(APInt(32, 0), APInt(32, Target.WaveSize));
  case Intrinsic::xwave_size:
    return ConstantRange(APInt(32, Target.MinWaveSize),
                         APInt(32, Target.WaveSize + 1));
  case Intrinsic::xwave_ballot:
  case Intrinsic::xwave_match:
  case Intrinsic::xwave_active_lanes:
    if (Target.WaveSize == MaxWaveSize)
      return std::nullopt;
    return ConstantRange(APInt::getZero(MaxWaveSize),
                         APInt::getOneBitSet(MaxWaveSize, Target.WaveSize));
  default:
    return std::nullopt;
  }
}

/// Give \p Call the range of its result, and the mask -1 for any full one.
static bool canonicalize(IntrinsicInst &Call, WaveTarget &Target) {
  bool Changed = false;
  Use *Lanes = getLanesOperand(Call);
  if (Lanes && Target.isFull(*Lanes) && *Lanes != Target.fullWave()) {
    Lanes->set(Target.fullWave());
    Changed = true;
  }
  std::optional<ConstantRange> Range = getRange(Call, Target);
  if (Range && !Call.hasRetAttr(Attribute::Range)) {
    Call.addRangeRetAttr(*Range);
    Changed = true;
  }
  return Changed;
}

static bool foldCalls(WaveTarget &Target, FunctionAnalysisManager &FAM) {
  Function &F = Target.F;
  SmallVector<IntrinsicInst *> Calls = findCalls(F, isWaveCall);
  if (Calls.empty())
    return false;

  LaneInfo Lanes(*Target.Model, FAM, LaneInfo::Stage::Optimization);
  SmallVector<bool> UniformInputs;
  for (IntrinsicInst *Call : Calls)
    UniformInputs.push_back(Lanes.hasUniformValues(*Call));

  SimplifyQuery Query(F.getDataLayout(),
                      &FAM.getResult<DominatorTreeAnalysis>(F),
                      &FAM.getResult<AssumptionAnalysis>(F));
  bool Changed = false;
  for (auto [Call, Uniform] : zip_equal(Calls, UniformInputs)) {
    if (Call->use_empty())
      continue;
    Changed |= canonicalize(*Call, Target);
    bool IsConstant = !Call->arg_empty() && isa<Constant>(Call->getOperand(0));
    if (Value *Result =
            foldWaveCall(*Call, Uniform || IsConstant, Target, Query)) {
      if (Use *Mask = getLanesOperand(*Call)) {
        Target.setInsertPoint(*Call);
        Target.check(*Mask, Uniform ? Call->getArgOperand(0) : nullptr);
      }
      Call->replaceAllUsesWith(Result);
      ++NumFolded;
      Changed = true;
    }
  }

  // Other passes keep active.lanes for its side effects.
  for (IntrinsicInst *Call : reverse(Calls)) {
    if (!Call->use_empty() ||
        (Call->mayHaveSideEffects() && !readsActiveLanes(*Call, Target)))
      continue;
    Call->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

namespace {

/// One run of the pass. It keeps what it has found until the function changes.
class Combiner {
public:
  Combiner(WaveTarget &Target, FunctionAnalysisManager &FAM,
           XWaveCombinePass::Phase When)
      : Target(Target), FAM(FAM), ORE(&Target.F, /*BFI=*/nullptr),
        IsEarly(When == XWaveCombinePass::Phase::BeforeInlining),
        MayBeInlined(IsEarly && !Target.Model->isKernel()),
        Explains(When == XWaveCombinePass::Phase::Last &&
                 ORE.allowExtraAnalysis(DEBUG_TYPE)) {}

  PreservedAnalyses run();

private:
  enum Extent { Instructions, Blocks };

  void note(bool Changed, Extent Of);
  MoveInfo &moves();
  ArrayRef<Chain> chains();
  ArrayRef<Pick> picks();
  void replaceIdioms();

  WaveTarget &Target;
  FunctionAnalysisManager &FAM;
  OptimizationRemarkEmitter ORE;
  const bool IsEarly;
  const bool MayBeInlined;
  const bool Explains;
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  TestedBlocks Tested;
  std::optional<MoveInfo> Moves;
  std::optional<SmallVector<Chain, 0>> Chains;
  std::optional<SmallVector<Pick, 0>> Picks;
};

} // namespace

void Combiner::note(bool Changed, Extent Of) {
  if (!Changed)
    return;
  Picks.reset();
  Chains.reset();
  Moves.reset();
  PreservedAnalyses Kept = Of == Blocks
                               ? PreservedAnalyses::none()
                               : PreservedAnalyses::allInSet<CFGAnalyses>();
  FAM.invalidate(Target.F, Kept);
  Preserved.intersect(Kept);
}

MoveInfo &Combiner::moves() {
  return Moves ? *Moves : Moves.emplace(Target, FAM, Tested);
}

ArrayRef<Chain> Combiner::chains() {
  return Chains ? *Chains : Chains.emplace(findChains(moves()));
}

ArrayRef<Pick> Combiner::picks() {
  // Their slow paths would count against inlining.
  if (IsEarly)
    return {};
  return Picks ? *Picks : Picks.emplace(findPicks(moves()));
}

void Combiner::replaceIdioms() {
  note(Target.liftAssembly(), Instructions);
  if (moves().empty())
    return;
  note(flattenSteps(moves()), Blocks);
  // A test at run time waits until no caller can make it needless.
  if (!MayBeInlined) {
    note(cheapenMoves(moves()), Instructions);
    SmallVector<const Idiom *> Idioms(make_pointer_range(chains()));
    append_range(Idioms, make_pointer_range(picks()));
    note(addFullPaths(moves(), Idioms, Tested, ORE), Blocks);
  }
  if (Explains)
    explainChains(chains(), ORE);
  note(replaceChains(chains(), moves(), ORE, MayBeInlined), Instructions);
  note(replaceMoves(moves()), Instructions);
  note(!MayBeInlined && removeFences(Target.F), Instructions);
  note(replacePicks(picks(), moves(), ORE, Explains), Blocks);
}

PreservedAnalyses Combiner::run() {
  note(!Target.F.hasFnAttribute(Attribute::StrictFP) && expandArgs(Target),
       Instructions);
  if (EnableButterflies)
    replaceIdioms();
  note(useFullWaves(Target, FAM), Instructions);
  // Folds have to see through the fences, and no kernel is inlined.
  note(!MayBeInlined && removeFences(Target.F), Instructions);
  note(foldCalls(Target, FAM), Instructions);
  return Preserved;
}

PreservedAnalyses XWaveCombinePass::run(Function &F,
                                        FunctionAnalysisManager &FAM) {
  auto MayBeWaveCall = [](const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      return isa<CallInst>(I) && cast<CallInst>(I).isInlineAsm();
    // A fence may outlive its chain.
    return Call->getCalledFunction()->isConvergent() || isWaveCall(I) ||
           Call->getIntrinsicID() == Intrinsic::arithmetic_fence;
  };
  if (none_of(instructions(F), MayBeWaveCall))
    return PreservedAnalyses::all();
  std::unique_ptr<WaveTarget> Target = XWaveTargetAnalysis::getTarget(F, FAM);
  return Target ? Combiner(*Target, FAM, When).run() : PreservedAnalyses::all();
}
