//===- XWaveFullPaths.cpp - A copy for full waves -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveFullPaths.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumFullPaths, "Runs of exchanges copied for full waves");

/// Fewer exchanges do not pay for the test.
constexpr unsigned MinMoves = 3;

/// How many other instructions may lie between two exchanges of a run.
constexpr unsigned MaxGap = 48;

namespace {

struct Run {
  SmallVector<IntrinsicInst *> Moves;
  /// The last instruction that computes with their results.
  Instruction *Last = nullptr;
};

} // namespace

static bool mayCopy(const Instruction &I, const ExecutionModel &Model) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return !I.isTerminator() && !isa<AllocaInst>(I) &&
         !I.getType()->isTokenTy() && LaneInfo::keepsLanes(Model, I) &&
         (!Call || (isa<IntrinsicInst>(Call) && !Call->isConvergent() &&
                    !Call->cannotDuplicate()));
}

/// Whether \p I is a part of the step that has computed \p Arrived so far.
static bool continuesStep(const Instruction &I,
                          const SmallPtrSetImpl<Value *> &Arrived) {
  return !I.mayReadOrWriteMemory() &&
         any_of(I.operands(), [&](Value *V) { return Arrived.contains(V); });
}

static void findRuns(BasicBlock &BB, const WaveTarget &Target,
                     const MoveMap &Moves, SmallVectorImpl<Run> &Runs) {
  Run Open;
  SmallPtrSet<Value *, 16> Arrived;
  unsigned Gap = 0;
  for (Instruction &I : BB) {
    const auto *Found = Moves.find(&I);
    if (Found != Moves.end() && Found->second.Known == Callers::Unknown &&
        !cast<CallBase>(I).getConvergenceControlToken()) {
      Open.Moves.push_back(cast<IntrinsicInst>(&I));
      Open.Last = &I;
      Arrived.insert(&I);
      Gap = 0;
    } else if (++Gap > MaxGap || !mayCopy(I, *Target.Model)) {
      if (Open.Moves.size() >= MinMoves)
        Runs.push_back(Open);
      Open = {};
      Arrived.clear();
    } else if (continuesStep(I, Arrived)) {
      Open.Last = &I;
      // A step ends where it has combined two values.
      if (isa<CastInst, CmpInst, InsertElementInst>(I) ||
          I.getType()->isIntegerTy(1) ||
          I.getType()->isIntegerTy(2 * WordBits) || isa<SelectInst>(I))
        Arrived.insert(&I);
    }
  }
}

static void addFullPath(const Run &Steps, WaveTarget &Target,
                        const MoveMap &Moves) {
  IntrinsicInst &First = *Steps.Moves.front();
  // Splitting off the front keeps the time linear in the length of the block.
  BasicBlock *Tail = First.getParent();
  BasicBlock *Head = Tail->splitBasicBlockBefore(&First, Tail->getName());
  BasicBlock *Slow =
      Tail->splitBasicBlockBefore(Steps.Last->getNextNode(), "xwave.partial");
  BasicBlock *Fast =
      BasicBlock::Create(Head->getContext(), "xwave.full", &Target.F, Slow);

  IRBuilderBase &B = Target.B;
  Target.setInsertPoint(First);
  Head->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Head);
  Value *Active = Target.callConvergent(Intrinsic::xwave_active_lanes, {}, {});
  B.CreateCondBr(B.CreateICmpEQ(B.CreateTrunc(Active, Target.maskType()),
                                Target.allLanes()),
                 Fast, Slow,
                 MDBuilder(B.getContext()).createLikelyBranchWeights());

  ValueToValueMapTy Copies;
  RemapFlags Flags = RF_NoModuleLevelChanges | RF_IgnoreMissingLocals;
  for (Instruction &I : *Slow) {
    Instruction *Copy = I.clone();
    Copy->insertInto(Fast, Fast->end());
    Copies[&I] = Copy;
    RemapInstruction(Copy, Copies, Flags);
    RemapDbgRecordRange(Target.F.getParent(), Copy->cloneDebugInfoFrom(&I),
                        Copies, Flags);
  }

  B.SetInsertPoint(Tail, Tail->begin());
  for (Instruction &I : *Slow) {
    if (!I.isUsedOutsideOfBlock(Slow) && none_of(I.users(), IsaPred<PHINode>))
      continue;
    PHINode *Phi = B.CreatePHI(I.getType(), 2, I.getName());
    I.replaceUsesOutsideBlock(Phi, Slow);
    Phi->addIncoming(Copies[&I], Fast);
    Phi->addIncoming(&I, Slow);
  }

  for (IntrinsicInst *Call : Steps.Moves) {
    auto &Copy = cast<IntrinsicInst>(*Copies[Call]);
    Exchange Decoded = Moves.lookup(Call);
    Decoded.Data = &Copy.getOperandUse(Decoded.Data->getOperandNo());
    if (Target.checksFacts())
      Target.checkExchange(Copy, Decoded.Distance);
    replaceWithShuffle(Copy, Decoded, Target);
    markAsSlowPath(*Call);
  }
}

bool xwave::addFullPaths(WaveTarget &Target, const MoveMap &Moves,
                         OptimizationRemarkEmitter &ORE) {
  if (!Target.Model->runsInLockstep() || !Target.prefersShuffles() ||
      Target.MinWaveSize != Target.WaveSize || Target.F.hasOptSize())
    return false;
  SmallVector<Run> Runs;
  for (BasicBlock &BB : Target.F)
    findRuns(BB, Target, Moves, Runs);
  for (const Run &Steps : Runs) {
    ORE.emit([&] {
      return OptimizationRemark(DEBUG_TYPE, "FullPath", Steps.Last)
             << "copied " << ore::NV("Moves", Steps.Moves.size())
             << " lane moves for a full wave";
    });
    addFullPath(Steps, Target, Moves);
  }
  NumFullPaths += Runs.size();
  return !Runs.empty();
}
