//===- NVPTXXWaveTensorCores.h - Sum lanes with mma -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A product with a matrix of ones sums what the lanes hold of the other
/// matrix. One mma has the latency of one shuffle, and does the work of two or
/// more.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORCORES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORCORES_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm {

class NVPTXSubtarget;

namespace NVPTX {

/// Whether tensor cores give what \p C promises for \p Ty, and do so faster.
bool suitsTensorCores(const xwave::LaneBuilder &L, const xwave::Collective &C,
                      Type *Ty, bool InLoop, const NVPTXSubtarget &ST);

/// Emit \p C, which suits them, for \p V.
Value *sumOnTensorCores(xwave::Legalizer &L, const xwave::Collective &C,
                        Value *V);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORCORES_H
