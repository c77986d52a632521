//===- AMDGPUXWaveRoutes.h - Decode AMDGPU's lane moves -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEROUTES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEROUTES_H

#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm {

class GCNSubtarget;

namespace AMDGPU {

/// Which lane reads which in \p Call, if it is a lane move of AMDGPU's whose
/// pattern is known.
std::optional<xwave::Route> decodeRoute(IntrinsicInst &Call,
                                        xwave::LanePatterns &Patterns,
                                        const GCNSubtarget &ST);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEROUTES_H
