//===- XWaveLanePatterns.cpp - Values that follow from a lane -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/XWaveLanePatterns.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsXWave.h"

using namespace llvm;
using namespace llvm::xwave;

/// Bounds the recursion.
constexpr unsigned MaxDepth = 32;

static std::optional<APInt> evaluateBinary(unsigned Opcode, const APInt &Left,
                                           const APInt &Right) {
  if (Instruction::isShift(Opcode) ? Right.uge(Left.getBitWidth())
                                   : Instruction::isIntDivRem(Opcode) && !Right)
    return std::nullopt;
  switch (Opcode) {
  case Instruction::Add:
    return Left + Right;
  case Instruction::Sub:
    return Left - Right;
  case Instruction::Mul:
    return Left * Right;
  case Instruction::UDiv:
    return Left.udiv(Right);
  case Instruction::SDiv:
    return Left.sdiv(Right);
  case Instruction::URem:
    return Left.urem(Right);
  case Instruction::SRem:
    return Left.srem(Right);
  case Instruction::And:
    return Left & Right;
  case Instruction::Or:
    return Left | Right;
  case Instruction::Xor:
    return Left ^ Right;
  case Instruction::Shl:
    return Left.shl(Right);
  case Instruction::LShr:
    return Left.lshr(Right);
  case Instruction::AShr:
    return Left.ashr(Right);
  default:
    return std::nullopt;
  }
}

static std::optional<APInt> evaluate(const Instruction &I,
                                     ArrayRef<APInt> Operands, unsigned Thread,
                                     const ExecutionModel &Model) {
  unsigned Width = I.getType()->getIntegerBitWidth();
  switch (I.getOpcode()) {
  case Instruction::Trunc:
  case Instruction::ZExt:
    return Operands[0].zextOrTrunc(Width);
  case Instruction::SExt:
    return Operands[0].sext(Width);
  case Instruction::ICmp:
    return APInt(1, ICmpInst::compare(Operands[0], Operands[1],
                                      cast<ICmpInst>(I).getPredicate()));
  case Instruction::Select:
    return Operands[Operands[0].isOne() ? 1 : 2];
  case Instruction::Call:
    break;
  default:
    return evaluateBinary(I.getOpcode(), Operands[0], Operands[1]);
  }

  const auto &Call = cast<IntrinsicInst>(I);
  unsigned Lane = Thread % Model.WaveSize;
  if (Call.getIntrinsicID() == Intrinsic::xwave_lane_id)
    return APInt(Width, Lane);
  if (Call.getIntrinsicID() == Intrinsic::xwave_size &&
      Model.MinWaveSize == Model.WaveSize)
    return APInt(Width, Model.WaveSize);
  if (Model.isThreadNumber(Call))
    return APInt(Width, Thread);
  return Model.evaluate(Call, Operands, Lane);
}

std::vector<APInt> LanePatterns::compute(const Instruction &I, unsigned Depth) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!I.getType()->isIntegerTy() ||
      !isa<BinaryOperator, TruncInst, ZExtInst, SExtInst, ICmpInst, SelectInst,
           IntrinsicInst>(I))
    return {};

  size_t Size = Model.WaveSize;
  if (Call && Model.isThreadNumber(*Call)) {
    // In a wave of unknown size, the thread's number does not give the lane's.
    unsigned Length = AssumesRows ? MaxThreads : Model.getRowLength();
    if (!Length || Model.MinWaveSize != Model.WaveSize)
      return {};
    Size = alignTo(Length, Model.WaveSize);
  }
  SmallVector<LanePattern, 3> Sources;
  for (const Value *Operand : Call ? Call->args() : I.operands()) {
    if (Sources.emplace_back(get(*Operand, Depth + 1)).empty())
      return {};
    Size = std::max(Size, Sources.back().size());
  }

  std::vector<APInt> Results;
  Results.reserve(Size);
  SmallVector<APInt, 3> Operands(Sources.size());
  for (unsigned Thread : seq<unsigned>(Size)) {
    for (auto [Operand, Source] : zip_equal(Operands, Sources))
      Operand = Source[Source.size() == 1 ? 0 : Thread % Source.size()];
    std::optional<APInt> Result = evaluate(I, Operands, Thread, Model);
    if (!Result)
      return {};
    Results.push_back(*Result);
  }

  // Most patterns soon repeat in each wave.
  LanePattern All = Results;
  if (All.drop_front(Model.WaveSize) == All.drop_back(Model.WaveSize))
    return All.take_front(Model.WaveSize);
  return Results;
}

LanePattern LanePatterns::get(const Value &V, unsigned Depth) {
  if (const auto *C = dyn_cast<ConstantInt>(&V))
    return C->getType()->isIntegerTy() ? LanePattern(C->getValue())
                                       : LanePattern();
  const auto *I = dyn_cast<Instruction>(&V);
  if (I && Depth < MaxDepth && Known.try_emplace(I).second) {
    std::vector<APInt> Results = compute(*I, Depth);
    Known[I] = std::move(Results);
  }
  auto Found = Known.find(I);
  return Found == Known.end() ? LanePattern() : LanePattern(Found->second);
}

bool LanePatterns::namesWholeGroups(const Value &Lanes, Groups Shape) {
  LanePattern Masks = get(Lanes);
  return Masks.size() >= Model.WaveSize &&
         all_of(seq(Masks.size()), [&](size_t Thread) {
           uint64_t Group = Shape.firstGroup()
                            << (Thread & Shape.groupBits(Model.WaveSize));
           return (Masks[Thread] & Group) == Group;
         });
}
