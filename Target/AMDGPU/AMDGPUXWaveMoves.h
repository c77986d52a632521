//===- AMDGPUXWaveMoves.h - Move values between lanes ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emits the lane moves that LaneRouter finds, and those whose pattern is only
/// known at run time.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEMOVES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEMOVES_H

#include "AMDGPUXWaveBuilder.h"

namespace llvm::AMDGPU {

/// Move \p Value by DPP. Lanes that \p Move leaves unwritten get \p Padding,
/// which repeats to the length of the value.
Words emitPaddedDPP(XWaveBuilder &B, const LaneMove &Move,
                    ArrayRef<Register> Value, ArrayRef<uint32_t> Padding);

/// For each lane, the values of the lower and of the upper one of it and its
/// partner in \p Move, a swap.
std::pair<Words, Words> emitSwap(XWaveBuilder &B, const LaneMove &Move,
                                 ArrayRef<Register> Value);

/// Move \p Value by \p Plan, which makes \p Map. The result may be in SGPRs.
Words emitPlan(XWaveBuilder &B, const LanePlan &Plan, const LaneMap &Map,
               ArrayRef<Register> Value);

/// Move \p Value as \p Map says, in a wave that may have idle lanes.
Words emitPermute(XWaveBuilder &B, const LaneMap &Map, ArrayRef<Register> Value,
                  bool Full);

/// Give each lane the \p Value of the lane that its \p Source names, which is
/// in its own cluster.
Words emitGather(XWaveBuilder &B, ArrayRef<Register> Value, Register Source,
                 unsigned Cluster, bool Full);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEMOVES_H
