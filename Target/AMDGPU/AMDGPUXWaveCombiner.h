//===- AMDGPUXWaveCombiner.h - Combine two lanes' values ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Applies one operation to two values of one format, with the instructions
/// that the table in AMDGPUXWave.td names.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVECOMBINER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVECOMBINER_H

#include "AMDGPUXWave.h"
#include "AMDGPUXWaveBuilder.h"

namespace llvm::AMDGPU {

/// The VALU instruction for \p Operation on \p Format, if the chip has one.
std::optional<unsigned> getXWaveOpcode(const GCNSubtarget &ST,
                                       xwave::Op Operation, XWaveFormat Format);

class XWaveCombiner {
public:
  XWaveCombiner(XWaveBuilder &B, xwave::Op Operation, XWaveFormat Format,
                xwave::Strategy Order);

  /// The words of an item that changes no result.
  ArrayRef<uint32_t> padding() const { return Padding; }

  /// Whether apply can read its second value through a DPP move.
  bool takesDPP() const { return DPPOpcode.has_value(); }

  bool hasScalarForm() const { return ScalarOpcode.has_value(); }

  /// Combine \p Own with \p Other, or with what \p Move makes of it. Lanes that
  /// the move does not write keep \p Own.
  Words apply(ArrayRef<Register> Own, ArrayRef<Register> Other,
              const std::optional<LaneMove> &Move = std::nullopt);

  /// Combine two values in SGPRs.
  Words applyScalar(ArrayRef<Register> Own, ArrayRef<Register> Other);

private:
  Words applyToItem(ArrayRef<Register> Own, ArrayRef<Register> Other,
                    const std::optional<LaneMove> &Move);
  Words add(ArrayRef<Register> Own, ArrayRef<Register> Other);
  Words addThroughDPP(ArrayRef<Register> Own, ArrayRef<Register> Other,
                      const LaneMove &Move);
  Words multiply(ArrayRef<Register> Own, ArrayRef<Register> Other);
  Words pick(ArrayRef<Register> Own, ArrayRef<Register> Other);
  Register round(Register Word);

  XWaveBuilder &B;
  XWaveFormat Format;
  unsigned Opcode;
  std::optional<unsigned> DPPOpcode;
  std::optional<unsigned> ScalarOpcode;
  SmallVector<uint32_t, 4> Padding;
};

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVECOMBINER_H
