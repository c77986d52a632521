//===- XWaveFullPaths.h - A copy for full waves ---------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// With lockstep, one scalar compare tells whether the wave is full, and all
/// its lanes take the same way. So a run of exchanges can have two copies. That
/// for a full wave uses shuffles with the mask -1, and the other stays as it
/// was.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEFULLPATHS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEFULLPATHS_H

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Transforms/Scalar/XWaveMoves.h"

namespace llvm::xwave {

/// Give the runs of \p Moves whose callers are unknown such a copy. Returns
/// whether there were any.
LLVM_ABI bool addFullPaths(WaveTarget &Target, const MoveMap &Moves,
                           OptimizationRemarkEmitter &ORE);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEFULLPATHS_H
