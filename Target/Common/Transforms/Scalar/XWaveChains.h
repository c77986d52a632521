//===- XWaveChains.h - Recognize reductions and scans ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In each step of a chain, a lane combines its value with one that a move
/// brings. Butterflies, trees of shifts and scans are all chains. Whether one
/// is a wave operation follows from three things, and not from its spelling:
///
/// - which lane reads which (XWaveMoves.h);
/// - which lanes each value has combined, in what order (XWaveFlows.h);
/// - which lanes' results are used (XWaveUsedLanes.h).
///
/// A call replaces the chain if it gives the same bits in each lane that is
/// used.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVECHAINS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVECHAINS_H

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Transforms/Scalar/XWaveChainSteps.h"
#include "llvm/Transforms/Scalar/XWaveFullPaths.h"

namespace llvm::xwave {

/// Steps that are a reduction or a scan, at least in some lanes.
struct Chain : Idiom {
  /// The input of each element of the result.
  SmallVector<Words, 1> Inputs;
  Type *ElementType;
  /// Where its first step is in the source.
  DebugLoc Place;
  Collective Meaning;
  /// Why the steps have to stay, if they do.
  std::optional<StringRef> Obstacle;
  /// Whether a caller may yet remove the obstacle.
  bool MayYield = false;
};

/// The chains in a function, the last first. Two without an obstacle have no
/// move in common.
LLVM_ABI SmallVector<Chain, 0> findChains(MoveInfo &Moves);

/// Replace the \p Chains that need nothing more. If the function \p
/// MayBeInlined, put fences around those that a caller may help. Returns
/// whether anything changed.
LLVM_ABI bool replaceChains(ArrayRef<Chain> Chains, MoveInfo &Moves,
                            OptimizationRemarkEmitter &ORE, bool MayBeInlined);

/// Say why each of the other \p Chains stays.
LLVM_ABI void explainChains(ArrayRef<Chain> Chains,
                            OptimizationRemarkEmitter &ORE);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVECHAINS_H
