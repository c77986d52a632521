//===- AMDGPUXWaveTarget.cpp - AMDGPU's waves for the optimizer -----------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveTarget.h"
#include "AMDGPUXWave.h"
#include "AMDGPUXWaveRouter.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::xwave;
using AMDGPU::HalfLanes;

namespace {

class GCNWaveTarget final : public WaveTarget {
public:
  // Without a chip, the code may yet be compiled for either size.
  GCNWaveTarget(Function &F, const GCNSubtarget &ST)
      : WaveTarget(F, ST.isWaveSizeKnown() ? ST.getWavefrontSize() : HalfLanes,
                   ST.isWaveSizeKnown() ? ST.getWavefrontSize() : MaxWaveSize),
        ST(ST) {}

  bool startsWithFullWaves() const override;
  std::optional<Exchange> decodeExchange(IntrinsicInst &Call) const override;
  bool prefersShuffles() const override { return ST.hasDPP(); }
  bool prefersLastLane(const Collective &C, Type *Ty) const override;
  unsigned getMergedCount(const Collective &C, Type *Ty,
                          unsigned Count) const override;

protected:
  Value *countEarlier(Value *Mask) override {
    return AMDGPU::countEarlierLanes(B, Mask);
  }

private:
  std::optional<unsigned> getDistance(Value *Address) const;

  const GCNSubtarget &ST;
};

/// Computes an expression of constants and thread numbers for one thread.
class ThreadEvaluator {
public:
  ThreadEvaluator(unsigned Lane, std::optional<unsigned> Thread)
      : Lane(Lane), Thread(Thread) {}

  ConstantInt *evaluate(Value *V);

private:
  Constant *compute(Instruction &I);

  const unsigned Lane;
  /// The thread's number along x, where the lane follows from that.
  const std::optional<unsigned> Thread;
  SmallDenseMap<Value *, ConstantInt *, 16> Known;
};

} // namespace

ConstantInt *ThreadEvaluator::evaluate(Value *V) {
  constexpr unsigned MaxInstructions = 32;
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return dyn_cast<ConstantInt>(V);
  if (Known.size() < MaxInstructions && Known.try_emplace(V).second) {
    auto *Result = dyn_cast_or_null<ConstantInt>(compute(*I));
    Known[V] = Result;
  }
  return Known.lookup(V);
}

Constant *ThreadEvaluator::compute(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst>(I) &&
      !Call)
    return nullptr;
  SmallVector<Constant *, 3> Operands;
  for (Value *Operand : Call ? Call->args() : I.operands())
    if (!Operands.emplace_back(evaluate(Operand)))
      return nullptr;
  if (!Call)
    return ConstantFoldInstOperands(&I, Operands, I.getDataLayout());

  auto CountEarlier = [&](unsigned First) {
    unsigned Earlier = std::min(Lane - std::min(Lane, First), HalfLanes);
    APInt Counted = Operands[0]->getUniqueInteger().getLoBits(Earlier);
    return ConstantInt::get(I.getType(), Operands[1]->getUniqueInteger() +
                                             Counted.popcount());
  };
  switch (Call->getIntrinsicID()) {
  case Intrinsic::xwave_lane_id:
    return ConstantInt::get(I.getType(), Lane);
  case Intrinsic::amdgcn_workitem_id_x:
    return Thread ? ConstantInt::get(I.getType(), *Thread) : nullptr;
  case Intrinsic::amdgcn_mbcnt_lo:
    return CountEarlier(0);
  case Intrinsic::amdgcn_mbcnt_hi:
    return CountEarlier(HalfLanes);
  default:
    return nullptr;
  }
}

bool GCNWaveTarget::startsWithFullWaves() const {
  // Otherwise the last workgroups of a grid may be smaller than required.
  if (!AMDGPU::isKernel(F.getCallingConv()) ||
      !F.getFnAttribute("uniform-work-group-size").getValueAsBool())
    return false;
  if (ST.getReqdWorkGroupSize(F, 0)) {
    unsigned Threads = 1;
    for (unsigned Dim : seq(3))
      Threads *= *ST.getReqdWorkGroupSize(F, Dim);
    return Threads % WaveSize == 0;
  }
  auto [Least, Most] = ST.getFlatWorkGroupSizes(F);
  return Least == Most && Most % WaveSize == 0;
}

/// The distance of a ds_bpermute from \p Address, if it is an exchange.
std::optional<unsigned> GCNWaveTarget::getDistance(Value *Address) const {
  unsigned Width = ST.getReqdWorkGroupSize(F, 0).value_or(0);
  bool WholeWaves =
      Width && Width % WaveSize == 0 && Width <= ST.getMaxFlatWorkGroupSize();
  unsigned Reach =
      AMDGPU::LaneRouter(ST).bpermuteReaches(WaveSize) ? WaveSize : HalfLanes;

  std::optional<unsigned> Distance;
  for (unsigned Thread : seq(WholeWaves ? Width : WaveSize)) {
    unsigned Lane = Thread % WaveSize;
    ConstantInt *Byte =
        ThreadEvaluator(Lane, WholeWaves ? std::optional(Thread) : std::nullopt)
            .evaluate(Address);
    if (!Byte)
      return std::nullopt;
    unsigned Crossed = (Byte->getZExtValue() / sizeof(uint32_t) ^ Lane) % Reach;
    if (Distance.value_or(Crossed) != Crossed)
      return std::nullopt;
    Distance = Crossed;
  }
  return Distance;
}

std::optional<Exchange>
GCNWaveTarget::decodeExchange(IntrinsicInst &Call) const {
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_ds_swizzle) {
    using namespace AMDGPU::Swizzle;
    uint64_t Offset = cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue();
    unsigned Distance = (Offset >> BITMASK_XOR_SHIFT) & BITMASK_MASK;
    if (Offset ==
        (Distance << BITMASK_XOR_SHIFT | BITMASK_MASK << BITMASK_AND_SHIFT))
      return Exchange{Call.getArgOperand(0), Distance};
  }
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_ds_bpermute &&
      ST.isWaveSizeKnown())
    if (std::optional<unsigned> Distance = getDistance(Call.getArgOperand(0)))
      return Exchange{Call.getArgOperand(1), *Distance};
  return std::nullopt;
}

bool GCNWaveTarget::prefersLastLane(const Collective &C, Type *Ty) const {
  // Only the whole wave's last lane takes a single v_readlane.
  return C.Shape.Cluster == WaveSize && Ty->getScalarSizeInBits() > 1;
}

unsigned GCNWaveTarget::getMergedCount(const Collective &C, Type *Ty,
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
    return std::make_unique<GCNWaveTarget>(F, TM.getSubtarget<GCNSubtarget>(F));
  };
}
