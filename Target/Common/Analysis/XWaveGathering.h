//===- XWaveGathering.h - Where all live lanes come -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A part of LaneInfo, for kernels without lockstep. A block is "quiet" if a
/// lane ends from there with no wave operation and no wait. A divergent branch
/// parts the lanes unless all but one of its ways are quiet, and they are then
/// apart until its post-dominator.
///
/// So all lanes run the other blocks in one sequence, which each may leave for
/// a quiet block. At a call in that sequence, a lane can wait for all the
/// others: they come, or end. That fails if one of them may be waiting for this
/// lane, so nothing counts after a wait among parted lanes, or after one in a
/// callee.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_XWAVEGATHERING_H
#define LLVM_ANALYSIS_XWAVEGATHERING_H

#include "llvm/Analysis/XWaveDivergence.h"

namespace llvm::xwave {

/// The wave calls at which lanes may wait for all others that have not ended.
LLVM_ABI SmallPtrSet<const Instruction *, 8>
findGatheringCalls(const ExecutionModel &Model, const Divergence &Known,
                   FunctionAnalysisManager &FAM);

} // namespace llvm::xwave

#endif // LLVM_ANALYSIS_XWAVEGATHERING_H
