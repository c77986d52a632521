//===- XWaveMoves.h - The exchanges of a function -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decodes the lane moves from which butterflies are made, whatever their
/// spelling, and says what is known about the lanes that make each.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEMOVES_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEMOVES_H

#include "llvm/ADT/MapVector.h"
#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm::xwave {

/// What is known about the lanes of an exchange.
enum class Callers {
  Unknown,
  /// It pairs with itself, but some lanes may have ended.
  Paired,
  Full
};

struct Move : Exchange {
  Callers Known;
};

using MoveMap = MapVector<Value *, Move>;

/// The exchanges in the function of \p Target, less those of slow paths.
LLVM_ABI MoveMap findMoves(const WaveTarget &Target, LaneInfo &Lanes);

/// Whether the same lanes make two of the \p Moves.
LLVM_ABI bool runTogether(IntrinsicInst &A, IntrinsicInst &B,
                          const MoveMap &Moves);

/// Note that \p Call is on the slow side of a test, so that it gets no other.
LLVM_ABI void markAsSlowPath(Instruction &Call);

/// Replace \p Call, which a full wave makes, with a shuffle.
LLVM_ABI void replaceWithShuffle(IntrinsicInst &Call, const Exchange &Decoded,
                                 WaveTarget &Target);

/// Where a step is in the source: in the innermost function that has both its
/// \p Result and its move \p Call, and not in a vendor's header.
LLVM_ABI DebugLoc locateStep(const Instruction &Result,
                             const Instruction &Call);

LLVM_ABI Value *stripBitCasts(Value *V);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEMOVES_H
