//===- XWavePicks.cpp - Chains that compare and select --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWavePicks.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Scalar/XWaveFlows.h"
#include "llvm/Transforms/Scalar/XWaveUsedLanes.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumPicks, "Chains of selects replaced with reductions");

/// Bounds the search for a move's companion, and the length of a chain.
constexpr unsigned MaxCompanionDistance = 8, MaxLength = 1024;

/// The move of one of \p Twins.
static const Move *findMoveOf(ArrayRef<Value *> Twins, const MoveInfo &Moves) {
  for (Value *Twin : Twins)
    for (Use &U : Twin->uses())
      if (const Move *M = Moves.lookup(U.getUser()); M && M->Data == &U)
        return M;
  return nullptr;
}

/// \p Terms after a step with the move \p M.
static Flow takeStep(const Flow &Terms, const Move &M) {
  Flow Next(Terms.size());
  for (auto [Lane, Source] : enumerate(M.Sources))
    if (Source >= 0)
      Next[Lane] = Terms[Lane].combine(Terms[Source], getOpInfo(Op::UMax));
  return Next;
}

/// As many steps as follow from \p First. They leave \p Terms.
static std::optional<Pick> follow(ByRole<const Move *> First, MoveInfo &Moves,
                                  bool AssumesRows, Flow &Terms) {
  std::optional<Pick> Found;
  Terms = getInputFlow(Moves.Target.WaveSize);
  for (ByRole<const Move *> Pair = First;
       Pair[Key] && !Pair[Index] == !First[Index];) {
    if (!all_of(Pair, [&](const Move *M) {
          return !M || (runTogether(*First[Key], *M) &&
                        M->Sources == Pair[Key]->Sources &&
                        (AssumesRows || !M->NeedsRows));
        }))
      break;
    std::optional<PickStep> Step =
        matchPickStep(Pair, Found ? &Found->Last : nullptr, Moves, AssumesRows);
    if (!Step || (Found && (Step->Rules != Found->Last.Rules ||
                            Step->Compared != Found->Last.Compared)))
      break;
    Flow Next = takeStep(Terms, *Pair[Key]);
    if (popcount(getFullest(Next).Lanes) <= popcount(getFullest(Terms).Lanes))
      break;
    Terms = std::move(Next);
    if (!Found)
      Found.emplace().First = First;
    Found->Last = *Step;
    for (const Move *M : make_filter_range(Pair, identity())) {
      Found->Moves.push_back(M);
      Found->Parts.insert(M->Call);
    }
    Found->Parts.insert_range(Step->Body);
    for (Role Of : {Key, Index})
      Pair[Of] = findMoveOf(Step->Twins[Of], Moves);
  }
  return Found;
}

/// Cut the parts of \p Fly down to what its results need.
/// Returns whether nothing else needs them, and they can move to its start.
static bool isolate(Pick &Fly, const MoveInfo &Moves) {
  const ExecutionModel &Model = *Moves.Target.Model;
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
    if (Moves.lookup(I)) {
      First = I->comesBefore(First) ? I : First;
      Last = Last->comesBefore(I) ? I : Last;
    }
  }

  unsigned Length = 0;
  for (Instruction &I : make_range(First->getIterator(), Last->getIterator())) {
    // All lanes change the order of two such moves in the same way.
    const Move *Other = Moves.lookup(&I);
    if (++Length > MaxLength || (!(Other && runTogether(*Other, Fly.last())) &&
                                 (!LaneInfo::keepsLanes(Model, I) ||
                                  LaneInfo::involvesLanes(Model, I))))
      return false;
  }
  return true;
}

/// Add to \p Late what the steps of \p Fly use, and is computed only after its
/// start. Returns whether it can all move there.
static bool findLateOperands(const Pick &Fly, const MoveInfo &Moves,
                             SmallSetVector<Instruction *, 8> &Late) {
  const DominatorTree &DT =
      Moves.FAM.getResult<DominatorTreeAnalysis>(Moves.Target.F);
  return all_of(Fly.Parts, [&](Instruction *Part) {
    return all_of(Part->operand_values(), [&](Value *Operand) {
      return Fly.Parts.contains(dyn_cast<Instruction>(Operand)) ||
             findOperandsToHoist(Operand, Fly.start(), DT, Late);
    });
  });
}

static Collective getReduction(const Pick &Fly, Role Of, WaveTarget &Target) {
  Groups Shape = {Fly.Shape.Cluster % Target.WaveSize, Fly.Shape.Stride};
  return {Kind::Reduce, *Fly.Last.Rules[Of], Shape, Strategy::Default,
          {},           Target.fullWave()};
}

static void replacePick(const Pick &Fly, const MoveInfo &Moves) {
  WaveTarget &Target = Moves.Target;
  IRBuilderBase &B = Target.B;
  IntrinsicInst &Start = Fly.start();
  checkRoute(Fly.last(), Target);
  Target.setInsertPoint(Start);
  auto Input = [&](Role Of) {
    return B.CreateBitCast(*Fly.First[Of]->Data, Fly.Last.Compared[Of]);
  };
  // A branch on poison would be worse than the selects on it.
  Value *Own = B.CreateFreeze(Input(Key));
  ByRole<Value *> Best = {Target.call(getReduction(Fly, Key, Target), Own)};
  bool IsFloat = Own->getType()->isFloatingPointTy();
  if (Fly.First[Index]) {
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
  // The steps need all lanes, so all groups go the same way.
  if (IsFloat && Fly.Shape.Cluster < Target.WaveSize)
    IsRight =
        B.CreateIsNull(Target.vote(B.CreateNot(IsRight), Target.fullWave()));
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
    if (Moves.lookup(I))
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

/// The steps that start with \p M, and perhaps with the move after it.
static std::optional<Pick> findSteps(const Move &M, MoveInfo &Moves,
                                     bool AssumesRows, Flow &Terms) {
  Instruction *I = M.Call;
  for (unsigned Distance = 0;
       Distance < MaxCompanionDistance && (I = I->getNextNode()); ++Distance) {
    const Move *Other = isa<CallBase>(I) ? Moves.lookup(I) : nullptr;
    if (!Other)
      continue;
    if (std::optional<Pick> Found =
            follow({&M, Other}, Moves, AssumesRows, Terms))
      return Found;
    if (std::optional<Pick> Found =
            follow({Other, &M}, Moves, AssumesRows, Terms))
      return Found;
    break;
  }
  return follow({&M, nullptr}, Moves, AssumesRows, Terms);
}

/// Why \p Fly has to stay, if it does.
static std::optional<StringRef>
findObstacle(Pick &Fly, const Flow &Terms, MoveInfo &Moves, bool AssumesRows) {
  WaveTarget &Target = Moves.Target;
  std::optional<Groups> Shape = findGroups(Terms);
  uint64_t Right = Shape ? getRightLanes(Terms, Kind::Reduce, *Shape) : 0;
  if (!Right)
    return "its steps do not cover a group by one rule";
  Fly.Shape = *Shape;
  if (!Target.prefersExtremum(
          getReduction(Fly, Key, Target).fitTo(Target.WaveSize),
          Fly.Last.Compared[Key]))
    return findMoveOf(Fly.Last.Twins[Key], Moves)
               ? "its steps do not cover a group by one rule"
               : "a reduction would be no faster";
  // Without an index, there are few steps to pay for the test of a float.
  if (!Fly.First[Index] && Fly.Last.Compared[Key]->isFloatingPointTy() &&
      Target.prefersUnsplitBlock(Fly.start()))
    return "a test for NaNs would split a long block";
  if (SmallSetVector<Instruction *, 8> Late;
      !isolate(Fly, Moves) || !findLateOperands(Fly, Moves, Late))
    return "a partial result is used, or another wave operation comes between "
           "its steps";
  if (!all_of(Fly.Results, [&](Instruction *Result) {
        return isUnusedIn(*Result, Moves.getAllLanes() & ~Right, Fly.last(),
                          Moves, AssumesRows);
      }))
    return "a lane that has only a partial result may use it";

  Callers Known = Fly.last().Known;
  Fly.IsWanted =
      Target.Model->runsInLockstep() || Known == Callers::Full ||
      (Known == Callers::Paired && Shape->Cluster == Target.WaveSize);
  if (!Fly.IsWanted || Known == Callers::Unknown)
    return "other lanes may be at another shuffle, or may have ended";
  return std::nullopt;
}

static std::optional<Pick> findPick(const Move &M, MoveInfo &Moves) {
  std::optional<Pick> Best;
  for (bool AssumesRows : Moves.getAssumptions()) {
    Flow Terms;
    std::optional<Pick> Fly = findSteps(M, Moves, AssumesRows, Terms);
    if (!Fly)
      continue;
    sort(Fly->Moves, [](const Move *A, const Move *B) {
      return A->Call->comesBefore(B->Call);
    });
    copy_if(Fly->Last.Results, std::back_inserter(Fly->Results), identity());
    Fly->NeedsRows = AssumesRows && !Moves.hasTestedRows(M);
    Fly->Obstacle = findObstacle(*Fly, Terms, Moves, AssumesRows);
    Best = std::move(Fly);
    if (Best->IsWanted)
      break;
  }
  return Best;
}

SmallVector<Pick, 0> xwave::findPicks(MoveInfo &Moves) {
  const WaveTarget &Target = Moves.Target;
  if (Target.F.hasFnAttribute(Attribute::StrictFP) || Target.F.hasOptSize() ||
      Target.MinWaveSize != Target.WaveSize)
    return {};
  SmallVector<Pick, 0> Picks;
  SmallPtrSet<const Move *, 32> Seen;
  for (const Move &M : Moves.all()) {
    if (Seen.contains(&M))
      continue;
    if (std::optional<Pick> Fly = findPick(M, Moves)) {
      Seen.insert_range(Fly->Moves);
      Picks.push_back(std::move(*Fly));
    }
  }
  return Picks;
}

bool xwave::replacePicks(ArrayRef<Pick> Picks, MoveInfo &Moves,
                         OptimizationRemarkEmitter &ORE, bool Explains) {
  SmallVector<const Pick *> Ready;
  for (const Pick &Fly : Picks) {
    DebugLoc Place = locateStep(*Fly.Results.back(), Fly.start());
    if (Fly.Obstacle || Fly.NeedsRows) {
      if (Explains && isa<SelectInst>(Fly.Results.back()))
        ORE.emit(OptimizationRemarkMissed(DEBUG_TYPE, "Pick", Place,
                                          Fly.start().getParent())
                 << "chain of selects not replaced: "
                 << Fly.Obstacle.value_or("it depends on the block's shape"));
      continue;
    }
    ORE.emit([&] {
      return OptimizationRemark(DEBUG_TYPE, "Pick", Place,
                                Fly.start().getParent())
             << "chain of selects replaced with "
             << ore::NV(
                    "Intrinsic",
                    Intrinsic::getBaseName(
                        getReduction(Fly, Key, Moves.Target).getIntrinsicID()))
             << (Fly.First[Index] ? " and its index" : "");
    });
    SmallSetVector<Instruction *, 8> Late;
    findLateOperands(Fly, Moves, Late);
    for (Instruction *I : Late)
      I->moveBefore(Fly.start().getIterator());
    Ready.push_back(&Fly);
  }
  for (const Pick *Fly : Ready)
    replacePick(*Fly, Moves);
  NumPicks += Ready.size();
  return !Ready.empty();
}
