//===- SPIRVXWaveModes.cpp - Declare execution modes ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells the driver which liberties it may not take with a wave operation.
/// OpenCL only fuses. Vulkan may also flush denormals, round towards zero,
/// assume that there are no NaNs, infinities or signed zeros, and leave lanes
/// apart after a branch.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/SPIRVBaseInfo.h"
#include "SPIRVNarrowTypes.h"
#include "SPIRVSubtarget.h"
#include "SPIRVUtils.h"
#include "SPIRVXWave.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::xwave;

constexpr StringLiteral ModesName = "spirv.ExecutionMode";

bool SPIRV::usesFloatInstructions(const Collective &C) {
  // FMin and FMax leave open the result of NaNs, and the order of the zeros.
  return !C.info().isExtremum() ||
         (C.Flags.noNaNs() && C.Flags.noSignedZeros());
}

bool SPIRV::hasFloatControls(const SPIRVSubtarget &ST) {
  return ST.isAtLeastSPIRVVer(VersionTuple(1, 4)) ||
         ST.canUseExtension(Extension::SPV_KHR_float_controls);
}

SPIRV::ExecutionModes SPIRV::getFloatModes(const CallBase &Call,
                                           const SPIRVSubtarget &ST) {
  ExecutionModes Modes;
  std::optional<MaskedCall> Masked = MaskedCall::decode(Call);
  std::optional<Collective> C = Masked ? Masked->arithmetic() : std::nullopt;
  if (!C || !C->info().is(OpInfo::Float))
    return Modes;
  if (!isForVulkan(ST)) {
    if (C->info().is(OpInfo::Rounds))
      Modes.insert({ExecutionMode::ContractionOff, 0});
    return Modes;
  }

  Type *Ty = Call.getArgOperand(0)->getType()->getScalarType();
  const fltSemantics &Format = Ty->getFltSemantics();
  unsigned Bits = Ty->isBFloatTy() ? 32 : Ty->getScalarSizeInBits();
  // A minimum by keys computes with integers. But without this mode, even the
  // loads and selects around it need not keep a NaN or a zero's sign.
  bool ByKeys = !usesFloatInstructions(*C) && !Arg::decode(Call);
  if (ByKeys && (Ty->isBFloatTy() || !hasFloatControls(ST)))
    return Modes;
  if (!C->Flags.noNaNs() || !C->Flags.noInfs() || !C->Flags.noSignedZeros())
    Modes.insert({ExecutionMode::SignedZeroInfNanPreserve, Bits});
  if (ByKeys)
    return Modes;
  DenormalMode Denormals = Call.getFunction()->getDenormalMode(Format);
  if (Denormals == DenormalMode::getIEEE())
    Modes.insert({ExecutionMode::DenormPreserve, Bits});
  else if (Denormals.inputsAreZero())
    Modes.insert({ExecutionMode::DenormFlushToZero, Bits});
  if (C->info().is(OpInfo::Rounds))
    Modes.insert({ExecutionMode::RoundingModeRTE, Bits});
  return Modes;
}

/// The mode that a module cannot declare along with \p Mode, or else \p Mode.
static unsigned getRival(unsigned Mode) {
  if (Mode == SPIRV::ExecutionMode::DenormPreserve)
    return SPIRV::ExecutionMode::DenormFlushToZero;
  if (Mode == SPIRV::ExecutionMode::DenormFlushToZero)
    return SPIRV::ExecutionMode::DenormPreserve;
  if (Mode == SPIRV::ExecutionMode::RoundingModeRTE)
    return SPIRV::ExecutionMode::RoundingModeRTZ;
  return Mode;
}

/// Whether \p Declared says what \p Entry allows by default for floats of
/// \p Bits, or of any width for zero.
static bool hasFastMathDefault(const NamedMDNode &Declared,
                               const Function &Entry, unsigned Bits) {
  return any_of(Declared.operands(), [&](const MDNode *Node) {
    auto Operand = [&](unsigned Index) {
      return mdconst::extract<Constant>(Node->getOperand(Index));
    };
    return Operand(0) == &Entry &&
           Operand(1)->getUniqueInteger() ==
               SPIRV::ExecutionMode::FPFastMathDefault &&
           (!Bits || Operand(2)->getType()->getScalarSizeInBits() == Bits);
  });
}

static void requireMode(Function &Entry, unsigned Mode, unsigned Bits) {
  Module &M = *Entry.getParent();
  // A module that says nothing gets this mode for all of its kernels.
  if (Mode == SPIRV::ExecutionMode::ContractionOff &&
      !M.getNamedMetadata(ModesName) &&
      !M.getNamedMetadata("opencl.enable.FP_CONTRACT"))
    return;

  auto Describe = [&](unsigned Which) {
    Type *Word = Type::getInt32Ty(M.getContext());
    SmallVector<Metadata *, 3> Operands = {
        ConstantAsMetadata::get(&Entry),
        ConstantAsMetadata::get(ConstantInt::get(Word, Which))};
    if (Bits)
      Operands.push_back(ConstantAsMetadata::get(ConstantInt::get(Word, Bits)));
    return MDNode::get(M.getContext(), Operands);
  };
  NamedMDNode *Declared = M.getOrInsertNamedMetadata(ModesName);
  // That default takes the place of these two modes.
  if ((Mode == SPIRV::ExecutionMode::ContractionOff ||
       Mode == SPIRV::ExecutionMode::SignedZeroInfNanPreserve) &&
      hasFastMathDefault(*Declared, Entry, Bits))
    return;
  if (!is_contained(Declared->operands(), Describe(Mode)) &&
      !is_contained(Declared->operands(), Describe(getRival(Mode))))
    Declared->addOperand(Describe(Mode));
}

void SPIRV::requireModes(Function &F, const ExecutionModes &Modes,
                         const SPIRVSubtarget &ST) {
  bool Rounds = any_of(make_first_range(Modes), [](unsigned Mode) {
    return Mode == ExecutionMode::RoundingModeRTE ||
           Mode == ExecutionMode::ContractionOff;
  });
  if (Rounds && (isForVulkan(ST) ||
                 ST.canUseExtension(Extension::SPV_KHR_float_controls2)))
    F.addFnAttr(NoContractionAttribute);

  SmallSetVector<Function *, 8> Callers;
  Callers.insert(&F);
  for (size_t I = 0; I < Callers.size(); ++I)
    for (User *U : Callers[I]->users())
      if (auto *Call = dyn_cast<CallBase>(U))
        Callers.insert(Call->getFunction());

  constexpr StringLiteral Reconverges = "enable-maximal-reconvergence";
  for (Function *Caller : Callers) {
    if (!isEntryPoint(*Caller))
      continue;
    for (auto [Mode, Bits] : Modes)
      requireMode(*Caller, Mode, Bits);
    if (isForVulkan(ST) && !Caller->hasFnAttribute(Reconverges) &&
        ST.canUseExtension(Extension::SPV_KHR_maximal_reconvergence))
      Caller->addFnAttr(Reconverges, "true");
  }
}
