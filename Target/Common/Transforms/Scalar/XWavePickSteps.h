//===- XWavePickSteps.h - What a step of selects means --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A part of XWavePicks.h. Computes the truth table of one step.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEPICKSTEPS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEPICKSTEPS_H

#include "llvm/Transforms/Scalar/XWaveMoves.h"
#include <array>

namespace llvm::xwave {

/// A value, and perhaps an index.
enum Role { Key, Index, NumRoles };
template <typename T> using ByRole = std::array<T, NumRoles>;

/// A step that keeps the better of two lanes' pairs.
struct PickStep {
  /// The type in which each is compared, or null if it never is.
  ByRole<Type *> Compared = {};
  /// The minimum or maximum that says which is better.
  ByRole<std::optional<Op>> Rules;
  /// The results. One is null if the step does not compute it.
  ByRole<Instruction *> Results = {};
  /// All values with the bits of each result, perhaps in another type.
  ByRole<SmallVector<Value *, 2>> Twins;
  /// All that the step computes after its moves, in order.
  SmallVector<Instruction *> Body;
};

/// The step that follows \p Pair, whose moves have one route. That of the index
/// may be null. \p Before is the step that computed their values, if any.
LLVM_ABI std::optional<PickStep> matchPickStep(ByRole<const Move *> Pair,
                                               const PickStep *Before,
                                               MoveInfo &Moves,
                                               bool AssumesRows);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEPICKSTEPS_H
