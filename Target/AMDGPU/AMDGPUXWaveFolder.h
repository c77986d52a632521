//===- AMDGPUXWaveFolder.h - Simplify a region's steps --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEFOLDER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEFOLDER_H

#include "GCNSubtarget.h"

namespace llvm::AMDGPU {

/// Simplify the instructions of \p Steps, which are in SSA form and compute
/// \p Results. Returns those that have to be in the region. The rest are scalar
/// constants, which may stay before it.
SmallVector<MachineInstr *, 0>
foldXWaveSteps(iterator_range<MachineBasicBlock::iterator> Steps,
               ArrayRef<Register> Results);

inline bool hasDualInstructions(const GCNSubtarget &ST) {
  return ST.hasVOPDInsts() && ST.isWave32();
}

/// Whether the code is shorter if \p Mask is in VCC.
bool prefersVCC(const MachineRegisterInfo &MRI, Register Mask);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEFOLDER_H
