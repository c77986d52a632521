//===- XWavePicks.h - Chains that compare and select ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In a step of such a chain, a lane keeps its own value, or takes its
/// partner's, and perhaps an index with it. Only compares decide, so a truth
/// table over the orders of the two values and the two indices says what a step
/// means, however it is spelled.
///
/// If each step keeps the better value, and of equal ones the better index, a
/// lane finds the best pair of the lanes that it combines. Floats have that
/// total order unless one is a NaN, and equal ones have the same bits unless
/// they are zeros or flushed denormals. So the reduction lets a NaN win, and
/// the original steps run whenever a result is not a normal number or an
/// infinity.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEPICKS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEPICKS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Scalar/XWaveFullPaths.h"
#include "llvm/Transforms/Scalar/XWavePickSteps.h"

namespace llvm::xwave {

struct Pick : Idiom {
  /// The moves of the first step.
  ByRole<const Move *> First;
  /// What its last step computes, by the rules of all.
  PickStep Last;
  Groups Shape;
  /// The moves and the bodies of all steps.
  SmallSetVector<Instruction *, 32> Parts;
  /// Why the steps have to stay, if they do.
  std::optional<StringRef> Obstacle;

  /// Both inputs are known here.
  IntrinsicInst &start() const {
    return First[Index] && First[Key]->Call->comesBefore(First[Index]->Call)
               ? *First[Index]->Call
               : *First[Key]->Call;
  }
};

LLVM_ABI SmallVector<Pick, 0> findPicks(MoveInfo &Moves);

/// Replace the \p Picks that need nothing more. Returns whether there were any.
/// It may add blocks. If it \p Explains, it says why the others stay.
LLVM_ABI bool replacePicks(ArrayRef<Pick> Picks, MoveInfo &Moves,
                           OptimizationRemarkEmitter &ORE, bool Explains);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEPICKS_H
