//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Completes the convergence tokens of a shader. The loops that legalization
/// makes have none, and the function may have come without any.
///
//===----------------------------------------------------------------------===//

#include "SPIRVXWave.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

static ConvergenceControlInst *findToken(BasicBlock &BB) {
  for (Instruction &I : BB)
    if (auto *Token = dyn_cast<ConvergenceControlInst>(&I))
      return Token;
  return nullptr;
}

/// The token from outside \p L that its calls use, if they use one.
static ConvergenceControlInst *findOuterToken(const Loop &L) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (auto *Token = cast_or_null<ConvergenceControlInst>(
                Call->getConvergenceControlToken());
            Token && !L.contains(Token))
          return Token;
  return nullptr;
}

static void attachToken(CallBase &Call, Value *Token) {
  CallBase *Controlled = CallBase::addOperandBundle(
      &Call, LLVMContext::OB_convergencectrl,
      OperandBundleDef("convergencectrl", Token), Call.getIterator());
  Controlled->copyMetadata(Call);
  Controlled->takeName(&Call);
  Call.replaceAllUsesWith(Controlled);
  Call.eraseFromParent();
}

void SPIRV::completeConvergenceTokens(Function &F) {
  ConvergenceControlInst *Entry = findToken(F.getEntryBlock());
  if (!Entry || !Entry->isEntry()) {
    F.setConvergent();
    Entry = ConvergenceControlInst::CreateEntry(F.getEntryBlock());
  }
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Call->isConvergent() && !isa<ConvergenceControlInst>(Call) &&
          !Call->getConvergenceControlToken())
        attachToken(*Call, Entry);

  // From the outside in, each loop takes over the uses of the token around it.
  DominatorTree DT(F);
  LoopInfo LI(DT);
  for (Loop *L : LI.getLoopsInPreorder()) {
    if (findToken(*L->getHeader()))
      continue;
    ConvergenceControlInst *Outer = findOuterToken(*L);
    if (!Outer)
      Outer = L->isOutermost() ? Entry
                               : findToken(*L->getParentLoop()->getHeader());
    auto *Heart = ConvergenceControlInst::CreateLoop(*L->getHeader(), Outer);
    Outer->replaceUsesWithIf(Heart, [&](Use &U) {
      return U.getUser() != Heart &&
             L->contains(cast<Instruction>(U.getUser()));
    });
  }
}
