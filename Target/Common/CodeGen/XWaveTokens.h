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

/// A call on a path out of a loop runs after the loop, with the lanes of all
/// iterations, unless it has a token from inside. Make such a call a part of
/// the loop, with an edge to the header that no lane takes.
///
/// The condition of the edge is a wave intrinsic that has no token, so the
/// caller has to drop the others.
LLVM_ABI void extendLoopsToTokenUses(Function &F);

} // namespace xwave
} // namespace llvm

#endif // LLVM_CODEGEN_XWAVETOKENS_H
