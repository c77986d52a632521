//===- AMDGPUXWaveModel.h - How AMDGPU runs its lanes ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEMODEL_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEMODEL_H

#include "llvm/Analysis/XWaveExecutionModel.h"
#include <memory>

namespace llvm {

class GCNSubtarget;

namespace AMDGPU {

std::unique_ptr<xwave::ExecutionModel>
createExecutionModel(Function &F, const GCNSubtarget &ST, unsigned MinWaveSize,
                     unsigned WaveSize);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEMODEL_H
