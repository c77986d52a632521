//===- XWaveFences.cpp - Keep a chain recognizable ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveFences.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

/// An attribute that tells these fences from those that the program has. A pass
/// may drop metadata.
constexpr StringLiteral FenceMark = "xwave.fence";

static bool isFence(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && Call->getIntrinsicID() == Intrinsic::arithmetic_fence;
}

static bool leadsOnlyToFences(const Value *V) {
  return all_of(V->users(), [](const User *U) {
    return isFence(U) || (isa<BitCastInst>(U) && leadsOnlyToFences(U));
  });
}

bool xwave::addFenceAfter(Value &V) {
  IRBuilder<> B(V.getContext());
  TypeSize Bits = V.getType()->getPrimitiveSizeInBits();
  Type *Carrier = Bits == 32 ? B.getFloatTy() : B.getDoubleTy();
  if (auto *Cast = dyn_cast<BitCastInst>(&V))
    return addFenceAfter(*Cast->getOperand(0));
  if (Bits != Carrier->getPrimitiveSizeInBits() || isa<Constant>(V) ||
      isFence(&V) || leadsOnlyToFences(&V))
    return false;

  if (auto *Arg = dyn_cast<Argument>(&V))
    B.SetInsertPointPastAllocas(Arg->getParent());
  else if (auto &I = cast<Instruction>(V); !I.isTerminator())
    B.SetInsertPoint(*I.getInsertionPointAfterDef());
  else
    return false;

  SmallVector<Use *> Uses(make_pointer_range(V.uses()));
  CallInst *Fence =
      B.CreateArithmeticFence(B.CreateBitCast(&V, Carrier), Carrier);
  Fence->addFnAttr(Attribute::get(V.getContext(), FenceMark));
  Value *Fenced = B.CreateBitCast(Fence, V.getType());
  // An alloca's size may come before the fence.
  for (Use *U : Uses)
    if (!isa<AllocaInst>(U->getUser()))
      U->set(Fenced);
  return true;
}

bool xwave::removeFences(Function &F) {
  SmallVector<Instruction *> Fences;
  for (Instruction &I : instructions(F))
    if (isFence(&I) && cast<CallBase>(I).hasFnAttr(FenceMark))
      Fences.emplace_back(&I);
  if (Fences.empty())
    return false;

  SmallVector<WeakTrackingVH> Unused;
  for (Instruction *Fence : Fences) {
    Value *Carried = Fence->getOperand(0);
    if (auto *Cast = dyn_cast<BitCastInst>(Carried)) {
      for (User *Back : Fence->users()) {
        if (!isa<BitCastInst>(Back) || Back->getType() != Cast->getSrcTy())
          continue;
        Back->replaceAllUsesWith(Cast->getOperand(0));
        Unused.emplace_back(Back);
      }
    }
    Fence->replaceAllUsesWith(Carried);
    Unused.emplace_back(Fence);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  return true;
}

PreservedAnalyses XWaveRemoveFencesPass::run(Function &F,
                                             FunctionAnalysisManager &) {
  return xwave::removeFences(F) ? PreservedAnalyses::allInSet<CFGAnalyses>()
                                : PreservedAnalyses::all();
}
