//===- XWaveGathering.cpp - Where all live lanes come ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/XWaveGathering.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/XWaveLaneInfo.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace llvm::xwave;

using BlockSet = df_iterator_default_set<const BasicBlock *>;

/// The blocks that are not quiet.
static BlockSet findBusyBlocks(const ExecutionModel &Model) {
  auto InvolvesOthers = [&](const Instruction &I) {
    return LaneInfo::involvesLanes(Model, I);
  };
  BlockSet Busy;
  for (const BasicBlock &BB : Model.F)
    if (any_of(BB, InvolvesOthers))
      for (const BasicBlock *Earlier : inverse_depth_first_ext(&BB, Busy))
        (void)Earlier;
  return Busy;
}

/// Add the blocks between \p Branch and its post-dominator to \p Apart. Returns
/// false if lanes may get to that in different rounds of a cycle.
static bool markApart(const BasicBlock &Branch, const PostDominatorTree &PDT,
                      const CycleInfo &CI, BlockSet &Apart) {
  const BasicBlock *End = PDT.getNode(&Branch)->getIDom()->getBlock();
  BlockSet Between;
  Between.insert(End);
  for (const BasicBlock *Next : successors(&Branch))
    for (const BasicBlock *BB : depth_first_ext(Next, Between))
      Apart.insert(BB);
  for (const Cycle *C = End ? CI.getCycle(End) : nullptr; C;
       C = C->getParentCycle())
    if (C->getHeader() != End && Between.contains(C->getHeader()))
      return false;
  return true;
}

SmallPtrSet<const Instruction *, 8>
xwave::findGatheringCalls(const ExecutionModel &Model, const Divergence &Known,
                          FunctionAnalysisManager &FAM) {
  Function &F = Model.F;
  if (Model.runsInLockstep() || !Model.isKernel())
    return {};
  const PostDominatorTree &PDT = FAM.getResult<PostDominatorTreeAnalysis>(F);
  const CycleInfo &CI = FAM.getResult<CycleAnalysis>(F);

  BlockSet Busy = findBusyBlocks(Model), Apart, Lost;
  auto LoseFrom = [&](const BasicBlock *BB) {
    for (const BasicBlock *Later : depth_first_ext(BB, Lost))
      (void)Later;
  };
  auto IsBusy = [&](const BasicBlock *BB) { return Busy.contains(BB); };
  // A branch among parted lanes ends no later than the one that parted them.
  for (const BasicBlock *BB : depth_first(&F.getEntryBlock())) {
    if (const Cycle *C = CI.getCycle(BB); C && !C->isReducible())
      LoseFrom(BB);
    if (!Apart.contains(BB) && Known.hasDivergentBranch(*BB) &&
        count_if(successors(BB), IsBusy) > 1 && !markApart(*BB, PDT, CI, Apart))
      for (const BasicBlock *Next : successors(BB))
        LoseFrom(Next);
  }

  auto MayWait = [&](const Instruction &I) {
    return LaneInfo::mayWaitForLane(Model, I);
  };
  auto MayWaitInCallee = [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && !isa<IntrinsicInst>(Call) && MayWait(I) &&
           !Model.isSystemCall(*Call) &&
           (!Call->isInlineAsm() ||
            Model.getRendezvous(*Call) == Rendezvous::Unknown);
  };
  // With different masks, lanes part without a branch.
  auto MayWaitApart = [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && Call->isConvergent() && !isWaveCall(I) && MayWait(I) &&
           !Model.getFamily(*Call) && any_of(Call->args(), [&](const Use &U) {
             return Known.isDivergent(U);
           });
  };
  for (const BasicBlock &BB : F)
    if (any_of(BB, MayWaitInCallee) || any_of(BB, MayWaitApart) ||
        (Apart.contains(&BB) && any_of(BB, MayWait)))
      LoseFrom(&BB);

  SmallPtrSet<const Instruction *, 8> Calls;
  for (const BasicBlock &BB : F)
    if (!Apart.contains(&BB) && !Lost.contains(&BB))
      for (const Instruction &I : make_filter_range(BB, isWaveCall))
        if (!Known.hasPartialToken(cast<CallBase>(I)))
          Calls.insert(&I);
  return Calls;
}
