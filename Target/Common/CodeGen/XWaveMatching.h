//===- XWaveMatching.h - Find the lanes with one key ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each of these gives a mask in which, of the calling lanes, those with this
/// lane's key are set.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVEMATCHING_H
#define LLVM_CODEGEN_XWAVEMATCHING_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// From a vote on each of the low \p Bits of \p Word.
LLVM_ABI Value *matchByVotes(Legalizer &L, Value *Word, unsigned Bits,
                             Value *Lanes);

/// With lockstep, from a loop that takes a round for each different key.
LLVM_ABI Value *matchByLoop(Legalizer &L, ArrayRef<Value *> Words,
                            Value *Lanes);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVEMATCHING_H
