//===- XWaveHoisting.cpp - Bring reductions together ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveHoisting.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Scalar/XWaveFlattening.h"
#include "llvm/Transforms/Scalar/XWaveScatters.h"

using namespace llvm;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-merge"

STATISTIC(NumHoisted, "Reductions moved above a branch");

/// Bounds the instructions that are searched.
constexpr unsigned MaxDistance = 1024;

/// The least group that is worth it, unless the reductions become a scatter.
constexpr unsigned MinCluster = 16;

static bool mayPass(const Instruction &I, const ExecutionModel &Model) {
  return I.isTerminator() ? isa<BranchInst, SwitchInst>(I)
                          : LaneInfo::keepsLanes(Model, I) &&
                                !LaneInfo::mayWaitForLane(Model, I);
}

/// The block where the ways from \p BB meet, if they are short and involve no
/// other lane. Adds the writes on them to \p Writes.
static BasicBlock *findJoin(BasicBlock &BB, const WaveTarget &Target,
                            SmallVectorImpl<Instruction *> &Writes) {
  const ExecutionModel &Model = *Target.Model;
  BranchRegion Region;
  Region.insert(&BB);
  BasicBlock *Join = growToJoin(Region, [&](const BasicBlock &Under) {
    return all_of(Under, [&](const Instruction &I) {
      return mayPass(I, Model) && !LaneInfo::involvesLanes(Model, I);
    });
  });
  for (BasicBlock *Under : drop_begin(Region))
    for (Instruction &I : *Under)
      if (I.mayWriteToMemory() && !Target.isPureAssembly(I))
        Writes.push_back(&I);
  return Join;
}

/// Add \p V and what it needs from \p Join to \p Chain, operands first. Returns
/// whether they can all go before \p Writes.
static bool addOperands(Value *V, BasicBlock &Join,
                        ArrayRef<Instruction *> Writes,
                        const WaveTarget &Target, AAResults &AA,
                        SmallSetVector<Instruction *, 16> &Chain,
                        unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 32;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != &Join || Chain.contains(I))
    return true;
  if (const Use *Lanes = getLanesOperand(*I)) {
    if (!Shuffle::decode(cast<CallBase>(*I)) || !Target.isFull(*Lanes) ||
        cast<CallBase>(I)->getConvergenceControlToken())
      return false;
  } else if (auto *Load = dyn_cast<LoadInst>(I)) {
    if (!Load->isSimple() || any_of(Writes, [&](Instruction *Write) {
          return isModSet(AA.getModRefInfo(Write, MemoryLocation::get(Load)));
        }))
      return false;
  } else if (isa<PHINode, AllocaInst>(I) || Target.touchesMemory(*I) ||
             LaneInfo::involvesLanes(*Target.Model, *I)) {
    return false;
  }
  return Depth < MaxDepth &&
         all_of(
             I->operands(),
             [&](Value *Operand) {
               return addOperands(Operand, Join, Writes, Target, AA, Chain,
                                  Depth + 1);
             }) &&
         Chain.insert(I);
}

/// Whether the two differ only in their values.
static bool areAlike(const IntrinsicInst &A, const Instruction &I) {
  const auto *B = dyn_cast<IntrinsicInst>(&I);
  return B && equal(drop_begin(A.operands()), drop_begin(B->operands()),
                    [](const Use &Left, const Use &Right) {
                      return Left.get() == Right.get();
                    });
}

bool xwave::hoistReductions(BasicBlock &BB, WaveTarget &Target,
                            FunctionAnalysisManager &FAM) {
  const ExecutionModel &Model = *Target.Model;
  IntrinsicInst *Anchor = nullptr;
  for (Instruction &I : reverse(BB)) {
    if (isWaveCall(I) && Collective::decode(cast<CallBase>(I))) {
      Anchor = cast<IntrinsicInst>(&I);
      break;
    }
    if (!mayPass(I, Model))
      return false;
  }
  if (!Anchor || Anchor->getType()->isVectorTy())
    return false;
  Collective C = Collective::decode(*Anchor)->fitTo(Target.WaveSize);
  if (C.Form != Kind::Reduce || !Target.isFull(C.Lanes))
    return false;

  SmallVector<Instruction *> Writes;
  BasicBlock *Join = findJoin(BB, Target, Writes);
  if (!Join)
    return false;

  Type *Ty = Anchor->getType();
  bool Scatters =
      Target.prefersScatter(C, Ty, C.Shape.Cluster) &&
      findGuard(*Anchor, FAM.getResult<DominatorTreeAnalysis>(Target.F));
  // A short tree saves too few moves to make up for its longer wait.
  if (!Scatters && C.Shape.Cluster < MinCluster)
    return false;
  size_t Limit =
      Scatters ? C.Shape.Cluster : Target.getMergedCount(C, Ty, MaxMergedCount);
  auto IsAlike = [&](const Instruction &I) { return areAlike(*Anchor, I); };
  // Taking all or none keeps together those that have gathered there.
  if (size_t(count_if(BB, IsAlike) + count_if(*Join, IsAlike)) > Limit)
    return false;

  AAResults &AA = FAM.getResult<AAManager>(Target.F);
  bool Changed = false;
  unsigned Distance = 0;
  for (Instruction &I : make_early_inc_range(*Join)) {
    if (++Distance > MaxDistance || !mayPass(I, Model))
      break;
    if (I.mayWriteToMemory() && !Target.isPureAssembly(I))
      Writes.push_back(&I);
    SmallSetVector<Instruction *, 16> Chain;
    if (!IsAlike(I) ||
        !addOperands(I.getOperand(0), *Join, Writes, Target, AA, Chain))
      continue;
    Chain.insert(&I);
    // In another order, neighbouring loads might not become one.
    SmallVector<Instruction *> InOrder = to_vector(Chain);
    sort(InOrder,
         [](Instruction *A, Instruction *B) { return A->comesBefore(B); });
    for (Instruction *Each : InOrder)
      Each->moveBefore(BB.getTerminator()->getIterator());
    ++NumHoisted;
    Changed = true;
  }
  return Changed;
}
