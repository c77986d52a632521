//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The lowering of the llvm.xwave intrinsics to SPIR-V. An IR pass leaves only
/// ballots, shuffles, and calls that are one OpGroupNonUniform* each.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRVXWAVE_H
#define LLVM_LIB_TARGET_SPIRV_SPIRVXWAVE_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/XWave.h"
#include <utility>

namespace llvm {

class IRBuilderBase;
class MachineInstr;
class ModulePass;
class PassRegistry;
class SPIRVSubtarget;
class SPIRVTargetMachine;

class SPIRVXWaveLegalizePass : public PassInfoMixin<SPIRVXWaveLegalizePass> {
public:
  explicit SPIRVXWaveLegalizePass(const SPIRVTargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);

private:
  const SPIRVTargetMachine &TM;
};

ModulePass *createSPIRVXWaveLegalizeLegacyPass();
void initializeSPIRVXWaveLegalizeLegacyPass(PassRegistry &);

namespace SPIRV {

constexpr unsigned MinSubgroupSize = 4;

/// The sizes that a function's subgroups may have.
struct SizeRange {
  unsigned Min = MinSubgroupSize;
  unsigned Max = xwave::MaxWaveSize;

  bool isSupported() const {
    return isPowerOf2_32(Min) && isPowerOf2_32(Max) && MinSubgroupSize <= Min &&
           Min <= Max && Max <= xwave::MaxWaveSize;
  }
};

SizeRange getSizeRange(const Function &F);

/// How many lanes \p Mask has, as an i32. Vulkan counts the bits of words only.
Value *countLanesByWords(IRBuilderBase &B, Value *Mask);

/// Give each loop and convergent call of \p F the token that it lacks. The
/// structurizer sees only loops that have one.
void completeConvergenceTokens(Function &F);

/// Execution modes, each with the width of the floats that it is for, or zero.
using ExecutionModes = SmallSetVector<std::pair<unsigned, unsigned>, 4>;

bool hasFloatControls(const SPIRVSubtarget &ST);

/// The modes without which a driver may change the result of the float
/// instructions that \p Call becomes.
ExecutionModes getFloatModes(const CallBase &Call, const SPIRVSubtarget &ST);

/// Declare \p Modes for the entry points that reach \p F, which has a wave
/// operation, and maximal reconvergence if \p ST allows it.
void requireModes(Function &F, const ExecutionModes &Modes,
                  const SPIRVSubtarget &ST);

/// In a function with this attribute, a driver may change scalar float
/// arithmetic only as far as its flags allow.
constexpr StringLiteral NoContractionAttribute = "spirv-no-contraction";

/// Whether \p C computes with floats, and not only with their bits.
bool usesFloatInstructions(const xwave::Collective &C);

bool hasGroupInstruction(xwave::Op Operation);

/// Emit the group instruction for \p Call if it is a wave intrinsic, and return
/// whether it was.
bool selectXWave(MachineInstr &Call);

} // namespace SPIRV
} // namespace llvm

#endif // LLVM_LIB_TARGET_SPIRV_SPIRVXWAVE_H
