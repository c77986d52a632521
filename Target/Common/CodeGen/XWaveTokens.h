//===- XWaveTokens.h - Do without convergence tokens ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For targets whose lanes run together as the control flow graph says.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVETOKENS_H
#define LLVM_CODEGEN_XWAVETOKENS_H

#include "llvm/Support/Compiler.h"

namespace llvm {

class Function;

namespace xwave {

/// Remove the convergence tokens of \p F, after moving each call that uses a
/// loop's token back into that loop. Returns whether there were any.
LLVM_ABI bool dropConvergenceTokens(Function &F);

} // namespace xwave
} // namespace llvm

#endif // LLVM_CODEGEN_XWAVETOKENS_H
