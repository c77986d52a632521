//===- XWaveLaneInfo.cpp - What is known about lanes ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/XWaveLaneInfo.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/XWaveGathering.h"
#include "llvm/Analysis/XWavePairing.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsXWave.h"

using namespace llvm;
using namespace llvm::xwave;

const Divergence &LaneInfo::divergence() {
  if (Divergent)
    return *Divergent;

  // A vote is uniform if it pairs only with itself. Suppose that all do. The
  // first that did not would then show, as the branches before it are as
  // supposed.
  CallSet Votes;
  if (!Model.runsInLockstep() && Model.isKernel())
    for (const Instruction &I : instructions(Model.F))
      if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
          Call &&
          Model.getRendezvous(*Call, Family::Votes) == Rendezvous::Exchange)
        Votes.insert(Call);
  Divergent.emplace(Model, FAM, Votes);
  if (!Votes.empty() &&
      findPairedExchanges(Model, *Divergent,
                          FAM.getResult<CycleAnalysis>(Model.F),
                          Family::Votes) != Votes)
    Divergent.emplace(Model, FAM, CallSet());
  return *Divergent;
}

bool LaneInfo::hasUniformValues(const IntrinsicInst &Call) {
  std::optional<MaskedCall> Masked = MaskedCall::decode(Call);
  return Masked && all_of(Masked->values(), [&](const Use &Operand) {
           return isUniform(Operand);
         });
}

bool LaneInfo::isUniform(const Use &Operand) {
  if (isa<Constant>(Operand))
    return true;
  const Divergence &Known = divergence();
  if (Known.isDivergent(Operand))
    return false;

  const auto &Call = *cast<Instruction>(Operand.getUser());
  const auto *Source = dyn_cast<Instruction>(Operand);
  bool Lockstep = Model.runsInLockstep();
  if ((Lockstep && At == Stage::Legalization) || !Source ||
      !Known.shareCycle(*Source->getParent(), *Call.getParent()))
    return true;
  return !Known.isPartial(*Call.getParent()) &&
         (Lockstep || !Known.isDivergent(*getLanesOperand(Call)));
}

/// Lanes whose numbers agree in these bits have the same value at \p U.
unsigned LaneInfo::getDecidingBits(const Use &U, unsigned Depth) {
  unsigned All = Model.WaveSize - 1;
  if (isa<Constant>(U) || !divergence().isDivergent(U))
    return 0;

  if (LanePattern Pattern = getPattern(*U); !Pattern.empty()) {
    unsigned Bits = 0;
    for (unsigned Thread : seq<unsigned>(Pattern.size()))
      for (unsigned Bit = 1; Bit < Model.WaveSize; Bit *= 2)
        if (Pattern[Thread] != Pattern[Thread & ~Bit])
          Bits |= Bit;
    return Bits;
  }

  const auto *I = dyn_cast<Instruction>(U);
  if (!I || Depth == MaxAnalysisRecursionDepth || divergence().mixesRounds(U))
    return All;
  if (const auto *Call = dyn_cast<IntrinsicInst>(I))
    return Call->getIntrinsicID() == Intrinsic::xwave_ballot &&
                   !divergence().hasPartialToken(*Call)
               ? getDecidingBits(*getLanesOperand(*Call), Depth + 1)
               : All;
  if (!isa<BinaryOperator, TruncInst, ZExtInst, SExtInst>(I))
    return All;
  unsigned Bits = 0;
  for (const Use &Operand : I->operands())
    Bits |= getDecidingBits(Operand, Depth + 1);
  return Bits;
}

bool LaneInfo::hasOneMask(const IntrinsicInst &Call, Groups Shape) {
  const Use &Lanes = *getLanesOperand(Call);
  // Without lockstep, a snapshot is what makes its lanes the callers.
  const auto *Snapshot = dyn_cast<IntrinsicInst>(Lanes);
  if (!Model.runsInLockstep() && Snapshot &&
      Snapshot->getIntrinsicID() == Intrinsic::xwave_active_lanes &&
      Snapshot->getParent() == Call.getParent())
    return true;
  return !(getDecidingBits(Lanes, /*Depth=*/0) & Shape.positionBits());
}

bool LaneInfo::hasWholeGroups(const IntrinsicInst &Call, Groups Shape) {
  return Patterns.namesWholeGroups(**getLanesOperand(Call), Shape);
}

unsigned LaneInfo::getMaskSpan(const IntrinsicInst &Call) {
  LanePattern Masks = getPattern(**getLanesOperand(Call));
  if (Masks.size() < Model.WaveSize)
    return Model.WaveSize;
  unsigned Crossed = 0;
  for (auto [Thread, Mask] : enumerate(Masks))
    for (unsigned Lane : seq(Model.WaveSize))
      if (Mask[Lane])
        Crossed |= Lane ^ (Thread % Model.WaveSize);
  return NextPowerOf2(Crossed);
}

static bool isConvergentIntrinsic(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getCalledFunction()->isConvergent();
}

/// Whether a lane may exit in \p I, or be killed. Barriers and the like do not
/// say that they return, but they return to all lanes or to none.
static bool mayEndLane(const ExecutionModel &Model, const Instruction &I) {
  return isa<CallBase>(I) && !I.willReturn() && !isConvergentIntrinsic(I) &&
         !Model.isReturningAssembly(I);
}

bool LaneInfo::mayWaitForLane(const ExecutionModel &Model,
                              const Instruction &I) {
  if (Model.isPlainAssembly(I))
    return false;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return isa<IntrinsicInst>(Call)
               ? !Call->doesNotAccessMemory() &&
                     !Call->hasFnAttr(Attribute::NoSync)
               : Call->isConvergent() || !Call->doesNotAccessMemory();
  return (I.isAtomic() || I.isVolatile()) && !I.use_empty();
}

bool LaneInfo::involvesLanes(const ExecutionModel &Model,
                             const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return mayWaitForLane(Model, I) ||
         (Call && Call->isConvergent() && !Model.isPlainAssembly(I));
}

bool LaneInfo::keepsLanes(const ExecutionModel &Model, const Instruction &I) {
  if (Model.isPlainAssembly(I))
    return true;
  const auto *Call = dyn_cast<CallBase>(&I);
  return (isGuaranteedToTransferExecutionToSuccessor(&I) ||
          Model.isReturningAssembly(I)) &&
         (Model.runsInLockstep() || !Call || !Call->isConvergent() ||
          !mayWaitForLane(Model, I));
}

LaneInfo::CallSet LaneInfo::findFullWaveCalls() {
  // Without lockstep, the mask -1 may be that of a butterfly, which only has an
  // undefined result in a wave that is not full.
  bool Lockstep = Model.runsInLockstep();
  auto Promises = [&](const Instruction &I) {
    const Use *Lanes = getLanesOperand(I);
    return Lockstep && Lanes && namesAllLanes(**Lanes, Model.WaveSize);
  };
  Function &F = Model.F;
  bool StartsFull = Model.startsWithFullWaves();
  if (!StartsFull && none_of(instructions(F), Promises))
    return {};

  const Divergence &Known = divergence();
  ReversePostOrderTraversal<const Function *> Order(&F);
  df_iterator_default_set<const BasicBlock *> Depleted;
  for (const BasicBlock *BB : Order)
    if (any_of(*BB, [&](const Instruction &I) {
          return mayEndLane(Model, I) || (!Lockstep && Known.isPartial(*BB) &&
                                          mayWaitForLane(Model, I));
        }))
      for (const BasicBlock *Next : successors(BB))
        for (const BasicBlock *Reached : depth_first_ext(Next, Depleted))
          (void)Reached;

  const DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  SmallPtrSet<const BasicBlock *, 8> KnownToStartFull;
  CallSet Calls;
  for (const BasicBlock *BB : Order) {
    const DomTreeNode *Above = DT.getNode(BB)->getIDom();
    if (Above ? KnownToStartFull.contains(Above->getBlock()) : StartsFull)
      KnownToStartFull.insert(BB);
    bool Full = KnownToStartFull.contains(BB) && !Known.isPartial(*BB) &&
                !Depleted.contains(BB);
    for (const Instruction &I : *BB) {
      Full &= !mayEndLane(Model, I);
      if (!isConvergentIntrinsic(I))
        continue;
      if (Promises(I)) {
        KnownToStartFull.insert(BB);
        Full = true;
      }
      if (Full && !Known.hasPartialToken(cast<CallBase>(I)))
        Calls.insert(&I);
    }
  }
  return Calls;
}

bool LaneInfo::isFull(const IntrinsicInst &Call) {
  if (!FullWaveCalls)
    FullWaveCalls = findFullWaveCalls();
  return FullWaveCalls->contains(&Call);
}

bool LaneInfo::gathersLiveLanes(const IntrinsicInst &Call) {
  if (!GatheringCalls)
    GatheringCalls = findGatheringCalls(Model, divergence(), FAM);
  return GatheringCalls->contains(&Call);
}

bool LaneInfo::pairsWithItself(const IntrinsicInst &Exchange) {
  std::optional<Family> Of = Model.getFamily(Exchange);
  if (!Of)
    return false;
  auto [Paired, IsNew] = PairedExchanges.try_emplace(*Of);
  if (IsNew)
    Paired->second = findPairedExchanges(
        Model, divergence(), FAM.getResult<CycleAnalysis>(Model.F), *Of);
  return Paired->second.contains(&Exchange);
}

LaneInfo::CallSet LaneInfo::findCallsAfterAwaitedWrites() {
  const CycleInfo &CI = FAM.getResult<CycleAnalysis>(Model.F);
  auto MayPoll = [&](const Instruction &I) {
    if (const auto *Call = dyn_cast<CallBase>(&I)) {
      if (!Call->isInlineAsm() && !isa<IntrinsicInst>(Call))
        return mayWaitForLane(Model, I) && !Model.isSystemCall(*Call);
      if (Call->onlyAccessesInaccessibleMemory() || Call->use_empty())
        return false;
    }
    const Cycle *C = CI.getCycle(I.getParent());
    return C && mayWaitForLane(Model, I) && divergence().isDivergent(*C);
  };
  if (Model.isKernel() && none_of(instructions(Model.F), MayPoll))
    return {};

  auto MaySignal = [&](const Instruction &I) {
    if (const auto *Call = dyn_cast<CallBase>(&I))
      return !Call->onlyReadsMemory() &&
             !Call->onlyAccessesInaccessibleMemory() &&
             mayWaitForLane(Model, I);
    return isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) &&
           (I.isAtomic() || I.isVolatile());
  };
  CallSet Calls;
  SmallPtrSet<const BasicBlock *, 16> Reached;
  SmallVector<const BasicBlock *> Worklist;
  auto Scan = [&](const BasicBlock &BB, bool Pending) {
    for (const Instruction &I : BB) {
      if (Pending && isConvergentIntrinsic(I))
        Calls.insert(&I);
      const auto *Call = dyn_cast<CallBase>(&I);
      if (Call && Model.getRendezvous(*Call) == Rendezvous::Barrier)
        Pending = false;
      else
        Pending |= MaySignal(I);
    }
    if (Pending)
      for (const BasicBlock *Next : successors(&BB))
        if (Reached.insert(Next).second)
          Worklist.push_back(Next);
  };
  for (const BasicBlock &BB : Model.F)
    Scan(BB, /*Pending=*/false);
  while (!Worklist.empty())
    Scan(*Worklist.pop_back_val(), /*Pending=*/true);
  return Calls;
}

bool LaneInfo::followsAwaitedWrite(const IntrinsicInst &Call) {
  if (!CallsAfterAwaitedWrites)
    CallsAfterAwaitedWrites = findCallsAfterAwaitedWrites();
  return CallsAfterAwaitedWrites->contains(&Call);
}
