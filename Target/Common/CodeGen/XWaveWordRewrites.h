//===- XWaveWordRewrites.h - Build on a word's reduction ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites for targets that reduce an i32 over the wave much faster than they
/// do anything else. Each legalizes what it emits.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVEWORDREWRITES_H
#define LLVM_CODEGEN_XWAVEWORDREWRITES_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// A minimum or maximum of floats, from smin or smax of integers that have the
/// same order, with the NaNs at the end where the operation wants them.
LLVM_ABI Elements byOrderedKeys(Legalizer &L, const Collective &C,
                                ArrayRef<Value *> Values);

/// A sum of wide integers, from independent sums of words: one for each word,
/// and one for each carry.
LLVM_ABI Elements byWordSums(Legalizer &L, const Collective &C,
                             ArrayRef<Value *> Values);

/// A reduction to the least or greatest wide integer, a word at a time from the
/// top, among the lanes that have won so far.
LLVM_ABI Elements byHighThenLow(Legalizer &L, const Collective &C,
                                ArrayRef<Value *> Values);

/// A reduction of the two groups of a full wave, from a reduction of the whole
/// wave for each, in which the other group passes padding.
LLVM_ABI Elements byPaddingEachHalf(Legalizer &L, const Collective &C,
                                    ArrayRef<Value *> Values);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVEWORDREWRITES_H
