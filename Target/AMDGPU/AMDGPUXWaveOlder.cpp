//===- AMDGPUXWaveOlder.cpp - The older wave intrinsics -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveOlder.h"
#include "AMDGPUXWaveModel.h"
#include "GCNSubtarget.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsXWave.h"

using namespace llvm;
using namespace llvm::xwave;

static std::optional<Op> getOperation(Intrinsic::ID ID) {
  static constexpr std::pair<Intrinsic::ID, Op> Names[] = {
      {Intrinsic::amdgcn_wave_reduce_add, Op::Add},
      {Intrinsic::amdgcn_wave_reduce_sub, Op::Sub},
      {Intrinsic::amdgcn_wave_reduce_and, Op::And},
      {Intrinsic::amdgcn_wave_reduce_or, Op::Or},
      {Intrinsic::amdgcn_wave_reduce_xor, Op::Xor},
      {Intrinsic::amdgcn_wave_reduce_umin, Op::UMin},
      {Intrinsic::amdgcn_wave_reduce_umax, Op::UMax},
      {Intrinsic::amdgcn_wave_reduce_min, Op::SMin},
      {Intrinsic::amdgcn_wave_reduce_max, Op::SMax},
      {Intrinsic::amdgcn_wave_reduce_fadd, Op::FAdd},
      {Intrinsic::amdgcn_wave_reduce_fsub, Op::FSub},
      {Intrinsic::amdgcn_wave_reduce_fmin, Op::FMinimumNum},
      {Intrinsic::amdgcn_wave_reduce_fmax, Op::FMaximumNum}};
  for (auto [Name, Operation] : Names)
    if (Name == ID)
      return Operation;
  return std::nullopt;
}

std::optional<Collective> AMDGPU::decodeWaveReduce(const IntrinsicInst &Call) {
  std::optional<Op> Operation = getOperation(Call.getIntrinsicID());
  if (!Operation)
    return std::nullopt;
  // Any other number means the default.
  uint64_t Order = cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue();
  return Collective{
      Kind::Reduce,
      *Operation,
      {/*Cluster=*/0, /*Stride=*/1},
      Order <= Strategy::Tree ? Strategy(Order) : Strategy::Default,
      isa<FPMathOperator>(Call) ? Call.getFastMathFlags() : FastMathFlags(),
      /*Lanes=*/nullptr};
}

void AMDGPU::replaceOlderWaveIntrinsics(Function &F, const GCNSubtarget &ST) {
  LaneBuilder L(createExecutionModel(F, ST, ST.getWavefrontSize(),
                                     ST.getWavefrontSize()));
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    std::optional<Collective> C = decodeWaveReduce(*Call);
    if (!C && Call->getIntrinsicID() != Intrinsic::amdgcn_wave_shuffle)
      continue;

    L.setInsertPoint(*Call);
    Value *Lanes = L.callConvergent(Intrinsic::xwave_active_lanes, {}, {});
    Value *Input = Call->getArgOperand(0);
    Call->replaceAllUsesWith(C ? L.call(C->among(Lanes), Input)
                               : L.call(Shuffle{ShuffleMode::Idx, /*Cluster=*/0,
                                                Lanes, Call->getArgOperand(1)},
                                        Input));
    Call->eraseFromParent();
  }
}
