//===- XWaveCombine.h - Simplify wave operations --------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds where the wave is full, turns hand-written steps into calls, and folds
/// each wave intrinsic by what is known about its operands and users.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVECOMBINE_H
#define LLVM_TRANSFORMS_SCALAR_XWAVECOMBINE_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

class XWaveCombinePass : public PassInfoMixin<XWaveCombinePass> {
public:
  /// Where the pass is in its pipeline.
  enum class Phase {
    /// The inliner and this pass will run again.
    BeforeInlining,
    /// This pass will run again.
    BeforeVectorizing,
    Last
  };

  explicit XWaveCombinePass(Phase When = Phase::Last) : When(When) {}

  LLVM_ABI PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);

private:
  Phase When;
};

} // namespace llvm

#endif // LLVM_TRANSFORMS_SCALAR_XWAVECOMBINE_H
