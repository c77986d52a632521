//===- XWaveTransposing.h - Divide a vector among the lanes ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In each of the first steps of a tree, a lane hands half of its elements to
/// its partner and keeps the others, until it has one left. Each element still
/// goes through the steps that the strategy names, so it gets the same bits.
///
/// The groups are whole. The elements are a power of two, and no more than a
/// group has lanes.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVETRANSPOSING_H
#define LLVM_CODEGEN_XWAVETRANSPOSING_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// How many of \p Count elements byTransposing should take at once. One means
/// that it would not pay.
LLVM_ABI unsigned getTransposedCount(Groups Shape, unsigned Count);

/// The reduction of each of \p Values, in every lane.
LLVM_ABI Elements byTransposing(Legalizer &L, const Collective &C,
                                ArrayRef<Value *> Values);

/// At position P of each group, the reduction of element P modulo their number.
LLVM_ABI Value *scatterByTransposing(Legalizer &L, const Collective &C,
                                     ArrayRef<Value *> Values);

/// The same from \p Totals, the reductions of all elements, under any mask.
LLVM_ABI Value *pickByPosition(Legalizer &L, Groups Shape,
                               ArrayRef<Value *> Totals);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVETRANSPOSING_H
