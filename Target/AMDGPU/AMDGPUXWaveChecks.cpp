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

/// Whether \p ST computes with \p Format.
static bool hasFormat(const GCNSubtarget &ST, XWaveFormat Format) {
  if (Format == XWaveFormat::F16)
    return ST.has16BitInsts() && !ST.hasTrue16BitInsts();
  bool Packed = Format == XWaveFormat::V2I16 || Format == XWaveFormat::V2F16;
  return !Packed || ST.hasVOP3PInsts();
}

static unsigned getImmediate(const IntrinsicInst &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

/// What all of these intrinsics need: words, groups and the flag `full`.
static std::optional<StringRef> checkShape(const IntrinsicInst &Call,
                                           xwave::Groups Shape,
                                           const GCNSubtarget &ST) {
  Type *Ty = Call.getType();
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  unsigned Count = Vector ? Vector->getNumElements() : 1;
  if (!Ty->isIntOrIntVectorTy(xwave::WordBits) ||
      Ty->isVectorTy() != (Count > 1) || Count > AMDGPU::MaxCallWords)
    return "an i32, or a vector of two to four";
  if (errorToBool(Shape.verify()) || Shape.Cluster < 2 ||
      Shape.span() > ST.getWavefrontSize())
    return "groups of two lanes or more that fit the wave";
  if (getImmediate(Call, Call.arg_size() - 1) > 1)
    return "0 or 1 as its last operand";
  return std::nullopt;
}

/// (words, op, format, cluster, stride, strategy, full)
static std::optional<StringRef> checkCollective(const IntrinsicInst &Call,
                                                const GCNSubtarget &ST) {
  xwave::Groups Shape = {getImmediate(Call, 3), getImmediate(Call, 4)};
  if (std::optional<StringRef> Need = checkShape(Call, Shape, ST))
    return Need;
  if (getImmediate(Call, 5) > xwave::Strategy::Halving)
    return "a known strategy";

  unsigned Operation = getImmediate(Call, 1), Format = getImmediate(Call, 2);
  const AMDGPU::XWaveFormatInfo *Info =
      isUInt<8>(Format) ? AMDGPU::getXWaveFormatInfo(Format) : nullptr;
  if (!Info || Operation >= xwave::getOps().size() ||
      !hasFormat(ST, XWaveFormat(Format)) ||
      !AMDGPU::getXWaveOpcode(ST, xwave::Op(Operation), XWaveFormat(Format)))
    return "an op and a format that the chip has";
  if (Call.getType()->getPrimitiveSizeInBits() %
      (Info->ItemWords * xwave::WordBits))
    return "whole items of its format";
  return std::nullopt;
}

/// What \p Call needs and does not have.
static std::optional<StringRef> findUnmetNeed(const IntrinsicInst &Call,
                                              const GCNSubtarget &ST) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::xwave_amdgcn_permute:
    if (getImmediate(Call, 1) > xwave::ShuffleMode::Rotate)
      return "a known mode";
    return checkShape(Call, {getImmediate(Call, 3), 1}, ST);
  case Intrinsic::xwave_amdgcn_gather:
    return checkShape(Call, {getImmediate(Call, 2), 1}, ST);
  case Intrinsic::xwave_amdgcn_total:
    if (getImmediate(Call, 3) != ST.getWavefrontSize())
      return "a cluster of the wave's size";
    [[fallthrough]];
  case Intrinsic::xwave_amdgcn_reduce:
  case Intrinsic::xwave_amdgcn_scan:
  case Intrinsic::xwave_amdgcn_exscan:
    return checkCollective(Call, ST);
  default:
    return std::nullopt;
  }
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
