//===- AMDGPUXWaveChecks.h - Check the backend's own calls ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVECHECKS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVECHECKS_H

namespace llvm {

class Function;
class GCNSubtarget;

namespace AMDGPU {

/// Report and remove the calls of llvm.xwave.amdgcn intrinsics that are
/// malformed or that \p ST cannot expand, such as those for another chip.
/// Returns whether there were any.
bool rejectForeignXWaveCalls(Function &F, const GCNSubtarget &ST);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVECHECKS_H
