//===- AMDGPUXWaveRegions.h - Bound the scheduler's regions ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEREGIONS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEREGIONS_H

namespace llvm {

class Function;

namespace AMDGPU {

/// Cut a block that loads, runs a wave operation and stores, hundreds of times
/// over, into regions that are scheduled apart. Scheduling a region takes time
/// for each pair of its memory accesses.
void boundXWaveRegions(Function &F);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEREGIONS_H
