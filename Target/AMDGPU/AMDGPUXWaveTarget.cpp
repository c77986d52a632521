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
#include "GCNSubtarget.h"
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
  std::optional<Exchange> decodeExchange(IntrinsicInst &Call,
                                         LaneInfo &Lanes) const override;
  void checkExchange(IntrinsicInst &Call, unsigned Distance) override;
  bool prefersShuffles() const override { return ST.hasDPP(); }
  bool prefersOpenOrder(const Collective &C, Type *Ty) const override {
    // DPP reaches furthest once a row agrees, and halves can stay floats.
    return C.Order == Strategy::Halving || Ty->is16bitFPTy();
  }
  bool prefersExtremum(const Collective &, Type *) const override {
    return ST.hasDPP();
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
  unsigned getReach() const;
  std::optional<unsigned> getDistance(LanePattern Addresses) const;

  const GCNSubtarget &ST;
};

} // namespace

/// The size of the blocks of lanes in which ds_bpermute reads.
unsigned AMDGPUWaveTarget::getReach() const {
  return AMDGPU::LaneRouter(ST).bpermuteReaches(WaveSize) ? WaveSize
                                                          : HalfLanes;
}

/// The distance of a ds_bpermute from \p Addresses, if it is an exchange.
std::optional<unsigned>
AMDGPUWaveTarget::getDistance(LanePattern Addresses) const {
  if (Addresses.size() < WaveSize)
    return std::nullopt;
  unsigned Reach = getReach();
  auto Crossed = [&](unsigned Thread) -> unsigned {
    return (Addresses[Thread].getZExtValue() / sizeof(uint32_t) ^ Thread) %
           Reach;
  };
  if (!all_equal(map_range(seq<unsigned>(Addresses.size()), Crossed)))
    return std::nullopt;
  return Crossed(0);
}

std::optional<Exchange>
AMDGPUWaveTarget::decodeExchange(IntrinsicInst &Call, LaneInfo &Lanes) const {
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_ds_swizzle) {
    using namespace AMDGPU::Swizzle;
    uint64_t Offset = cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue();
    unsigned Distance = (Offset >> BITMASK_XOR_SHIFT) & BITMASK_MASK;
    if (Offset ==
        (Distance << BITMASK_XOR_SHIFT | BITMASK_MASK << BITMASK_AND_SHIFT))
      return Exchange{&Call.getArgOperandUse(0), Distance};
  }
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_ds_bpermute &&
      ST.isWaveSizeKnown())
    if (std::optional<unsigned> Distance =
            getDistance(Lanes.getPattern(*Call.getArgOperand(0))))
      return Exchange{&Call.getArgOperandUse(1), *Distance};
  return std::nullopt;
}

void AMDGPUWaveTarget::checkExchange(IntrinsicInst &Call, unsigned Distance) {
  if (Call.getIntrinsicID() != Intrinsic::amdgcn_ds_bpermute)
    return;
  setInsertPoint(Call);
  Value *Source =
      B.CreateLShr(Call.getArgOperand(0), Log2_32(sizeof(uint32_t)));
  Value *Crossed = B.CreateAnd(B.CreateXor(Source, laneId()), getReach() - 1);
  // A lane that reads another one is left out of its own mask.
  check(B.CreateSExt(B.CreateICmpEQ(Crossed, B.getInt32(Distance)),
                     B.getInt64Ty()));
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
