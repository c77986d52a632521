//===- NVPTXXWaveMaskTests.h - Share the test for a full warp -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEMASKTESTS_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEMASKTESTS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/XWave.h"

namespace llvm::NVPTX {

/// Where calls that would each test one mask follow each other, test it once,
/// and run a copy of that code with the mask -1 if the warp is full. Returns
/// the values that are the mask on the other sides.
SmallPtrSet<Value *, 4>
shareMaskTests(Function &F,
               function_ref<bool(const xwave::Collective &, Type *)> WouldTest);

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEMASKTESTS_H
