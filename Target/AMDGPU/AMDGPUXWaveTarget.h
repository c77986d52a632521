//===- AMDGPUXWaveTarget.h - AMDGPU's waves for the optimizer -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVETARGET_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVETARGET_H

#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm {

class TargetMachine;

namespace AMDGPU {

xwave::TargetFactory getWaveTargetFactory(const TargetMachine &TM);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVETARGET_H
