//===- XWaveControlFlow.h - Branches and loops for rewrites ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The calling lanes all go the same way, so they stay together.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVECONTROLFLOW_H
#define LLVM_CODEGEN_XWAVECONTROLFLOW_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// Branch on \p Condition, which all calling lanes share.
LLVM_ABI Elements byBranching(Legalizer &L, Value *Condition,
                              function_ref<Elements()> EmitThen,
                              function_ref<Elements()> EmitElse);

/// Branch on whether the lanes of \p C are the whole wave. \p Emit is called
/// for both sides, and on one of them gets a mask that promises it.
LLVM_ABI Elements
byTestingForFullWave(Legalizer &L, const Collective &C,
                     function_ref<Elements(const Collective &)> Emit);

/// A loop whose carried values begin as \p Start. \p EmitRound updates them,
/// and returns whether there is another round. Returns their last values.
LLVM_ABI Elements
emitLoop(IRBuilderBase &B, ArrayRef<Value *> Start,
         function_ref<Value *(MutableArrayRef<Value *>)> EmitRound);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVECONTROLFLOW_H
