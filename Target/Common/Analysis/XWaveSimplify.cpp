//===- XWaveSimplify.cpp - Fold wave intrinsics to operands ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/XWaveSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

static Value *simplify(const Collective &C, Value *V, unsigned WaveSize) {
  const OpInfo &Info = C.info();
  Constant *Identity = Info.Identity(V->getType());
  bool Alone = C.Shape.fitTo(WaveSize).Cluster == 1;
  if (V == Identity || (Alone && C.Form == Kind::ExScan))
    return Identity;
  if (C.Form == Kind::ExScan || Info.Negates)
    return nullptr;
  return Alone || (isa<Constant>(V) && Info.isIdempotent()) ? V : nullptr;
}

static Value *simplify(const Shuffle &S, Value *V, unsigned WaveSize) {
  // A lane that reads an idle one gets no poison.
  if (isa<Constant>(V) && isGuaranteedNotToBePoison(V))
    return V;

  unsigned Cluster = S.groups().fitTo(WaveSize).Cluster;
  auto *Amount = dyn_cast<ConstantInt>(S.Amount);
  auto Stays = [&](unsigned Lane) {
    return getSourceLane(S.Mode, Cluster, Amount->getZExtValue(), Lane) == Lane;
  };
  return Cluster == 1 || (Amount && all_of(seq(Cluster), Stays)) ? V : nullptr;
}

Value *xwave::simplifyWaveCall(const CallBase &Call, unsigned WaveSize) {
  std::optional<MaskedCall> Masked = MaskedCall::decode(Call);
  if (!Masked)
    return nullptr;
  Value *V = Masked->values().front();
  return Masked->visit(
      [&](const Collective &C) { return simplify(C, V, WaveSize); },
      [&](const Scatter &) -> Value * { return nullptr; },
      [&](const Segmented &S) {
        Collective C = S.Whole;
        if (match(S.Head, m_One()))
          C.Shape.Cluster = 1;
        return simplify(C, V, WaveSize);
      },
      [&](const Keyed &K) { return simplify(K.Whole, V, WaveSize); },
      [&](const Arg &) -> Value * {
        Value *Index = Masked->values().back();
        return Masked->groups(WaveSize).Cluster == 1 || isa<Constant>(Index)
                   ? Index
                   : nullptr;
      },
      [&](const Match &) -> Value * { return nullptr; },
      [&](const Shuffle &S) { return simplify(S, V, WaveSize); },
      [&](const Ballot &) -> Value * {
        return match(V, m_Zero()) ? Constant::getNullValue(Call.getType())
                                  : nullptr;
      });
}
