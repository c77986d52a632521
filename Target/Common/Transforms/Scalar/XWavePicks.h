//===- XWavePicks.h - Butterflies that compare and select -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In a step of such a butterfly, a lane keeps its own value, or takes its
/// partner's, and perhaps an index with it. Only compares decide, so a truth
/// table over the orders of the two values and the two indices says what a step
/// means, however it is spelled.
///
/// If each step keeps the better value, and of equal ones the better index, the
/// butterfly finds the best pair in a total order. Floats have that order
/// unless one is a NaN, and equal ones have the same bits unless they are zeros
/// or flushed denormals. So the reduction lets a NaN win, and the original
/// steps run whenever its result is not a normal number or an infinity.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEPICKS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEPICKS_H

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Transforms/Scalar/XWaveMoves.h"

namespace llvm::xwave {

/// Replace the butterflies of that sort that cover a whole wave. Returns
/// whether there were any. It may add blocks. If it \p Explains, it says why
/// the others stay.
LLVM_ABI bool replacePicks(WaveTarget &Target, const MoveMap &Moves,
                           OptimizationRemarkEmitter &ORE, bool Explains);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEPICKS_H
