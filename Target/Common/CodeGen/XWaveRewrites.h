//===- XWaveRewrites.h - Simplify reductions and scans --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Ways to compute a reduction or scan from simpler ones, or from none. Each
/// gives exactly the results that the intrinsic promises, and legalizes what it
/// emits.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVEREWRITES_H
#define LLVM_CODEGEN_XWAVEREWRITES_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// The bitwise operation that an integer operation is on i1.
LLVM_ABI Op getBooleanOp(Op Operation);

/// Whether, for a value that all lanes share, \p C follows from counting lanes.
LLVM_ABI bool hasClosedForm(Legalizer &L, const Collective &C);

/// That result: the value, a multiple of it, or it or zero by parity.
LLVM_ABI Elements inClosedForm(Legalizer &L, const Collective &C,
                               ArrayRef<Value *> Values);

/// A bitwise operation on i1, from a vote for each element.
LLVM_ABI Elements byVotes(Legalizer &L, const Collective &C,
                          ArrayRef<Value *> Values);

/// An integer operation, in the wider type \p Wide.
LLVM_ABI Elements byWidening(Legalizer &L, const Collective &C,
                             ArrayRef<Value *> Values, IntegerType *Wide);

/// smin or smax, from umin or umax with the sign bit flipped.
LLVM_ABI Elements byUnsignedOrder(Legalizer &L, const Collective &C,
                                  ArrayRef<Value *> Values);

/// fminimum or fmaximum, from the operation that ignores NaNs and a vote on
/// whether there was one.
LLVM_ABI Elements byIgnoringNaNs(Legalizer &L, const Collective &C,
                                 ArrayRef<Value *> Values);

/// An exclusive scan of add or xor, by taking a lane's own value out of the
/// inclusive one.
LLVM_ABI Elements byUndoingOwnValue(Legalizer &L, const Collective &C,
                                    ArrayRef<Value *> Values);

/// Give the first calling lane of each group the identity instead of its
/// \p Results, as an exclusive scan has to.
LLVM_ABI Elements withIdentityFirst(Legalizer &L, const Collective &C,
                                    ArrayRef<Value *> Results);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVEREWRITES_H
