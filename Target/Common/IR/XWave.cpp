//===- XWave.cpp - What the wave intrinsics mean --------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/XWave.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::xwave;

Groups Groups::fitTo(unsigned WaveSize) const {
  unsigned Fitted = std::min(Stride, WaveSize);
  unsigned Room = WaveSize / Fitted;
  return {Cluster ? std::min(Cluster, Room) : Room, Fitted};
}

uint64_t Groups::firstGroup() const {
  uint64_t Lanes = 0;
  for (unsigned Lane = 0; Lane < span(); Lane += Stride)
    Lanes |= uint64_t(1) << Lane;
  return Lanes;
}

SmallVector<Step, 6> Groups::steps(Strategy Order) const {
  SmallVector<Step, 6> Steps;
  for (unsigned Done = 1; Done < Cluster; Done *= 2)
    Steps.push_back(Order == Strategy::Halving
                        ? Step{{Done, span() / Done}, span() / Done / 2}
                        : Step{{Done, Stride}, Done * Stride});
  return Steps;
}

static unsigned getImmediate(const CallBase &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

/// The cluster at \p Index, and the stride after it.
static Groups getGroups(const CallBase &Call, unsigned Index) {
  return {getImmediate(Call, Index), getImmediate(Call, Index + 1)};
}

/// \p Call as one of the \p Family of some operation, with the default
/// strategy. Its mask is operand \p Lanes, and its groups start at \p Shape.
template <typename T>
static std::optional<Collective> decodeAs(const CallBase &Call,
                                          T OpInfo::*Family, unsigned Lanes,
                                          unsigned Shape) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (!ID)
    return std::nullopt;
  for (const OpInfo &Info : getOps()) {
    ArrayRef<Intrinsic::ID> ByKind = Info.*Family;
    const auto *Found = find(ByKind, ID);
    if (Found == ByKind.end())
      continue;
    return Collective{Kind(Found - ByKind.begin()),
                      Op(Info.Id),
                      getGroups(Call, Shape),
                      Strategy::Default,
                      isa<FPMathOperator>(Call) ? Call.getFastMathFlags()
                                                : FastMathFlags(),
                      Call.getArgOperand(Lanes)};
  }
  return std::nullopt;
}

/// The same, for the operands (value, lanes, cluster, stride, strategy).
template <typename T>
static std::optional<Collective> decodeOrdered(const CallBase &Call,
                                               T OpInfo::*Family) {
  std::optional<Collective> C =
      decodeAs(Call, Family, /*Lanes=*/1, /*Shape=*/2);
  // The verifier may not have run.
  if (!C || getImmediate(Call, 4) > Strategy::Halving)
    return C;
  C->Order = Strategy(getImmediate(Call, 4));
  if (C->Order == Strategy::Halving &&
      (C->Form != Kind::Reduce || !C->isOrdered()))
    C->Order = Strategy::Tree;
  return C;
}

std::optional<Collective> Collective::decode(const CallBase &Call) {
  return decodeOrdered(Call, &OpInfo::Intrinsics);
}

std::optional<Scatter> Scatter::decode(const CallBase &Call) {
  if (std::optional<Collective> C = decodeOrdered(Call, &OpInfo::Scatter))
    return Scatter{*C};
  return std::nullopt;
}

std::optional<Segmented> Segmented::decode(const CallBase &Call) {
  if (auto C = decodeAs(Call, &OpInfo::Segmented, /*Lanes=*/1, /*Shape=*/3))
    return Segmented{*C, Call.getArgOperand(2)};
  return std::nullopt;
}

std::optional<Keyed> Keyed::decode(const CallBase &Call) {
  if (auto C = decodeAs(Call, &OpInfo::Keyed, /*Lanes=*/1, /*Shape=*/3))
    return Keyed{*C, Call.getArgOperand(2)};
  return std::nullopt;
}

std::optional<Arg> Arg::decode(const CallBase &Call) {
  if (auto C = decodeAs(Call, &OpInfo::Arg, /*Lanes=*/2, /*Shape=*/3))
    return Arg{*C, getImmediate(Call, 5) != 0};
  return std::nullopt;
}

std::optional<Match> Match::decode(const CallBase &Call) {
  if (Call.getIntrinsicID() != Intrinsic::xwave_match)
    return std::nullopt;
  return Match{getGroups(Call, 2), Call.getArgOperand(1)};
}

std::optional<Shuffle> Shuffle::decode(const CallBase &Call) {
  std::optional<ShuffleMode> Mode = getShuffleMode(Call.getIntrinsicID());
  if (!Mode)
    return std::nullopt;
  return Shuffle{*Mode, getImmediate(Call, 3), Call.getArgOperand(1),
                 Call.getArgOperand(2)};
}

std::optional<Ballot> Ballot::decode(const CallBase &Call) {
  if (Call.getIntrinsicID() != Intrinsic::xwave_ballot)
    return std::nullopt;
  return Ballot{Call.getArgOperand(1)};
}

unsigned xwave::getSourceLane(ShuffleMode Mode, unsigned Cluster,
                              uint32_t Amount, unsigned Lane) {
  unsigned Position = Lane % Cluster;
  unsigned First = Lane - Position;
  switch (Mode) {
  case ShuffleMode::Idx:
    return First + Amount % Cluster;
  case ShuffleMode::Xor:
    return Lane ^ (Amount % Cluster);
  case ShuffleMode::Up:
    return Amount <= Position ? Lane - Amount : Lane;
  case ShuffleMode::Down:
    return Amount < Cluster - Position ? Lane + Amount : Lane;
  case ShuffleMode::Rotate:
    return First + (Position + Amount) % Cluster;
  }
  llvm_unreachable("unknown shuffle mode");
}

bool xwave::hasXWaveName(const Function &F) {
  return F.isIntrinsic() && F.getName().starts_with("llvm.xwave.");
}

bool xwave::isWaveCall(const Value &V) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call && hasXWaveName(*Call->getCalledFunction());
}

/// \p Call as the first of \p Kinds that it is.
template <typename... Kinds>
static void decodeInto(const CallBase &Call,
                       std::optional<std::variant<Kinds...>> &Meaning) {
  auto Try = [&](auto Decoded) { return Decoded && (Meaning = *Decoded); };
  (Try(Kinds::decode(Call)) || ...);
}

std::optional<MaskedCall> MaskedCall::decode(const Value &V) {
  if (!isWaveCall(V))
    return std::nullopt;
  const auto &Call = cast<CallBase>(V);
  std::optional<AnyKind> Meaning;
  decodeInto(Call, Meaning);
  if (!Meaning)
    return std::nullopt;
  return MaskedCall(Call, *Meaning);
}

ArrayRef<Use> MaskedCall::values() const {
  return {Call->arg_begin(),
          visit([](const auto &Meaning) { return Meaning.NumValues; })};
}

const Use &MaskedCall::lanes() const {
  return Call->getArgOperandUse(values().size());
}

Groups MaskedCall::groups(unsigned WaveSize) const {
  return visit([](const auto &Meaning) { return Meaning.groups(); })
      .fitTo(WaveSize);
}

bool MaskedCall::makesLanesAgree(unsigned WaveSize) const {
  return groups(WaveSize).Cluster == WaveSize &&
         visit([](const auto &Meaning) { return Meaning.sharesResult(); });
}

std::optional<Collective> MaskedCall::arithmetic() const {
  using Result = std::optional<Collective>;
  return visit([](const Collective &C) -> Result { return C; },
               [](const Match &) -> Result { return std::nullopt; },
               [](const Shuffle &) -> Result { return std::nullopt; },
               [](const Ballot &) -> Result { return std::nullopt; },
               [](const auto &Variant) -> Result { return Variant.Whole; });
}

InstructionUniformity MaskedCall::getUniformity(unsigned WaveSize) const {
  // With equal values, a result still depends on the lane's position, and on
  // which lanes of its group call.
  if (!makesLanesAgree(WaveSize))
    return InstructionUniformity::NeverUniform;
  if (const auto *S = std::get_if<Shuffle>(&Meaning))
    return isa<Constant>(S->Amount) ? InstructionUniformity::AlwaysUniform
                                    : InstructionUniformity::NeverUniform;

  // Lanes that pass different masks get different results.
  const auto *Snapshot = dyn_cast<IntrinsicInst>(lanes());
  return isa<Constant>(lanes()) ||
                 (Snapshot && Snapshot->getParent() == Call->getParent() &&
                  Snapshot->getIntrinsicID() == Intrinsic::xwave_active_lanes)
             ? InstructionUniformity::AlwaysUniform
             : InstructionUniformity::Default;
}

const Use *xwave::getLanesOperand(const Instruction &I) {
  std::optional<MaskedCall> Call = MaskedCall::decode(I);
  return Call ? &Call->lanes() : nullptr;
}

bool xwave::namesAllLanes(const Value &Lanes, unsigned WaveSize) {
  const auto *Known = dyn_cast<ConstantInt>(&Lanes);
  return Known && Known->getValue().countr_one() >= WaveSize;
}

std::optional<InstructionUniformity> xwave::getUniformity(const Value &V,
                                                          unsigned WaveSize) {
  if (!isWaveCall(V))
    return std::nullopt;
  if (std::optional<MaskedCall> Call = MaskedCall::decode(V))
    return Call->getUniformity(WaveSize);
  switch (cast<CallBase>(V).getIntrinsicID()) {
  case Intrinsic::xwave_active_lanes:
  case Intrinsic::xwave_size:
    return InstructionUniformity::AlwaysUniform;
  case Intrinsic::xwave_lane_id:
    return InstructionUniformity::NeverUniform;
  default:
    return std::nullopt;
  }
}
