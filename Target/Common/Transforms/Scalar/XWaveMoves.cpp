//===- XWaveMoves.cpp - The exchanges of a function -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveMoves.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumExchanges, "Lane moves of a target replaced with shuffles");

/// If it is lost, the slow path only gets a second test.
constexpr StringLiteral SlowPathMark = "xwave.slow";

Value *xwave::stripBitCasts(Value *V) {
  while (match(V, m_BitCast(m_Value(V)))) {
  }
  return V;
}

static std::optional<Move>
decodeMove(IntrinsicInst &Call, const WaveTarget &Target, LaneInfo &Lanes) {
  if (std::optional<Shuffle> S = Shuffle::decode(Call)) {
    auto *Amount = dyn_cast<ConstantInt>(S->Amount);
    if (S->Mode != ShuffleMode::Xor || !Amount || !Target.isFull(S->Lanes))
      return std::nullopt;
    unsigned Cluster = Groups{S->Cluster, 1}.fitTo(Target.WaveSize).Cluster;
    unsigned Distance = Amount->getZExtValue() % Cluster;
    // In a wave that ends before the bit, a lane combines with itself.
    if (Distance >= Target.MinWaveSize)
      return std::nullopt;
    return Move{{&Call.getArgOperandUse(0), Distance}, Callers::Full};
  }

  std::optional<Exchange> Own = Target.decodeExchange(Call, Lanes);
  if (!Own)
    return std::nullopt;
  if (Target.Model->runsInLockstep())
    return Move{*Own, Lanes.isFull(Call) ? Callers::Full : Callers::Unknown};
  if (!Lanes.pairsWithItself(Call))
    return Move{*Own, Callers::Unknown};
  // There a reduction needs a barrier, and gains nothing.
  if (Lanes.followsAwaitedWrite(Call))
    return std::nullopt;
  return Move{*Own, Lanes.isFull(Call) ? Callers::Full : Callers::Paired};
}

MoveMap xwave::findMoves(const WaveTarget &Target, LaneInfo &Lanes) {
  MoveMap Moves;
  for (Instruction &I : instructions(Target.F)) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || !Call->isConvergent() || Call->getMetadata(SlowPathMark))
      continue;
    if (std::optional<Move> Decoded = decodeMove(*Call, Target, Lanes))
      Moves.insert({Call, *Decoded});
  }
  return Moves;
}

void xwave::markAsSlowPath(Instruction &Call) {
  Call.setMetadata(SlowPathMark, MDNode::get(Call.getContext(), {}));
}

void xwave::replaceWithShuffle(IntrinsicInst &Call, const Exchange &Decoded,
                               WaveTarget &Target) {
  Target.setInsertPoint(Call);
  Value *Moved =
      Target.call(Shuffle{ShuffleMode::Xor, /*Cluster=*/0, Target.fullWave(),
                          Target.B.getInt32(Decoded.Distance)},
                  *Decoded.Data);
  Moved->takeName(&Call);
  Call.replaceAllUsesWith(Moved);
  Call.eraseFromParent();
  ++NumExchanges;
}

DebugLoc xwave::locateStep(const Instruction &Result, const Instruction &Call) {
  for (DILocation *Own = Call.getDebugLoc(); Own; Own = Own->getInlinedAt())
    for (DILocation *Other = Result.getDebugLoc(); Other;
         Other = Other->getInlinedAt())
      if (Own->getInlinedAt() == Other->getInlinedAt())
        return Own;
  return Call.getDebugLoc();
}

bool xwave::runTogether(IntrinsicInst &A, IntrinsicInst &B,
                        const MoveMap &Moves) {
  return A.getParent() == B.getParent() &&
         A.getConvergenceControlToken() == B.getConvergenceControlToken() &&
         Moves.lookup(&A).Known == Moves.lookup(&B).Known;
}
