//===- XWaveChainSteps.h - What a chain of steps computes -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A part of XWaveChains.h. A scalar is followed word by word, since that is
/// how it moves. A word's term says that it is that word of the combined
/// inputs.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVECHAINSTEPS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVECHAINSTEPS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Scalar/XWaveFlows.h"
#include "llvm/Transforms/Scalar/XWaveMoves.h"
#include "llvm/Transforms/Scalar/XWaveSlices.h"
#include <map>

namespace llvm::xwave {

/// The stripped words of a scalar.
using Words = SmallVector<Slice, 2>;

/// An instruction that combines a lane's value with a moved one.
struct ChainStep {
  Instruction *Combiner;
  Op Operation;
  /// The value that is not moved.
  Words Own;
};

/// The steps with one operation that lead to \p Result, last first.
LLVM_ABI SmallVector<ChainStep, 8> findSteps(Slice Result, MoveInfo &Moves);

/// Works out what each lane holds, by running the steps on terms.
class LLVM_ABI ChainEvaluator {
public:
  ChainEvaluator(MoveInfo &Moves, Op Operation, Type *Ty, bool AssumesRows);

  /// \p Result in terms of \p Start.
  Flow run(Slice Result, const Words &Start);

  /// The moves that it has run, and the flags that all steps have.
  SmallSetVector<const Move *, 8> Used;
  FastMathFlags Flags;

private:
  Flow getScalar(const Words &Parts);
  const Flow &getWord(const Slice &Word, unsigned Part);
  Flow evaluate(const Slice &Word, unsigned Part);
  Flow evaluateMove(const Move &M, const Slice &Word, unsigned Part);
  Flow evaluateSelect(SelectInst &Select, const Slice &Word, unsigned Part);
  Flow evaluateStep(Instruction &I, const Slice &Word, unsigned Part);
  Term getConstant(const APInt &Bits, unsigned Part) const;

  MoveInfo &Moves;
  const Op Operation;
  Type *const Ty;
  const bool AssumesRows;
  const Words Identity;
  Words Input;
  std::map<std::tuple<Value *, unsigned, unsigned>, Flow> Known;
  unsigned NumResults = 0;
};

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVECHAINSTEPS_H
