//===- XWaveConvergence.h - Keep a wave's lanes together ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a transform asks before it changes which lanes run an instruction
/// together. The result of a wave operation shows any such change.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_XWAVECONVERGENCE_H
#define LLVM_IR_XWAVECONVERGENCE_H

#include "llvm/Support/Compiler.h"

namespace llvm {

class BasicBlock;
class Instruction;

namespace xwave {

/// Whether \p I is a convergent wave intrinsic, or a convergent call of a
/// function in a module that uses one.
LLVM_ABI bool mayRunWaveOperation(const Instruction &I);

/// Whether a cycle through \p BB may run a wave operation. The lanes that run
/// it together are those in the same iteration, so the cycle has to keep its
/// header and its blocks.
LLVM_ABI bool mayShareCycleWithWaveOperation(const BasicBlock &BB);

} // namespace xwave
} // namespace llvm

#endif // LLVM_IR_XWAVECONVERGENCE_H
