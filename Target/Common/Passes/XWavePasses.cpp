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
#include "llvm/Transforms/Scalar/XWaveMerge.h"

using namespace llvm;
using namespace llvm::xwave;

template <typename PassT>
static void registerName(PassBuilder &PB, StringLiteral Name,
                         const TargetFactory &GetTarget) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(PassT::name(), Name);
  PB.registerPipelineParsingCallback(
      [=](StringRef Asked, FunctionPassManager &FPM,
          ArrayRef<PassBuilder::PipelineElement> Inner) {
        if (Asked != Name || !Inner.empty())
          return false;
        FPM.addPass(PassT(GetTarget));
        return true;
      });
}

void xwave::registerPasses(PassBuilder &PB, const TargetFactory &GetTarget) {
  registerName<XWaveCombinePass>(PB, "xwave-combine", GetTarget);
  registerName<XWaveMergePass>(PB, "xwave-merge", GetTarget);

  PB.registerPeepholeEPCallback(
      [=](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          FPM.addPass(XWaveCombinePass(GetTarget, /*BeforeInlining=*/true));
      });

  // Merging waits for the last unrolling, since it hides scalars from the
  // folds.
  PB.registerVectorizerEndEPCallback(
      [=](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (Level == OptimizationLevel::O0)
          return;
        FPM.addPass(XWaveCombinePass(GetTarget));
        FPM.addPass(XWaveMergePass(GetTarget));
      });
}
