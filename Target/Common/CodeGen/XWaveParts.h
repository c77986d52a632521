//===- XWaveParts.h - Groups that are cut into parts ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Segmented and keyed reductions and scans. All lanes of the mask run one tree
/// together, and in each step a lane reads only a lane of its own part. Parts
/// of any shape need a search for that lane. In the segments of a whole group
/// it is always the same one.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVEPARTS_H
#define LLVM_CODEGEN_XWAVEPARTS_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// \p C in the segments that start where \p Head is true. \p Callers is a mask
/// that has the group's calling lanes.
LLVM_ABI Collective inSegments(Legalizer &L, Collective C, Value *Head,
                               Value *Callers);

/// Emit \p C, which has Peers, in place of Legalizer::expand.
LLVM_ABI Elements expandParts(Legalizer &L, const Collective &C,
                              ArrayRef<Value *> Values);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVEPARTS_H
