//===- XWaveButterflies.cpp - Recognize reductions in shuffles ------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveButterflies.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Scalar/XWaveFences.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-combine"

STATISTIC(NumButterflies, "Butterflies replaced with reductions");

namespace {

/// One step, or several in a row.
struct Butterfly {
  Value *Input;
  Instruction *Result;
  /// All lane moves are in one block, and have one token.
  IntrinsicInst *FirstMove;
  Op Operation;
  /// The flags that all steps have.
  FastMathFlags Flags;
  /// The bits of a lane's number that the steps cross.
  unsigned Bits;
  /// Whether they do so from the lowest bit up, as the tree strategy does.
  bool Ascends = true;
  /// Whether they do so from the highest down, as the halving strategy does.
  bool Descends = true;
};

} // namespace

static std::optional<Op> getOperation(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  // These differ only for a signalling NaN, which they may take for a quiet
  // one.
  if (ID == Intrinsic::minnum)
    return Op::FMinimumNum;
  if (ID == Intrinsic::maxnum)
    return Op::FMaximumNum;
  return findOp(isa<BinaryOperator>(I) ? I.getOpcode() : 0, ID);
}

static auto asLowPart(Value *&Word) { return m_ZExt(m_Value(Word)); }

static auto asHighPart(Value *&Word) {
  return m_Shl(m_ZExt(m_Value(Word)), m_SpecificInt(WordBits));
}

/// Whether \p Word is the low or the \p High word of \p Whole, which has two.
static bool isWordOf(Value *Word, bool High, Value *Whole) {
  Whole = stripBitCasts(Whole);
  Word = stripBitCasts(Word);
  Value *Source, *Upper;
  if (match(Word, m_ExtractElt(m_Value(Source), m_SpecificInt(High))))
    return stripBitCasts(Source) == Whole;
  if (Word->getType()->isVectorTy())
    return false;
  if (High)
    return match(Word,
                 m_Trunc(m_Shr(m_Value(Source), m_SpecificInt(WordBits)))) &&
           stripBitCasts(Source) == Whole;
  // InstCombine takes the low word of a sum from before the high part is added.
  return match(Word, m_Trunc(m_Value(Source))) &&
         (stripBitCasts(Source) == Whole ||
          match(Whole, m_c_Add(m_Specific(Source), asHighPart(Upper))));
}

namespace {

class ButterflyFinder {
public:
  ButterflyFinder(Function &F, const MoveMap &Moves) : F(F), Moves(Moves) {}

  SmallVector<Butterfly> find();

private:
  /// The move of a step, and the bit that it crosses.
  using Crossing = std::pair<IntrinsicInst *, unsigned>;

  std::optional<Exchange> matchExchange(Value *V) const;
  std::optional<Crossing> matchWords(Value *Own, Value *Low, Value *High) const;
  std::optional<Crossing> matchPartner(Value *Own, Value *Other) const;
  std::optional<Butterfly> matchStep(Instruction &I) const;

  Function &F;
  const MoveMap &Moves;
};

} // namespace

std::optional<Exchange> ButterflyFinder::matchExchange(Value *V) const {
  if (!V->hasOneUse() || !Moves.contains(V))
    return std::nullopt;
  return Moves.lookup(V);
}

/// \p Low and \p High as the words of another lane's \p Own.
std::optional<ButterflyFinder::Crossing>
ButterflyFinder::matchWords(Value *Own, Value *Low, Value *High) const {
  if (Own->getType()->getPrimitiveSizeInBits() != 2 * WordBits ||
      !Low->getType()->isIntegerTy(WordBits) ||
      !High->getType()->isIntegerTy(WordBits))
    return std::nullopt;
  std::optional<Exchange> First = matchExchange(Low);
  std::optional<Exchange> Second = matchExchange(High);
  if (!First || !Second || First->Distance != Second->Distance ||
      !isWordOf(*First->Data, /*High=*/false, Own) ||
      !isWordOf(*Second->Data, /*High=*/true, Own))
    return std::nullopt;

  auto *LowMove = cast<IntrinsicInst>(Low),
       *HighMove = cast<IntrinsicInst>(High);
  if (!runTogether(*LowMove, *HighMove, Moves))
    return std::nullopt;
  // All of Own is known only where its high word moves.
  return Crossing{HighMove, First->Distance};
}

/// \p Other as another lane's \p Own.
std::optional<ButterflyFinder::Crossing>
ButterflyFinder::matchPartner(Value *Own, Value *Other) const {
  if (!Other->hasOneUse())
    return std::nullopt;
  Other = stripBitCasts(Other);
  Value *Low, *High;
  if (match(Other, m_c_Or(asLowPart(Low), asHighPart(High))) ||
      match(Other, m_InsertElt(m_InsertElt(m_Value(), m_Value(Low), m_Zero()),
                               m_Value(High), m_One())))
    return matchWords(Own, Low, High);

  std::optional<Exchange> Found = matchExchange(Other);
  if (!Found || stripBitCasts(*Found->Data) != stripBitCasts(Own))
    return std::nullopt;
  return Crossing{cast<IntrinsicInst>(Other), Found->Distance};
}

std::optional<Butterfly> ButterflyFinder::matchStep(Instruction &I) const {
  std::optional<Op> Operation = getOperation(I);
  if (!Operation)
    return std::nullopt;

  Value *Own = I.getOperand(0), *Low, *High;
  std::optional<Crossing> Found = matchPartner(Own, I.getOperand(1));
  if (!Found) {
    Own = I.getOperand(1);
    Found = matchPartner(Own, I.getOperand(0));
  }
  // Reassociate adds the words of the other value one by one.
  if (!Found && (match(&I, m_c_Add(m_c_Add(m_Value(Own), asLowPart(Low)),
                                   asHighPart(High))) ||
                 match(&I, m_c_Add(m_c_Add(m_Value(Own), asHighPart(High)),
                                   asLowPart(Low)))))
    Found = matchWords(Own, Low, High);
  if (!Found)
    return std::nullopt;

  // A bit cast of more than two words may make a type that has no reduction.
  auto [Call, Bit] = *Found;
  if (!isPowerOf2_32(Bit) ||
      (I.getType() != Call->getType() &&
       I.getType()->getPrimitiveSizeInBits() > 2 * WordBits))
    return std::nullopt;

  FastMathFlags Flags =
      isa<FPMathOperator>(I) ? I.getFastMathFlags() : FastMathFlags();
  return Butterfly{Own, &I, Call, *Operation, Flags, Bit};
}

/// Whether all uses of \p V lead to \p Step, so that a reduction saves them.
static bool feedsOnly(Value &V, Instruction &Step, unsigned Depth = 0) {
  // The way of a double's high word, through a move and back.
  constexpr unsigned MaxDepth = 8;
  return all_of(V.users(), [&](User *U) {
    return U == &Step || is_contained(Step.operands(), U) ||
           (Depth < MaxDepth && !U->use_empty() &&
            feedsOnly(*U, Step, Depth + 1));
  });
}

SmallVector<Butterfly> ButterflyFinder::find() {
  MapVector<Value *, Butterfly> ByResult;
  SmallPtrSet<Value *, 8> Continued;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : *BB) {
      std::optional<Butterfly> Step = matchStep(I);
      if (!Step)
        continue;
      const auto *Before = ByResult.find(Step->Input);
      if (Before != ByResult.end()) {
        const Butterfly &Start = Before->second;
        if (Start.Operation == Step->Operation && !(Start.Bits & Step->Bits) &&
            runTogether(*Start.FirstMove, *Step->FirstMove, Moves) &&
            feedsOnly(*Start.Result, I)) {
          Continued.insert(Start.Result);
          Step->Input = Start.Input;
          Step->FirstMove = Start.FirstMove;
          Step->Flags &= Start.Flags;
          Step->Ascends = Start.Ascends && Step->Bits > Start.Bits;
          Step->Descends =
              Start.Descends && Step->Bits < (Start.Bits & -Start.Bits);
          Step->Bits |= Start.Bits;
        }
      }
      ByResult.insert({&I, *Step});
    }
  }

  // A single step is as short as it can be, and may fuse with its neighbours.
  SmallVector<Butterfly> Found;
  for (const auto &[Result, Fly] : ByResult)
    if (!Continued.contains(Result) && popcount(Fly.Bits) > 1)
      Found.push_back(Fly);
  return Found;
}

/// The reduction that gives the result of \p Fly, or the reason why none does.
static std::variant<Collective, StringRef>
getReduction(WaveTarget &Target, const Butterfly &Fly, Callers Known) {
  if (!isShiftedMask_32(Fly.Bits))
    return "it leaves out a step";
  unsigned Cluster = 1 << popcount(Fly.Bits);
  bool WholeWave = Cluster == Target.WaveSize;
  // A move is undefined if it reads a lane that has ended. Over the whole wave,
  // that would reach every result.
  if (Known == Callers::Paired && !WholeWave)
    return "it covers part of a wave that may not be full";

  Collective C = {
      Kind::Reduce,      Fly.Operation, {Cluster, 1U << countr_zero(Fly.Bits)},
      Strategy::Default, Fly.Flags,     Target.fullWave()};
  if (C.info().is(OpInfo::Rounds)) {
    C.Order = Fly.Descends ? Strategy::Halving : Strategy::Tree;
    bool KeepsBits = Fly.Ascends || Fly.Descends;
    if (!KeepsBits && !Fly.Flags.allowReassoc())
      return "its offsets neither rise nor fall, and another order would round "
             "differently";
    // The default strategy may lose the sign of a zero, and may use
    // instructions that need all lanes.
    if (Fly.Flags.allowReassoc() &&
        Target.prefersOpenOrder(C, Fly.Result->getType()))
      C.Order = Fly.Flags.noSignedZeros() && Known == Callers::Full
                    ? Strategy::Default
                : Target.Model->runsInLockstep() ? Strategy::Tree
                                                 : C.Order;
    else if (!KeepsBits)
      return "a reduction would round differently, and be no faster";
  }
  if (WholeWave)
    C.Shape.Cluster = 0;
  return C;
}

/// Erase \p Result and what only it used. Some lane moves claim side effects.
static void eraseUnused(Instruction &Result, const MoveMap &Moves) {
  SmallSetVector<Instruction *, 8> Worklist;
  Worklist.insert(&Result);
  while (!Worklist.empty()) {
    Instruction *I = Worklist.pop_back_val();
    if (!I->use_empty() || (I->mayHaveSideEffects() && !Moves.contains(I)))
      continue;
    for (Value *Operand : I->operands())
      if (auto *Source = dyn_cast<Instruction>(Operand))
        Worklist.insert(Source);
    I->eraseFromParent();
  }
}

void xwave::explainButterflies(WaveTarget &Target, const MoveMap &Moves,
                               OptimizationRemarkEmitter &ORE) {
  for (const Butterfly &Fly : ButterflyFinder(Target.F, Moves).find()) {
    auto Outcome = getReduction(Target, Fly, Moves.lookup(Fly.FirstMove).Known);
    const auto *Reason = std::get_if<StringRef>(&Outcome);
    ORE.emit(OptimizationRemarkMissed(DEBUG_TYPE, "Butterfly",
                                      locateStep(*Fly.Result, *Fly.FirstMove),
                                      Fly.Result->getParent())
             << "butterfly not replaced: "
             << (Reason ? *Reason : "other lanes may be at another shuffle"));
  }
}

bool xwave::replaceButterflies(WaveTarget &Target, const MoveMap &Moves,
                               OptimizationRemarkEmitter &ORE,
                               bool MayBeInlined) {
  SmallVector<WeakVH> OwnMoves;
  for (const auto &[Call, Decoded] : Moves)
    if (Target.prefersShuffles() && Decoded.Known == Callers::Full &&
        !getLanesOperand(*cast<Instruction>(Call)))
      OwnMoves.emplace_back(Call);

  SmallVector<std::pair<Butterfly, Collective>> Replacements;
  SmallVector<Butterfly> Postponed;
  for (const Butterfly &Fly : ButterflyFinder(Target.F, Moves).find()) {
    Callers Known = Moves.lookup(Fly.FirstMove).Known;
    auto Outcome = getReduction(Target, Fly, Known);
    const auto *C = std::get_if<Collective>(&Outcome);
    if (C && Known != Callers::Unknown)
      Replacements.emplace_back(Fly, *C);
    else if (C && MayBeInlined)
      Postponed.push_back(Fly);
  }

  // That leaves the others for the next run, since it changes their operands.
  bool Fenced = false;
  for (const Butterfly &Fly : Postponed) {
    Fenced |= addFenceAfter(*stripBitCasts(Fly.Input));
    Fenced |= addFenceAfter(*Fly.Result);
  }
  if (Fenced)
    return true;

  // What replaces a move has the mask -1, which is checked as any other is.
  if (Target.checksFacts())
    for (Value *Call : OwnMoves)
      Target.checkExchange(*cast<IntrinsicInst>(Call),
                           Moves.lookup(Call).Distance);

  // The result of one may be the input of a later one.
  for (const auto &[Fly, C] : reverse(Replacements)) {
    ORE.emit([&, &Fly = Fly, &C = C] {
      return OptimizationRemark(DEBUG_TYPE, "Butterfly",
                                locateStep(*Fly.Result, *Fly.FirstMove),
                                Fly.Result->getParent())
             << "butterfly of " << ore::NV("Steps", popcount(Fly.Bits))
             << " steps replaced with "
             << ore::NV("Intrinsic",
                        Intrinsic::getBaseName(C.getIntrinsicID()));
    });
    Target.setInsertPoint(*Fly.FirstMove);
    // The input's own bit cast may come after the move.
    Value *Reduced =
        Target.call(C, Target.B.CreateBitCast(stripBitCasts(Fly.Input),
                                              Fly.Input->getType()));
    Reduced->takeName(Fly.Result);
    Fly.Result->replaceAllUsesWith(Reduced);
  }
  for (const auto &[Fly, C] : Replacements)
    eraseUnused(*Fly.Result, Moves);
  NumButterflies += Replacements.size();

  for (Value *Call : OwnMoves)
    if (Call)
      replaceWithShuffle(*cast<IntrinsicInst>(Call), Moves.lookup(Call),
                         Target);

  return !Replacements.empty() || !OwnMoves.empty();
}
