//===- XWaveChains.cpp - Recognize reductions and scans -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveChains.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Scalar/XWaveFences.h"
#include "llvm/Transforms/Scalar/XWaveUsedLanes.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumChains, "Chains of steps replaced with reductions and scans");

/// A single step is as short as it can be, and may fuse with its neighbours.
constexpr unsigned MinSteps = 2;

/// Bounds the elements of a result, and the instructions of a chain.
constexpr unsigned MaxElements = 64, MaxParts = 1024;

/// How far from a move the result of its step may be.
constexpr unsigned MaxReach = 8;

using PartSet = SmallSetVector<const Instruction *, 32>;

static auto asProduct() {
  return m_CombineOr(m_FMul(m_Value(), m_Value()),
                     m_FNeg(m_FMul(m_Value(), m_Value())));
}

static bool hasReductions(const Type *Ty) {
  constexpr unsigned MaxBits = 128;
  return Ty->isIntegerTy()
             ? Ty->getIntegerBitWidth() <= MaxBits
             : Ty->is16bitFPTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

/// Collect what the moves of \p Found lead to. Returns whether only its result
/// needs any of that, so that a call saves the steps.
static bool findParts(const Chain &Found, PartSet &Parts) {
  for (const Move *M : Found.Moves)
    Parts.insert(M->Call);
  size_t NumMoves = Parts.size();
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const Instruction *I = Parts[Next];
    if (Next == MaxParts ||
        (Next >= NumMoves &&
         (I->mayHaveSideEffects() || I->isTerminator() || isa<PHINode>(I))))
      return false;
    if (I != Found.Results.front())
      for (const User *U : I->users())
        Parts.insert(cast<Instruction>(U));
  }
  return true;
}

/// Give \p Found the strategy that is wanted. Returns the order that its steps
/// then need to have, or none if no strategy will do.
static std::optional<Strategy> chooseOrder(Chain &Found, const Term &Fullest,
                                           const WaveTarget &Target) {
  Collective &C = Found.Meaning;
  // A scan's first lane computes nothing, where a call may flush or quiet it.
  if (C.Form != Kind::Reduce && C.info().is(OpInfo::Float) &&
      !C.Flags.allowReassoc())
    return std::nullopt;
  if (!C.info().is(OpInfo::Rounds))
    return C.Order = Strategy::Default;
  bool KeepsBits =
      C.Form == Kind::Reduce && (Fullest.Ascends || Fullest.Descends);
  C.Order = KeepsBits && Fullest.Descends ? Strategy::Halving : Strategy::Tree;
  bool Lockstep = Target.Model->runsInLockstep();
  if (!C.Flags.allowReassoc() ||
      !(Target.prefersOpenOrder(C, Found.ElementType) ||
        (!KeepsBits && Target.getGain(C, Found.isCheap()) == Gain::Large)))
    return KeepsBits ? std::optional(C.Order) : std::nullopt;

  // The default strategy may lose the sign of a zero, and may use instructions
  // that need all lanes.
  if (C.Flags.noSignedZeros() &&
      (Lockstep || Found.last().Known == Callers::Full))
    C.Order = Strategy::Default;
  else if (Lockstep)
    C.Order = Strategy::Tree;
  else
    return KeepsBits ? std::optional(C.Order) : std::nullopt;
  return Strategy::Default;
}

/// Why the lanes that make \p Found, or its cost, keep it as it is.
static std::optional<StringRef> findObstacle(Chain &Found, MoveInfo &Moves) {
  const Collective &C = Found.Meaning;
  const Move &Last = Found.last();
  Gain Worth = Moves.Target.getGain(C, Found.isCheap());
  if (Worth == Gain::Loss)
    return "a call would be slower";
  if (Worth == Gain::Slight && Found.NeedsRows)
    return "a call would gain less than a test of the block's shape costs";

  Found.MayYield = true;
  if (Last.Known == Callers::Unknown)
    return Moves.Target.Model->runsInLockstep()
               ? "the wave may not be full"
               : "other lanes may be at another shuffle";
  // A move is undefined if it reads a lane that has ended. In a reduction, that
  // reaches each result of the group, so whole groups are all that counts.
  if (Last.Known == Callers::Paired && C.Form != Kind::Reduce)
    return "the wave may not be full";
  if (Last.Known == Callers::Paired &&
      C.Shape.Cluster < Moves.Target.WaveSize && Moves.Target.checksFacts())
    return "a check of its mask would fail if a group has ended";
  return std::nullopt;
}

/// Work out what \p Found means from the \p Flows of its elements. Returns
/// whether it has that meaning in each lane that is used.
static bool findMeaning(Chain &Found, ArrayRef<Flow> Flows, MoveInfo &Moves,
                        bool AssumesRows) {
  Collective &C = Found.Meaning;
  std::optional<Groups> Shape = findGroups(Flows.front());
  Found.Obstacle = "its steps do not add up to a reduction or a scan";
  if (!Shape || Shape->Cluster < 1 << MinSteps)
    return false;
  C.Shape = *Shape;

  auto GetRight = [&](Strategy Order) {
    uint64_t Right = Moves.getAllLanes();
    for (const Flow &Terms : Flows)
      Right &= getRightLanes(Terms, C.Form, C.Shape, Order);
    return Right;
  };
  auto Suffice = [&](uint64_t Right) {
    return Right &&
           isUnusedIn(*Found.Results.front(), Moves.getAllLanes() & ~Right,
                      Found.last(), Moves, AssumesRows);
  };
  for (Kind Form : {Kind::Reduce, Kind::Scan, Kind::ExScan}) {
    C.Form = Form;
    // The first lane of such a scan does not get the true identity.
    if (Form == Kind::ExScan && C.info().is(OpInfo::Float))
      break;
    uint64_t Right = GetRight(Strategy::Default);
    if (Right && Form == Kind::Reduce) {
      Found.Obstacle = "a lane that has only a partial result may use it";
      Found.MayYield = true;
    }
    if (!Suffice(Right))
      continue;
    Found.MayYield = false;
    std::optional<Strategy> Order =
        chooseOrder(Found, getFullest(Flows.front()), Moves.Target);
    if (Order && (GetRight(*Order) == Right || Suffice(GetRight(*Order))))
      return true;
    Found.Obstacle = "a call would take other steps, and may round differently";
    break;
  }
  return false;
}

namespace {

class ChainFinder {
public:
  explicit ChainFinder(MoveInfo &Moves) : Moves(Moves) {}

  SmallVector<Chain, 0> find();

private:
  using StepList = SmallVector<ChainStep, 8>;

  SmallVector<StepList, 1> findElementSteps(Instruction &Result);
  bool tryChain(Instruction &Result, ArrayRef<StepList> Elements, size_t Length,
                bool AssumesRows, std::optional<Chain> &Miss);
  void tryResult(Instruction &Result);

  MoveInfo &Moves;
  SmallVector<Chain, 0> Chains;
  /// Chains that mean nothing as they are. One of their parts still may.
  SmallVector<Chain, 0> Misses;
  SmallPtrSet<const Value *, 32> Taken;
};

} // namespace

/// The steps of each element of \p Result, cut to one length.
SmallVector<ChainFinder::StepList, 1>
ChainFinder::findElementSteps(Instruction &Result) {
  TypeSize Bits = Result.getType()->getPrimitiveSizeInBits();
  if (!Bits || Bits.isScalable())
    return {};
  // The result is a step itself, or one scalar that is moved or selected.
  bool IsStep = isa<BinaryOperator, IntrinsicInst>(Result) &&
                !Moves.lookup(&Result) &&
                Slice{&Result, 0, 1}.strip().V == &Result;
  unsigned Each = IsStep ? Result.getType()->getScalarSizeInBits()
                         : unsigned(Bits.getFixedValue());
  if (Bits / Each > MaxElements || Each > 4 * WordBits)
    return {};
  Value *Top = Slice{&Result, 0, Each}.words().back().V;
  if (Top != &Result && !Moves.lookup(Top))
    return {};

  SmallVector<StepList, 1> Elements;
  for (unsigned Offset = 0; Offset < Bits; Offset += Each) {
    StepList &Steps =
        Elements.emplace_back(findSteps({&Result, Offset, Each}, Moves));
    if (Steps.size() < MinSteps ||
        !hasReductions(Steps.front().Combiner->getType()->getScalarType()))
      return {};
  }
  return Elements;
}

/// Try the last \p Length steps. If they fail and are the first to, they become
/// the \p Miss.
bool ChainFinder::tryChain(Instruction &Result, ArrayRef<StepList> Elements,
                           size_t Length, bool AssumesRows,
                           std::optional<Chain> &Miss) {
  const ChainStep &First = Elements.front()[Length - 1];
  Chain Found;
  Found.Results = {&Result};
  Found.ElementType = First.Combiner->getType()->getScalarType();
  unsigned Each = Found.ElementType->getScalarSizeInBits();

  ChainEvaluator Evaluator(Moves, First.Operation, Found.ElementType,
                           AssumesRows);
  SmallVector<Flow, 1> Flows;
  for (const StepList &Steps : Elements) {
    const Words &Input = Found.Inputs.emplace_back(Steps[Length - 1].Own);
    // A product may be fused into the first sum, which changes its bits.
    if (First.Operation == Op::FAdd && match(Input.front().V, asProduct()))
      return false;
    Flows.push_back(
        Evaluator.run({&Result, unsigned(Flows.size()) * Each, Each}, Input));
  }
  Found.Moves.assign(Evaluator.Used.begin(), Evaluator.Used.end());
  if (Found.Moves.empty() || !all_of(Found.Moves, [&](const Move *M) {
        return runTogether(*Found.Moves.front(), *M);
      }))
    return false;
  sort(Found.Moves, [](const Move *A, const Move *B) {
    return A->Call->comesBefore(B->Call);
  });
  Found.Place = locateStep(*First.Combiner, *Found.Moves.front()->Call);
  Found.NeedsRows = AssumesRows && !Moves.hasTestedRows(Found.last());
  Found.Meaning = {Kind::Reduce,      First.Operation, {},
                   Strategy::Default, Evaluator.Flags, Moves.Target.fullWave()};

  PartSet Parts;
  if (!findParts(Found, Parts))
    return false;
  if (!findMeaning(Found, Flows, Moves, AssumesRows)) {
    if (!Miss || (Miss->Moves == Found.Moves && !Miss->MayYield))
      Miss = std::move(Found);
    return false;
  }
  Found.Obstacle = findObstacle(Found, Moves);
  Found.IsWanted =
      Moves.Target.getGain(Found.Meaning, Found.isCheap()) == Gain::Large &&
      (!Found.Obstacle || Moves.Target.Model->runsInLockstep());
  Taken.insert_range(Parts);
  Chains.push_back(std::move(Found));
  return true;
}

void ChainFinder::tryResult(Instruction &Result) {
  SmallVector<StepList, 1> Elements = findElementSteps(Result);
  if (Elements.empty())
    return;
  size_t Length = Elements.front().size();
  for (const StepList &Steps : Elements)
    Length = std::min(Length, Steps.size());

  std::optional<Chain> Miss;
  for (; Length >= MinSteps; --Length)
    for (bool AssumesRows : Moves.getAssumptions())
      if (tryChain(Result, Elements, Length, AssumesRows, Miss))
        return;
  if (Miss && !Moves.lookup(Slice{&Result, 0, 1}.strip().V))
    Misses.push_back(std::move(*Miss));
}

SmallVector<Chain, 0> ChainFinder::find() {
  SmallSetVector<const Value *, 32> Near;
  for (const Move &M : Moves.all())
    Near.insert(M.Call);
  for (size_t Next = 0, Reach = 0; Reach < MaxReach; ++Reach)
    for (size_t End = Near.size(); Next < End; ++Next)
      for (const User *U : Near[Next]->users())
        if (!isa<PHINode, CmpInst>(U))
          Near.insert(U);

  for (BasicBlock *BB : post_order(&Moves.Target.F))
    for (Instruction &I : reverse(*BB))
      if (Near.contains(&I) && !Taken.contains(&I))
        tryResult(I);

  // Keep the longest miss of each run of steps that nothing else accounts for.
  for (Chain &Miss : Misses) {
    if (Taken.contains(Miss.last().Call))
      continue;
    for (const Move *M : Miss.Moves)
      Taken.insert(M->Call);
    Chains.push_back(std::move(Miss));
  }
  return std::move(Chains);
}

SmallVector<Chain, 0> xwave::findChains(MoveInfo &Moves) {
  return ChainFinder(Moves).find();
}

void xwave::explainChains(ArrayRef<Chain> Chains,
                          OptimizationRemarkEmitter &ORE) {
  for (const Chain &Found : reverse(Chains))
    if (Found.Obstacle || Found.NeedsRows)
      ORE.emit(OptimizationRemarkMissed(DEBUG_TYPE, "Chain", Found.Place,
                                        Found.last().Call->getParent())
               << "chain of lane moves not replaced: "
               << Found.Obstacle.value_or("it depends on the block's shape"));
}

static Value *getInput(IRBuilderBase &B, const Chain &Found) {
  Type *Ty = Found.Results.front()->getType();
  if (!Ty->isVectorTy() || Ty->getScalarType() != Found.ElementType)
    return joinSlices(B, Found.Inputs.front(), Found.ElementType);

  const Slice &First = Found.Inputs.front().front();
  if (First.V->getType() == Ty &&
      all_of(enumerate(Found.Inputs), [&](const auto &Element) {
        unsigned Each = Ty->getScalarSizeInBits();
        return Element.value() ==
               Slice{First.V, unsigned(Element.index()) * Each, Each}.words();
      }))
    return First.V;
  Value *Vector = PoisonValue::get(Ty);
  for (auto [Index, Input] : enumerate(Found.Inputs))
    Vector = B.CreateInsertElement(
        Vector, joinSlices(B, Input, Found.ElementType), Index);
  return Vector;
}

static void replaceChain(const Chain &Found, WaveTarget &Target) {
  Collective C = Found.Meaning;
  if (C.Shape.Cluster == Target.WaveSize)
    C.Shape.Cluster = 0;
  // Other groups may have ended, which only the default strategy minds.
  else if (Found.last().Known == Callers::Paired &&
           C.Order == Strategy::Default)
    C.Order = Strategy::Tree;

  checkRoute(Found.last(), Target);
  Target.setInsertPoint(*Found.last().Call);
  Instruction &Result = *Found.Results.front();
  Value *Call = Target.call(C, getInput(Target.B, Found));
  // Flushing keeps the order of two values, so it may come last.
  if (C.info().isExtremum())
    Call = Target.flushAsSteps(Call);
  Call->takeName(&Result);
  Result.replaceAllUsesWith(Target.B.CreateBitCast(Call, Result.getType()));
}

/// If \p Found has left out a first step that may fuse, the exchange in that.
static const Move *findFusingMove(const Chain &Found, const MoveInfo &Moves) {
  Value *Moved;
  if (!match(Found.Inputs.front().front().V,
             m_c_FAdd(asProduct(), m_Value(Moved))))
    return nullptr;
  const Move *M = Moves.lookup(Slice{Moved, 0, WordBits}.strip().V);
  return M && M->Call->getType()->isSingleValueType() && !M->NeedsRows &&
                 !isWaveCall(*M->Call) && runTogether(*M, Found.last())
             ? M
             : nullptr;
}

bool xwave::replaceChains(ArrayRef<Chain> Chains, MoveInfo &Moves,
                          OptimizationRemarkEmitter &ORE, bool MayBeInlined) {
  SmallVector<WeakTrackingVH> Ends;
  SmallVector<const Chain *> Ready;
  for (const Chain &Found : Chains) {
    if (!Found.Obstacle && !Found.NeedsRows) {
      Ready.push_back(&Found);
    } else if (MayBeInlined && Found.MayYield) {
      for (const Slice &Word : Found.Inputs.front())
        Ends.emplace_back(Word.V);
      Ends.emplace_back(Found.Results.front());
    }
  }

  for (const Chain *Found : reverse(Ready))
    ORE.emit([&] {
      return OptimizationRemark(DEBUG_TYPE, "Chain", Found->Place,
                                Found->last().Call->getParent())
             << "chain of " << ore::NV("Moves", Found->Moves.size())
             << " lane moves replaced with "
             << ore::NV("Intrinsic", Intrinsic::getBaseName(
                                         Found->Meaning.getIntrinsicID()));
    });

  // The result of one may be the input of a later one, so those go first.
  SmallVector<WeakVH> Results;
  MapVector<const Move *, WeakVH> Fusing;
  for (const Chain *Found : Ready) {
    if (const Move *M = findFusingMove(*Found, Moves))
      Fusing.insert({M, M->Call});
    replaceChain(*Found, Moves.Target);
    Results.emplace_back(Found->Results.front());
  }
  for (Value *Result : Results)
    if (Result)
      eraseUnused(*cast<Instruction>(Result), Moves);
  // As shuffles, they do not keep the reductions from merging.
  for (const auto &[M, Call] : Fusing)
    if (std::optional<Shuffle> S = findShuffle(*M, Moves.Target);
        Call && S && S->Mode == ShuffleMode::Xor)
      replaceWithShuffle(*M, *S, Moves.Target);
  NumChains += Ready.size();

  bool Changed = !Ready.empty();
  for (Value *End : Ends)
    Changed |= End && addFenceAfter(*End);
  return Changed;
}
