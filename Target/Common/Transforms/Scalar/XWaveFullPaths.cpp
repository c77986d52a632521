//===- XWaveFullPaths.cpp - A copy behind a test --------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveFullPaths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Scalar/XWaveUsedLanes.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumFullPaths, "Runs of lane moves copied behind a test");

/// Fewer moves do not pay for the test.
constexpr unsigned MinMoves = 3;

/// How many other instructions may lie between two moves of a run.
constexpr unsigned MaxGap = 48;

namespace {

struct Run {
  SmallVector<const Move *> Moves;
  /// The last instruction that computes with their results.
  Instruction *Last = nullptr;
  bool NeedsRows = false;
};

class RunFinder {
public:
  RunFinder(MoveInfo &Moves, ArrayRef<const Idiom *> Idioms);

  SmallVector<Run> Runs;
  bool HasMovedCode = false;

private:
  bool needsTest(const Move &M) const;
  void pullUp(const Idiom &Steps);
  void close(Run &Open);
  void findRuns(BasicBlock &BB);

  MoveInfo &Moves;
  SmallPtrSet<const Instruction *, 8> Results;
  /// The idioms that are worth a test, by each of their moves.
  DenseMap<const Move *, const Idiom *> Wanted;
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

bool RunFinder::needsTest(const Move &M) const {
  const Idiom *Steps = Wanted.lookup(&M);
  return !M.Call->getConvergenceControlToken() &&
         ((Steps && Steps->NeedsRows) ||
          (Moves.Target.Model->runsInLockstep() &&
           (M.Known == Callers::Unknown || M.NeedsRows)));
}

/// The last step may have sunk to where its result is used. Bring it back to
/// its move, so that it is a part of the copy.
void RunFinder::pullUp(const Idiom &Steps) {
  const DominatorTree &DT =
      Moves.FAM.getResult<DominatorTreeAnalysis>(Moves.Target.F);
  Instruction *Next = Steps.last().Call->getNextNode();
  for (Instruction *Result : Steps.Results) {
    SmallSetVector<Instruction *, 8> Parts;
    if (!findOperandsToHoist(Result, *Next, DT, Parts))
      continue;
    for (Instruction *I : Parts) {
      if (I == Next) {
        Next = I->getNextNode();
        continue;
      }
      if (I->getParent() != Next->getParent())
        I->updateLocationAfterHoist();
      I->moveBefore(Next->getIterator());
      HasMovedCode = true;
    }
    Results.insert(Result);
  }
}

void RunFinder::close(Run &Open) {
  SmallPtrSet<const Move *, 16> Members(from_range, Open.Moves);
  unsigned Improved = 0;
  for (const Move *M : Open.Moves) {
    const Idiom *Steps = Wanted.lookup(M);
    if (Steps && Members.contains(Steps->Moves.front()) &&
        Members.contains(&Steps->last())) {
      Open.NeedsRows |= Steps->NeedsRows;
      ++Improved;
    } else if (!M->IsCheap && findBetterShuffle(*M, Moves.Target)) {
      Open.NeedsRows |= M->NeedsRows;
      ++Improved;
    }
  }
  if (Improved >= MinMoves)
    Runs.push_back(Open);
  Open = {};
}

void RunFinder::findRuns(BasicBlock &BB) {
  Run Open;
  SmallPtrSet<Value *, 16> Arrived;
  unsigned Gap = 0;
  for (Instruction &I : BB) {
    const Move *M = isa<CallBase>(I) ? Moves.lookup(&I) : nullptr;
    if (M && needsTest(*M)) {
      Open.Moves.push_back(M);
      Open.Last = &I;
      Arrived.insert(&I);
      Gap = 0;
    } else if (Open.Moves.empty()) {
      continue;
    } else if (++Gap > MaxGap || !mayCopy(I, *Moves.Target.Model)) {
      close(Open);
      Arrived.clear();
    } else if (Results.contains(&I) || continuesStep(I, Arrived)) {
      Open.Last = &I;
      // A step ends where it has combined two values.
      if (isa<CastInst, CmpInst, InsertElementInst, ExtractValueInst,
              SelectInst>(I) ||
          I.getType()->isIntegerTy(1) || I.getType()->isIntegerTy(2 * WordBits))
        Arrived.insert(&I);
    }
  }
}

RunFinder::RunFinder(MoveInfo &Moves, ArrayRef<const Idiom *> Idioms)
    : Moves(Moves) {
  for (const Idiom *Steps : Idioms) {
    if (!Steps->IsWanted)
      continue;
    for (const Move *M : Steps->Moves)
      Wanted[M] = Steps;
    if (needsTest(Steps->last()))
      pullUp(*Steps);
  }
  if (any_of(Moves.all(), [&](const Move &M) { return needsTest(M); }))
    for (BasicBlock &BB : Moves.Target.F)
      findRuns(BB);
}

static Value *testFullWave(WaveTarget &Target) {
  Value *Active = Target.callConvergent(Intrinsic::xwave_active_lanes, {}, {});
  return Target.B.CreateICmpEQ(Target.B.CreateTrunc(Active, Target.maskType()),
                               Target.allLanes());
}

/// A copy of the arithmetic that gives \p V, before \p Place.
static Value *recompute(Value *V, Instruction &Place,
                        SmallDenseMap<Value *, Value *> &Copies) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !isArithmetic(*I))
    return V;
  if (Value *Known = Copies.lookup(V))
    return Known;
  Instruction *Copy = I->clone();
  for (Use &Operand : Copy->operands())
    Operand = recompute(Operand, Place, Copies);
  Copy->insertBefore(Place.getIterator());
  return Copies[V] = Copy;
}

/// Only the slow path will need the lane numbers that the moves read. If runs
/// shared them, they would be computed on the fast one.
static void unshareSource(const Move &M,
                          SmallDenseMap<Value *, Value *> &Copies,
                          SmallVectorImpl<WeakTrackingVH> &Unused) {
  for (Use &Operand : M.Call->args()) {
    if (&Operand == M.Data || M.IsCheap || isa<Constant>(Operand))
      continue;
    Unused.emplace_back(Operand);
    Operand = recompute(Operand, *M.Call, Copies);
  }
}

/// Move what does not depend on the moves of \p Slow to the end of \p Head. A
/// phi would hide how it is computed.
static void hoistIndependent(BasicBlock &Slow, BasicBlock &Head) {
  for (Instruction &I : make_early_inc_range(Slow))
    if (isArithmetic(I) && none_of(I.operand_values(), [&](Value *Operand) {
          auto *Source = dyn_cast<Instruction>(Operand);
          return Source && Source->getParent() == &Slow;
        }))
      I.moveBefore(Head.getTerminator()->getIterator());
}

/// Returns the copy.
static BasicBlock *addFullPath(const Run &Steps, WaveTarget &Target,
                               SmallVectorImpl<WeakTrackingVH> &Unused) {
  IntrinsicInst &First = *Steps.Moves.front()->Call;
  // Splitting off the front keeps the time linear in the length of the block.
  BasicBlock *Tail = First.getParent();
  BasicBlock *Head = Tail->splitBasicBlockBefore(&First, Tail->getName());
  BasicBlock *Slow =
      Tail->splitBasicBlockBefore(Steps.Last->getNextNode(), "xwave.partial");
  hoistIndependent(*Slow, *Head);
  SmallDenseMap<Value *, Value *> Sources;
  for (const Move *M : Steps.Moves)
    unshareSource(*M, Sources, Unused);
  ValueToValueMapTy Copies;
  BasicBlock *Fast = CloneBasicBlock(Slow, Copies);
  Fast->insertInto(&Target.F, Slow);
  Fast->setName("xwave.full");
  remapInstructionsInBlocks(Fast, Copies);

  IRBuilderBase &B = Target.B;
  Target.setInsertPoint(First);
  Head->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Head);
  B.CreateCondBr(Steps.NeedsRows ? Target.testRows() : testFullWave(Target),
                 Fast, Slow,
                 MDBuilder(B.getContext()).createLikelyBranchWeights());

  B.SetInsertPoint(Tail, Tail->begin());
  for (Instruction &I : *Slow) {
    if (!I.isUsedOutsideOfBlock(Slow) && none_of(I.users(), IsaPred<PHINode>))
      continue;
    PHINode *Phi = B.CreatePHI(I.getType(), 2, I.getName());
    I.replaceUsesOutsideBlock(Phi, Slow);
    Phi->addIncoming(Copies[&I], Fast);
    Phi->addIncoming(&I, Slow);
  }
  for (const Move *M : Steps.Moves)
    markAsSlowPath(*M->Call);
  return Fast;
}

bool xwave::addFullPaths(MoveInfo &Moves, ArrayRef<const Idiom *> Idioms,
                         TestedBlocks &Tested, OptimizationRemarkEmitter &ORE) {
  WaveTarget &Target = Moves.Target;
  if (Target.MinWaveSize != Target.WaveSize || Target.F.hasOptSize())
    return false;
  RunFinder Found(Moves, Idioms);
  SmallVector<WeakTrackingVH> Unused;
  for (const Run &Steps : Found.Runs) {
    ORE.emit([&] {
      return OptimizationRemark(DEBUG_TYPE, "FullPath", Steps.Last)
             << "copied " << ore::NV("Moves", Steps.Moves.size())
             << " lane moves for "
             << (Steps.NeedsRows ? "rows of whole waves" : "a full wave");
    });
    Tested[addFullPath(Steps, Target, Unused)] = Steps.NeedsRows;
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  NumFullPaths += Found.Runs.size();
  return Found.HasMovedCode || !Found.Runs.empty();
}
