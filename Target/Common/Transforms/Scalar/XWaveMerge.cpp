//===- XWaveMerge.cpp - Let wave operations share their steps -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveMerge.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Scalar/XWaveHoisting.h"
#include "llvm/Transforms/Scalar/XWaveScatters.h"
#include "llvm/Transforms/Scalar/XWaveSharedScans.h"
#include "llvm/Transforms/Scalar/XWaveTargetAnalysis.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

#define DEBUG_TYPE "xwave-merge"

STATISTIC(NumMerged, "Reductions and scans merged into vectors");

/// How many instructions to search for the next call to merge.
constexpr unsigned MaxDistance = 100;

static std::optional<Collective> decode(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !isWaveCall(*Call))
    return std::nullopt;
  return Collective::decode(*Call);
}

/// What calls have in common if they apply one operation in the same groups.
using Signature =
    std::tuple<unsigned, unsigned, unsigned, unsigned, Value *, Value *>;

static Signature getSignature(const IntrinsicInst &Call, unsigned WaveSize) {
  Collective C = decode(Call)->fitTo(WaveSize);
  return {C.Operation, C.Shape.Cluster, C.Shape.Stride,
          C.Order,     C.Lanes,         Call.getConvergenceControlToken()};
}

/// The operation of \p Calls, with the flags that all of them have.
static Collective getCommonOperation(ArrayRef<IntrinsicInst *> Calls) {
  Collective Common = *decode(*Calls.front());
  for (IntrinsicInst *Call : Calls)
    Common.Flags &= decode(*Call)->Flags;
  return Common;
}

/// Where active.lanes is only there to be the mask of calls in its block, use
/// the one before it. No lane has left since, and nothing shows who has joined.
static bool shareActiveLanes(BasicBlock &BB, const WaveTarget &Target) {
  auto IsMaskHere = [&](const Use &U) {
    return isLanesOperand(U) &&
           cast<Instruction>(U.getUser())->getParent() == &BB;
  };
  bool Changed = false;
  IntrinsicInst *Earlier = nullptr;
  for (Instruction &I : make_early_inc_range(BB)) {
    if (!LaneInfo::keepsLanes(*Target.Model, I))
      Earlier = nullptr;
    if (!match(&I, m_Intrinsic<Intrinsic::xwave_active_lanes>()))
      continue;
    auto &Call = cast<IntrinsicInst>(I);
    if (!Earlier || !all_of(Call.uses(), IsMaskHere) ||
        Earlier->getConvergenceControlToken() !=
            Call.getConvergenceControlToken()) {
      Earlier = &Call;
      continue;
    }
    Call.replaceAllUsesWith(Earlier);
    Call.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

static bool shareScans(BasicBlock &BB, WaveTarget &Target) {
  // The scan goes where the first call is, so a set ends where the lanes
  // change.
  MapVector<std::tuple<Value *, Signature, unsigned>,
            SmallVector<IntrinsicInst *>>
      Sets;
  unsigned Run = 0;
  for (Instruction &I : BB) {
    Run += !LaneInfo::keepsLanes(*Target.Model, I);
    if (auto *Call = dyn_cast<IntrinsicInst>(&I); Call && decode(I))
      Sets[{Call->getArgOperand(0), getSignature(*Call, Target.WaveSize), Run}]
          .push_back(Call);
  }

  bool Changed = false;
  for (ArrayRef<IntrinsicInst *> Calls : make_second_range(Sets))
    Changed |= Calls.size() > 1 &&
               shareScan(Target, getCommonOperation(Calls), to_vector(Calls));
  return Changed;
}

static unsigned countElements(const Value *V) {
  auto *Ty = dyn_cast<FixedVectorType>(V->getType());
  return Ty ? Ty->getNumElements() : 1;
}

static unsigned countElements(ArrayRef<IntrinsicInst *> Calls) {
  unsigned Count = 0;
  for (IntrinsicInst *Call : Calls)
    Count += countElements(Call);
  return Count;
}

/// Whether \p Later has to stay after \p Earlier. Both access memory.
static bool mustStayAfter(Instruction &Later, Instruction &Earlier,
                          AAResults &AA) {
  auto *Store = dyn_cast<StoreInst>(&Earlier);
  if (Store && Store->isSimple())
    return isModOrRefSet(AA.getModRefInfo(&Later, MemoryLocation::get(Store)));
  auto *Load = dyn_cast<LoadInst>(&Earlier);
  if (Load && Load->isSimple())
    return isModSet(AA.getModRefInfo(&Later, MemoryLocation::get(Load)));
  return true;
}

namespace {

/// Calls that one call can replace, where the last of them is.
struct Bundle {
  SmallVector<IntrinsicInst *> Calls;
  /// What then has to follow that call, in order.
  SmallVector<Instruction *> Dependents;
};

} // namespace

/// Calls with up to \p Limit elements in all. \p Accepts gets each candidate,
/// and how many elements come before it.
static Bundle
findBundle(IntrinsicInst &First, const WaveTarget &Target, AAResults &AA,
           unsigned Limit,
           function_ref<bool(IntrinsicInst &, unsigned)> Accepts) {
  Signature Wanted = getSignature(First, Target.WaveSize);
  auto IsLikeFirst = [&](IntrinsicInst &Call) {
    return Call.getIntrinsicID() == First.getIntrinsicID() &&
           Call.getType()->getScalarType() ==
               First.getType()->getScalarType() &&
           getSignature(Call, Target.WaveSize) == Wanted;
  };

  Bundle Found = {{&First}, {}};
  SmallPtrSet<Value *, 16> Waiting = {&First};
  SmallVector<Instruction *> WaitingAccesses;
  auto Waits = [&](Instruction &I) {
    return any_of(I.operands(),
                  [&](Value *V) { return Waiting.contains(V); }) ||
           (Target.touchesMemory(I) &&
            any_of(WaitingAccesses, [&](Instruction *Access) {
              return mustStayAfter(I, *Access, AA);
            }));
  };

  unsigned Count = countElements(&First), Distance = 0;
  for (Instruction *I = First.getNextNode();
       Count < Limit && ++Distance <= MaxDistance && !I->isTerminator() &&
       !isa<AllocaInst>(I) && LaneInfo::keepsLanes(*Target.Model, *I);
       I = I->getNextNode()) {
    auto *Call = dyn_cast<IntrinsicInst>(I);
    if (Waits(*I)) {
      Waiting.insert(I);
      Found.Dependents.push_back(I);
      if (Target.touchesMemory(*I))
        WaitingAccesses.push_back(I);
    } else if (Call && IsLikeFirst(*Call) &&
               Count + countElements(Call) <= Limit && Accepts(*Call, Count)) {
      Waiting.insert(Call);
      Found.Calls.push_back(Call);
      Count += countElements(Call);
      Distance = 0;
    }
  }
  return Found;
}

static IntrinsicInst *replaceBundle(const Bundle &Found, WaveTarget &Target) {
  IntrinsicInst *Last = Found.Calls.back();
  for (Instruction *I : reverse(Found.Dependents))
    if (I->comesBefore(Last))
      I->moveAfter(Last);

  Target.setInsertPoint(*Last);
  IRBuilderBase &B = Target.B;
  Value *Inputs = PoisonValue::get(FixedVectorType::get(
      Last->getType()->getScalarType(), countElements(Found.Calls)));
  uint64_t Index = 0;
  for (IntrinsicInst *Call : Found.Calls) {
    Value *Input = Call->getArgOperand(0);
    for (uint64_t Element : seq(countElements(Call)))
      Inputs =
          B.CreateInsertElement(Inputs,
                                Input->getType()->isVectorTy()
                                    ? B.CreateExtractElement(Input, Element)
                                    : Input,
                                Index++);
  }

  Value *Results = Target.call(getCommonOperation(Found.Calls), Inputs);
  Index = 0;
  for (IntrinsicInst *Call : Found.Calls) {
    unsigned Count = countElements(Call);
    Value *Result = Call->getType()->isVectorTy()
                        ? B.CreateShuffleVector(
                              Results, createSequentialMask(Index, Count, 0))
                        : B.CreateExtractElement(Results, Index);
    Result->takeName(Call);
    Call->replaceAllUsesWith(Result);
    Call->eraseFromParent();
    Index += Count;
  }
  NumMerged += Found.Calls.size();
  return cast<IntrinsicInst>(Results);
}

static SmallVector<WeakVH> findCollectives(BasicBlock &BB) {
  SmallVector<WeakVH> Calls;
  for (Instruction &I : BB)
    if (decode(I))
      Calls.emplace_back(&I);
  return Calls;
}

/// Scatter vectors, and runs of scalars that are each used for the next case of
/// one value.
static bool mergeIntoScatters(BasicBlock &BB, WaveTarget &Target,
                              FunctionAnalysisManager &FAM) {
  const DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(Target.F);
  bool Changed = false;
  for (Value *Handle : findCollectives(BB)) {
    auto *First = cast_or_null<IntrinsicInst>(Handle);
    if (!First)
      continue;
    if (std::optional<Guard> Start = First->getType()->isVectorTy()
                                         ? std::nullopt
                                         : findGuard(*First, DT)) {
      auto IsNext = [&](IntrinsicInst &Call, unsigned Index) {
        std::optional<Guard> Own = findGuard(Call, DT);
        return Call.getType() == First->getType() && Own &&
               Own->Selector == Start->Selector &&
               Own->Case->getValue() == Start->Case->getValue() + Index;
      };
      Bundle Found = findBundle(
          *First, Target, FAM.getResult<AAManager>(Target.F),
          decode(*First)->Shape.fitTo(Target.WaveSize).Cluster, IsNext);
      if (Found.Calls.size() < 2 ||
          !suitsScatter(*First, Found.Calls.size(), Target))
        continue;
      First = replaceBundle(Found, Target);
      Changed = true;
    }
    Changed |= replaceWithScatter(*First, Target, FAM);
  }
  return Changed;
}

static bool mergeIntoVectors(BasicBlock &BB, WaveTarget &Target,
                             AAResults &AA) {
  bool Changed = false;
  for (Value *Handle : findCollectives(BB)) {
    auto *First = cast_or_null<IntrinsicInst>(Handle);
    if (!First)
      continue;
    Bundle Found = findBundle(*First, Target, AA, MaxMergedCount,
                              [](IntrinsicInst &, unsigned) { return true; });
    unsigned Limit = Target.getMergedCount(
        decode(*First)->fitTo(Target.WaveSize),
        First->getType()->getScalarType(), countElements(Found.Calls));
    while (countElements(Found.Calls) > Limit)
      Found.Calls.pop_back();
    if (Found.Calls.size() > 1) {
      replaceBundle(Found, Target);
      Changed = true;
    }
  }
  return Changed;
}

PreservedAnalyses XWaveMergePass::run(Function &F,
                                      FunctionAnalysisManager &FAM) {
  if (none_of(instructions(F), decode))
    return PreservedAnalyses::all();
  std::unique_ptr<WaveTarget> Target = XWaveTargetAnalysis::getTarget(F, FAM);
  if (!Target)
    return PreservedAnalyses::all();

  AAResults &AA = FAM.getResult<AAManager>(F);
  bool Changed = false;
  ReversePostOrderTraversal<Function *> Order(&F);
  for (BasicBlock *BB : reverse(Order))
    Changed |= hoistReductions(*BB, *Target, FAM);
  for (BasicBlock *BB : Order) {
    Changed |= shareActiveLanes(*BB, *Target);
    Changed |= shareScans(*BB, *Target);
    Changed |= mergeIntoScatters(*BB, *Target, FAM);
    Changed |= mergeIntoVectors(*BB, *Target, AA);
  }
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
