//===- XWaveUsedLanes.cpp - In which lanes a value matters ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveUsedLanes.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::xwave;

/// Bounds the uses that are followed, and the dominators tried for each.
constexpr unsigned MaxUses = 256, MaxDominators = 16;

bool xwave::isArithmetic(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return !isa<PHINode>(I) && !I.mayReadOrWriteMemory() &&
         !(Call && Call->isConvergent()) &&
         isSafeToSpeculativelyExecuteWithVariableReplaced(
             &I, /*IgnoreUBImplyingAttrs=*/false);
}

bool xwave::findOperandsToHoist(Value *V, Instruction &Place,
                                const DominatorTree &DT,
                                SmallSetVector<Instruction *, 8> &Parts,
                                unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Parts.contains(I) || DT.dominates(I, &Place))
    return true;
  return Depth < MaxDepth && (I == &Place || DT.dominates(&Place, I)) &&
         isArithmetic(*I) &&
         all_of(
             I->operands(),
             [&](Value *Operand) {
               return findOperandsToHoist(Operand, Place, DT, Parts, Depth + 1);
             }) &&
         Parts.insert(I);
}

/// The lanes that may go from \p From to \p To.
static uint64_t getLanesOn(const BasicBlock &From, const BasicBlock &To,
                           MoveInfo &Moves, bool AssumesRows) {
  const auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
  if (!Branch || From.getUniqueSuccessor())
    return Moves.getAllLanes();
  return Moves.getLanesWhere(Branch->getCondition(),
                             Branch->getSuccessor(0) == &To, AssumesRows);
}

/// Those of \p Lanes that may take the value of \p U.
static uint64_t getLanesAt(const Use &U, uint64_t Lanes, MoveInfo &Moves,
                           bool AssumesRows) {
  const auto &I = *cast<Instruction>(U.getUser());
  const BasicBlock *BB = I.getParent();
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    BB = Phi->getIncomingBlock(U);
    Lanes &= getLanesOn(*BB, *Phi->getParent(), Moves, AssumesRows);
  } else if (isa<SelectInst>(I) && U.getOperandNo() > 0) {
    Lanes &= Moves.getLanesWhere(I.getOperand(0), U.getOperandNo() == 1,
                                 AssumesRows);
  }

  const DomTreeNode *Node =
      Moves.FAM.getResult<DominatorTreeAnalysis>(Moves.Target.F).getNode(BB);
  for (unsigned Depth = 0; Lanes && Node && Depth < MaxDominators;
       ++Depth, Node = Node->getIDom())
    if (const BasicBlock *From = Node->getBlock()->getSinglePredecessor())
      Lanes &= getLanesOn(*From, *Node->getBlock(), Moves, AssumesRows);
  return Lanes;
}

/// The lanes of the user's result that \p Lanes of \p U may reach. None if
/// they may have an effect.
static std::optional<uint64_t> follow(const Use &U, uint64_t Lanes,
                                      const Move &Last, MoveInfo &Moves,
                                      bool AssumesRows) {
  const auto &I = *cast<Instruction>(U.getUser());
  // A move's predicate does not depend on its value.
  if (isa<ExtractValueInst>(I) && Moves.lookup(U) && !Moves.lookup(&I) &&
      U->getType()->isStructTy())
    return 0;
  if (isa<PHINode>(I) || isArithmetic(I))
    return Lanes;

  const Move *M = Moves.lookup(&I);
  if (!M || (M->Known == Callers::Unknown && !runTogether(*M, Last)) ||
      (M->NeedsRows && !AssumesRows) ||
      (&U != M->Data && &U != M->Old && U.get() != M->Data->get()))
    return std::nullopt;
  uint64_t Reached = 0;
  for (auto [Lane, Source] : enumerate(M->Sources)) {
    if (Source == Route::Kept ? Lanes >> Lane & 1
                              : Source >= 0 && (Lanes >> Source & 1))
      Reached |= uint64_t(1) << Lane;
  }
  return Reached;
}

bool xwave::isUnusedIn(Instruction &Result, uint64_t Lanes, const Move &Last,
                       MoveInfo &Moves, bool AssumesRows) {
  SmallDenseMap<Value *, uint64_t, 16> Scraps = {{&Result, Lanes}};
  SmallVector<Value *> Worklist(/*Size=*/Lanes != 0, &Result);
  unsigned Uses = 0;
  while (!Worklist.empty()) {
    Value *V = Worklist.pop_back_val();
    for (Use &U : V->uses()) {
      if (++Uses > MaxUses)
        return false;
      uint64_t Taken = getLanesAt(U, Scraps.at(V), Moves, AssumesRows);
      if (!Taken)
        continue;
      std::optional<uint64_t> Reached =
          follow(U, Taken, Last, Moves, AssumesRows);
      if (!Reached)
        return false;
      uint64_t &Known = Scraps[U.getUser()];
      if (*Reached & ~Known)
        Worklist.push_back(U.getUser());
      Known |= *Reached;
    }
  }
  return true;
}
