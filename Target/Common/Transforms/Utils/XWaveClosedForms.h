//===- XWaveClosedForms.h - Wave results by arithmetic --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The results of reductions and scans that a lane can compute by itself.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_UTILS_XWAVECLOSEDFORMS_H
#define LLVM_TRANSFORMS_UTILS_XWAVECLOSEDFORMS_H

#include "llvm/Transforms/Utils/XWaveLanes.h"

namespace llvm::xwave {

/// The scalar operation of \p Operation.
LLVM_ABI Value *createScalarOp(IRBuilderBase &B, Op Operation, Value *Left,
                               Value *Right);

/// Whether, for a value that all lanes share, \p C follows from counting lanes.
LLVM_ABI bool hasClosedForm(LaneBuilder &L, const Collective &C);

/// That result: the value, a multiple of it, or it or zero by parity.
LLVM_ABI Elements inClosedForm(LaneBuilder &L, const Collective &C,
                               ArrayRef<Value *> Values);

/// Give the first calling lane of each group the identity instead of its
/// \p Results, as an exclusive scan has to.
LLVM_ABI Elements withIdentityFirst(LaneBuilder &L, const Collective &C,
                                    ArrayRef<Value *> Results);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_UTILS_XWAVECLOSEDFORMS_H
