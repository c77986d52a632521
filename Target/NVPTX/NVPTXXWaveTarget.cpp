//===- NVPTXXWaveTarget.cpp - NVPTX's warps for the optimizer -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveTarget.h"
#include "NVPTXSubtarget.h"
#include "NVPTXXWave.h"
#include "NVPTXXWaveModel.h"
#include "NVPTXXWaveTensorCores.h"
#include "llvm/CodeGen/XWaveTransposing.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;
using NVPTX::WarpSize;

/// The least group in which one move replaces two or more.
constexpr unsigned TwoSteps = 4;

namespace {

class NVPTXWaveTarget final : public WaveTarget {
public:
  NVPTXWaveTarget(Function &F, const NVPTXSubtarget &ST)
      : WaveTarget(NVPTX::createExecutionModel(F)), ST(ST) {}

  std::optional<Exchange> decodeExchange(IntrinsicInst &Call,
                                         LaneInfo &) const override;
  bool prefersOpenOrder(const Collective &C, Type *Ty) const override {
    Collective Open = C;
    Open.Order = Strategy::Default;
    return NVPTX::suitsTensorCores(*this, Open, Ty, /*InLoop=*/false, ST);
  }
  bool prefersExtremum(const Collective &C, Type *) const override {
    return usesRedux(C);
  }
  bool prefersBallot(const Collective &C) const override {
    // Tiles that pass their own masks would vote one after another.
    return C.Shape.Cluster == WarpSize ||
           (isa<Constant>(C.Lanes) && C.Shape.Cluster >= TwoSteps);
  }
  bool prefersLastLane(const Collective &C, Type *Ty) const override {
    return Ty->getScalarSizeInBits() > 1 && C.Shape.Cluster >= TwoSteps &&
           !usesRedux(C);
  }
  unsigned getMergedCount(const Collective &C, Type *Ty,
                          unsigned Count) const override;
  bool prefersScatter(const Collective &C, Type *Ty,
                      unsigned Count) const override {
    return Count >= (usesRedux(C) ? 2 * TwoSteps : TwoSteps) &&
           Ty->getScalarSizeInBits() >= WordBits;
  }

protected:
  Value *countEarlier(Value *Mask) override {
    return NVPTX::countEarlierLanes(B, Mask);
  }

private:
  bool usesRedux(const Collective &C) const {
    return C.Shape.Cluster == WarpSize &&
           NVPTX::hasReduxOnWords(C, F.getContext(), ST);
  }

  const NVPTXSubtarget &ST;
};

} // namespace

std::optional<Exchange> NVPTXWaveTarget::decodeExchange(IntrinsicInst &Call,
                                                        LaneInfo &) const {
  Intrinsic::ID ID = Call.getIntrinsicID();
  uint64_t Distance, Control;
  if ((ID != Intrinsic::nvvm_shfl_sync_bfly_i32 &&
       ID != Intrinsic::nvvm_shfl_sync_bfly_f32) ||
      ST.getSmVersion() < NVPTX::MinWaveSM ||
      !match(Call.getArgOperand(0), m_AllOnes()) ||
      !match(Call.getArgOperand(2), m_ConstantInt(Distance)) ||
      !match(Call.getArgOperand(3), m_ConstantInt(Control)))
    return std::nullopt;

  // A lane keeps its own value instead of reading past its segment's end.
  for (unsigned Cluster = WarpSize; Cluster > Distance; Cluster /= 2)
    if (Control == NVPTX::getShuffleControl(Cluster - 1))
      return Exchange{&Call.getArgOperandUse(1), unsigned(Distance)};
  return std::nullopt;
}

unsigned NVPTXWaveTarget::getMergedCount(const Collective &C, Type *Ty,
                                         unsigned Count) const {
  if (unsigned Packed = WaveTarget::getMergedCount(C, Ty, Count); Packed > 1)
    return Packed;
  if (Ty->isIntegerTy(1) || usesRedux(C) ||
      (C.isOrdered() && C.Order == Strategy::Iterative))
    return 1;
  // It takes four elements for shuffles to make up for the tensor cores.
  if (Count < TwoSteps &&
      NVPTX::suitsTensorCores(*this, C, Ty, /*InLoop=*/false, ST))
    return 1;
  // Two share a register, or all share the test for a full warp.
  if (Ty->is16bitFPTy() ||
      (!isa<Constant>(C.Lanes) && C.Shape.Cluster == WarpSize))
    return Count;
  return C.Form == Kind::Reduce && isFull(C.Lanes)
             ? getTransposedCount(C.Shape, Count)
             : 1;
}

TargetFactory NVPTX::getWaveTargetFactory(const NVPTXSubtarget &ST) {
  return
      [&ST](Function &F) { return std::make_unique<NVPTXWaveTarget>(F, ST); };
}
