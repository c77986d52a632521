//===- AMDGPUXWaveOlder.h - The older wave intrinsics ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEOLDER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEOLDER_H

#include "llvm/Transforms/Utils/XWaveLanes.h"

namespace llvm {

class GCNSubtarget;

namespace AMDGPU {

/// What \p Call computes if it is an llvm.amdgcn.wave.reduce. Its lanes are the
/// active ones, and are left for the caller to fill in.
std::optional<xwave::Collective> decodeWaveReduce(const IntrinsicInst &Call);

/// Replace llvm.amdgcn.wave.reduce and llvm.amdgcn.wave.shuffle in \p F with
/// the llvm.xwave intrinsics that mean the same.
void replaceOlderWaveIntrinsics(Function &F, const GCNSubtarget &ST);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEOLDER_H
