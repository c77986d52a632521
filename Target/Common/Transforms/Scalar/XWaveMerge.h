//===- XWaveMerge.h - Let wave operations share their steps ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Within a block, derives the reductions and scans of one value from a single
/// scan, and merges independent ones of different values into one of a vector.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEMERGE_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEMERGE_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

class XWaveMergePass : public PassInfoMixin<XWaveMergePass> {
public:
  LLVM_ABI PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEMERGE_H
