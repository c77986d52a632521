//===- XWaveConvergence.cpp - Keep a wave's lanes together ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/XWaveConvergence.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/XWave.h"

using namespace llvm;
using namespace llvm::xwave;

/// The search for a cycle gives up after this many blocks.
constexpr unsigned MaxSearchedBlocks = 512;

static bool isWaveOperation(const Function &F) {
  if (!F.isTargetIntrinsic() || !F.isConvergent())
    return false;
  Intrinsic::ID ID = F.getIntrinsicID();
  return hasXWaveName(F) || getAMDGCNReduceOp(ID) ||
         ID == Intrinsic::amdgcn_wave_shuffle;
}

/// Whether the target of \p M has waves, or is yet to be chosen.
static bool mayHaveWaves(const Module &M) {
  const Triple &Target = M.getTargetTriple();
  return Target.isGPU() || Target.isSPIR() ||
         Target.getArch() == Triple::UnknownArch;
}

/// This visits every function, so it is the last question to ask.
static bool usesWaveOperations(const Module &M) {
  return any_of(M, [](const Function &F) {
    return F.isIntrinsic() && !F.use_empty() && isWaveOperation(F);
  });
}

bool xwave::mayRunWaveOperation(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || !Call->isConvergent())
    return false;
  if (Call->getIntrinsicID())
    return isWaveOperation(*Call->getCalledFunction());
  return I.getParent() && usesWaveOperations(*I.getModule());
}

bool xwave::mayShareCycleWithWaveOperation(const BasicBlock &BB) {
  const Module &M = *BB.getModule();
  if (!mayHaveWaves(M))
    return false;

  SmallPtrSet<const BasicBlock *, 32> Reachable;
  for (const BasicBlock *Later : depth_first(&BB)) {
    Reachable.insert(Later);
    if (Reachable.size() > MaxSearchedBlocks)
      return usesWaveOperations(M);
  }

  // Those of them that lead back to BB are on a cycle with it.
  SmallVector<const BasicBlock *> Worklist(predecessors(&BB));
  while (!Worklist.empty()) {
    const BasicBlock *Earlier = Worklist.pop_back_val();
    if (!Reachable.erase(Earlier))
      continue;
    if (any_of(*Earlier, mayRunWaveOperation))
      return true;
    append_range(Worklist, predecessors(Earlier));
  }
  return false;
}
