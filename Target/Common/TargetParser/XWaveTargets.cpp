//===- XWaveTargets.cpp - Which targets have wave intrinsics --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/TargetParser/XWaveTargets.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

std::optional<StringRef> xwave::findMissingTarget(StringRef Name,
                                                  const Triple &Target) {
  // AMD's SPIR-V leaves the older intrinsics to a later compiler.
  bool IsOlder = Name.starts_with("llvm.amdgcn.wave.reduce.") ||
                 Name.starts_with("llvm.amdgcn.wave.shuffle.");
  if (IsOlder ? Target.isSPIRV() && Target.getVendor() == Triple::AMD
              : !Name.starts_with("llvm.xwave."))
    return std::nullopt;
  if ((IsOlder || Name.starts_with("llvm.xwave.amdgcn.")) && !Target.isAMDGCN())
    return "an amdgcn target";
  if (Name.starts_with("llvm.xwave.tcgen05.") && !Target.isNVPTX())
    return "an nvptx target with tensor memory";
  if (!Target.isAMDGCN() && !Target.isNVPTX() && !Target.isSPIRV())
    return "an amdgcn, nvptx or spirv target";
  return std::nullopt;
}
