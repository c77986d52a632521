//===- XWaveMoves.cpp - The lane moves of a function ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveMoves.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumShuffles, "Lane moves of a target replaced with shuffles");
STATISTIC(NumCheapened, "Lane moves replaced with cheaper ones under any mask");

/// If it is lost, the slow path only gets a second test.
constexpr StringLiteral SlowPathMark = "xwave.slow";

static std::optional<Route> decodeRoute(IntrinsicInst &Call,
                                        const WaveTarget &Target,
                                        LanePatterns &Patterns) {
  std::optional<Shuffle> S = Shuffle::decode(Call);
  if (!S)
    return Target.decodeMove(Call, Patterns);
  LanePattern Amounts =
      Target.isFull(S->Lanes) ? Patterns.get(*S->Amount) : LanePattern();
  if (Amounts.empty())
    return std::nullopt;
  unsigned Cluster = Groups{S->Cluster, 1}.fitTo(Target.WaveSize).Cluster;
  // In a wave that turns out to be smaller, the route has to be the same.
  if (Cluster > Target.MinWaveSize &&
      (S->Mode != ShuffleMode::Xor || Amounts.size() > 1 ||
       Amounts[0].urem(Cluster) >= Target.MinWaveSize))
    return std::nullopt;
  return Route::get(Call.getArgOperandUse(0), Target.WaveSize, Amounts.size(),
                    [&](unsigned Thread) {
                      return getSourceLane(
                          S->Mode, Cluster,
                          Amounts[Thread % Amounts.size()].getZExtValue(),
                          Thread % Target.WaveSize);
                    });
}

/// Give a source to the lanes that keep the data itself, or an earlier move of
/// it. Some patterns take two moves, each of which writes a part of the wave.
void MoveInfo::resolveOld(Route &Path, const IntrinsicInst &Call) const {
  if (!Path.Old)
    return;
  const Move *Inner = lookup(*Path.Old);
  bool IsData = Path.Old->get() == Path.Data->get();
  if (!IsData && (!Inner || Inner->Data->get() != Path.Data->get() ||
                  Inner->Call->getParent() != Call.getParent() ||
                  Inner->NeedsRows || !Inner->Call->hasOneUse()))
    return;
  for (auto [Lane, Source] : enumerate(Path.Sources))
    if (Source == Route::Kept)
      Source = IsData ? int8_t(Lane) : Inner->Sources[Lane];
  Path.Old = IsData ? nullptr : Inner->Old;
}

std::optional<Move> MoveInfo::decode(IntrinsicInst &Call) {
  std::optional<Route> Path = decodeRoute(Call, Target, Proved);
  bool NeedsRows = !Path && !Tested.lookup(Call.getParent());
  if (!Path && getAssumptions().back())
    Path = decodeRoute(Call, Target, Assumed);
  if (!Path)
    return std::nullopt;
  resolveOld(*Path, Call);

  auto With = [&](Callers Known) {
    return Move{std::move(*Path), &Call, Known, NeedsRows};
  };
  if (isWaveCall(Call))
    return With(Callers::Full);
  if (Target.Model->runsInLockstep())
    return With(Tested.contains(Call.getParent()) || Lanes.isFull(Call)
                    ? Callers::Full
                    : Callers::Unknown);
  if (!Lanes.pairsWithItself(Call))
    return With(Callers::Unknown);
  // There a reduction needs a barrier, and gains nothing.
  if (Lanes.followsAwaitedWrite(Call))
    return std::nullopt;
  return With(Lanes.isFull(Call) ? Callers::Full : Callers::Paired);
}

MoveInfo::MoveInfo(WaveTarget &Target, FunctionAnalysisManager &FAM,
                   const TestedBlocks &Tested)
    : Target(Target), FAM(FAM),
      Lanes(*Target.Model, FAM, LaneInfo::Stage::Optimization), Tested(Tested),
      Proved(*Target.Model), Assumed(*Target.Model, /*AssumesRows=*/true) {
  SmallVector<IntrinsicInst *> Calls;
  for (Instruction &I : instructions(Target.F)) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    ReadsThreadNumber |= Target.Model->isThreadNumber(*Call);
    if (Call->isConvergent() && !Call->getMetadata(SlowPathMark))
      Calls.push_back(Call);
  }
  for (IntrinsicInst *Call : Calls)
    if (std::optional<Move> Decoded = decode(*Call))
      Moves.insert({Call, std::move(*Decoded)});
}

const Move *MoveInfo::lookup(const Value *V) const {
  match(V, m_ExtractValue<0>(m_Value(V)));
  const auto *Found = Moves.find(V);
  return Found == Moves.end() ? nullptr : &Found->second;
}

ArrayRef<bool> MoveInfo::getAssumptions() const {
  static constexpr bool Both[] = {false, true};
  return ArrayRef(Both).drop_back(!ReadsThreadNumber ||
                                  Target.Model->getRowLength());
}

uint64_t MoveInfo::getLanesWhere(const Value *Condition, bool Holds,
                                 bool AssumesRows, unsigned Depth) {
  LanePattern Values = (AssumesRows ? Assumed : Proved).get(*Condition);
  if (Values.size() >= Target.WaveSize) {
    uint64_t Found = 0;
    for (auto [Thread, Each] : enumerate(Values))
      Found |= uint64_t(Each.isOne() == Holds) << Thread % Target.WaveSize;
    return Found;
  }

  const Value *Left, *Right;
  if (match(Condition, m_ExtractValue<1>(m_Value(Left))))
    if (const Move *M = lookup(Left); M && (AssumesRows || !M->NeedsRows))
      return Holds ? M->getReaders() : getAllLanes() & ~M->getReaders();

  bool IsAnd = match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right)));
  if (Depth == MaxAnalysisRecursionDepth ||
      (!IsAnd && !match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right)))))
    return getAllLanes();
  uint64_t First = getLanesWhere(Left, Holds, AssumesRows, Depth + 1);
  uint64_t Second = getLanesWhere(Right, Holds, AssumesRows, Depth + 1);
  return IsAnd == Holds ? First & Second : First | Second;
}

bool xwave::runTogether(const Move &A, const Move &B) {
  return A.Call->getParent() == B.Call->getParent() &&
         A.Call->getConvergenceControlToken() ==
             B.Call->getConvergenceControlToken() &&
         A.Known == B.Known;
}

void xwave::markAsSlowPath(Instruction &Call) {
  Call.setMetadata(SlowPathMark, MDNode::get(Call.getContext(), {}));
}

std::optional<Shuffle> xwave::findShuffle(const Route &Path,
                                          WaveTarget &Target) {
  unsigned Size = Target.WaveSize;
  for (ShuffleMode Mode : {ShuffleMode::Xor, ShuffleMode::Idx, ShuffleMode::Up,
                           ShuffleMode::Down, ShuffleMode::Rotate}) {
    for (unsigned Cluster = Size; Cluster > 1; Cluster /= 2) {
      uint32_t Amount = Mode == ShuffleMode::Up
                            ? Cluster - 1 - Path.Sources[Cluster - 1]
                            : Path.Sources[0];
      if (Amount < Cluster &&
          all_of(
              seq(Size),
              [&](unsigned Lane) {
                return int(getSourceLane(Mode, Cluster, Amount, Lane)) ==
                       Path.Sources[Lane];
              }))
        return Shuffle{Mode, Cluster % Size, Target.fullWave(),
                       Target.B.getInt32(Amount)};
    }
  }
  return std::nullopt;
}

std::optional<Shuffle> xwave::findBetterShuffle(const Route &Path,
                                                WaveTarget &Target) {
  std::optional<Shuffle> S = findShuffle(Path, Target);
  // Of the cheap moves, only an exchange may get shorter.
  if (S && Target.prefersShuffle(*S) &&
      (!Path.IsCheap || S->Mode == ShuffleMode::Xor))
    return S;
  return std::nullopt;
}

void xwave::checkRoute(const Move &M, WaveTarget &Target) {
  if (!Target.checksFacts() || isWaveCall(*M.Call) ||
      !Target.Model->runsInLockstep() || !Target.Model->getRowLength())
    return;
  // If the test fails, each lane is left out of its own mask.
  Target.setInsertPoint(*M.Call);
  Target.check(Target.B.CreateSExt(Target.testRows(), Target.B.getInt64Ty()));
}

static void replaceMove(IntrinsicInst &Call, Value *Moved) {
  Moved->takeName(&Call);
  Call.replaceAllUsesWith(Moved);
  Call.eraseFromParent();
}

void xwave::replaceWithShuffle(const Move &M, const Shuffle &S,
                               WaveTarget &Target) {
  checkRoute(M, Target);
  Target.setInsertPoint(*M.Call);
  replaceMove(*M.Call, Target.call(S, *M.Data));
  ++NumShuffles;
}

bool xwave::cheapenMoves(MoveInfo &Moves) {
  bool Changed = false;
  for (const Move &M : Moves.all()) {
    if (M.Known != Callers::Unknown || M.IsCheap || M.NeedsRows)
      continue;
    Moves.Target.setInsertPoint(*M.Call);
    if (Value *Moved = Moves.Target.emitCheapMove(M)) {
      replaceMove(*M.Call, Moved);
      ++NumCheapened;
      Changed = true;
    }
  }
  return Changed;
}

bool xwave::replaceMoves(MoveInfo &Moves) {
  WaveTarget &Target = Moves.Target;
  if (!Target.Model->runsInLockstep())
    return false;
  bool Changed = false;
  for (const Move &M : reverse(Moves.all())) {
    if (isWaveCall(*M.Call) || M.NeedsRows || M.Known != Callers::Full)
      continue;
    // It may have been the first half of a move that is gone.
    if (isInstructionTriviallyDead(M.Call)) {
      M.Call->eraseFromParent();
      Changed = true;
      continue;
    }
    std::optional<Shuffle> S = findBetterShuffle(M, Target);
    if (!S)
      continue;
    replaceWithShuffle(M, *S, Target);
    Changed = true;
  }
  return Changed;
}

void xwave::eraseUnused(Instruction &Result, const MoveInfo &Moves) {
  SmallSetVector<Instruction *, 8> Worklist;
  Worklist.insert(&Result);
  while (!Worklist.empty()) {
    Instruction *I = Worklist.pop_back_val();
    if (!I->use_empty() || (I->mayHaveSideEffects() && !Moves.lookup(I)))
      continue;
    for (Value *Operand : I->operands())
      if (auto *Source = dyn_cast<Instruction>(Operand))
        Worklist.insert(Source);
    I->eraseFromParent();
  }
}

DebugLoc xwave::locateStep(const Instruction &Result, const Instruction &Call) {
  for (DILocation *Own = Call.getDebugLoc(); Own; Own = Own->getInlinedAt())
    for (DILocation *Other = Result.getDebugLoc(); Other;
         Other = Other->getInlinedAt())
      if (Own->getInlinedAt() == Other->getInlinedAt())
        return Own;
  return Call.getDebugLoc();
}
