//===- AMDGPUXWaveSealer.h - Make a region of instructions ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVESEALER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVESEALER_H

#include "AMDGPUXWaveBuilder.h"

namespace llvm::AMDGPU {

/// Replace the instructions from \p Begin up to \p End, which are in SSA form,
/// with a region that runs them in all lanes. \p Begin is an IMPLICIT_DEF that
/// stands for the lanes that were on, and \p Inputs are the only other
/// registers that come from outside.
///
/// Returns the registers that hold \p Results afterwards, in those lanes.
Words sealXWaveRegion(MachineBasicBlock::iterator Begin,
                      MachineBasicBlock::iterator End,
                      ArrayRef<Register> Inputs, ArrayRef<Register> Results);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVESEALER_H
