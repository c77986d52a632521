//===- XWaveTurns.h - Several masks at one call ---------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVETURNS_H
#define LLVM_CODEGEN_XWAVETURNS_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// \p C on a target with lockstep, for masks that may split a group. In each
/// round of a loop, the first mask of every group that has not had its turn
/// passes its values, and all other lanes pass padding. No lane leaves early,
/// so nothing depends on where a divergent loop would join.
LLVM_ABI Elements byTurns(Legalizer &L, const Collective &C,
                          ArrayRef<Value *> Values);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVETURNS_H
