//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells the driver which liberties it may not take with the floats of a wave
/// operation. OpenCL only fuses. Vulkan may also flush denormals, round towards
/// zero, and assume that there are no NaNs, infinities or signed zeros.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/SPIRVBaseInfo.h"
#include "SPIRVUtils.h"
#include "SPIRVXWave.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::xwave;

constexpr StringLiteral ModesName = "spirv.ExecutionMode";

bool SPIRV::usesFloatInstructions(const Collective &C) {
  // FMin and FMax leave open the result of NaNs, and the order of the zeros.
  return C.info().is(OpInfo::Rounds) ||
         (C.Flags.noNaNs() && C.Flags.noSignedZeros());
}

SPIRV::ExecutionModes SPIRV::getFloatModes(const CallBase &Call,
                                           const SPIRVSubtarget &ST) {
  ExecutionModes Modes;
  std::optional<Collective> C = Collective::decode(Call);
  if (!C || !usesFloatInstructions(*C))
    return Modes;
  if (!isForVulkan(ST)) {
    if (C->info().is(OpInfo::Rounds))
      Modes.insert({ExecutionMode::ContractionOff, 0});
    return Modes;
  }

  Type *Ty = Call.getType()->getScalarType();
  const fltSemantics &Format = Ty->getFltSemantics();
  unsigned Bits = Ty->isBFloatTy() ? 32 : Ty->getScalarSizeInBits();
  if (!C->Flags.noNaNs() || !C->Flags.noInfs() || !C->Flags.noSignedZeros())
    Modes.insert({ExecutionMode::SignedZeroInfNanPreserve, Bits});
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
  if (!is_contained(Declared->operands(), Describe(Mode)) &&
      !is_contained(Declared->operands(), Describe(getRival(Mode))))
    Declared->addOperand(Describe(Mode));
}

void SPIRV::requireModes(Function &F, const ExecutionModes &Modes) {
  SmallSetVector<Function *, 8> Callers;
  Callers.insert(&F);
  for (size_t I = 0; I < Callers.size(); ++I)
    for (User *U : Callers[I]->users())
      if (auto *Call = dyn_cast<CallBase>(U))
        Callers.insert(Call->getFunction());

  for (Function *Caller : Callers)
    if (isEntryPoint(*Caller))
      for (auto [Mode, Bits] : Modes)
        requireMode(*Caller, Mode, Bits);
}
