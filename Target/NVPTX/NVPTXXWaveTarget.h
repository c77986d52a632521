//===- NVPTXXWaveTarget.h - NVPTX's warps for the optimizer ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETARGET_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETARGET_H

#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm {

class NVPTXSubtarget;

namespace NVPTX {

xwave::TargetFactory getWaveTargetFactory(const NVPTXSubtarget &ST);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETARGET_H
