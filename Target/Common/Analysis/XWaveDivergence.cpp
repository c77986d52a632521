//===- XWaveDivergence.cpp - Where lanes differ or part -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/XWaveDivergence.h"
#include "llvm/Analysis/DominanceFrontier.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/XWave.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

static InstructionUniformity uniformIf(bool Condition,
                                       InstructionUniformity Answer) {
  return Condition ? Answer : InstructionUniformity::NeverUniform;
}

/// Whether \p Call gives the lanes of a mask one result, whatever their values.
static bool makesLanesAgree(const IntrinsicInst &Call,
                            const ExecutionModel &Model) {
  std::optional<MaskedCall> Masked = MaskedCall::decode(Call);
  return Masked && Masked->makesLanesAgree(Model.WaveSize);
}

static InstructionUniformity classifyCall(const IntrinsicInst &Call,
                                          const ExecutionModel &Model) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (!Intrinsic::isTargetIntrinsic(ID))
    return uniformIf(isTriviallyVectorizable(ID) || isa<WithOverflowInst>(Call),
                     InstructionUniformity::Default);
  if (!isWaveCall(Call))
    return Model.getUniformity(Call);

  // With another mask, some lanes may read an idle one.
  if (std::optional<Shuffle> S = Shuffle::decode(Call);
      S && namesAllLanes(*S->Lanes, Model.WaveSize))
    return InstructionUniformity::Default;
  if (makesLanesAgree(Call, Model))
    return InstructionUniformity::Default;
  return uniformIf(
      ID == Intrinsic::xwave_size ||
          (ID == Intrinsic::xwave_active_lanes && Model.runsInLockstep()),
      InstructionUniformity::AlwaysUniform);
}

/// Whether \p I keeps only those bits of the thread's number that tell waves
/// apart.
static bool isWaveNumber(const Instruction &I, const ExecutionModel &Model) {
  const APInt *C;
  unsigned LaneBits = Log2_32(Model.WaveSize);
  if (!(match(&I, m_LShr(m_Value(), m_APInt(C))) && C->uge(LaneBits)) &&
      !(match(&I, m_And(m_Value(), m_APInt(C))) &&
        C->countr_zero() >= LaneBits))
    return false;
  const auto *Call = dyn_cast<IntrinsicInst>(I.getOperand(0));
  return Call && Model.isThreadNumber(*Call) && Model.getRowLength();
}

static InstructionUniformity classify(const Instruction &I,
                                      const ExecutionModel &Model) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return classifyCall(*Call, Model);
  if (isWaveNumber(I, Model))
    return InstructionUniformity::AlwaysUniform;

  bool Known;
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    Known = Load->isSimple() && Model.isUniformLoad(*Load);
  else if (isa<FreezeInst>(I))
    Known = !isa<Constant>(I.getOperand(0));
  else if (isa<CastInst>(I))
    // A lane's private memory may have its own place among flat addresses.
    Known = !isa<AddrSpaceCastInst>(I) ||
            I.getOperand(0)->getType()->getPointerAddressSpace() !=
                I.getDataLayout().getAllocaAddrSpace() ||
            !I.getDataLayout().getAllocaAddrSpace();
  else
    Known = isa<UnaryOperator, BinaryOperator, CmpInst, SelectInst, PHINode,
                GetElementPtrInst, ExtractElementInst, InsertElementInst,
                ShuffleVectorInst, ExtractValueInst, InsertValueInst,
                BranchInst, SwitchInst>(I);
  return uniformIf(Known, InstructionUniformity::Default);
}

Divergence::Divergence(const ExecutionModel &Model,
                       FunctionAnalysisManager &FAM,
                       const SmallPtrSetImpl<const Instruction *> &Votes)
    : Model(Model), DT(FAM.getResult<DominatorTreeAnalysis>(Model.F)),
      PDT(FAM.getResult<PostDominatorTreeAnalysis>(Model.F)),
      DF(FAM.getResult<DominanceFrontierAnalysis>(Model.F)),
      CI(FAM.getResult<CycleAnalysis>(Model.F)), Agreed(from_range, Votes) {
  for (const Argument &Arg : Model.F.args())
    if (!Model.isUniformArgument(Arg))
      markValue(Arg);
  for (const BasicBlock &BB : Model.F) {
    if (const Cycle *C = CI.getCycle(&BB); C && !C->isReducible())
      markCycle(*C);
    for (const Instruction &I : BB) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (classify(I, Model) == InstructionUniformity::NeverUniform ||
          (Call && hasPartialToken(*Call)))
        markValue(I);
    }
  }

  while (!PendingValues.empty() || !PendingCycles.empty()) {
    if (!PendingValues.empty()) {
      const Value *V = PendingValues.pop_back_val();
      for (const Use &U : V->uses())
        markUser(U);
      if (const auto *I = dyn_cast<Instruction>(V); I && I->isTerminator())
        markBranch(*I->getParent());
      continue;
    }

    const Cycle &C = *PendingCycles.pop_back_val();
    const BasicBlock *End = C.getHeader();
    while (End && C.contains(End))
      End = getPostDominator(*End);
    markPartial(*C.getHeader(), End);
    for (const BasicBlock *BB : C.blocks()) {
      for (const BasicBlock *Next : successors(BB))
        if (!C.contains(Next))
          followEdge(*BB, *Next, End);
      for (const Instruction &I : *BB) {
        if (isa<PHINode>(I) && Roundless.contains(&C))
          markValue(I);
        for (const Use &U : I.uses())
          if (mixesRounds(U))
            markUser(U);
      }
    }
  }
}

bool Divergence::mixesRounds(const Use &U) const {
  const auto *Source = dyn_cast<Instruction>(U);
  const BasicBlock *Here = cast<Instruction>(U.getUser())->getParent();
  if (!Source || Source->getParent() == Here)
    return false;
  for (const Cycle *C = CI.getCycle(Source->getParent()); C;
       C = C->getParentCycle())
    if (Roundless.contains(C) || (isDivergent(*C) && !C->contains(Here)))
      return true;
  return false;
}

bool Divergence::hasPartialToken(const CallBase &Call) const {
  if (!DT.isReachableFromEntry(Call.getParent()))
    return false;
  // The intrinsic of a loop that has been unrolled passes its operand on.
  const CallBase *User = &Call;
  while (const auto *Token = dyn_cast_or_null<ConvergenceControlInst>(
             User->getConvergenceControlToken())) {
    const Cycle *C = CI.getCycle(Token->getParent());
    if (C && !C->contains(Call.getParent()))
      return true;
    if (C && C->getHeader() == Token->getParent())
      break;
    User = Token;
  }
  return false;
}

bool Divergence::shareCycle(const BasicBlock &A, const BasicBlock &B) const {
  return CI.getSmallestCommonCycle(CI.getCycle(&A), CI.getCycle(&B));
}

const BasicBlock *Divergence::getPostDominator(const BasicBlock &BB) const {
  return PDT.getNode(&BB)->getIDom()->getBlock();
}

void Divergence::markValue(const Value &V) {
  if (Agreed.contains(&V))
    return;
  if (Values.insert(&V).second)
    PendingValues.push_back(&V);
}

void Divergence::markUser(const Use &U) {
  const auto &I = *cast<Instruction>(U.getUser());
  if (Values.contains(&I) ||
      classify(I, Model) == InstructionUniformity::AlwaysUniform)
    return;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call && (Call->isBundleOperand(&U) ||
               (makesLanesAgree(*Call, Model) && &U < getLanesOperand(*Call))))
    return;
  markValue(I);
}

void Divergence::markBranch(const BasicBlock &BB) {
  if (succ_size(&BB) < 2 || !DT.isReachableFromEntry(&BB))
    return;
  Branches.insert(&BB);
  const BasicBlock *End = getPostDominator(BB);
  for (const BasicBlock *Next : successors(&BB)) {
    markPartial(*Next, End);
    followEdge(BB, *Next, End);
  }
}

void Divergence::markCycle(const Cycle &C) {
  if (!Cycles.insert(&C).second)
    return;
  auto IsLatch = [&](const BasicBlock *BB) { return C.contains(BB); };
  if (!C.isReducible() || count_if(predecessors(C.getHeader()), IsLatch) > 1)
    Roundless.insert(&C);
  PendingCycles.push_back(&C);
}

void Divergence::markJoin(const BasicBlock &BB) {
  if (!Joins.insert(&BB).second)
    return;
  // Lanes that come by a back edge are in a later round than the others.
  for (const PHINode &Phi : BB.phis()) {
    SmallPtrSet<const Value *, 4> Incoming;
    for (const Use &U : Phi.incoming_values())
      if (!DT.dominates(&BB, Phi.getIncomingBlock(U)))
        Incoming.insert(U);
    if (Incoming.size() > 1)
      markValue(Phi);
  }
}

/// Some lanes take the edge, and meet the others in \p End at the latest.
void Divergence::followEdge(const BasicBlock &From, const BasicBlock &To,
                            const BasicBlock *End) {
  SmallVector<const BasicBlock *> Worklist = {&To};
  while (!Worklist.empty()) {
    const BasicBlock *BB = Worklist.pop_back_val();
    const Cycle *C = CI.getCycle(&From);
    for (; C && !C->contains(BB); C = C->getParentCycle())
      markCycle(*C);
    if (C && C->getHeader() == BB) {
      markCycle(*C);
      continue;
    }
    markJoin(*BB);
    if (BB != End && Followed.insert({BB, End}).second)
      append_range(Worklist, DF.find(const_cast<BasicBlock *>(BB))->second);
  }
}

void Divergence::markPartial(const BasicBlock &From, const BasicBlock *End) {
  SmallVector<const BasicBlock *> Worklist = {&From};
  while (!Worklist.empty()) {
    const BasicBlock *BB = Worklist.pop_back_val();
    if (BB == End)
      continue;
    auto [Entry, IsNew] = Partial.try_emplace(BB, End);
    if (IsNew) {
      append_range(Worklist, successors(BB));
      continue;
    }
    // Both ends post-dominate the block. If ours is later, go on from the
    // other.
    const BasicBlock *&Reached = Entry->second;
    if (Reached && (!End || PDT.properlyDominates(End, Reached)))
      Worklist.push_back(std::exchange(Reached, End));
  }
}
