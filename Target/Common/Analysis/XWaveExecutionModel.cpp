//===- XWaveExecutionModel.cpp - How a target runs its lanes --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/XWaveExecutionModel.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

ExecutionModel::~ExecutionModel() = default;

/// Whether \p Condition implies that a row is a whole number of waves.
static bool impliesWholeRows(const Value *Condition,
                             const ExecutionModel &Model) {
  const Value *Length;
  const APInt *C, *Mask;
  if (!match(Condition,
             m_SpecificICmp(ICmpInst::ICMP_EQ, m_Value(Length), m_APInt(C))) ||
      C->urem(Model.WaveSize))
    return false;
  if (match(Length, m_And(m_Value(), m_APInt(Mask))) &&
      Mask->countr_one() >= Log2_32(Model.WaveSize))
    Length = cast<Instruction>(Length)->getOperand(0);
  if (isa<ZExtInst>(Length))
    Length = cast<Instruction>(Length)->getOperand(0);
  return Model.isRowLength(*Length);
}

static bool assumesWholeRows(const ExecutionModel &Model) {
  for (const Instruction &I : Model.F.getEntryBlock()) {
    if (isa<AssumeInst>(I) && impliesWholeRows(I.getOperand(0), Model))
      return true;
    if (!isGuaranteedToTransferExecutionToSuccessor(&I))
      break;
  }
  return false;
}

bool ExecutionModel::promisesWholeRows() const {
  if (!WholeRows)
    WholeRows = F.hasFnAttribute("xwave-whole-rows") || assumesWholeRows(*this);
  return *WholeRows;
}

std::optional<Family> ExecutionModel::getFamily(const CallBase &Call) const {
  for (Family Of :
       {Family::Xor, Family::Up, Family::Down, Family::Indexed, Family::Votes})
    if (getRendezvous(Call, Of) == Rendezvous::Exchange)
      return Of;
  return std::nullopt;
}
