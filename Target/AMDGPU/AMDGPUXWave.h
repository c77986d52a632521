//===- AMDGPUXWave.h - Lower the wave intrinsics --------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the rest of the backend sees of the lowering of llvm.xwave intrinsics:
/// an IR pass that leaves only llvm.xwave.amdgcn intrinsics, the custom
/// inserter of the pseudos that those select to, and a pass that merges the
/// whole-wave regions that it makes.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVE_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVE_H

#include "llvm/ADT/STLForwardCompat.h"
#include "llvm/CodeGen/MachinePassManager.h"
#include "llvm/CodeGenTypes/MachineValueType.h"
#include "llvm/IR/XWave.h"
#include <array>

namespace llvm {

class FunctionPass;
class IRBuilderBase;
class PassRegistry;
class TargetMachine;

class AMDGPUXWaveLegalizePass : public PassInfoMixin<AMDGPUXWaveLegalizePass> {
public:
  explicit AMDGPUXWaveLegalizePass(const TargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }

private:
  const TargetMachine &TM;
};

FunctionPass *createAMDGPUXWaveLegalizeLegacyPass();
void initializeAMDGPUXWaveLegalizeLegacyPass(PassRegistry &);

class AMDGPUXWaveMergeRegionsPass
    : public PassInfoMixin<AMDGPUXWaveMergeRegionsPass> {
public:
  PreservedAnalyses run(MachineFunction &MF,
                        MachineFunctionAnalysisManager &MFAM);
};

extern char &AMDGPUXWaveMergeRegionsLegacyID;
void initializeAMDGPUXWaveMergeRegionsLegacyPass(PassRegistry &);

namespace AMDGPU {

// TableGen's enums have no scope, so a namespace keeps their members in.
namespace formats {
#define GET_Format_DECL
#include "AMDGPUGenXWaveTables.inc"
} // namespace formats

/// How values lie in 32-bit words. See AMDGPUXWaveFormats.td.
using XWaveFormat = formats::Format;

struct XWaveFormatInfo {
  uint8_t Id;
  MVT::SimpleValueType Scalar;
  uint8_t ItemWords;
};

/// Returns null if no format has that number.
const XWaveFormatInfo *getXWaveFormatInfo(uint8_t Id);

/// The operands of llvm.xwave.amdgcn.total that follow the value, for the
/// unsigned maximum of an i32 over the active lanes.
inline std::array<unsigned, 6> getXWaveUMaxOperands(unsigned WaveSize) {
  return {to_underlying(xwave::Op::UMax),
          to_underlying(XWaveFormat::I32),
          /*Cluster=*/WaveSize,
          /*Stride=*/1,
          to_underlying(xwave::Strategy::Default),
          /*Full=*/false};
}

/// How many words one tree or loop takes: enough to share its overhead and to
/// hide the latency of a step, and few enough for the registers that a region
/// reserves.
constexpr unsigned MaxCallWords = 4;

/// How many lanes of \p Mask come before this lane, as an i32.
Value *countEarlierLanes(IRBuilderBase &B, Value *Mask);

/// Expand \p MI, and return the block in which the code after it is. Returns
/// null if \p MI is no XWAVE pseudo.
MachineBasicBlock *expandXWavePseudo(MachineInstr &MI);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVE_H
