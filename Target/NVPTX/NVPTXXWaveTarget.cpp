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
#include "NVPTXXWaveAssembly.h"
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
/// If a block ends after this many instructions, ptxas may put off some of its
/// loads until it has waited for the others. It does so in a softmax with 32
/// values in each lane, whose maximum comes after about twice as many.
constexpr unsigned LongLead = 128;

namespace {

class NVPTXWaveTarget final : public WaveTarget {
public:
  NVPTXWaveTarget(Function &F, const NVPTXSubtarget &ST)
      : WaveTarget(NVPTX::createExecutionModel(F)), ST(ST) {}

  bool liftAssembly() override {
    return ST.getSmVersion() >= NVPTX::MinWaveSM &&
           NVPTX::liftShuffleAssembly(*this);
  }
  std::optional<Route> decodeMove(IntrinsicInst &Call,
                                  LanePatterns &Patterns) const override;
  Value *testRows() override {
    Value *Length = B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_ntid_x, {});
    return B.CreateIsNull(B.CreateAnd(Length, WarpSize - 1));
  }
  Gain getGain(const Collective &C, bool) const override {
    return usesRedux(C) ? Gain::Large : Gain::Slight;
  }
  bool isPureAssembly(const Instruction &I) const override {
    return Model->isPlainAssembly(I) &&
           NVPTX::keepsToOperands(cast<CallInst>(I));
  }
  Value *flushAsSteps(Value *Extremum) override;
  bool prefersOpenOrder(const Collective &C, Type *Ty) const override {
    Collective Open = C;
    Open.Order = Strategy::Default;
    return NVPTX::suitsTensorCores(*this, Open, Ty, /*InLoop=*/false, ST);
  }
  bool prefersExtremum(const Collective &C, Type *) const override {
    return usesRedux(C);
  }
  bool prefersUnsplitBlock(const Instruction &I) const override {
    return hasNItemsOrMore(I.getParent()->begin(), I.getIterator(), LongLead);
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

/// The lane that \p Lane reads in a shfl.sync with these operands.
static int getSource(Family Mode, int Lane, unsigned Amount, unsigned Control) {
  int Offset = Amount % WarpSize;
  int Segment = (Control >> NVPTX::SegmentShift) % WarpSize;
  int Bound = (Lane & Segment) | (Control % WarpSize & ~Segment);
  if (Mode == Family::Up)
    return Lane - Offset >= Bound ? Lane - Offset : Lane;
  int Source = Mode == Family::Down  ? Lane + Offset
               : Mode == Family::Xor ? Lane ^ Offset
                                     : (Lane & Segment) | (Offset & ~Segment);
  return Source <= Bound ? Source : Lane;
}

std::optional<Route> NVPTXWaveTarget::decodeMove(IntrinsicInst &Call,
                                                 LanePatterns &Patterns) const {
  std::optional<Family> Mode = NVPTX::getShuffleFamily(Call);
  uint64_t Control;
  if (!Mode || ST.getSmVersion() < NVPTX::MinWaveSM ||
      !match(Call.getArgOperand(0), m_AllOnes()) ||
      !match(Call.getArgOperand(3), m_ConstantInt(Control)))
    return std::nullopt;
  LanePattern Amounts = Patterns.get(*Call.getArgOperand(2));
  // The predicate is also true for a lane that names itself.
  if (Amounts.empty() || (Call.getType()->isStructTy() &&
                          (Mode == Family::Indexed || Amounts.size() > 1 ||
                           !Amounts[0].urem(WarpSize))))
    return std::nullopt;
  return Route::get(
      Call.getArgOperandUse(1), WarpSize, Amounts.size(), [&](unsigned Thread) {
        return getSource(*Mode, Thread % WarpSize,
                         Amounts[Thread % Amounts.size()].getZExtValue(),
                         Control);
      });
}

Value *NVPTXWaveTarget::flushAsSteps(Value *Extremum) {
  Type *Ty = Extremum->getType();
  if (!NVPTX::flushesDenormals(F, Ty->getScalarType()))
    return Extremum;
  if (Ty->isFloatTy())
    return B.CreateIntrinsic(Intrinsic::nvvm_mul_rn_ftz_f,
                             {Extremum, ConstantFP::get(Ty, 1)});
  Type *Bits = Ty->getWithNewType(B.getIntNTy(Ty->getScalarSizeInBits()));
  auto Keep = [&](Constant *Mask) {
    return B.CreateAnd(B.CreateBitCast(Extremum, Bits),
                       B.CreateBitCast(Mask, Bits));
  };
  Value *IsTiny = B.CreateIsNull(Keep(ConstantFP::getInfinity(Ty)));
  Value *Zero = B.CreateBitCast(Keep(ConstantFP::getNegativeZero(Ty)), Ty);
  return B.CreateSelect(IsTiny, Zero, Extremum);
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
