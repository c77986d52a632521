//===- SPIRVXWaveTarget.cpp - SPIR-V's subgroups for the optimizer --------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SPIRVXWaveTarget.h"
#include "SPIRVNarrowTypes.h"
#include "SPIRVSubtarget.h"
#include "SPIRVXWave.h"
#include "SPIRVXWaveModel.h"

using namespace llvm;
using namespace llvm::xwave;
using SPIRV::SizeRange;

namespace {

class SPIRVWaveTarget final : public WaveTarget {
public:
  SPIRVWaveTarget(Function &F, SizeRange Sizes, const SPIRVSubtarget &ST)
      : WaveTarget(SPIRV::createExecutionModel(F, Sizes)), ST(ST) {}

  bool hasArithmeticOn(Type *Ty) const override {
    return SPIRV::isCoreType(Ty, ST);
  }
  bool prefersLastLane(const Collective &C, Type *Ty) const override {
    // The last lane of another mask takes instructions of Vulkan's own.
    return isFull(C.Lanes) && C.Shape.Stride == 1 &&
           Ty->getScalarSizeInBits() > 1;
  }
  unsigned getMergedCount(const Collective &C, Type *Ty,
                          unsigned Count) const override;
  Value *countLanes(Value *Mask) override {
    return SPIRV::countLanesByWords(B, Mask);
  }

private:
  const SPIRVSubtarget &ST;
};

} // namespace

unsigned SPIRVWaveTarget::getMergedCount(const Collective &C, Type *Ty,
                                         unsigned Count) const {
  // Each element has its own group instruction, but all share a loop.
  constexpr unsigned MaxCoreElements = 4;
  Count = std::min(Count, MaxCoreElements);
  if (!hasArithmeticOn(Ty))
    return 1;
  return C.isOrdered() && C.Order == Strategy::Iterative
             ? Count
             : WaveTarget::getMergedCount(C, Ty, Count);
}

TargetFactory SPIRV::getWaveTargetFactory(const SPIRVSubtarget &ST) {
  return [&ST](Function &F) -> std::unique_ptr<WaveTarget> {
    SizeRange Sizes = getSizeRange(F);
    if (!Sizes.isSupported())
      return nullptr;
    return std::make_unique<SPIRVWaveTarget>(F, Sizes, ST);
  };
}
