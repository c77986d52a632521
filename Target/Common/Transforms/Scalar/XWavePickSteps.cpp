//===- XWavePickSteps.cpp - What a step of selects means ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWavePickSteps.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

/// Bounds the instructions that are tried for a step.
constexpr unsigned MaxTried = 128;

/// A lane's own number and its partner's, in each way that two can be ordered
/// as signed and as unsigned.
constexpr int8_t Samples[][2] = {{1, 1}, {1, 2}, {2, 1}, {-1, 1}, {1, -1}};
constexpr unsigned NumSamples = std::size(Samples);

/// A case has a sample for the keys, and one for the indices.
constexpr unsigned NumCases = NumSamples * NumSamples;

/// A bit for each case. For a condition it says whether that holds, and for a
/// key or an index whether that is the partner's.
using Table = uint32_t;
constexpr Table Never = 0, Always = (1U << NumCases) - 1;

static Table choose(Table Condition, Table Then, Table Else) {
  return (Condition & Then) | (~Condition & Else);
}

static Table compare(CmpInst::Predicate Predicate, Role Of, Table Left,
                     Table Right) {
  Table Holds = Never;
  for (unsigned Case : seq(NumCases)) {
    const int8_t *Pair =
        Samples[Of == Key ? Case % NumSamples : Case / NumSamples];
    int8_t A = Pair[Left >> Case & 1], B = Pair[Right >> Case & 1];
    bool Result =
        CmpInst::isFPPredicate(Predicate)
            ? FCmpInst::compare(APFloat(float(A)), APFloat(float(B)), Predicate)
            : ICmpInst::compare(APInt(8, A, /*isSigned=*/true),
                                APInt(8, B, /*isSigned=*/true), Predicate);
    Holds |= Table(Result) << Case;
  }
  return Holds;
}

namespace {

struct Symbol {
  /// None for a condition.
  std::optional<Role> Of;
  Table Cases;
};

/// Evaluates the instructions of a step, for keys that are no NaNs.
class Evaluator {
public:
  std::optional<Symbol> lookup(Value *V);

  SmallDenseMap<Value *, std::optional<Symbol>, 32> Known;
  /// What it has evaluated, operands first.
  SmallVector<Instruction *> Body;
  ByRole<Type *> Compared = {};
  /// The value of a condition that all lanes with a partner share, if any.
  function_ref<std::optional<bool>(Value *)> GetGuard;

private:
  std::optional<Symbol> evaluate(Instruction &I);
  std::optional<Symbol> evaluateCompare(CmpInst::Predicate Predicate,
                                        Value *Left, Value *Right);
};

} // namespace

std::optional<Symbol> Evaluator::lookup(Value *V) {
  if (auto *C = dyn_cast<ConstantInt>(V); C && V->getType()->isIntegerTy(1))
    return Symbol{std::nullopt, C->isOne() ? Always : Never};
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Known.size() >= MaxTried || !Known.try_emplace(I).second)
    return Known.lookup(V);
  std::optional<Symbol> Result = evaluate(*I);
  if (Result)
    Body.push_back(I);
  else if (GetGuard && I->getType()->isIntegerTy(1))
    if (std::optional<bool> Holds = GetGuard(I))
      Result = Symbol{std::nullopt, *Holds ? Always : Never};
  return Known[I] = Result;
}

std::optional<Symbol> Evaluator::evaluateCompare(CmpInst::Predicate Predicate,
                                                 Value *Left, Value *Right) {
  bool TestsForNaN =
      Predicate == CmpInst::FCMP_UNO || Predicate == CmpInst::FCMP_ORD;
  if (TestsForNaN && match(Right, m_NonNaN()))
    Right = Left;
  std::optional<Symbol> A = lookup(Left), B = lookup(Right);
  if (!A || !B || !A->Of || A->Of != B->Of)
    return std::nullopt;
  Type *Ty = Left->getType(), *&Earlier = Compared[*A->Of];
  if ((Earlier && Earlier != Ty) ||
      !(Ty->isIntegerTy() || (Ty->isFloatTy() && A->Of == Key)))
    return std::nullopt;
  Earlier = Ty;
  return Symbol{std::nullopt, compare(Predicate, *A->Of, A->Cases, B->Cases)};
}

std::optional<Symbol> Evaluator::evaluate(Instruction &I) {
  if (auto *Cmp = dyn_cast<CmpInst>(&I))
    return evaluateCompare(Cmp->getPredicate(), I.getOperand(0),
                           I.getOperand(1));
  if (isa<BitCastInst, FreezeInst>(I))
    return I.getType()->isVectorTy() ? std::nullopt : lookup(I.getOperand(0));

  std::optional<Symbol> Condition;
  Value *Left, *Right, *Decider;
  if (match(&I, m_Select(m_Value(Decider), m_Value(Left), m_Value(Right)))) {
    Condition = lookup(Decider);
  } else if (auto *Extremum = dyn_cast<MinMaxIntrinsic>(&I)) {
    Left = Extremum->getLHS();
    Right = Extremum->getRHS();
    Condition = evaluateCompare(Extremum->getPredicate(), Left, Right);
  } else if (match(&I, m_CombineOr(m_FMaxNum(m_Value(Left), m_Value(Right)),
                                   m_FMinNum(m_Value(Left), m_Value(Right))))) {
    bool IsMax = cast<IntrinsicInst>(I).getIntrinsicID() == Intrinsic::maxnum;
    Condition = evaluateCompare(IsMax ? CmpInst::FCMP_OGT : CmpInst::FCMP_OLT,
                                Left, Right);
  } else if (!I.getType()->isIntegerTy(1) ||
             !match(&I, m_BitwiseLogic(m_Value(Left), m_Value(Right)))) {
    return std::nullopt;
  }

  if (isa<SelectInst, CallInst>(I) && !Condition)
    return std::nullopt;
  std::optional<Symbol> A = lookup(Left), B = lookup(Right);
  if (!A || !B || A->Of != B->Of)
    return std::nullopt;
  switch (I.getOpcode()) {
  case Instruction::And:
    return Symbol{std::nullopt, A->Cases & B->Cases};
  case Instruction::Or:
    return Symbol{std::nullopt, A->Cases | B->Cases};
  case Instruction::Xor:
    return Symbol{std::nullopt, A->Cases ^ B->Cases};
  default:
    return Symbol{A->Of, choose(Condition->Cases, A->Cases, B->Cases)};
  }
}

namespace {

/// An op, and the compare that holds if its first operand is the better one.
struct Rule {
  Op Operation;
  CmpInst::Predicate Beats;

  Table partnerWins(Role Of) const { return compare(Beats, Of, Always, Never); }
};

} // namespace

static ArrayRef<Rule> getRules(const Type *Ty) {
  static constexpr Rule ForFloats[] = {{Op::FMinimum, CmpInst::FCMP_OLT},
                                       {Op::FMaximum, CmpInst::FCMP_OGT}};
  static constexpr Rule ForIntegers[] = {{Op::SMin, CmpInst::ICMP_SLT},
                                         {Op::SMax, CmpInst::ICMP_SGT},
                                         {Op::UMin, CmpInst::ICMP_ULT},
                                         {Op::UMax, CmpInst::ICMP_UGT}};
  if (!Ty)
    return {};
  return Ty->isIntegerTy() ? ArrayRef(ForIntegers) : ArrayRef(ForFloats);
}

static std::optional<PickStep> matchWith(Evaluator &Tables,
                                         ByRole<const Move *> Pair,
                                         const PickStep *Before) {
  ByRole<IntrinsicInst *> Calls = {};
  for (Role Of : {Key, Index}) {
    if (!Pair[Of])
      continue;
    Calls[Of] = Pair[Of]->Call;
    if (Calls[Of]->getType()->getPrimitiveSizeInBits() != WordBits ||
        !Tables.Known.try_emplace(Calls[Of], Symbol{Of, Always}).second)
      return std::nullopt;
    Value *Own = *Pair[Of]->Data;
    do {
      if (!Tables.Known.try_emplace(Own, Symbol{Of, Never}).second)
        return std::nullopt;
    } while (match(Own, m_BitCast(m_Value(Own))));
    for (Value *Twin :
         Before ? ArrayRef(Before->Twins[Of]) : ArrayRef<Value *>())
      Tables.Known.try_emplace(Twin, Symbol{Of, Never});
  }

  // The last select may have sunk to a block that uses it.
  auto TryUsers = [&](Value *V) {
    for (User *U : V->users())
      Tables.lookup(U);
  };
  for_each(make_filter_range(Calls, identity()), TryUsers);
  for (size_t Next = 0; Next < Tables.Body.size(); ++Next)
    TryUsers(Tables.Body[Next]);

  PickStep Step;
  Step.Body = Tables.Body;
  Step.Compared = Tables.Compared;

  // Where the two are equal, either will do.
  auto Ties = [](Role Of) {
    return compare(CmpInst::ICMP_EQ, Of, Always, Never);
  };
  auto FindResult = [&](Role Of, Table Wanted) -> Instruction * {
    for (Instruction *Candidate : reverse(Step.Body)) {
      Symbol Result = *Tables.Known.at(Candidate);
      if (Result.Of == Of && !isa<BitCastInst>(Candidate) &&
          !((Result.Cases ^ Wanted) & ~Ties(Of)))
        return Candidate;
    }
    return nullptr;
  };
  auto WithTwins = [&] {
    for (Instruction *I : Step.Body) {
      Symbol Own = *Tables.Known.at(I);
      if (Own.Of && Step.Results[*Own.Of] &&
          Own.Cases == Tables.Known.at(Step.Results[*Own.Of])->Cases)
        Step.Twins[*Own.Of].push_back(I);
    }
    return Step;
  };
  for (const Rule &ForKeys : getRules(Step.Compared[Key])) {
    Table Wins = ForKeys.partnerWins(Key);
    Step.Rules[Key] = ForKeys.Operation;
    Step.Results[Key] = FindResult(Key, Wins);
    if (!Calls[Index] && Step.Results[Key])
      return WithTwins();
    for (const Rule &ForIndices : getRules(Step.Compared[Index])) {
      Step.Rules[Index] = ForIndices.Operation;
      Step.Results[Index] = FindResult(
          Index, choose(Ties(Key), ForIndices.partnerWins(Index), Wins));
      if (Step.Results[Index])
        return WithTwins();
    }
  }
  return std::nullopt;
}

std::optional<PickStep> xwave::matchPickStep(ByRole<const Move *> Pair,
                                             const PickStep *Before,
                                             MoveInfo &Moves,
                                             bool AssumesRows) {
  // A lane that reads itself gets its own pair, whichever it selects.
  uint64_t Readers = Pair[Key]->getReaders();
  auto GetGuard = [&](Value *Condition) -> std::optional<bool> {
    for (bool Holds : {true, false})
      if (!(Moves.getLanesWhere(Condition, !Holds, AssumesRows) & Readers))
        return Holds;
    return std::nullopt;
  };
  Evaluator Tables;
  if (Readers != Moves.getAllLanes())
    Tables.GetGuard = GetGuard;
  return matchWith(Tables, Pair, Before);
}
