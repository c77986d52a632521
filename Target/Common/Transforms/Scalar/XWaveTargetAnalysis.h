//===- XWaveTargetAnalysis.h - How a target describes waves ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVETARGETANALYSIS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVETARGETANALYSIS_H

#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm {

/// Gives the wave passes their target. Only targets with waves register it.
class XWaveTargetAnalysis : public AnalysisInfoMixin<XWaveTargetAnalysis> {
public:
  using Result = xwave::TargetFactory;

  explicit XWaveTargetAnalysis(Result Factory) : Factory(std::move(Factory)) {}

  Result run(Function &, FunctionAnalysisManager &) { return Factory; }

  /// Returns null if \p F can have no wave operation.
  LLVM_ABI static std::unique_ptr<xwave::WaveTarget>
  getTarget(Function &F, FunctionAnalysisManager &FAM);

private:
  friend AnalysisInfoMixin<XWaveTargetAnalysis>;
  LLVM_ABI static AnalysisKey Key;

  Result Factory;
};

} // namespace llvm

#endif // LLVM_TRANSFORMS_SCALAR_XWAVETARGETANALYSIS_H
