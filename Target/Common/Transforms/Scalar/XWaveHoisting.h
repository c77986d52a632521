//===- XWaveHoisting.h - Bring reductions together ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Real sums are often parted by a guarded store: sum, "if (lane == i) store",
/// sum again. All lanes at such a branch meet after it, and none waits for
/// another on the way. So a reduction of the full wave can move from there to
/// before the branch, where it can merge with the one that is there.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEHOISTING_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEHOISTING_H

#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm::xwave {

/// Move the reductions that follow the branch of \p BB, and their operands, to
/// its end, if it has one that they can merge with. Returns whether it did.
LLVM_ABI bool hoistReductions(BasicBlock &BB, WaveTarget &Target,
                              FunctionAnalysisManager &FAM);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEHOISTING_H
