//===- XWaveSites.cpp - What is known at each wave call -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveSites.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/DominanceFrontier.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/XWaveLaneInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

/// The groups of \p C, less the lanes that no mask reaches.
static Groups narrowToMasks(const Collective &C, const IntrinsicInst &Call,
                            LaneInfo &Lanes) {
  // The order of a tree's scan may depend on its length.
  if (C.isOrdered() && C.Order == Strategy::Tree && C.Form != Kind::Reduce)
    return C.Shape;
  return C.Shape.fitTo(Lanes.getMaskSpan(Call));
}

/// Whether \p Lanes is active.lanes, or a ballot among them. Few different
/// masks of that sort meet, and each is quicker by itself than gathered.
static bool followsSnapshot(Value *Lanes) {
  auto Snapshot = m_Intrinsic<Intrinsic::xwave_active_lanes>();
  return match(Lanes, Snapshot) ||
         match(Lanes,
               m_Intrinsic<Intrinsic::xwave_ballot>(m_Value(), Snapshot));
}

static void describe(Site &At, const MaskedCall &Masked,
                     const ExecutionModel &Model, LaneInfo &Lanes) {
  IntrinsicInst &Call = *At.Call;
  At.UniformValue = Lanes.hasUniformValues(Call);
  if (!Model.runsInLockstep()) {
    At.AfterAwaitedWrite = Lanes.followsAwaitedWrite(Call);
    At.Gathers = !followsSnapshot(Masked.lanes()) &&
                 !Lanes.hasOneMask(Call, {Model.WaveSize, 1}) &&
                 Lanes.gathersLiveLanes(Call);
  }
  if (Shuffle::decode(Call)) {
    At.UniformAmount = Lanes.isUniform(Call.getArgOperandUse(2));
    return;
  }

  auto TakeGroups = [&](Groups Shape) {
    At.Shape = Shape;
    At.WholeGroups = Lanes.hasWholeGroups(Call, Shape);
    At.OneMask = At.WholeGroups || Lanes.hasOneMask(Call, Shape);
  };
  TakeGroups(Masked.groups(Model.WaveSize));
  if (std::optional<Collective> C = Collective::decode(Call);
      C && !At.OneMask && (Model.runsInLockstep() || At.Gathers))
    TakeGroups(narrowToMasks(C->fitTo(Model.WaveSize), Call, Lanes));
}

std::vector<Site> xwave::findSites(const ExecutionModel &Model) {
  // Computed here, so that a function with no wave operation does not pay.
  FunctionAnalysisManager FAM;
  FAM.registerPass([] { return PassInstrumentationAnalysis(); });
  FAM.registerPass([] { return DominatorTreeAnalysis(); });
  FAM.registerPass([] { return PostDominatorTreeAnalysis(); });
  FAM.registerPass([] { return DominanceFrontierAnalysis(); });
  FAM.registerPass([] { return CycleAnalysis(); });
  const CycleInfo &Cycles = FAM.getResult<CycleAnalysis>(Model.F);
  LaneInfo Lanes(Model, FAM, LaneInfo::Stage::Legalization);

  std::vector<Site> Sites;
  for (Instruction &I : make_filter_range(instructions(Model.F), isWaveCall)) {
    Site &At = Sites.emplace_back(Site{
        cast<IntrinsicInst>(&I), Cycles.getCycle(I.getParent()) != nullptr});
    if (std::optional<MaskedCall> Masked = MaskedCall::decode(I))
      describe(At, *Masked, Model, Lanes);
  }
  return Sites;
}
