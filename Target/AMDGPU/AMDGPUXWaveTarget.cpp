//===- AMDGPUXWaveTarget.cpp - AMDGPU's waves for the optimizer -----------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveTarget.h"
#include "AMDGPUXWave.h"
#include "AMDGPUXWaveModel.h"
#include "AMDGPUXWaveOlder.h"
#include "AMDGPUXWaveRouter.h"
#include "AMDGPUXWaveRoutes.h"
#include "GCNSubtarget.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::xwave;
using AMDGPU::HalfLanes;

namespace {

class AMDGPUWaveTarget final : public WaveTarget {
public:
  // Without a chip, the code may yet be compiled for either size.
  AMDGPUWaveTarget(Function &F, const GCNSubtarget &ST)
      : WaveTarget(AMDGPU::createExecutionModel(
            F, ST, ST.isWaveSizeKnown() ? ST.getWavefrontSize() : HalfLanes,
            ST.isWaveSizeKnown() ? ST.getWavefrontSize() : MaxWaveSize)),
        ST(ST) {}

  std::optional<Collective>
  decodeReduction(const IntrinsicInst &Call) const override {
    return AMDGPU::decodeWaveReduce(Call);
  }
  std::optional<Route> decodeMove(IntrinsicInst &Call,
                                  LanePatterns &Patterns) const override;
  Value *emitCheapMove(const Route &Path) override;
  Gain getGain(const Collective &C, bool AreCheap) const override;
  bool prefersShuffle(const Shuffle &S) const override {
    // A shift across rows takes more instructions than a ds_bpermute.
    return ST.hasDPP() &&
           (S.Mode == ShuffleMode::Xor || S.Mode == ShuffleMode::Idx ||
            (S.Cluster && S.Cluster <= AMDGPU::RowLanes));
  }
  bool prefersOpenOrder(const Collective &C, Type *Ty) const override {
    // DPP reaches furthest once a row agrees, and halves can stay floats.
    return C.Order == Strategy::Halving || Ty->is16bitFPTy();
  }
  bool prefersExtremum(const Collective &C, Type *Ty) const override {
    // Fewer steps do not pay for the test of a float.
    return ST.hasDPP() && C.Shape.Cluster >= (Ty->isIntegerTy() ? 4U : 8U);
  }
  bool prefersLastLane(const Collective &C, Type *Ty) const override;
  unsigned getMergedCount(const Collective &C, Type *Ty,
                          unsigned Count) const override;
  bool prefersScatter(const Collective &C, Type *Ty,
                      unsigned Count) const override {
    // Fewer trees overlap, and need no move through the LDS hardware.
    constexpr unsigned MinCount = 8;
    return Count >= MinCount && Ty->getScalarSizeInBits() == WordBits &&
           (Ty->isIntegerTy() || C.info().is(OpInfo::Rounds));
  }

protected:
  Value *countEarlier(Value *Mask) override {
    return AMDGPU::countEarlierLanes(B, Mask);
  }

private:
  const GCNSubtarget &ST;
  /// Whether some moves may run in lanes that are not active.
  mutable std::optional<bool> SwitchesLanes;
};

} // namespace

static bool switchesLanes(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call &&
         is_contained({Intrinsic::amdgcn_wwm, Intrinsic::amdgcn_strict_wwm,
                       Intrinsic::amdgcn_wqm, Intrinsic::amdgcn_strict_wqm,
                       Intrinsic::amdgcn_softwqm},
                      Call->getIntrinsicID());
}

std::optional<Route>
AMDGPUWaveTarget::decodeMove(IntrinsicInst &Call,
                             LanePatterns &Patterns) const {
  std::optional<Route> Path = AMDGPU::decodeRoute(Call, Patterns, ST);
  if (!Path)
    return std::nullopt;
  if (!SwitchesLanes)
    SwitchesLanes = any_of(instructions(F), switchesLanes);
  return *SwitchesLanes ? std::nullopt : Path;
}

Value *AMDGPUWaveTarget::emitCheapMove(const Route &Path) {
  using AMDGPU::LaneMove;
  AMDGPU::LaneMap Map(WaveSize,
                      [&](unsigned Lane) { return Path.Sources[Lane]; });
  std::optional<LaneMove> Move =
      AMDGPU::LaneRouter(ST).findMove(Map, /*AllLanes=*/false);
  if (!Move || !ST.isWaveSizeKnown())
    return nullptr;

  // With bound_ctrl, these read zero from an idle lane, as LDS moves do.
  Type *Ty = Path.Data->get()->getType();
  if (Move->Kind == LaneMove::DPP)
    return callConvergent(Intrinsic::amdgcn_update_dpp, Ty,
                          {PoisonValue::get(Ty), *Path.Data,
                           B.getInt32(Move->Control), B.getInt32(Move->RowMask),
                           B.getInt32(Move->BankMask), B.getTrue()});
  if (Move->Kind != LaneMove::PermLane16 && Move->Kind != LaneMove::PermLaneX16)
    return nullptr;
  return callConvergent(
      Move->Kind == LaneMove::PermLane16 ? Intrinsic::amdgcn_permlane16
                                         : Intrinsic::amdgcn_permlanex16,
      Ty,
      {PoisonValue::get(Ty), *Path.Data, B.getInt32(Lo_32(Move->Control)),
       B.getInt32(Hi_32(Move->Control)), B.getFalse(), B.getTrue()});
}

Gain AMDGPUWaveTarget::getGain(const Collective &C, bool AreCheap) const {
  if (!AreCheap)
    return ST.hasDPP() ? Gain::Large : Gain::Slight;
  // Cheap moves can funnel two rows into one lane, but not give both the total.
  if (C.Form == Kind::Reduce && C.Shape.span() > AMDGPU::RowLanes &&
      C.Shape.Cluster < WaveSize &&
      !AMDGPU::LaneRouter(ST).exchangesRows(C.Shape.span() / 2))
    return Gain::Loss;
  // Written by hand, each such step quiets its operand, and cannot take DPP.
  return C.info().is(OpInfo::NaNLoses) && C.Shape.Cluster >= AMDGPU::RowLanes
             ? Gain::Large
             : Gain::Slight;
}

bool AMDGPUWaveTarget::prefersLastLane(const Collective &C, Type *Ty) const {
  // Only the whole wave's last lane takes a single v_readlane.
  return C.Shape.Cluster == WaveSize && Ty->getScalarSizeInBits() > 1;
}

unsigned AMDGPUWaveTarget::getMergedCount(const Collective &C, Type *Ty,
                                          unsigned Count) const {
  unsigned Bits = Ty->getScalarSizeInBits();
  if (Bits == 1)
    return 1;
  bool Packs = Bits <= WordBits / 2 && ST.hasVOP3PInsts() && !Ty->isBFloatTy();
  // The words of a call share a loop, or the switch to whole-wave mode.
  if (Packs || C.Order == Strategy::Iterative || !isFull(C.Lanes)) {
    unsigned PerCall = AMDGPU::MaxCallWords * WordBits;
    unsigned Room = Packs ? WordBits / 2 : std::max(bit_ceil(Bits), WordBits);
    return std::min(Count, PerCall / Room);
  }
  return WaveTarget::getMergedCount(C, Ty, Count);
}

TargetFactory AMDGPU::getWaveTargetFactory(const TargetMachine &TM) {
  return [&TM](Function &F) {
    return std::make_unique<AMDGPUWaveTarget>(F,
                                              TM.getSubtarget<GCNSubtarget>(F));
  };
}
