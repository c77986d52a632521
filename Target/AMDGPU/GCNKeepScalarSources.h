//===- GCNKeepScalarSources.h - Protect wave64 sources --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GCNKEEPSCALARSOURCES_H
#define LLVM_LIB_TARGET_AMDGPU_GCNKEEPSCALARSOURCES_H

#include "llvm/CodeGen/MachinePassManager.h"

namespace llvm {

class PassRegistry;

class GCNKeepScalarSourcesPass
    : public PassInfoMixin<GCNKeepScalarSourcesPass> {
public:
  PreservedAnalyses run(MachineFunction &MF,
                        MachineFunctionAnalysisManager &MFAM);
  static bool isRequired() { return true; }
};

extern char &GCNKeepScalarSourcesLegacyID;
void initializeGCNKeepScalarSourcesLegacyPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GCNKEEPSCALARSOURCES_H
