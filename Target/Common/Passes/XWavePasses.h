//===- XWavePasses.h - Optimize wave operations in a pipeline -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_PASSES_XWAVEPASSES_H
#define LLVM_PASSES_XWAVEPASSES_H

#include "llvm/Support/Compiler.h"
#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm {

class PassBuilder;

namespace xwave {

/// Add the passes that optimize wave operations to the default pipelines of
/// \p PB, and give them their target.
LLVM_ABI void registerPasses(PassBuilder &PB, const TargetFactory &GetTarget);

} // namespace xwave
} // namespace llvm

#endif // LLVM_PASSES_XWAVEPASSES_H
