//===- XWaveFolds.h - Fold a call of a wave intrinsic ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEFOLDS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEFOLDS_H

#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm {

struct SimplifyQuery;

namespace xwave {

/// Emit something cheaper before \p Call, a wave intrinsic, and return the
/// value that replaces it, or null. \p Uniform says that all calling lanes pass
/// the same first operand.
LLVM_ABI Value *foldWaveCall(IntrinsicInst &Call, bool Uniform,
                             WaveTarget &Target, const SimplifyQuery &Query);

} // namespace xwave
} // namespace llvm

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEFOLDS_H
