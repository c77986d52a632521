//===- XWavePairing.h - Which exchanges can meet --------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A part of LaneInfo, for targets without lockstep. There a lane's n-th
/// exchange pairs with the n-th of each other lane that has not ended, wherever
/// that is: in another branch, round or function. Lanes are "in step" as long
/// as those are always the same instruction in the same round.
///
/// They are in step at the start of a kernel, and after a barrier. They stay so
/// across a divergent branch if all ways from it to an exchange first go
/// through one block, in one round. The ways that lead to no exchange do not
/// matter. A lane that ends pairs with nothing. One that goes to a barrier
/// while others wait for it in an exchange would hang the program as it is.
///
/// So an early return is harmless, and so is "if (row < n)" around the last
/// exchanges before a barrier or the kernel's end. After any other divergent
/// branch, or a call that may hold exchanges, nothing is known up to a barrier.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_XWAVEPAIRING_H
#define LLVM_ANALYSIS_XWAVEPAIRING_H

#include "llvm/Analysis/XWaveDivergence.h"

namespace llvm::xwave {

/// The exchanges in the function of \p Model at which the lanes are in step.
LLVM_ABI SmallPtrSet<const Instruction *, 8>
findPairedExchanges(const ExecutionModel &Model, const Divergence &Known,
                    const CycleInfo &CI, Family Of);

} // namespace llvm::xwave

#endif // LLVM_ANALYSIS_XWAVEPAIRING_H
