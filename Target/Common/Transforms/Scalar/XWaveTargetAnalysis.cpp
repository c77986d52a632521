//===- XWaveTargetAnalysis.cpp - How a target describes waves -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveTargetAnalysis.h"

using namespace llvm;

AnalysisKey XWaveTargetAnalysis::Key;

std::unique_ptr<xwave::WaveTarget>
XWaveTargetAnalysis::getTarget(Function &F, FunctionAnalysisManager &FAM) {
  if (!FAM.isPassRegistered<XWaveTargetAnalysis>())
    return nullptr;
  return FAM.getResult<XWaveTargetAnalysis>(F)(F);
}
