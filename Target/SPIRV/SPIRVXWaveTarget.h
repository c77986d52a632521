//===- SPIRVXWaveTarget.h - SPIR-V's subgroups for the optimizer ----------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRVXWAVETARGET_H
#define LLVM_LIB_TARGET_SPIRV_SPIRVXWAVETARGET_H

#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm {

class SPIRVSubtarget;

namespace SPIRV {

xwave::TargetFactory getWaveTargetFactory(const SPIRVSubtarget &ST);

} // namespace SPIRV
} // namespace llvm

#endif // LLVM_LIB_TARGET_SPIRV_SPIRVXWAVETARGET_H
