//===- XWaveChecks.h - Run-time tests of facts about lanes ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVECHECKS_H
#define LLVM_CODEGEN_XWAVECHECKS_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// Trap unless this lane is one of \p Lanes, and all of those are here with the
/// same \p Lanes and the same bits in \p V. This relies on no other fact.
LLVM_ABI void trapUnlessShared(Legalizer &L, Value *Lanes, Value *V);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVECHECKS_H
