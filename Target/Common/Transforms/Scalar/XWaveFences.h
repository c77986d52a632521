//===- XWaveFences.h - Keep a chain recognizable --------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Often a chain of steps can be replaced only once it is inlined into
/// its kernel. On the way there, InstCombine and Reassociate would mix its
/// first and last steps with the callers' arithmetic. An llvm.arithmetic.fence
/// on each side prevents that, and changes no value.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEFENCES_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEFENCES_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

class Function;
class Value;

namespace xwave {

/// Pass \p V through a fence, unless it has one, is a constant, or is no word
/// or pair of words. Returns whether it did.
LLVM_ABI bool addFenceAfter(Value &V);

/// Remove those fences from \p F. Returns whether it had any.
LLVM_ABI bool removeFences(Function &F);

} // namespace xwave

/// Removes the fences that xwave-combine has left, because it did not run again
/// or skipped the function that they were inlined into. GlobalISel cannot
/// select a fence, and SelectionDAG does not fuse across one.
class XWaveRemoveFencesPass : public PassInfoMixin<XWaveRemoveFencesPass> {
public:
  LLVM_ABI PreservedAnalyses run(Function &F, FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace llvm

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEFENCES_H
