//===- XWaveFlattening.cpp - Steps without branches -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveFlattening.h"
#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::xwave;

/// Bounds the instructions and the phis of a step.
constexpr unsigned MaxSize = 8;

static bool dependsOnMove(Value *V, const BasicBlock &BB, const MoveInfo &Moves,
                          unsigned Depth = 0) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != &BB || Depth == MaxSize / 2)
    return false;
  return Moves.lookup(I) ||
         (isa<CmpInst, SelectInst, BitCastInst, BinaryOperator>(I) &&
          any_of(I->operands(), [&](Value *Operand) {
            return dependsOnMove(Operand, BB, Moves, Depth + 1);
          }));
}

/// Whether any lane may run \p BB, at little cost.
static bool onlyCompares(const BasicBlock &BB) {
  return isa<BranchInst>(BB.getTerminator()) && !BB.hasAddressTaken() &&
         BB.size() <= MaxSize && all_of(drop_end(BB), [](const Instruction &I) {
           return isa<CmpInst, SelectInst, BitCastInst, FreezeInst>(I) ||
                  I.isBitwiseLogicOp();
         });
}

BasicBlock *xwave::growToJoin(BranchRegion &Region,
                              function_ref<bool(const BasicBlock &)> Accepts) {
  auto IsInside = [&](BasicBlock *BB) { return Region.contains(BB); };
  BranchRegion Ahead(from_range, successors(Region.front()));
  while (Region.size() < MaxRegionBlocks && none_of(Ahead, IsInside)) {
    auto IsNext = [&](BasicBlock *BB) {
      return all_of(predecessors(BB), IsInside);
    };
    if (Ahead.size() == 1)
      return IsNext(Ahead.front()) ? Ahead.front() : nullptr;
    const auto *Next = find_if(
        Ahead, [&](BasicBlock *BB) { return IsNext(BB) && Accepts(*BB); });
    if (Next == Ahead.end())
      break;
    Region.insert(*Next);
    Ahead.erase(Next);
    Ahead.insert_range(successors(Region.back()));
  }
  return nullptr;
}

static bool flatten(BasicBlock &Head, const MoveInfo &Moves) {
  auto *Branch = dyn_cast<BranchInst>(Head.getTerminator());
  if (!Branch || Branch->isUnconditional() ||
      !dependsOnMove(Branch->getCondition(), Head, Moves))
    return false;
  BranchRegion Region;
  Region.insert(&Head);
  BasicBlock *Join = growToJoin(Region, onlyCompares);
  if (!Join || Join->hasAddressTaken() ||
      hasNItemsOrMore(Join->phis(), MaxSize))
    return false;

  for (BasicBlock *BB : drop_begin(Region))
    hoistAllInstructionsInto(&Head, Branch, BB);

  // A select passes on no poison from the side that it does not take.
  IRBuilder<> B(Branch);
  for (PHINode &Phi : make_early_inc_range(Join->phis())) {
    SmallDenseMap<BasicBlock *, Value *, MaxSize> Results;
    for (BasicBlock *BB : reverse(Region)) {
      auto &Exit = cast<BranchInst>(*BB->getTerminator());
      auto By = [&](BasicBlock *Next) {
        return Next == Join ? Phi.getIncomingValueForBlock(BB)
                            : Results.at(Next);
      };
      Value *Then = By(Exit.getSuccessor(0));
      Value *Else = By(Exit.getSuccessor(Exit.getNumSuccessors() - 1));
      Results[BB] =
          Then == Else ? Then : B.CreateSelect(Exit.getCondition(), Then, Else);
    }
    Phi.replaceAllUsesWith(Results.at(&Head));
    Phi.eraseFromParent();
  }
  B.CreateBr(Join);
  Branch->eraseFromParent();
  DeleteDeadBlocks(Region.getArrayRef().drop_front());
  MergeBlockIntoPredecessor(Join);
  return true;
}

bool xwave::flattenSteps(const MoveInfo &Moves) {
  // Each step joins the block of the one before it.
  bool Changed = false;
  for (const Move &M : Moves.all())
    Changed |= flatten(*M.Call->getParent(), Moves);
  return Changed;
}
