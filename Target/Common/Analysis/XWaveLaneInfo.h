//===- XWaveLaneInfo.h - What is known about lanes ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which lanes are at a call, and what do they share? The optimizer and the
/// legalizer ask only here. An answer of true is proved, from the function
/// alone and the target's ExecutionModel; false means that nothing is known.
/// Each question says why its answer is sound.
///
/// This does not build on UniformityInfo. That takes a value for uniform unless
/// a target lists it, takes undef for any other value, and knows only lockstep.
/// It suits choosing a register, but not deleting the code that makes lanes
/// agree.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_XWAVELANEINFO_H
#define LLVM_ANALYSIS_XWAVELANEINFO_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/XWaveDivergence.h"
#include "llvm/Analysis/XWaveExecutionModel.h"
#include "llvm/Analysis/XWaveLanePatterns.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/XWave.h"
#include "llvm/Support/Compiler.h"
#include <optional>

namespace llvm::xwave {

/// Each part is computed when it is first needed, and nothing is updated. So
/// ask all questions before changing the function.
class LLVM_ABI LaneInfo {
public:
  enum class Stage {
    /// Passes that follow may still take a call out of its loop.
    Optimization,
    /// The loops are those that will run.
    Legalization
  };

  LaneInfo(const ExecutionModel &Model, FunctionAnalysisManager &FAM, Stage At)
      : Model(Model), FAM(FAM), At(At), Patterns(Model) {}

  /// Whether all lanes at a wave intrinsic pass the same \p Operand.
  ///
  /// Divergence proves this for lanes that are in the same round of each cycle.
  /// Those of different rounds can meet at a call in divergent code, if the
  /// call later turns out to be on the way out of its loop. Without lockstep
  /// they can meet at any call whose mask is a snapshot. There, only a value
  /// from outside the cycles counts.
  bool isUniform(const Use &Operand);

  /// Whether \p Call is a MaskedCall, all of whose values are uniform.
  bool hasUniformValues(const IntrinsicInst &Call);

  /// Whether those lanes at \p Call that are in one group of \p Shape pass the
  /// same mask. Each caller is in its own mask, and all lanes of a mask call,
  /// so inside a group the mask is then the lanes that are there.
  bool hasOneMask(const IntrinsicInst &Call, Groups Shape);

  /// Whether the mask that each lane passes to \p Call names all of its group,
  /// as a tile's does. All lanes of a mask call, so the group is then whole.
  bool hasWholeGroups(const IntrinsicInst &Call, Groups Shape);

  /// The length of the aligned runs of lanes that no mask of \p Call leaves.
  unsigned getMaskSpan(const IntrinsicInst &Call);

  /// Whether all lanes of a full wave make \p Call, a convergent intrinsic,
  /// together.
  ///
  /// All enter the function if its launch says so, or with lockstep if an
  /// earlier call had the mask -1. They are together wherever Divergence finds
  /// no divergent branch open, until one may have ended in a call. Without
  /// lockstep they need not be, but can wait for each other, unless one that is
  /// behind may be waiting for one that is ahead.
  bool isFull(const IntrinsicInst &Call);

  /// Without lockstep: whether each lane of the wave makes \p Call, or ends
  /// without waiting for another. See XWaveGathering.h.
  bool gathersLiveLanes(const IntrinsicInst &Call);

  /// Without lockstep: whether each lane that has not ended pairs \p Exchange
  /// with the same instruction, in the same round. See XWavePairing.h.
  bool pairsWithItself(const IntrinsicInst &Exchange);

  /// Without lockstep: whether a lane that is bound for \p Call may be waiting
  /// for a write that another makes on its way there, such as a lock's release.
  /// That write has to complete before its lane waits in the call.
  ///
  /// Such a wait is a divergent cycle with an atomic or volatile read, or is in
  /// a callee or a caller. The write is atomic or volatile, or in a call, and
  /// has no barrier after it.
  bool followsAwaitedWrite(const IntrinsicInst &Call);

  /// The value that each thread has for \p V, if that follows from its number.
  /// The result is empty otherwise. See XWaveLanePatterns.h.
  LanePattern getPattern(const Value &V) { return Patterns.get(V); }

  /// Whether the same lanes are together before and after \p I, and none waits
  /// in it for another. A wave operation may then move past it.
  static bool keepsLanes(const ExecutionModel &Model, const Instruction &I);

  /// Whether a lane may use \p I to wait for something that another lane does.
  static bool mayWaitForLane(const ExecutionModel &Model, const Instruction &I);

  /// Whether \p I may wait for another lane, or depends on which are there.
  static bool involvesLanes(const ExecutionModel &Model, const Instruction &I);

private:
  using CallSet = SmallPtrSet<const Instruction *, 8>;

  const Divergence &divergence();
  unsigned getDecidingBits(const Use &U, unsigned Depth);
  CallSet findFullWaveCalls();
  CallSet findCallsAfterAwaitedWrites();

  const ExecutionModel &Model;
  FunctionAnalysisManager &FAM;
  const Stage At;
  LanePatterns Patterns;
  std::optional<Divergence> Divergent;
  std::optional<CallSet> FullWaveCalls;
  std::optional<CallSet> GatheringCalls;
  DenseMap<Family, CallSet> PairedExchanges;
  std::optional<CallSet> CallsAfterAwaitedWrites;
};

} // namespace llvm::xwave

#endif // LLVM_ANALYSIS_XWAVELANEINFO_H
