//===- XWaveSimplify.h - Fold wave intrinsics to operands -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_XWAVESIMPLIFY_H
#define LLVM_ANALYSIS_XWAVESIMPLIFY_H

#include "llvm/IR/XWave.h"
#include "llvm/Support/Compiler.h"

namespace llvm::xwave {

/// An operand or a constant that is the result of \p Call, a wave intrinsic, in
/// every wave of up to \p WaveSize lanes. Returns null if there is none.
LLVM_ABI Value *simplifyWaveCall(const CallBase &Call,
                                 unsigned WaveSize = MaxWaveSize);

} // namespace llvm::xwave

#endif // LLVM_ANALYSIS_XWAVESIMPLIFY_H
