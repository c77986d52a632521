//===- ConvergentCalls.cpp - Where threads work together ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/ConvergentCalls.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// The search for a cycle gives up after this many blocks.
constexpr unsigned MaxSearchedBlocks = 512;

/// Whether threads run together on the target of \p M, or it is yet to be
/// chosen. Others need not pay for the search.
static bool mayRunThreadsTogether(const Module &M) {
  const Triple &Target = M.getTargetTriple();
  return Target.isGPU() || Target.isSPIR() || Target.isDXIL() ||
         Target.getArch() == Triple::UnknownArch;
}

bool llvm::mayShareCycleWithConvergentCall(const BasicBlock &BB) {
  if (!mayRunThreadsTogether(*BB.getModule()))
    return false;

  SmallPtrSet<const BasicBlock *, 32> Reachable;
  for (const BasicBlock *Later : depth_first(&BB)) {
    Reachable.insert(Later);
    if (Reachable.size() > MaxSearchedBlocks)
      return any_of(instructions(BB.getParent()), isConvergentCall);
  }

  // Those of them that lead back to BB are on a cycle with it.
  SmallVector<const BasicBlock *> Worklist(predecessors(&BB));
  while (!Worklist.empty()) {
    const BasicBlock *Earlier = Worklist.pop_back_val();
    if (!Reachable.erase(Earlier))
      continue;
    if (any_of(*Earlier, isConvergentCall))
      return true;
    append_range(Worklist, predecessors(Earlier));
  }
  return false;
}
bool llvm::bypassKeepsCycles(const BasicBlock &Pred, const BasicBlock &BB,
                             const BasicBlock &Exit) {
  // The new edge is on no cycle.
  unsigned Searched = 0;
  for (const BasicBlock *Later : depth_first(&Exit))
    if (Later == &BB || ++Searched > MaxSearchedBlocks)
      return false;

  // A cycle through the old one can take another way from Pred to BB. That way
  // passes no header, if Pred dominates BB.
  df_iterator_default_set<const BasicBlock *> Between;
  Between.insert(&Pred);
  for (const BasicBlock *Earlier : inverse_depth_first_ext(&BB, Between))
    if (Earlier->isEntryBlock() || ++Searched > MaxSearchedBlocks)
      return false;
  return any_of(successors(&Pred), [&](const BasicBlock *Next) {
    return Next != &BB && Next != &Pred && Between.contains(Next);
  });
}
