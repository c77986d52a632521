//===- XWaveMachineLoops.h - Loops for custom inserters -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVEMACHINELOOPS_H
#define LLVM_CODEGEN_XWAVEMACHINELOOPS_H

#include "llvm/Support/Compiler.h"

namespace llvm {

class MachineBasicBlock;
class MachineInstr;

namespace xwave {

/// Split the block of \p MI before it, and return a new, empty block between
/// the halves that is its own successor. Doing so for each instruction of a
/// block in turn takes linear time.
LLVM_ABI MachineBasicBlock *insertLoopBefore(MachineInstr &MI);

} // namespace xwave
} // namespace llvm

#endif // LLVM_CODEGEN_XWAVEMACHINELOOPS_H
