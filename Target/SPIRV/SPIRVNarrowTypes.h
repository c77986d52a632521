//===- SPIRVNarrowTypes.h - Rewrite types that SPIR-V lacks ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRVNARROWTYPES_H
#define LLVM_LIB_TARGET_SPIRV_SPIRVNARROWTYPES_H

#include "llvm/IR/PassManager.h"

namespace llvm {

class FunctionPass;
class PassRegistry;
class SPIRVSubtarget;
class SPIRVTargetMachine;
class Type;

class SPIRVNarrowTypesPass : public PassInfoMixin<SPIRVNarrowTypesPass> {
public:
  explicit SPIRVNarrowTypesPass(const SPIRVTargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &);
  static bool isRequired() { return true; }

private:
  const SPIRVTargetMachine &TM;
};

FunctionPass *createSPIRVNarrowTypesLegacyPass();
void initializeSPIRVNarrowTypesLegacyPass(PassRegistry &);

namespace SPIRV {

/// A function with this attribute is rewritten to core types even where an
/// extension or the legalizer could take the others.
constexpr StringLiteral CoreTypesAttribute = "spirv-core-types";

/// Whether \p ST is for Vulkan. A logical triple need not name its OS.
bool isForVulkan(const SPIRVSubtarget &ST);

/// Whether SPIR-V has \p Ty without an extension.
bool isCoreType(Type *Ty, const SPIRVSubtarget &ST);

} // namespace SPIRV
} // namespace llvm

#endif // LLVM_LIB_TARGET_SPIRV_SPIRVNARROWTYPES_H
