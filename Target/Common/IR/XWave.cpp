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

static unsigned getImmediate(const CallBase &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

/// The verifier may not have run.
static Strategy getStrategy(const CallBase &Call, unsigned Index) {
  unsigned Order = getImmediate(Call, Index);
  return Order <= Strategy::Tree ? Strategy(Order) : Strategy::Default;
}

static FastMathFlags getFlags(const CallBase &Call) {
  return isa<FPMathOperator>(Call) ? Call.getFastMathFlags() : FastMathFlags();
}

std::optional<Collective> Collective::decode(const CallBase &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  for (const OpInfo &Info : getOps()) {
    const auto *Found = find(Info.Intrinsics, ID);
    if (Found == Info.Intrinsics.end())
      continue;
    return Collective{Kind(Found - Info.Intrinsics.begin()),
                      Op(Info.Id),
                      {getImmediate(Call, 2), getImmediate(Call, 3)},
                      getStrategy(Call, 4),
                      getFlags(Call),
                      Call.getArgOperand(1)};
  }
  return std::nullopt;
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
