//===- NVPTXXWaveMaskTests.cpp - Share the test for a full warp -----------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The test of a mask takes as long as a step of a reduction, and ptxas
/// overlaps nothing across its branch. All lanes of a call go the same way
/// there: if one passes the mask of the full warp, all do.
///
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveMaskTests.h"
#include "NVPTXXWave.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::xwave;

/// How many instructions are worth copying to spare one test.
constexpr unsigned MaxGap = 32;

namespace {

/// Instructions of one block, from one call that would test a mask to another.
struct Span {
  CallInst *First = nullptr;
  CallInst *Last = nullptr;
};

} // namespace

/// Whether \p I is a reduction, scan or shuffle with the mask \p Lanes.
static bool hasMask(const Instruction &I, const Value *Lanes) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Collective::decode(*Call) || Shuffle::decode(*Call)) &&
         *getLanesOperand(I) == Lanes;
}

/// Whether \p I may stand on both sides of a test of \p Lanes.
static bool canCopy(const Instruction &I, const Value *Lanes) {
  if (isa<AllocaInst>(I) || I.getType()->isTokenTy())
    return false;
  const auto *Call = dyn_cast<CallBase>(&I);
  return !Call || hasMask(I, Lanes) ||
         (!Call->isConvergent() && !Call->cannotDuplicate());
}

static void findSpans(BasicBlock &BB,
                      function_ref<bool(const Collective &, Type *)> WouldTest,
                      SmallVectorImpl<Span> &Spans) {
  Span Open;
  unsigned Gap = 0;
  auto Close = [&] {
    if (Open.First != Open.Last)
      Spans.push_back(Open);
    Open = {};
  };
  for (Instruction &I : BB) {
    if (Open.First && !canCopy(I, *getLanesOperand(*Open.First)))
      Close();
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    std::optional<Collective> C =
        Call && !Call->use_empty() ? Collective::decode(*Call) : std::nullopt;
    if (C && WouldTest(*C, Call->getType()->getScalarType())) {
      Open = {Open.First ? Open.First : Call, Call};
      Gap = 0;
    } else if (++Gap > MaxGap) {
      Close();
    }
  }
  Close();
}

/// Returns the mask on the side where the warp is not full.
static Value *testOnce(Span Calls) {
  BasicBlock *Head = Calls.First->getParent();
  BasicBlock *Join = Head->splitBasicBlock(Calls.Last->getNextNode());
  BasicBlock *Partial = Head->splitBasicBlock(Calls.First);
  ValueToValueMapTy Copies;
  BasicBlock *Full = CloneBasicBlock(Partial, Copies);
  Full->insertInto(Head->getParent(), Partial);
  remapInstructionsInBlocks(Full, Copies);

  Value *Lanes = *getLanesOperand(*Calls.First);
  Head->getTerminator()->eraseFromParent();
  IRBuilder<> B(Head);
  B.SetCurrentDebugLocation(Calls.First->getDebugLoc());
  IntegerType *Mask = B.getIntNTy(NVPTX::WarpSize);
  B.CreateCondBr(B.CreateICmpEQ(B.CreateTrunc(Lanes, Mask),
                                Constant::getAllOnesValue(Mask)),
                 Full, Partial);

  B.SetInsertPoint(Join, Join->begin());
  SmallVector<Instruction *> Masked;
  for (auto [I, Copy] : zip_equal(*Partial, *Full)) {
    if (hasMask(I, Lanes)) {
      Masked.push_back(&I);
      getLanesOperand(Copy)->set(Constant::getAllOnesValue(Lanes->getType()));
    }
    if (I.isUsedOutsideOfBlock(Partial)) {
      PHINode *Either = B.CreatePHI(I.getType(), 2);
      I.replaceUsesOutsideBlock(Either, Partial);
      Either->addIncoming(&Copy, Full);
      Either->addIncoming(&I, Partial);
    }
  }

  PHINode *Known = PHINode::Create(Lanes->getType(), 1, "", Partial->begin());
  Known->addIncoming(Lanes, Head);
  for (Instruction *Call : Masked)
    getLanesOperand(*Call)->set(Known);
  return Known;
}

SmallPtrSet<Value *, 4> NVPTX::shareMaskTests(
    Function &F, function_ref<bool(const Collective &, Type *)> WouldTest) {
  SmallVector<Span> Spans;
  for (BasicBlock &BB : F)
    findSpans(BB, WouldTest, Spans);
  // From the end, so that each instruction changes its block only once.
  SmallPtrSet<Value *, 4> Partial;
  for (Span Calls : reverse(Spans))
    Partial.insert(testOnce(Calls));
  return Partial;
}
