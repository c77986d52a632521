//===- XWaveButterflies.h - Recognize reductions in shuffles --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In each step of a butterfly, a lane combines its value with that of the lane
/// whose number differs in one bit. Steps for a run of bits are a reduction.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEBUTTERFLIES_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEBUTTERFLIES_H

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Transforms/Scalar/XWaveMoves.h"

namespace llvm::xwave {

/// Replace the butterflies in the function of \p Target with reductions, where
/// that keeps their result, and other exchanges with shuffles if it prefers
/// those. If the function \p MayBeInlined, put fences around the butterflies
/// that only a caller can prove safe. Returns whether anything changed.
LLVM_ABI bool replaceButterflies(WaveTarget &Target, const MoveMap &Moves,
                                 OptimizationRemarkEmitter &ORE,
                                 bool MayBeInlined);

/// Say why each butterfly that is left has not been replaced.
LLVM_ABI void explainButterflies(WaveTarget &Target, const MoveMap &Moves,
                                 OptimizationRemarkEmitter &ORE);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEBUTTERFLIES_H
