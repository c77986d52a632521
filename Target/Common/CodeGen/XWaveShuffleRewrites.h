//===- XWaveShuffleRewrites.h - Build on shuffles -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reductions and scans from shuffles and scalar arithmetic. They keep the
/// order that the strategy names, and legalize what they emit.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVESHUFFLEREWRITES_H
#define LLVM_CODEGEN_XWAVESHUFFLEREWRITES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/XWaveLegalizer.h"
#include "llvm/Transforms/Utils/XWaveClosedForms.h"

namespace llvm::xwave {

/// \p Values of the lane whose number differs in \p Bit.
LLVM_ABI Elements exchange(Legalizer &L, const Collective &C,
                           ArrayRef<Value *> Values, unsigned Bit);

/// \p Values of the lane at \p Position of this lane's group of \p Shape.
LLVM_ABI Elements broadcast(Legalizer &L, const Collective &C,
                            ArrayRef<Value *> Values, Groups Shape,
                            unsigned Position);

/// \p Values of lane \p Source, which is in this lane's group.
LLVM_ABI Elements gather(Legalizer &L, const Collective &C,
                         ArrayRef<Value *> Values, Value *Source);

/// What a lane reads from the other block in a step.
struct Incoming {
  Elements Values;
  /// Null if they count in every lane.
  Value *Counts;
};

using StepReader = function_ref<Incoming(ArrayRef<Value *> Partials, Step S)>;

/// A tree in which \p Read gets the other block's total in each step. Except in
/// an exclusive scan, \p Values may already be the results for clusters of \p
/// Done lanes.
LLVM_ABI Elements byTree(Legalizer &L, const Collective &C,
                         ArrayRef<Value *> Values, StepReader Read,
                         unsigned Done = 1);

/// Any reduction or scan under any mask, as a tree of shuffles.
LLVM_ABI Elements byShuffles(Legalizer &L, const Collective &C,
                             ArrayRef<Value *> Values, unsigned Done = 1);

/// Any reduction or scan, from its scalar operation alone: a loop over the
/// positions of a group if its order asks for that, and else byShuffles. This
/// serves a target that has nothing better for an operation or a type.
LLVM_ABI Elements byScalarOps(Legalizer &L, const Collective &C,
                              ArrayRef<Value *> Values);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVESHUFFLEREWRITES_H
