//===- SPIRVXWaveModel.h - How SPIR-V runs its lanes ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRVXWAVEMODEL_H
#define LLVM_LIB_TARGET_SPIRV_SPIRVXWAVEMODEL_H

#include "SPIRVXWave.h"
#include "llvm/Analysis/XWaveExecutionModel.h"
#include <memory>

namespace llvm::SPIRV {

std::unique_ptr<xwave::ExecutionModel> createExecutionModel(Function &F,
                                                            SizeRange Sizes);

} // namespace llvm::SPIRV

#endif // LLVM_LIB_TARGET_SPIRV_SPIRVXWAVEMODEL_H
