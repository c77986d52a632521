//===- XWavePicks.cpp - Butterflies that compare and select ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWavePicks.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Scalar/XWavePickSteps.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumPicks, "Butterflies of selects replaced with reductions");

/// Bounds the search for a move's companion, and the length of a butterfly.
constexpr unsigned MaxCompanionDistance = 8, MaxLength = 1024;

namespace {

struct Pick {
  /// The moves of the first step.
  ByRole<IntrinsicInst *> Calls;
  /// What its last step computes, by the rules of all.
  PickStep Last;
  /// The bits of a lane's number that the steps cross.
  unsigned Bits;
  /// The moves and the bodies of all steps.
  SmallSetVector<Instruction *, 32> Parts;

  /// Both inputs are known here.
  IntrinsicInst &start() const {
    return Calls[Index] && Calls[Key]->comesBefore(Calls[Index]) ? *Calls[Index]
                                                                 : *Calls[Key];
  }
  Instruction &result() const {
    return *Last.Results[Calls[Index] ? Index : Key];
  }
};

} // namespace

/// The move of \p V, or of a bit cast of it.
static IntrinsicInst *findMoveOf(Value *V, const MoveMap &Moves) {
  if (!V)
    return nullptr;
  for (Use &U : V->uses()) {
    if (Moves.contains(U.getUser()) && Moves.lookup(U.getUser()).Data == &U)
      return cast<IntrinsicInst>(U.getUser());
    if (isa<BitCastInst>(U.getUser()))
      if (IntrinsicInst *Found = findMoveOf(U.getUser(), Moves))
        return Found;
  }
  return nullptr;
}

/// As many steps as follow from \p First.
static std::optional<Pick> follow(ByRole<IntrinsicInst *> First,
                                  const MoveMap &Moves) {
  std::optional<Pick> Found;
  for (ByRole<IntrinsicInst *> Calls = First;
       Calls[Key] && !Calls[Index] == !First[Index];) {
    unsigned Bit = Moves.lookup(Calls[Key]).Distance;
    if (!isPowerOf2_32(Bit) || (Found && (Found->Bits & Bit)) ||
        !all_of(Calls, [&](IntrinsicInst *Call) {
          return !Call || (runTogether(*First[Key], *Call, Moves) &&
                           Moves.lookup(Call).Distance == Bit);
        }))
      break;
    std::optional<PickStep> Step = matchPickStep(Calls, Moves);
    if (!Step || (Found && (Step->Rules != Found->Last.Rules ||
                            Step->Compared != Found->Last.Compared)))
      break;
    if (!Found)
      Found = Pick{First, {}, 0, {}};
    Found->Last = *Step;
    Found->Bits |= Bit;
    Found->Parts.insert_range(make_filter_range(Calls, identity()));
    Found->Parts.insert_range(Step->Body);
    for (Role Of : {Key, Index})
      Calls[Of] = findMoveOf(Step->Results[Of], Moves);
  }
  return Found;
}

/// Cut the parts of \p Fly down to what its results need.
/// Returns whether nothing else needs them, and they can move to its start.
static bool isolate(Pick &Fly, const WaveTarget &Target, const MoveMap &Moves) {
  auto IsResult = [&](Value *V) { return is_contained(Fly.Last.Results, V); };
  SmallSetVector<Instruction *, 32> Needed(
      from_range, make_filter_range(Fly.Last.Results, identity()));
  for (size_t Next = 0; Next < Needed.size(); ++Next)
    for (Value *Operand : Needed[Next]->operands())
      if (auto *I = dyn_cast<Instruction>(Operand); Fly.Parts.contains(I))
        Needed.insert(I);

  Fly.Parts.remove_if([&](Instruction *I) { return !Needed.contains(I); });
  Instruction *First = &Fly.start(), *Last = First;
  for (Instruction *I : Fly.Parts) {
    if (!IsResult(I) && !all_of(I->users(), [&](User *U) {
          return Needed.contains(cast<Instruction>(U));
        }))
      return false;
    if (Moves.contains(I)) {
      First = I->comesBefore(First) ? I : First;
      Last = Last->comesBefore(I) ? I : Last;
    }
  }

  unsigned Length = 0;
  for (Instruction &I : make_range(First->getIterator(), Last->getIterator())) {
    if (++Length > MaxLength ||
        (!Needed.contains(&I) && (!LaneInfo::keepsLanes(*Target.Model, I) ||
                                  LaneInfo::involvesLanes(*Target.Model, I))))
      return false;
  }
  return true;
}

static Collective getReduction(const Pick &Fly, Role Of, WaveTarget &Target) {
  return {
      Kind::Reduce, *Fly.Last.Rules[Of], {/*Cluster=*/0, 1}, Strategy::Default,
      {},           Target.fullWave()};
}

static void replacePick(const Pick &Fly, WaveTarget &Target,
                        const MoveMap &Moves) {
  IRBuilderBase &B = Target.B;
  IntrinsicInst &Start = Fly.start();
  Target.setInsertPoint(Start);
  auto Input = [&](Role Of) {
    return B.CreateBitCast(*Moves.lookup(Fly.Calls[Of]).Data,
                           Fly.Last.Compared[Of]);
  };
  // A branch on poison would be worse than the selects on it.
  Value *Own = B.CreateFreeze(Input(Key));
  ByRole<Value *> Best = {Target.call(getReduction(Fly, Key, Target), Own)};
  bool IsFloat = Own->getType()->isFloatingPointTy();
  if (Fly.Calls[Index]) {
    Collective C = getReduction(Fly, Index, Target);
    Value *Ties = B.CreateCmp(IsFloat ? CmpInst::FCMP_OEQ : CmpInst::ICMP_EQ,
                              Own, Best[Key]);
    Best[Index] = Target.call(
        C, B.CreateSelect(Ties, Input(Index),
                          C.info().Padding(Fly.Last.Compared[Index])));
  }
  Value *IsRight = nullptr;
  if (IsFloat)
    IsRight = B.CreateFCmpOGE(
        B.CreateUnaryIntrinsic(Intrinsic::fabs, Best[Key]),
        ConstantFP::get(
            Own->getType(),
            APFloat::getSmallestNormalized(Own->getType()->getFltSemantics())));
  for (auto [Result, Reduced] : zip_equal(Fly.Last.Results, Best))
    if (Result)
      Reduced = B.CreateBitCast(Reduced, Result->getType());

  if (!IsFloat) {
    for (auto [Result, Reduced] : zip_equal(Fly.Last.Results, Best))
      if (Result)
        Result->replaceAllUsesWith(Reduced);
    for (Instruction *I : reverse(Fly.Parts))
      I->eraseFromParent();
    return;
  }

  BasicBlock *Tail = Start.getParent();
  BasicBlock *Head = Tail->splitBasicBlockBefore(&Start, Tail->getName());
  BasicBlock *Slow =
      BasicBlock::Create(B.getContext(), "xwave.unordered", &Target.F, Tail);
  Head->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Head);
  B.CreateCondBr(IsRight, Tail, Slow,
                 MDBuilder(B.getContext()).createLikelyBranchWeights());
  B.SetInsertPoint(Slow);
  Instruction *End = B.CreateBr(Tail);
  for (Instruction *I : Fly.Parts) {
    if (!is_contained(Fly.Last.Results, I))
      replaceDbgUsesWithUndef(I);
    I->moveBefore(End->getIterator());
    if (Moves.contains(I))
      markAsSlowPath(*I);
  }
  B.SetInsertPoint(Tail, Tail->begin());
  for (auto [Result, Reduced] : zip_equal(Fly.Last.Results, Best)) {
    if (!Result)
      continue;
    PHINode *Phi = B.CreatePHI(Result->getType(), 2, Result->getName());
    Result->replaceUsesOutsideBlock(Phi, Slow);
    Phi->addIncoming(Reduced, Head);
    Phi->addIncoming(Result, Slow);
  }
}

/// The butterfly that starts with \p Call, and perhaps with the move after it.
static std::optional<Pick> findPick(IntrinsicInst &Call, const MoveMap &Moves) {
  Instruction *I = &Call;
  for (unsigned Distance = 0;
       Distance < MaxCompanionDistance && (I = I->getNextNode()); ++Distance) {
    if (!Moves.contains(I))
      continue;
    auto *Other = cast<IntrinsicInst>(I);
    if (std::optional<Pick> Found = follow({&Call, Other}, Moves))
      return Found;
    if (std::optional<Pick> Found = follow({Other, &Call}, Moves))
      return Found;
    break;
  }
  return follow({&Call, nullptr}, Moves);
}

/// Why \p Fly has to stay, if it does.
static std::optional<StringRef> findObstacle(Pick &Fly, WaveTarget &Target,
                                             const MoveMap &Moves) {
  if (Fly.Bits != Target.WaveSize - 1 || Target.MinWaveSize != Target.WaveSize)
    return "its steps do not cover the wave by one rule";
  if (Moves.lookup(Fly.Calls[Key]).Known == Callers::Unknown)
    return "other lanes may be at another shuffle";
  if (!Target.prefersExtremum(
          getReduction(Fly, Key, Target).fitTo(Target.WaveSize),
          Fly.Last.Compared[Key]))
    return "a reduction would be no faster";
  if (!isolate(Fly, Target, Moves))
    return "a partial result is used, or another wave operation comes between "
           "its steps";
  return std::nullopt;
}

bool xwave::replacePicks(WaveTarget &Target, const MoveMap &Moves,
                         OptimizationRemarkEmitter &ORE, bool Explains) {
  if (Target.F.hasFnAttribute(Attribute::StrictFP) || Target.F.hasOptSize())
    return false;
  SmallVector<Pick, 0> Found;
  SmallPtrSet<const Value *, 32> Seen;
  for (Value *Call : make_first_range(Moves)) {
    if (Seen.contains(Call))
      continue;
    std::optional<Pick> Fly = findPick(*cast<IntrinsicInst>(Call), Moves);
    if (!Fly)
      continue;
    Seen.insert_range(Fly->Parts);
    DebugLoc Place = locateStep(Fly->result(), Fly->start());
    if (std::optional<StringRef> Reason = findObstacle(*Fly, Target, Moves)) {
      if (Explains && isa<SelectInst>(Fly->result()))
        ORE.emit(OptimizationRemarkMissed(DEBUG_TYPE, "Pick", Place,
                                          Fly->start().getParent())
                 << "butterfly of selects not replaced: " << *Reason);
      continue;
    }
    ORE.emit([&] {
      return OptimizationRemark(DEBUG_TYPE, "Pick", Place,
                                Fly->start().getParent())
             << "butterfly of selects replaced with "
             << ore::NV("Intrinsic",
                        Intrinsic::getBaseName(
                            getReduction(*Fly, Key, Target).getIntrinsicID()))
             << (Fly->Calls[Index] ? " and its index" : "");
    });
    Found.push_back(std::move(*Fly));
  }
  for (const Pick &Fly : Found)
    replacePick(Fly, Target, Moves);
  NumPicks += Found.size();
  return !Found.empty();
}
