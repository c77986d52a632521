//===- XWaveTokens.cpp - Do without convergence tokens --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveTokens.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

static cl::opt<bool>
    KeepTokens("keep-convergence-tokens", cl::Hidden,
               cl::desc("Leave convergence tokens to instruction selection, "
                        "which handles only some of their uses"));

static Instruction *getControl(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call ? cast_or_null<Instruction>(Call->getConvergenceControlToken())
              : nullptr;
}

static void addBackEdgeAfter(Instruction &Call, BasicBlock &Header) {
  BasicBlock *From = Call.getParent();
  BasicBlock *Rest = From->splitBasicBlock(Call.getNextNode(), "left.loop");
  From->getTerminator()->eraseFromParent();

  // The optimizer would remove a branch on a constant.
  IRBuilder<> B(From);
  Value *Lanes = B.CreateIntrinsic(Intrinsic::xwave_active_lanes, {});
  B.CreateCondBr(B.CreateIsNull(Lanes), &Header, Rest);
  for (PHINode &Phi : Header.phis())
    Phi.addIncoming(PoisonValue::get(Phi.getType()), From);
}

/// Lead all back edges to \p Header through one block. Otherwise those that
/// come first would be structurized as an inner loop.
static void joinBackEdges(BasicBlock &Header, const DominatorTree &DT) {
  SmallSetVector<BasicBlock *, 4> Latches;
  for (BasicBlock *From : predecessors(&Header))
    if (DT.isReachableFromEntry(From) && DT.dominates(&Header, From))
      Latches.insert(From);
  BasicBlock *Latch =
      SplitBlockPredecessors(&Header, Latches.getArrayRef(), ".latch");
  // CodeGenPrepare would remove an empty block.
  IRBuilder<>(Latch->getTerminator())
      .CreateIntrinsic(Intrinsic::sideeffect, {});
}

/// The token whose place says in which loop \p I runs. The intrinsic of a loop
/// that has been unrolled only passes its operand on.
static Instruction *findLoopControl(const Instruction &I, const LoopInfo &LI) {
  Instruction *Token = getControl(I);
  while (Token && getControl(*Token) && !LI.isLoopHeader(Token->getParent()))
    Token = getControl(*Token);
  return Token;
}

/// A call on a path out of a loop runs after the loop, with the lanes of all
/// iterations, unless it has a token from inside. Make such a call a part of
/// the loop, with an edge to the header that no lane takes.
static void extendLoopsToTokenUses(Function &F) {
  // For a block and the header of a loop that it is not in, the last call that
  // has a token of that loop.
  MapVector<std::pair<BasicBlock *, BasicBlock *>, Instruction *> LastUses;
  DominatorTree DT(F);
  LoopInfo LI(DT);
  for (Instruction &I : instructions(F)) {
    if (!DT.isReachableFromEntry(I.getParent()))
      continue;
    Instruction *Token = findLoopControl(I, LI);
    Loop *L = Token ? LI.getLoopFor(Token->getParent()) : nullptr;
    if (L && !L->contains(&I) && !cast<CallInst>(I).isMustTailCall())
      LastUses[{I.getParent(), L->getHeader()}] = &I;
  }
  SmallSetVector<BasicBlock *, 4> Headers;
  for (auto [Blocks, Call] : LastUses) {
    addBackEdgeAfter(*Call, *Blocks.second);
    Headers.insert(Blocks.second);
  }
  DT.recalculate(F);
  for (BasicBlock *Header : Headers)
    joinBackEdges(*Header, DT);
}

/// A function has tokens on all of its convergent instructions or on none, and
/// custom inserters add such instructions.
static void eraseTokens(Function &F) {
  SmallVector<Instruction *> Tokens;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (isa<ConvergenceControlInst>(I)) {
      Tokens.push_back(&I);
    } else if (Call && Call->getConvergenceControlToken()) {
      CallBase *Plain = CallBase::removeOperandBundle(
          Call, LLVMContext::OB_convergencectrl, Call->getIterator());
      Plain->copyMetadata(*Call);
      Plain->takeName(Call);
      Call->replaceAllUsesWith(Plain);
      Call->eraseFromParent();
    }
  }
  for (Instruction *Token : Tokens)
    Token->dropAllReferences();
  for (Instruction *Token : Tokens)
    Token->eraseFromParent();
}

bool xwave::dropConvergenceTokens(Function &F) {
  auto IsToken = [](Instruction &I) { return isa<ConvergenceControlInst>(I); };
  if (KeepTokens || none_of(instructions(F), IsToken))
    return false;
  extendLoopsToTokenUses(F);
  eraseTokens(F);
  return true;
}
