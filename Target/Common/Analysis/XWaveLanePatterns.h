//===- XWaveLanePatterns.h - Values that follow from a lane ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A part of LaneInfo. Computes integer expressions of constants, lane numbers
/// and thread numbers for all threads, once for each instruction. Such a value
/// is the same in every round, and under every mask. Where a flag would make it
/// poison, the wrapped result is one of the values that it may take.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_XWAVELANEPATTERNS_H
#define LLVM_ANALYSIS_XWAVELANEPATTERNS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/XWaveExecutionModel.h"
#include "llvm/IR/XWave.h"
#include "llvm/Support/Compiler.h"
#include <vector>

namespace llvm::xwave {

/// Thread T of a row has element T modulo the size. That size is one for a
/// constant, and otherwise a multiple of the wave's. So an element's lane is
/// its index modulo the wave's size.
using LanePattern = ArrayRef<APInt>;

class LLVM_ABI LanePatterns {
public:
  /// If it \p AssumesRows, a pattern holds only in a wave where each lane's
  /// number is its thread's, modulo the wave's size.
  explicit LanePatterns(const ExecutionModel &Model, bool AssumesRows = false)
      : Model(Model), AssumesRows(AssumesRows) {}

  /// Empty if \p V has no pattern.
  LanePattern get(const Value &V, unsigned Depth = 0);

  /// Whether \p Lanes is a mask that has each lane's whole group.
  bool namesWholeGroups(const Value &Lanes, Groups Shape);

private:
  std::vector<APInt> compute(const Instruction &I, unsigned Depth);

  const ExecutionModel &Model;
  const bool AssumesRows;
  DenseMap<const Value *, std::vector<APInt>> Known;
};

} // namespace llvm::xwave

#endif // LLVM_ANALYSIS_XWAVELANEPATTERNS_H
