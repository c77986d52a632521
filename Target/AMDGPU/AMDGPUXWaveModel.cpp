//===- AMDGPUXWaveModel.cpp - How AMDGPU runs its lanes -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A wave runs each instruction at once for the lanes in EXEC. The structurizer
/// joins a branch at its post-dominator at the latest, and a workgroup's
/// threads fill waves in order, x first.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveModel.h"
#include "AMDGPUXWaveRouter.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::xwave;
using AMDGPU::HalfLanes;

namespace {

class AMDGPUExecutionModel final : public ExecutionModel {
public:
  AMDGPUExecutionModel(Function &F, const GCNSubtarget &ST,
                       unsigned MinWaveSize, unsigned WaveSize)
      : ExecutionModel(F, MinWaveSize, WaveSize), ST(ST) {}

  bool startsWithFullWaves() const override;
  bool isUniformArgument(const Argument &Arg) const override {
    return AMDGPU::isArgPassedInSGPR(&Arg);
  }
  bool isUniformLoad(const LoadInst &Load) const override {
    // A flat address may be private, and a buffer may add the lane's number.
    return is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::LOCAL_ADDRESS,
                         AMDGPUAS::CONSTANT_ADDRESS,
                         AMDGPUAS::CONSTANT_ADDRESS_32BIT},
                        Load.getPointerAddressSpace());
  }
  InstructionUniformity getUniformity(const IntrinsicInst &Call) const override;
  bool isThreadNumber(const IntrinsicInst &Call) const override {
    return Call.getIntrinsicID() == Intrinsic::amdgcn_workitem_id_x;
  }
  unsigned getRowLength() const override;
  bool isRowLength(const Value &V) const override;
  std::optional<APInt> evaluate(const IntrinsicInst &Call,
                                ArrayRef<APInt> Operands,
                                unsigned Lane) const override;

private:
  /// If not, the last workgroups of a grid may be smaller than required.
  bool hasWholeWorkgroups() const {
    return F.getFnAttribute("uniform-work-group-size").getValueAsBool();
  }

  const GCNSubtarget &ST;
};

} // namespace

bool AMDGPUExecutionModel::startsWithFullWaves() const {
  if (!AMDGPU::isKernel(F.getCallingConv()) || !hasWholeWorkgroups())
    return false;
  if (promisesWholeRows())
    return true;
  if (ST.getReqdWorkGroupSize(F, 0)) {
    unsigned Threads = 1;
    for (unsigned Dim : seq(3))
      Threads *= *ST.getReqdWorkGroupSize(F, Dim);
    return Threads % WaveSize == 0;
  }
  auto [Least, Most] = ST.getFlatWorkGroupSizes(F);
  return Least == Most && Most % WaveSize == 0;
}

unsigned AMDGPUExecutionModel::getRowLength() const {
  unsigned Length = ST.getReqdWorkGroupSize(F, 0).value_or(0);
  if (!AMDGPU::isKernel(F.getCallingConv()) ||
      Length > ST.getMaxFlatWorkGroupSize())
    return 0;
  if (!Length)
    return hasWholeWorkgroups() && promisesWholeRows()
               ? ST.getFlatWorkGroupSizes(F).second
               : 0;
  bool OneRow = ST.getReqdWorkGroupSize(F, 1) == 1U &&
                ST.getReqdWorkGroupSize(F, 2) == 1U;
  return OneRow || (Length % WaveSize == 0 && hasWholeWorkgroups()) ? Length
                                                                    : 0;
}

bool AMDGPUExecutionModel::isRowLength(const Value &V) const {
  // Where code object 5 has hidden_group_size_x.
  constexpr int64_t GroupSizeX = 12;
  const auto *Load = dyn_cast<LoadInst>(&V);
  if (!Load || !Load->getType()->isIntegerTy(16) ||
      AMDGPU::getAMDHSACodeObjectVersion(*F.getParent()) < AMDGPU::AMDHSA_COV5)
    return false;
  int64_t Offset;
  const auto *Base = dyn_cast<IntrinsicInst>(GetPointerBaseWithConstantOffset(
      Load->getPointerOperand(), Offset, F.getDataLayout()));
  return Base && Base->getIntrinsicID() == Intrinsic::amdgcn_implicitarg_ptr &&
         Offset == GroupSizeX && ST.isAmdHsaOS();
}

InstructionUniformity
AMDGPUExecutionModel::getUniformity(const IntrinsicInst &Call) const {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (AMDGPU::isIntrinsicAlwaysUniform(ID) ||
      ((ID == Intrinsic::amdgcn_workitem_id_y ||
        ID == Intrinsic::amdgcn_workitem_id_z) &&
       getRowLength()))
    return InstructionUniformity::AlwaysUniform;

  // What is left of this kind is arithmetic, or reads a scalar register.
  const Function &Callee = *Call.getCalledFunction();
  return Callee.isSpeculatable() && Callee.doesNotAccessMemory() &&
                 !Callee.isConvergent() &&
                 ID != Intrinsic::amdgcn_addrspacecast_nonnull &&
                 !AMDGPU::isIntrinsicSourceOfDivergence(ID)
             ? InstructionUniformity::Default
             : InstructionUniformity::NeverUniform;
}

std::optional<APInt> AMDGPUExecutionModel::evaluate(const IntrinsicInst &Call,
                                                    ArrayRef<APInt> Operands,
                                                    unsigned Lane) const {
  auto CountEarlier = [&](unsigned First) {
    unsigned Earlier = std::min(Lane - std::min(Lane, First), HalfLanes);
    return Operands[1] + Operands[0].getLoBits(Earlier).popcount();
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::amdgcn_mbcnt_lo:
    return CountEarlier(0);
  case Intrinsic::amdgcn_mbcnt_hi:
    return CountEarlier(HalfLanes);
  default:
    return std::nullopt;
  }
}

std::unique_ptr<ExecutionModel>
AMDGPU::createExecutionModel(Function &F, const GCNSubtarget &ST,
                             unsigned MinWaveSize, unsigned WaveSize) {
  return std::make_unique<AMDGPUExecutionModel>(F, ST, MinWaveSize, WaveSize);
}
