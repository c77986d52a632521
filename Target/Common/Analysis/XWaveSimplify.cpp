//===- XWaveSimplify.cpp - Fold wave intrinsics to operands ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/XWaveSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsXWave.h"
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
  if (C.Form == Kind::ExScan || Info.is(OpInfo::Negates))
    return nullptr;
  return Alone || (isa<Constant>(V) && Info.is(OpInfo::Idempotent)) ? V
                                                                    : nullptr;
}

static Value *simplify(const Shuffle &S, Value *V, unsigned WaveSize) {
  // A lane that reads an idle one gets no poison.
  if (isa<Constant>(V) && isGuaranteedNotToBePoison(V))
    return V;

  unsigned Cluster = Groups{S.Cluster, 1}.fitTo(WaveSize).Cluster;
  auto *Amount = dyn_cast<ConstantInt>(S.Amount);
  auto Stays = [&](unsigned Lane) {
    return getSourceLane(S.Mode, Cluster, Amount->getZExtValue(), Lane) == Lane;
  };
  return Cluster == 1 || (Amount && all_of(seq(Cluster), Stays)) ? V : nullptr;
}

Value *xwave::simplifyWaveCall(const CallBase &Call, unsigned WaveSize) {
  if (std::optional<Collective> C = Collective::decode(Call))
    return simplify(*C, Call.getArgOperand(0), WaveSize);
  if (std::optional<Shuffle> S = Shuffle::decode(Call))
    return simplify(*S, Call.getArgOperand(0), WaveSize);
  if (match(&Call, m_Intrinsic<Intrinsic::xwave_ballot>(m_Zero())))
    return Constant::getNullValue(Call.getType());
  return nullptr;
}
