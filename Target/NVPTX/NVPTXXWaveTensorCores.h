//===- NVPTXXWaveTensorCores.h - Sum a warp with mma ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A product with a matrix of ones sums what the lanes hold of the other
/// matrix, and two such products sum a warp in half the time of five shuffles.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORCORES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORCORES_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm {

class NVPTXSubtarget;

namespace NVPTX {

/// Whether tensor cores give what \p C promises for \p Ty, and do so faster.
bool suitsTensorCores(const xwave::Legalizer &L, const xwave::Collective &C,
                      Type *Ty, const NVPTXSubtarget &ST);

/// The sum of \p V over a full warp, in an open order.
Value *sumOnTensorCores(xwave::Legalizer &L, Value *V);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVETENSORCORES_H
