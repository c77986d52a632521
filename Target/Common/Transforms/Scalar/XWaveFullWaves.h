//===- XWaveFullWaves.h - Find calls that a whole wave makes --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEFULLWAVES_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEFULLWAVES_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm::xwave {

using CallSet = SmallPtrSet<const IntrinsicInst *, 8>;

/// The calls of convergent intrinsics in the function of \p Target that all
/// lanes of a full wave provably make together.
LLVM_ABI CallSet findFullWaveCalls(const WaveTarget &Target,
                                   FunctionAnalysisManager &FAM);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEFULLWAVES_H
