//===- XWaveRewrites.h - Simplify reductions and scans --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Ways to compute a reduction or scan from simpler ones. Each gives exactly
/// the results that the intrinsic promises, and legalizes what it emits.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVEREWRITES_H
#define LLVM_CODEGEN_XWAVEREWRITES_H

#include "llvm/CodeGen/XWaveLegalizer.h"
#include "llvm/Transforms/Utils/XWaveClosedForms.h"

namespace llvm::xwave {

/// A bitwise operation on i1, from a vote for each element.
LLVM_ABI Elements byVotes(Legalizer &L, const Collective &C,
                          ArrayRef<Value *> Values);

/// An operation that survives widening, in the type \p Wide.
LLVM_ABI Elements byWidening(Legalizer &L, const Collective &C,
                             ArrayRef<Value *> Values, IntegerType *Wide);

/// smin or smax, from umin or umax with the sign bit flipped.
LLVM_ABI Elements byUnsignedOrder(Legalizer &L, const Collective &C,
                                  ArrayRef<Value *> Values);

/// fminimum or fmaximum, from the operation that ignores NaNs and a vote on
/// whether there was one.
LLVM_ABI Elements byIgnoringNaNs(Legalizer &L, const Collective &C,
                                 ArrayRef<Value *> Values);

/// An exclusive scan of an operation that has an inverse, by taking a lane's
/// own value out of the inclusive one.
LLVM_ABI Elements byUndoingOwnValue(Legalizer &L, const Collective &C,
                                    ArrayRef<Value *> Values);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVEREWRITES_H
