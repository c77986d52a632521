//===- XWaveSharedScans.cpp - One scan for several results ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveSharedScans.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Transforms/Utils/XWaveClosedForms.h"

using namespace llvm;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-merge"

STATISTIC(NumShared, "Reductions and scans derived from another scan");

/// Whether one scan can give both the inclusive and the exclusive result.
static bool canScanBothWays(WaveTarget &Target, const Collective &C, Type *Ty) {
  if (C.info().is(OpInfo::Float))
    return Target.isFull(C.Lanes) && C.Shape.Stride == 1;
  return Target.hasArithmeticOn(Ty);
}

/// The inclusive and the exclusive scan of \p V.
static std::pair<Value *, Value *> scanBothWays(WaveTarget &Target,
                                                const Collective &C, Value *V) {
  IRBuilderBase &B = Target.B;
  // Float arithmetic could fuse with the code that made the value.
  if (C.info().is(OpInfo::Float)) {
    Value *Inclusive = Target.call(C.with(Kind::Scan), V);
    Value *Shifted = Target.call(
        Shuffle{ShuffleMode::Up, C.Shape.Cluster, C.Lanes, B.getInt32(1)},
        Inclusive);
    return {
        Inclusive,
        withIdentityFirst(Target, C.fitTo(Target.WaveSize), Shifted).front()};
  }

  if (!C.info().Inverse) {
    Value *Exclusive = Target.call(C.with(Kind::ExScan), V);
    return {createScalarOp(B, C.Operation, Exclusive, V), Exclusive};
  }

  // A lane's own poison is no part of its exclusive result.
  Value *Own = B.CreateFreeze(V);
  Value *Inclusive = Target.call(C.with(Kind::Scan), Own);
  return {Inclusive, B.CreateBinOp(*C.info().Inverse, Inclusive, Own)};
}

/// \p Inclusive of the last calling lane in this lane's group.
static Value *readLastLane(WaveTarget &Target, const Collective &C,
                           Value *Inclusive) {
  Groups Shape = C.Shape.fitTo(Target.WaveSize);
  if (Target.isFull(C.Lanes) && Shape.Stride == 1)
    return Target.call(Shuffle{ShuffleMode::Idx, C.Shape.Cluster, C.Lanes,
                               Target.B.getInt32(Shape.Cluster - 1)},
                       Inclusive);
  Value *Last = Target.lastLane(Target.inGroup(Shape, Target.callers(C.Lanes)));
  return Target.call(Shuffle{ShuffleMode::Idx, /*Cluster=*/0, C.Lanes, Last},
                     Inclusive);
}

bool xwave::shareScan(WaveTarget &Target, const Collective &C,
                      SmallVector<IntrinsicInst *> Calls) {
  Collective Fitted = C.fitTo(Target.WaveSize);
  Value *V = Calls.front()->getArgOperand(0);
  // The tree strategy has one order for reductions, and another for scans.
  if (Fitted.isOrdered() && Fitted.Order == Strategy::Tree)
    return false;

  auto Is = [](Kind Form) {
    return [=](IntrinsicInst *Call) {
      return Collective::decode(*Call)->Form == Form;
    };
  };
  if (!Target.prefersLastLane(Fitted.with(Kind::Reduce), V->getType()))
    erase_if(Calls, Is(Kind::Reduce));
  if (!canScanBothWays(Target, Fitted, V->getType()))
    erase_if(Calls, Is(Kind::ExScan));
  if (Calls.size() < 2 || all_of(Calls, Is(Kind::Reduce)))
    return false;

  Target.setInsertPoint(*Calls.front());
  Value *Inclusive, *Exclusive = nullptr, *Total = nullptr;
  if (any_of(Calls, Is(Kind::ExScan)))
    std::tie(Inclusive, Exclusive) = scanBothWays(Target, C, V);
  else
    Inclusive = Target.call(C.with(Kind::Scan), V);
  if (any_of(Calls, Is(Kind::Reduce)))
    Total = readLastLane(Target, C, Inclusive);

  // Indexed by Kind.
  Value *Results[] = {Total, Inclusive, Exclusive};
  for (IntrinsicInst *Call : Calls) {
    Call->replaceAllUsesWith(
        Results[to_underlying(Collective::decode(*Call)->Form)]);
    Call->eraseFromParent();
  }
  NumShared += Calls.size() - 1;
  return true;
}
