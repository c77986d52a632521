//===- XWaveSites.h - What is known at each wave call ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVESITES_H
#define LLVM_CODEGEN_XWAVESITES_H

#include "llvm/Analysis/XWaveExecutionModel.h"
#include "llvm/IR/XWave.h"
#include <vector>

namespace llvm::xwave {

/// A call, and what was known about it before anything was replaced.
struct Site {
  IntrinsicInst *Call;
  bool InLoop;
  bool AfterAwaitedWrite = false;
  bool UniformValue = false;
  bool UniformAmount = false;
  /// Except for a shuffle: groups that give the result, whether the callers in
  /// each pass one mask, and whether all of their lanes call.
  Groups Shape = {1, 1};
  bool OneMask = true;
  bool WholeGroups = false;
  /// Whether lanes pass different masks, but all that have not ended come here.
  /// Without lockstep, they are quicker under one mask.
  bool Gathers = false;
};

/// The wave calls of the model's function, in order.
LLVM_ABI std::vector<Site> findSites(const ExecutionModel &Model);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVESITES_H
