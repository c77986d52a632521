//===- XWaveSharedScans.h - One scan for several results ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVESHAREDSCANS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVESHAREDSCANS_H

#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm::xwave {

/// Derive from one scan those of \p Calls for which that is right and faster.
/// They are in one block, in order, and apply \p C to one value in different
/// kinds. Returns whether any was replaced.
LLVM_ABI bool shareScan(WaveTarget &Target, const Collective &C,
                        SmallVector<IntrinsicInst *> Calls);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVESHAREDSCANS_H
