//===- XWavePasses.cpp - Optimize wave operations in a pipeline -----------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Passes/XWavePasses.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/XWaveCombine.h"
#include "llvm/Transforms/Scalar/XWaveFences.h"
#include "llvm/Transforms/Scalar/XWaveMerge.h"
#include "llvm/Transforms/Scalar/XWaveTargetAnalysis.h"

using namespace llvm;
using namespace llvm::xwave;

void xwave::registerPasses(PassBuilder &PB, const TargetFactory &GetTarget) {
  PB.registerAnalysisRegistrationCallback([=](FunctionAnalysisManager &FAM) {
    FAM.registerPass([=] { return XWaveTargetAnalysis(GetTarget); });
  });

  PB.registerPeepholeEPCallback([](FunctionPassManager &FPM,
                                   OptimizationLevel Level) {
    if (Level != OptimizationLevel::O0)
      FPM.addPass(XWaveCombinePass(XWaveCombinePass::Phase::BeforeInlining));
  });

  // The vectorizer would pair the steps of two butterflies.
  PB.registerVectorizerStartEPCallback([](FunctionPassManager &FPM,
                                          OptimizationLevel Level) {
    if (Level != OptimizationLevel::O0)
      FPM.addPass(XWaveCombinePass(XWaveCombinePass::Phase::BeforeVectorizing));
  });

  // Merging waits for the last unrolling, since it hides scalars from the
  // folds.
  PB.registerVectorizerEndEPCallback(
      [](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (Level == OptimizationLevel::O0)
          return;
        FPM.addPass(XWaveCombinePass());
        FPM.addPass(XWaveMergePass());
      });

  // Full LTO has peepholes after the vectorizers, and ThinLTO's first half has
  // no vectorizers.
  auto RemoveFences = [](ModulePassManager &MPM, OptimizationLevel Level,
                         auto...) {
    if (Level != OptimizationLevel::O0)
      MPM.addPass(createModuleToFunctionPassAdaptor(XWaveRemoveFencesPass()));
  };
  PB.registerOptimizerLastEPCallback(RemoveFences);
  PB.registerFullLinkTimeOptimizationLastEPCallback(RemoveFences);
}
