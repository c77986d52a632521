//===- XWaveScatters.cpp - Results that each lane picks from --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveScatters.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Scalar/XWaveUsedLanes.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-merge"

STATISTIC(NumScatters, "Reductions of vectors replaced with scatters");

/// Bounds each search through users, operands and dominators.
constexpr unsigned MaxDepth = 8;

/// What is known where \p Condition is \p Holds.
static std::optional<Guard> getGuard(Value *Condition, bool Holds) {
  Guard Found;
  if (match(Condition,
            m_SpecificICmp(Holds ? ICmpInst::ICMP_EQ : ICmpInst::ICMP_NE,
                           m_Value(Found.Selector), m_ConstantInt(Found.Case))))
    return Found;
  Value *Left, *Right;
  if (!Holds || !match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right))))
    return std::nullopt;
  for (Value *Part : {Left, Right})
    if (std::optional<Guard> Either =
            isa<ICmpInst>(Part) ? getGuard(Part, Holds) : std::nullopt)
      return Either;
  return std::nullopt;
}

/// What is known on the way from \p From to \p To.
static std::optional<Guard> getGuard(BasicBlock &From, BasicBlock &To) {
  if (auto *Switch = dyn_cast<SwitchInst>(From.getTerminator())) {
    if (ConstantInt *Case = Switch->findCaseDest(&To))
      return Guard{Switch->getCondition(), Case};
  } else if (auto *Branch = dyn_cast<BranchInst>(From.getTerminator())) {
    if (Branch->isConditional() && !From.getUniqueSuccessor())
      return getGuard(Branch->getCondition(), Branch->getSuccessor(0) == &To);
  }
  return std::nullopt;
}

/// A guard between the definition and \p U.
static std::optional<Guard> findGuardOnPath(Use &U, const DominatorTree &DT) {
  BasicBlock *Source = cast<Instruction>(U)->getParent();
  BasicBlock *BB = cast<Instruction>(U.getUser())->getParent();
  if (auto *Phi = dyn_cast<PHINode>(U.getUser())) {
    BB = Phi->getIncomingBlock(U);
    if (std::optional<Guard> Found = getGuard(*BB, *Phi->getParent()))
      return Found;
  }
  if (!DT.isReachableFromEntry(BB))
    return std::nullopt;
  for (unsigned Depth = 0; BB != Source && Depth < MaxDepth; ++Depth) {
    if (BasicBlock *From = BB->getSinglePredecessor())
      if (std::optional<Guard> Found = getGuard(*From, *BB))
        return Found;
    BB = DT.getNode(BB)->getIDom()->getBlock();
  }
  return std::nullopt;
}

static std::optional<Guard>
findCommonGuard(Instruction &Result, const DominatorTree &DT, unsigned Depth) {
  std::optional<Guard> Common;
  for (Use &U : Result.uses()) {
    auto &I = *cast<Instruction>(U.getUser());
    std::optional<Guard> Own;
    if (isa<SelectInst>(I) && U.getOperandNo() > 0)
      Own = getGuard(I.getOperand(0), U.getOperandNo() == 1);
    if (!Own && Depth < MaxDepth && isArithmetic(I) && I.hasOneUse())
      Own = findCommonGuard(I, DT, Depth + 1);
    if (!Own)
      Own = findGuardOnPath(U, DT);
    if (!Own || (Common && !(*Own == *Common)))
      return std::nullopt;
    Common = Own;
  }
  return Common;
}

std::optional<Guard> xwave::findGuard(Instruction &Result,
                                      const DominatorTree &DT) {
  return findCommonGuard(Result, DT, /*Depth=*/0);
}

/// The guard that element 0 of \p Call has, or would have. Each later element
/// has the next case.
static std::optional<Guard> findFirstGuard(IntrinsicInst &Call,
                                           const DominatorTree &DT) {
  std::optional<Guard> First;
  for (User *U : Call.users()) {
    auto *Extract = dyn_cast<ExtractElementInst>(U);
    if (!Extract)
      return std::nullopt;
    Value *Index = Extract->getIndexOperand();
    std::optional<Guard> Own;
    if (auto *Known = dyn_cast<ConstantInt>(Index)) {
      if ((Own = findGuard(*Extract, DT)))
        Own->Case =
            ConstantInt::get(Call.getContext(),
                             Own->Case->getValue() - Known->getLimitedValue());
    } else {
      Own = Guard{Index,
                  ConstantInt::get(cast<IntegerType>(Index->getType()), 0)};
    }
    if (!Own || (First && !(*Own == *First)))
      return std::nullopt;
    First = Own;
  }
  return First;
}

bool xwave::suitsScatter(IntrinsicInst &Call, unsigned Count,
                         const WaveTarget &Target) {
  Collective C = Collective::decode(Call)->fitTo(Target.WaveSize);
  return C.Form == Kind::Reduce && C.Shape.Stride == 1 &&
         Count <= C.Shape.Cluster && C.Shape.Cluster <= Target.MinWaveSize &&
         C.Order != Strategy::Iterative &&
         Target.prefersScatter(C, Call.getType()->getScalarType(), Count) &&
         (Target.isFull(C.Lanes) ||
          LanePatterns(*Target.Model).namesWholeGroups(*C.Lanes, C.Shape));
}

/// Whether each lane that uses one of \p Count elements already has it.
static bool picksOwnElement(const Guard &First, unsigned Count,
                            const WaveTarget &Target) {
  LanePatterns Patterns(*Target.Model);
  LanePattern Cases = Patterns.get(*First.Selector);
  return Cases.size() >= Target.WaveSize &&
         all_of(seq(Cases.size()), [&](size_t Thread) {
           APInt Element = Cases[Thread] - First.Case->getValue();
           return Element.uge(Count) || Element == Thread % bit_ceil(Count);
         });
}

bool xwave::replaceWithScatter(IntrinsicInst &Call, WaveTarget &Target,
                               FunctionAnalysisManager &FAM) {
  const DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(Target.F);
  auto *Ty = dyn_cast<FixedVectorType>(Call.getType());
  if (!Ty || !suitsScatter(Call, Ty->getNumElements(), Target))
    return false;
  unsigned Count = Ty->getNumElements();
  std::optional<Guard> First = findFirstGuard(Call, DT);
  // In too few bits, two elements would have one case.
  if (!First || First->Case->getBitWidth() < Log2_32_Ceil(Count))
    return false;
  bool InPlace = picksOwnElement(*First, Count, Target);
  SmallSetVector<Instruction *, MaxDepth> Chain;
  if (!InPlace && !findOperandsToHoist(First->Selector, Call, DT, Chain))
    return false;
  for (Instruction *I : Chain) {
    I->moveBefore(Call.getIterator());
    I->updateLocationAfterHoist();
  }

  Target.setInsertPoint(Call);
  IRBuilderBase &B = Target.B;
  Collective C = *Collective::decode(Call);
  Value *Inputs = Call.getArgOperand(0);
  if (!isPowerOf2_32(Count)) {
    SmallVector<int> Padded = to_vector(seq<int>(Count));
    Padded.resize(bit_ceil(Count), PoisonMaskElem);
    Inputs = B.CreateShuffleVector(Inputs, Padded);
  }
  Value *Result = Target.call(Scatter{C}, Inputs);
  if (!InPlace) {
    Value *Element = B.CreateSub(B.CreateFreeze(First->Selector), First->Case);
    Result = Target.call(Shuffle{ShuffleMode::Idx, C.Shape.Cluster, C.Lanes,
                                 B.CreateZExtOrTrunc(Element, B.getInt32Ty())},
                         Result);
  }
  for (User *Extract : make_early_inc_range(Call.users())) {
    Extract->replaceAllUsesWith(Result);
    cast<Instruction>(Extract)->eraseFromParent();
  }
  Call.eraseFromParent();
  ++NumScatters;
  return true;
}
