//===- XWaveFullPaths.h - A copy behind a test ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// With lockstep, one scalar compare tells whether the wave is full. On any
/// target, a like one tells whether a lane's number follows from its thread's.
/// All lanes take the same way at such a test. So a run of moves can have two
/// copies: one that later rewrites improve with those facts, and one that does
/// as before.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEFULLPATHS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEFULLPATHS_H

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Transforms/Scalar/XWaveMoves.h"

namespace llvm::xwave {

/// Steps that a wave operation may replace.
struct Idiom {
  /// The same lanes make them all, in this order.
  SmallVector<const Move *, 8> Moves;
  SmallVector<Instruction *, 2> Results;
  bool NeedsRows = false;
  /// Whether it is worth a test, and nothing else is in the way.
  bool IsWanted = false;

  const Move &last() const { return *Moves.back(); }
  bool isCheap() const {
    return all_of(Moves, [](const Move *M) { return M->IsCheap; });
  }
};

/// Give such a copy to the runs of moves that gain from it, and add its block
/// to \p Tested. Returns whether anything changed.
LLVM_ABI bool addFullPaths(MoveInfo &Moves, ArrayRef<const Idiom *> Idioms,
                           TestedBlocks &Tested,
                           OptimizationRemarkEmitter &ORE);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEFULLPATHS_H
