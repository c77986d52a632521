//===- XWaveArgs.h - The index of a minimum or maximum --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_UTILS_XWAVEARGS_H
#define LLVM_TRANSFORMS_UTILS_XWAVEARGS_H

#include "llvm/Transforms/Utils/XWaveLanes.h"

namespace llvm::xwave {

/// Replace each llvm.xwave.arg of the function with two reductions: one finds
/// the best value, and one the least index of the lanes that have it. Returns
/// whether there were any.
LLVM_ABI bool expandArgs(LaneBuilder &L);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_UTILS_XWAVEARGS_H
