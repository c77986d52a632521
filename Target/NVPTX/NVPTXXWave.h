//===- NVPTXXWave.h - Lower the wave intrinsics ---------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The lowering of the llvm.xwave intrinsics: an IR pass that leaves only the
/// reductions and scans that have a pseudo, the table of those pseudos, and
/// their custom inserter.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVE_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVE_H

#include "llvm/CodeGenTypes/MachineValueType.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/XWave.h"
#include <optional>

namespace llvm {

class FunctionPass;
class IRBuilderBase;
class MachineBasicBlock;
class MachineInstr;
class NVPTXSubtarget;
class NVPTXTargetMachine;
class PassRegistry;

class NVPTXXWaveLegalizePass : public PassInfoMixin<NVPTXXWaveLegalizePass> {
public:
  explicit NVPTXXWaveLegalizePass(const NVPTXTargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }

private:
  const NVPTXTargetMachine &TM;
};

FunctionPass *createNVPTXXWaveLegalizeLegacyPass();
void initializeNVPTXXWaveLegalizeLegacyPass(PassRegistry &);

namespace NVPTX {

constexpr unsigned WarpSize = 32;

/// The first chip whose lanes can wait for each other.
constexpr unsigned MinWaveSM = 70;

/// Where the last operand of a shfl has the bits that a lane does not cross.
constexpr unsigned SegmentShift = 8;

/// The last operand of a shfl in which lanes read only those that differ from
/// them in \p FreeBits of their numbers. Not for shfl.up, whose bound is the
/// first of those lanes instead of the last.
constexpr unsigned getShuffleControl(unsigned FreeBits) {
  return (~FreeBits & (WarpSize - 1)) << SegmentShift | (WarpSize - 1);
}

/// Whether \p V is a wave intrinsic that gives a warp's lanes one result.
bool isUniformXWaveCall(const Value &V);

/// How many lanes of \p Mask come before this lane.
Value *countEarlierLanes(IRBuilderBase &B, Value *Mask);

/// A row of the table in NVPTXXWave.td.
struct XWavePseudo {
  unsigned Pseudo;
  xwave::Op Operation;
  MVT::SimpleValueType Type;
  unsigned Combine;
  unsigned MinSM;

  /// The instruction that reduces a whole warp, if the chip has one.
  std::optional<unsigned> getRedux(const NVPTXSubtarget &ST) const;
};

const XWavePseudo *getXWavePseudo(unsigned Pseudo);

/// Returns null if the chip has no pseudo for \p Operation on \p Ty.
const XWavePseudo *findXWavePseudo(xwave::Op Operation, Type *Ty,
                                   const NVPTXSubtarget &ST);

/// Whether some rewrite takes \p C to redux, if its group is the warp.
bool hasReduxOnWords(const xwave::Collective &C, LLVMContext &Context,
                     const NVPTXSubtarget &ST);

/// Expand the pseudo \p MI. Returns the block in which the code after it is.
MachineBasicBlock *expandXWavePseudo(MachineInstr &MI);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVE_H
