//===- XWaveChainSteps.cpp - What a chain of steps computes ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveChainSteps.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

/// Bounds the steps of a chain, the moves and selects between two steps, and
/// the words that are evaluated for one scalar.
constexpr unsigned MaxSteps = 8, MaxDepth = 3, MaxWords = 192;

static std::optional<Op> getOperation(const Value &V) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  if (!Call)
    return isa<BinaryOperator>(V) ? findOp(cast<Instruction>(V).getOpcode(),
                                           Intrinsic::not_intrinsic)
                                  : std::nullopt;
  // These differ only for a signalling NaN, which they may take for a quiet
  // one.
  if (Call->getIntrinsicID() == Intrinsic::minnum)
    return Op::FMinimumNum;
  if (Call->getIntrinsicID() == Intrinsic::maxnum)
    return Op::FMaximumNum;
  return findOp(/*Opcode=*/0, Call->getIntrinsicID());
}

/// The two operands of \p Scalar, an element of an operation's result.
static std::array<Words, 2> getOperands(Slice Scalar) {
  // Reassociate adds the words of a moved value one by one.
  Value *Own, *Low, *High;
  auto AsLow = m_ZExt(m_Value(Low));
  auto AsHigh = m_Shl(m_Value(High), m_SpecificInt(WordBits));
  if (Scalar.V->getType()->isIntegerTy(2 * WordBits) &&
      (match(Scalar.V, m_c_Add(m_c_Add(m_Value(Own), AsLow), AsHigh)) ||
       match(Scalar.V, m_c_Add(m_c_Add(m_Value(Own), AsHigh), AsLow))) &&
      Low->getType()->isIntegerTy(WordBits))
    return {Scalar.of(Own).words(), Words{Slice{Low, 0, WordBits}.strip(),
                                          Slice{High, 0, WordBits}.strip()}};
  auto *I = cast<Instruction>(Scalar.V);
  return {Scalar.of(I->getOperand(0)).words(),
          Scalar.of(I->getOperand(1)).words()};
}

/// Whether \p Word may be another lane's.
static bool isMoved(const Slice &Word, const MoveInfo &Moves) {
  auto *Select = dyn_cast<SelectInst>(Word.V);
  return Select ? any_of(drop_begin(Select->operand_values()),
                         [&](Value *Side) {
                           return Moves.lookup(Word.of(Side).strip().V);
                         })
                : Moves.lookup(Word.V) != nullptr;
}

/// InstCombine turns "Guard ? Moved + Own : Moved" into a select of Own and the
/// identity.
static Words stripGuard(Words Own) {
  for (Slice &Word : Own) {
    Value *Guarded;
    if (match(Word.V, m_c_Select(m_Value(Guarded), m_Constant())) &&
        isa<ExtractValueInst>(cast<SelectInst>(Word.V)->getCondition()))
      Word = Word.of(Guarded).strip();
  }
  return Own;
}

/// The step whose result \p Word is, or is moved or selected from. It is the
/// last word of a scalar of \p Bits.
static std::optional<ChainStep> findStep(const Slice &Word, unsigned Bits,
                                         const MoveInfo &Moves,
                                         unsigned Depth = 0) {
  auto FindIn = [&](Value *V) {
    return Depth < MaxDepth
               ? findStep(Word.of(V).strip(), Bits, Moves, Depth + 1)
               : std::nullopt;
  };
  if (const Move *M = Moves.lookup(Word.V))
    return FindIn(*M->Data);

  if (auto *Select = dyn_cast<SelectInst>(Word.V)) {
    for (unsigned Side : {1, 2}) {
      std::optional<ChainStep> Found = FindIn(Select->getOperand(Side));
      if (!Found)
        continue;
      Slice Other = Word.of(Select->getOperand(3 - Side)).strip();
      if (const Move *M = Moves.lookup(Other.V))
        Other = Other.of(*M->Data).strip();
      if (isa<Constant>(Other.V) || Other == Found->Own.back())
        return Found;
      std::optional<ChainStep> Twin = FindIn(Select->getOperand(3 - Side));
      if (Twin && Twin->Combiner == Found->Combiner)
        return Found;
    }
    return std::nullopt;
  }

  std::optional<Op> Operation = getOperation(*Word.V);
  unsigned End = Word.Offset + Word.Width;
  if (!Operation || Word.V->getType()->getScalarSizeInBits() != Bits ||
      End % Bits)
    return std::nullopt;
  auto *I = cast<Instruction>(Word.V);
  std::array<Words, 2> Operands = getOperands({I, End - Bits, Bits});
  auto IsMoved = [&](const Slice &Part) { return isMoved(Part, Moves); };
  // A chain may start with a moved value, which the first step moves again.
  auto Carries = [&](const Words &Moved, const Words &Own) {
    const Move *M = Moves.lookup(Moved.front().V);
    return M && Moved.front().of(*M->Data).strip() == Own.front();
  };
  for (unsigned Side : {0, 1})
    if (any_of(Operands[1 - Side], IsMoved) &&
        !Carries(Operands[Side], Operands[1 - Side]))
      return ChainStep{I, *Operation, stripGuard(Operands[Side])};
  return std::nullopt;
}

SmallVector<ChainStep, 8> xwave::findSteps(Slice Result, MoveInfo &Moves) {
  SmallVector<ChainStep, 8> Steps;
  for (Slice Word = Result.words().back(); Steps.size() < MaxSteps;
       Word = Steps.back().Own.back()) {
    std::optional<ChainStep> Found = findStep(Word, Result.Width, Moves);
    if (!Found || (!Steps.empty() &&
                   (Found->Operation != Steps.front().Operation ||
                    Found->Combiner->getType()->getScalarType() !=
                        Steps.front().Combiner->getType()->getScalarType())))
      break;
    Steps.push_back(std::move(*Found));
  }
  return Steps;
}

ChainEvaluator::ChainEvaluator(MoveInfo &Moves, Op Operation, Type *Ty,
                               bool AssumesRows)
    : Flags(Ty->isFloatingPointTy() ? FastMathFlags::getFast()
                                    : FastMathFlags()),
      Moves(Moves), Operation(Operation), Ty(Ty), AssumesRows(AssumesRows),
      Identity(
          Slice{getOpInfo(Operation).Padding(Ty), 0, Ty->getScalarSizeInBits()}
              .words()) {}

Flow ChainEvaluator::run(Slice Result, const Words &Start) {
  Input = Start;
  Known.clear();
  return getScalar(Result.words());
}

/// The terms on which all \p Parts agree.
Flow ChainEvaluator::getScalar(const Words &Parts) {
  Flow Terms = getWord(Parts.front(), 0);
  for (unsigned Part : seq<unsigned>(1, Parts.size())) {
    for (auto [Own, Other] : zip_equal(Terms, getWord(Parts[Part], Part))) {
      if (Own.State == Term::AnyInput && has_single_bit(Other.Lanes))
        Own = Other;
      else if (!(Own == Other) &&
               !(Other.State == Term::AnyInput && has_single_bit(Own.Lanes)))
        Own = {};
    }
  }
  return Terms;
}

const Flow &ChainEvaluator::getWord(const Slice &Word, unsigned Part) {
  auto [Entry, IsNew] =
      Known.try_emplace({Word.V, Word.Offset, Part}, Moves.Target.WaveSize);
  if (IsNew && Known.size() <= MaxWords)
    Entry->second = evaluate(Word, Part);
  return Entry->second;
}

Term ChainEvaluator::getConstant(const APInt &Bits, unsigned Part) const {
  auto Matches = [&](const Slice &Word) {
    return match(Word.V, m_SpecificInt(Bits));
  };
  return {Matches(Input[Part])      ? Term::AnyInput
          : Matches(Identity[Part]) ? Term::Combined
                                    : Term::Unknown};
}

Flow ChainEvaluator::evaluate(const Slice &Word, unsigned Part) {
  unsigned Size = Moves.Target.WaveSize;
  if (auto *C = dyn_cast<ConstantInt>(Word.V))
    return Flow(Size, getConstant(C->getValue(), Part));
  if (Word == Input[Part])
    return getInputFlow(Size);
  if (const Move *M = Moves.lookup(Word.V); M && (AssumesRows || !M->NeedsRows))
    return evaluateMove(*M, Word, Part);
  if (auto *Select = dyn_cast<SelectInst>(Word.V))
    return evaluateSelect(*Select, Word, Part);
  if (getOperation(*Word.V) == Operation)
    return evaluateStep(*cast<Instruction>(Word.V), Word, Part);
  return Flow(Size);
}

Flow ChainEvaluator::evaluateMove(const Move &M, const Slice &Word,
                                  unsigned Part) {
  Used.insert(&M);
  const Flow &Data = getWord(Word.of(*M.Data).strip(), Part);
  Flow Terms(Data.size());
  for (auto [Lane, Source] : enumerate(M.Sources)) {
    if (Source >= 0)
      Terms[Lane] = Data[Source];
    else if (Source == Route::Kept)
      Terms[Lane] = getWord(Word.of(*M.Old).strip(), Part)[Lane];
    else if (Source == Route::Zero)
      Terms[Lane] = getConstant(APInt::getZero(Word.Width), Part);
  }
  return Terms;
}

Flow ChainEvaluator::evaluateSelect(SelectInst &Select, const Slice &Word,
                                    unsigned Part) {
  Flow Terms(Moves.Target.WaveSize);
  for (bool Holds : {true, false}) {
    uint64_t Sure =
        Moves.getAllLanes() &
        ~Moves.getLanesWhere(Select.getCondition(), !Holds, AssumesRows);
    if (!Sure)
      continue;
    const Flow &Side =
        getWord(Word.of(Select.getOperand(Holds ? 1 : 2)).strip(), Part);
    for (unsigned Lane : seq<unsigned>(Terms.size()))
      if (Sure >> Lane & 1)
        Terms[Lane] = Side[Lane];
  }
  return Terms;
}

Flow ChainEvaluator::evaluateStep(Instruction &I, const Slice &Word,
                                  unsigned Part) {
  const OpInfo &Info = getOpInfo(Operation);
  unsigned Bits = I.getType()->getScalarSizeInBits();
  std::array<Flow, 2> Operands;
  if (Info.is(OpInfo::Bitwise) ||
      (Info.is(OpInfo::Wraps) && !Part && !(Word.Offset % Bits) &&
       Word.Width <= Bits)) {
    // No other word matters, so InstCombine may have changed the type.
    for (unsigned Side : {0, 1})
      Operands[Side] = getWord(Word.of(I.getOperand(Side)).strip(), Part);
  } else if (I.getType()->getScalarType() != Ty ||
             Word.Offset % Bits != Part * WordBits) {
    return Flow(Moves.Target.WaveSize);
  } else if (Part && !Info.is(OpInfo::Wraps)) {
    return getWord({&I, Word.Offset - Part * WordBits, WordBits}, 0);
  } else {
    transform(getOperands({&I, Word.Offset - Part * WordBits, Bits}),
              Operands.begin(),
              [&](const Words &Parts) { return getScalar(Parts); });
  }

  if (isa<FPMathOperator>(I))
    Flags &= I.getFastMathFlags();
  for (auto [Own, Other] : zip_equal(Operands[0], Operands[1])) {
    Own = Own.combine(Other, Info);
    if (Info.is(OpInfo::Rounds))
      Own.Id = ++NumResults;
  }
  return std::move(Operands[0]);
}
