//===- XWaveDivergence.h - Where lanes differ or part ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A part of LaneInfo. Lanes are "together" at an instruction if they run it in
/// the same round of each cycle around it. Between them, a value is divergent
/// if:
///
/// 1. It is not on a list of what gives equal results for equal operands, or it
///    has a divergent operand.
///
/// 2. It is a phi in a block that lanes may enter by different edges. Those
/// lanes
///    parted at a divergent branch. If each of its edges defined a variable,
///    SSA form would need a phi where two paths from them first meet. So the
///    block is in the iterated dominance frontier of the edges, and no later
///    than the branch's post-dominator.
///
/// 3. It is used after a divergent cycle that computed it. A cycle is divergent
/// if
///    that frontier has its header or a block outside it: some lanes then go
///    round or leave before they have met the others. All exits of such a cycle
///    count as the edges of one divergent branch, which ends at the first
///    post-dominator outside the cycle.
///
/// With several entries or back edges, a back end may take one cycle for two
/// that nest. Nothing is assumed about such a cycle's rounds once it is
/// divergent.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_XWAVEDIVERGENCE_H
#define LLVM_ANALYSIS_XWAVEDIVERGENCE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/XWaveExecutionModel.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

class DominanceFrontier;
class DominatorTree;
class PostDominatorTree;

namespace xwave {

class LLVM_ABI Divergence {
public:
  /// The results of \p Votes are taken to be uniform.
  Divergence(const ExecutionModel &Model, FunctionAnalysisManager &FAM,
             const SmallPtrSetImpl<const Instruction *> &Votes);

  /// Whether lanes that are together at \p U may have different values.
  bool isDivergent(const Use &U) const {
    return Values.contains(U) || mixesRounds(U);
  }

  /// Whether they may have computed those in different rounds.
  bool mixesRounds(const Use &U) const;

  /// Whether lanes that are together in \p BB may leave it by different edges.
  bool hasDivergentBranch(const BasicBlock &BB) const {
    return Branches.contains(&BB);
  }

  /// Whether lanes that enter \p C together may not stay together to its end.
  bool isDivergent(const Cycle &C) const { return Cycles.contains(&C); }

  /// Whether some of the lanes that entered the function may be elsewhere while
  /// the others run \p BB.
  bool isPartial(const BasicBlock &BB) const { return Partial.contains(&BB); }

  /// Whether \p Call has the token of a cycle that it is not in. The lanes in
  /// its block then make it apart, by the round in which they left.
  bool hasPartialToken(const CallBase &Call) const;

  bool shareCycle(const BasicBlock &A, const BasicBlock &B) const;

private:
  void markValue(const Value &V);
  void markUser(const Use &U);
  void markBranch(const BasicBlock &BB);
  void markCycle(const Cycle &C);
  void markJoin(const BasicBlock &BB);
  void followEdge(const BasicBlock &From, const BasicBlock &To,
                  const BasicBlock *End);
  void markPartial(const BasicBlock &From, const BasicBlock *End);
  const BasicBlock *getPostDominator(const BasicBlock &BB) const;

  const ExecutionModel &Model;
  const DominatorTree &DT;
  const PostDominatorTree &PDT;
  const DominanceFrontier &DF;
  const CycleInfo &CI;

  SmallPtrSet<const Value *, 8> Agreed;
  SmallPtrSet<const Value *, 32> Values;
  SmallPtrSet<const BasicBlock *, 8> Branches;
  SmallPtrSet<const Cycle *, 4> Cycles;
  /// The divergent cycles whose rounds the targets do not define.
  SmallPtrSet<const Cycle *, 4> Roundless;
  /// For a partial block, a post-dominator before which all blocks are partial,
  /// or null if that is all that follow it.
  DenseMap<const BasicBlock *, const BasicBlock *> Partial;

  SmallVector<const Value *> PendingValues;
  SmallVector<const Cycle *> PendingCycles;
  SmallPtrSet<const BasicBlock *, 8> Joins;
  DenseSet<std::pair<const BasicBlock *, const BasicBlock *>> Followed;
};

} // namespace xwave
} // namespace llvm

#endif // LLVM_ANALYSIS_XWAVEDIVERGENCE_H
