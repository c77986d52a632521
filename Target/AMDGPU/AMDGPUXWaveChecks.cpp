//===- AMDGPUXWaveChecks.cpp - Check the backend's own calls --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveChecks.h"
#include "AMDGPUXWaveCombiner.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveLegalizer.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsXWave.h"

using namespace llvm;
using AMDGPU::XWaveFormat;

/// How many words an item of \p Format has, if the chip computes with it.
static std::optional<unsigned> getItemWords(XWaveFormat Format,
                                            const GCNSubtarget &ST) {
  switch (Format) {
  case XWaveFormat::I32:
  case XWaveFormat::F32:
  case XWaveFormat::RoundedF16:
  case XWaveFormat::RoundedBF16:
    return 1;
  case XWaveFormat::I64:
  case XWaveFormat::F64:
    return 2;
  case XWaveFormat::I128:
    return 4;
  case XWaveFormat::F16:
    if (ST.has16BitInsts() && !ST.hasTrue16BitInsts())
      return 1;
    break;
  case XWaveFormat::V2I16:
  case XWaveFormat::V2F16:
    if (ST.hasVOP3PInsts())
      return 1;
    break;
  }
  return std::nullopt;
}

/// What \p Call needs and does not have. The verifier has checked the rest.
static std::optional<StringRef> findUnmetNeed(const IntrinsicInst &Call,
                                              const GCNSubtarget &ST) {
  auto Immediate = [&](unsigned Index) -> unsigned {
    return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
  };
  unsigned WaveSize = ST.getWavefrontSize();
  StringRef Fits = "groups that fit the wave";
  switch (Call.getIntrinsicID()) {
  case Intrinsic::xwave_amdgcn_permute:
  case Intrinsic::xwave_amdgcn_gather:
    if (Immediate(Call.arg_size() - 2) > WaveSize)
      return Fits;
    return std::nullopt;
  case Intrinsic::xwave_amdgcn_total:
    if (Immediate(3) != WaveSize)
      return "a cluster of the wave's size";
    break;
  case Intrinsic::xwave_amdgcn_reduce:
  case Intrinsic::xwave_amdgcn_scan:
  case Intrinsic::xwave_amdgcn_exscan:
    break;
  default:
    return std::nullopt;
  }

  if (xwave::Groups{Immediate(3), Immediate(4)}.span() > WaveSize)
    return Fits;
  auto Format = XWaveFormat(Immediate(2));
  std::optional<unsigned> ItemWords = getItemWords(Format, ST);
  if (!ItemWords ||
      !AMDGPU::getXWaveOpcode(ST, xwave::Op(Immediate(1)), Format))
    return "an op and a format that the chip has";
  if (Call.getType()->getPrimitiveSizeInBits() % (*ItemWords * xwave::WordBits))
    return "whole items of its format";
  return std::nullopt;
}

bool AMDGPU::rejectForeignXWaveCalls(Function &F, const GCNSubtarget &ST) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    if (std::optional<StringRef> Need = findUnmetNeed(*Call, ST)) {
      xwave::rejectCall(*Call, *Need);
      Changed = true;
    }
  }
  return Changed;
}
