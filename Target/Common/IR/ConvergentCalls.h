//===- ConvergentCalls.h - Where threads work together --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a transform asks before it changes which threads run an instruction
/// together. The result of a convergent call may show any such change, whatever
/// the callee is and wherever it is defined.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_CONVERGENTCALLS_H
#define LLVM_IR_CONVERGENTCALLS_H

#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

inline bool isConvergentCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->isConvergent();
}

/// Whether a cycle through \p BB may have a convergent call. The threads that
/// run it together are those in the same iteration, so the cycle has to keep
/// its header and its blocks.
LLVM_ABI bool mayShareCycleWithConvergentCall(const BasicBlock &BB);

/// Whether all cycles keep their blocks if \p Pred goes straight to \p Exit,
/// and not by way of \p BB.
LLVM_ABI bool bypassKeepsCycles(const BasicBlock &Pred, const BasicBlock &BB,
                                const BasicBlock &Exit);

} // namespace llvm

#endif // LLVM_IR_CONVERGENTCALLS_H
