//===- NVPTXXWaveAssembly.h - Shuffles in inline PTX ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// CUB and CUDA's headers for halves write their shuffles and steps as inline
/// PTX. This translates them into the IR that means the same, for the optimizer
/// to read. It takes assembly that has a shfl.sync, that packs or combines the
/// values of one, or that reads the lane's number or the warp's size. One
/// statement that it does not know leaves all of that piece as it is.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEASSEMBLY_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEASSEMBLY_H

#include "llvm/Transforms/Utils/XWaveLanes.h"

namespace llvm::NVPTX {

/// Replace such assembly in the function of \p Builder. Returns whether there
/// was any.
bool liftShuffleAssembly(xwave::LaneBuilder &Builder);

/// Whether \p Call is one instruction of assembly, which names no register but
/// its operands, and clobbers nothing.
bool keepsToOperands(const CallInst &Call);

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEASSEMBLY_H
