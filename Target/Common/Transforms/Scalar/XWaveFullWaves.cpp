//===- XWaveFullWaves.cpp - Find calls that a whole wave makes ------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A wave enters a function full if the kernel's launch says so, or if a call
/// that has already run promised it. It is then full in each block that no
/// divergent branch decides on, until some lane may have dropped out.
///
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveFullWaves.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::xwave;

using BlockSet = df_iterator_default_set<BasicBlock *>;
using BlockOrder = ReversePostOrderTraversal<Function *>;

/// Add the blocks that follow \p BB to \p Blocks, up to those that it has.
static void addFollowers(BasicBlock &BB, BlockSet &Blocks) {
  for (BasicBlock *Next : successors(&BB))
    for (BasicBlock *Reached : depth_first_ext(Next, Blocks))
      (void)Reached;
}

/// The blocks between a divergent branch and the point where its lanes meet.
static BlockSet findDivergentBlocks(const BlockOrder &Order, UniformityInfo &UI,
                                    const PostDominatorTree &PDT) {
  BlockSet Divergent;
  for (BasicBlock *BB : Order) {
    // The region of a branch contains those of the branches in it.
    if (Divergent.contains(BB) || !UI.hasDivergentTerminator(*BB))
      continue;
    BasicBlock *Join = PDT.getNode(BB)->getIDom()->getBlock();
    BlockSet Region;
    Region.insert(Join);
    addFollowers(*BB, Region);
    Region.erase(Join);
    Divergent.insert_range(Region);
  }
  return Divergent;
}

static bool isConvergentIntrinsic(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getCalledFunction()->isConvergent();
}

/// Whether a lane may exit in \p I, or be killed. Barriers and the like do not
/// say that they return, but they return to all lanes or to none.
static bool mayEndLane(const Instruction &I) {
  return isa<CallBase>(I) && !I.willReturn() && !isConvergentIntrinsic(I);
}

/// Whether a lane may use \p I to wait for something that another lane does.
static bool mayWaitForLane(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return !Call->doesNotAccessMemory() &&
           !(isa<IntrinsicInst>(Call) && Call->hasFnAttr(Attribute::NoSync));
  return (I.isAtomic() || I.isVolatile()) && !I.use_empty();
}

CallSet xwave::findFullWaveCalls(const WaveTarget &Target,
                                 FunctionAnalysisManager &FAM) {
  // Without lockstep, the mask -1 may be that of a butterfly, which only has an
  // undefined result in a wave that is not full.
  bool Lockstep = Target.runsInLockstep();
  auto Promises = [&](Instruction &I) {
    Use *Lanes = getLanesOperand(I);
    return Lockstep && Lanes && Target.isFull(*Lanes);
  };
  Function &F = Target.F;
  bool StartsFull = Target.startsWithFullWaves();
  if (!StartsFull && none_of(instructions(F), Promises))
    return {};

  BlockOrder Order(&F);
  BlockSet Divergent =
      findDivergentBlocks(Order, FAM.getResult<UniformityInfoAnalysis>(F),
                          FAM.getResult<PostDominatorTreeAnalysis>(F));

  // A lane that waits for one that is ahead of it would never reach a call in
  // which that one waits for the whole wave.
  BlockSet Depleted;
  for (BasicBlock *BB : Order)
    if (any_of(*BB, mayEndLane) ||
        (!Lockstep && Divergent.contains(BB) && any_of(*BB, mayWaitForLane)))
      addFollowers(*BB, Depleted);

  // The token of a divergent loop keeps the lanes of each trip apart.
  auto HasDivergentToken = [&](const IntrinsicInst &Call) {
    auto *Token = cast_or_null<Instruction>(Call.getConvergenceControlToken());
    return Token && Divergent.contains(Token->getParent());
  };

  const DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  BlockSet KnownToStartFull;
  CallSet Calls;
  for (BasicBlock *BB : Order) {
    const DomTreeNode *Above = DT.getNode(BB)->getIDom();
    if (Above ? KnownToStartFull.contains(Above->getBlock()) : StartsFull)
      KnownToStartFull.insert(BB);
    bool Full = KnownToStartFull.contains(BB) && !Divergent.contains(BB) &&
                !Depleted.contains(BB);
    for (Instruction &I : *BB) {
      Full &= !mayEndLane(I);
      if (!isConvergentIntrinsic(I))
        continue;
      if (Promises(I)) {
        KnownToStartFull.insert(BB);
        Full = true;
      }
      if (Full && !HasDivergentToken(cast<IntrinsicInst>(I)))
        Calls.insert(cast<IntrinsicInst>(&I));
    }
  }
  return Calls;
}
