//===- AMDGPUXWaveSteps.h - The steps of reductions and scans -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which lanes combine with which, and in what order. How values get from lane
/// to lane is LaneRouter's business, and how they combine is XWaveCombiner's.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVESTEPS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVESTEPS_H

#include "AMDGPUXWaveCombiner.h"

namespace llvm::AMDGPU {

/// Reduce or scan \p Value over the active lanes, which are all of them if the
/// wave is \p Full. An exclusive scan gives its first lane the padding. The
/// result may be in SGPRs.
Words emitCollective(XWaveBuilder &B, const xwave::Collective &C,
                     XWaveFormat Format, ArrayRef<Register> Value, bool Full);

/// The result of \p C, a scan of the whole wave, and from the same steps that
/// of the reduction.
std::pair<Words, Words> emitScanAndTotal(XWaveBuilder &B,
                                         const xwave::Collective &C,
                                         XWaveFormat Format,
                                         ArrayRef<Register> Value, bool Full);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVESTEPS_H
