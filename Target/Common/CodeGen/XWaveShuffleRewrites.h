//===- XWaveShuffleRewrites.h - Build on shuffles -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reductions and scans from shuffles and scalar arithmetic. All but the loop
/// keep the order of the tree strategy. They legalize what they emit.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVESHUFFLEREWRITES_H
#define LLVM_CODEGEN_XWAVESHUFFLEREWRITES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/XWaveLegalizer.h"
#include "llvm/Transforms/Utils/XWaveClosedForms.h"

namespace llvm::xwave {

/// Emits one step's arithmetic. For floats a target may need more than
/// createScalarOp, to keep a step from fusing with the code around it.
using Combiner = function_ref<Value *(Value *, Value *)>;

/// Any reduction or scan under any mask, with a shuffle for each doubling of
/// the group. No lane reads an idle one. Except in an exclusive scan, \p Values
/// may already be the results for clusters of \p Done lanes.
LLVM_ABI Elements byShuffles(Legalizer &L, const Collective &C,
                             ArrayRef<Value *> Values, Combiner Combine,
                             unsigned Done = 1);

/// Any reduction or scan under any mask in the order of the iterative strategy,
/// with a loop over the positions of a group. All lanes stay to its end, so
/// that they can still be read.
LLVM_ABI Elements byLoop(Legalizer &L, const Collective &C,
                         ArrayRef<Value *> Values, Combiner Combine);

/// Any reduction or scan, from its scalar operation alone: byLoop if its order
/// asks for that, and else byShuffles. This serves a target that has nothing
/// better for an operation or a type.
LLVM_ABI Elements byScalarOps(Legalizer &L, const Collective &C,
                              ArrayRef<Value *> Values);

/// How many of \p Count elements byTransposing should take at once. One means
/// that it would not pay.
LLVM_ABI unsigned getTransposedCount(Groups Shape, unsigned Count);

/// A reduction of a full wave in which the lanes divide the elements among
/// them: each step halves the number that a lane keeps. \p Values are a power
/// of two, and no more than a group has lanes.
LLVM_ABI Elements byTransposing(Legalizer &L, const Collective &C,
                                ArrayRef<Value *> Values, Combiner Combine);

/// Branch on \p Condition, which all calling lanes share.
LLVM_ABI Elements byBranching(Legalizer &L, Value *Condition,
                              function_ref<Elements()> EmitThen,
                              function_ref<Elements()> EmitElse);

/// Branch on whether the lanes of \p C are the whole wave. \p Emit is called
/// for both sides, and on one of them gets a mask that promises it.
LLVM_ABI Elements
byTestingForFullWave(Legalizer &L, const Collective &C,
                     function_ref<Elements(const Collective &)> Emit);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVESHUFFLEREWRITES_H
