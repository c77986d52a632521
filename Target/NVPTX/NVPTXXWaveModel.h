//===- NVPTXXWaveModel.h - How NVPTX runs its lanes -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEMODEL_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEMODEL_H

#include "llvm/Analysis/XWaveExecutionModel.h"
#include <memory>

namespace llvm::NVPTX {

std::unique_ptr<xwave::ExecutionModel> createExecutionModel(Function &F);

/// Whether arithmetic on the scalar \p Ty gets .ftz in \p F.
bool flushesDenormals(const Function &F, const Type *Ty);

/// The mode of \p Call, if it is a shfl.sync.
std::optional<xwave::Family> getShuffleFamily(const CallBase &Call);

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEMODEL_H
