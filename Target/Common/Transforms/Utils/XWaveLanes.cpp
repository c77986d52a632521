//===- XWaveLanes.cpp - Compute with the lanes of a wave ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/XWaveLanes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::xwave;

static cl::opt<bool>
    CheckFacts("xwave-check",
               cl::desc("Trap at run time if a wave operation has a wrong "
                        "mask, or a rewrite has assumed something false"));

LaneBuilder::LaneBuilder(std::unique_ptr<ExecutionModel> Waves)
    : Model(std::move(Waves)), F(Model->F), MinWaveSize(Model->MinWaveSize),
      WaveSize(Model->WaveSize), B(F.getContext()) {}

LaneBuilder::~LaneBuilder() = default;

void LaneBuilder::setInsertPoint(CallInst &Call) {
  B.SetInsertPoint(&Call);
  Bundles.clear();
  if (auto Token = Call.getOperandBundle(LLVMContext::OB_convergencectrl))
    Bundles.emplace_back(*Token);
}

Value *LaneBuilder::callConvergent(Intrinsic::ID ID, ArrayRef<Type *> Types,
                                   ArrayRef<Value *> Operands) {
  return B.CreateCall(
      Intrinsic::getOrInsertDeclaration(F.getParent(), ID, Types), Operands,
      Bundles);
}

Value *LaneBuilder::call(Intrinsic::ID ID, const Collective &C, Value *V) {
  auto *Call = cast<Instruction>(LaneBuilder::callConvergent(
      ID, V->getType(),
      {V, C.Lanes, B.getInt32(C.Shape.Cluster), B.getInt32(C.Shape.Stride),
       B.getInt32(to_underlying(C.Order))}));
  if (isa<FPMathOperator>(Call))
    Call->setFastMathFlags(C.Flags);
  return Call;
}

Value *LaneBuilder::call(const Collective &C, Value *V) {
  return call(C.getIntrinsicID(), C, V);
}

Value *LaneBuilder::call(const Scatter &S, Value *V) {
  return call(S.Whole.info().Scatter, S.Whole, V);
}

Value *LaneBuilder::call(const Match &M, Value *Key) {
  return LaneBuilder::callConvergent(
      Intrinsic::xwave_match, Key->getType(),
      {Key, M.Lanes, B.getInt32(M.Shape.Cluster), B.getInt32(M.Shape.Stride)});
}

Value *LaneBuilder::call(const Shuffle &S, Value *V) {
  return LaneBuilder::callConvergent(
      getShuffleIntrinsic(S.Mode), V->getType(),
      {V, S.Lanes, S.Amount, B.getInt32(S.Cluster)});
}

bool LaneBuilder::checksFacts() { return CheckFacts; }

/// Whether \p V comes from a reduction of floats, which may give each lane
/// another NaN.
static bool mayDifferInNaN(const Value *V, unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxAnalysisRecursionDepth)
    return false;
  if (isWaveCall(*I))
    return I->getType()->isFPOrFPVectorTy();
  return any_of(I->operand_values(), [&](const Value *Operand) {
    return mayDifferInNaN(Operand, Depth + 1);
  });
}

void LaneBuilder::check(Value *Lanes, Value *V) {
  if (CheckFacts)
    emitCheck(Lanes,
              V && !isa<Constant>(V) && !mayDifferInNaN(V) ? V : B.getInt32(0));
}

void LaneBuilder::emitCheck(Value *Lanes, Value *V) {
  callConvergent(Intrinsic::xwave_check, V->getType(), {V, Lanes});
}

Value *LaneBuilder::laneId() {
  return B.CreateIntrinsic(Intrinsic::xwave_lane_id, {});
}

Value *LaneBuilder::size() {
  if (MinWaveSize == WaveSize)
    return B.getInt32(WaveSize);
  return B.CreateIntrinsic(Intrinsic::xwave_size, {});
}

Value *LaneBuilder::callers(Value *Lanes) {
  return isFull(Lanes) ? Constant::getAllOnesValue(maskType())
                       : presentLanes(Lanes);
}

Value *LaneBuilder::presentLanes(Value *Lanes) {
  if (isFull(Lanes))
    return allLanes();
  if (MinWaveSize == maskType()->getBitWidth())
    return B.CreateTrunc(Lanes, maskType());
  Value *Present = allLanes();
  return B.CreateAnd(B.CreateTrunc(Lanes, maskType()), Present);
}

Value *LaneBuilder::allLanes() {
  Value *Missing = B.CreateSub(B.getInt32(maskType()->getBitWidth()), size());
  return B.CreateLShr(Constant::getAllOnesValue(maskType()),
                      B.CreateZExt(Missing, maskType()));
}

Value *LaneBuilder::ownLane() {
  return B.CreateShl(ConstantInt::get(maskType(), 1),
                     B.CreateZExt(laneId(), maskType()));
}

Value *LaneBuilder::vote(Value *Predicate, Value *Lanes) {
  return B.CreateTrunc(
      callConvergent(Intrinsic::xwave_ballot, {}, {Predicate, Lanes}),
      maskType());
}

Value *LaneBuilder::inGroup(Groups Shape, Value *Mask) {
  if (Shape.Cluster == WaveSize)
    return Mask;
  Value *First = B.CreateAnd(laneId(), Shape.groupBits(WaveSize));
  Value *Group = B.CreateShl(ConstantInt::get(maskType(), Shape.firstGroup()),
                             B.CreateZExt(First, maskType()));
  return B.CreateAnd(Group, Mask);
}

Value *LaneBuilder::countInGroup(Groups Shape, Value *Mask) {
  if (!isFull(Mask))
    return countLanes(inGroup(Shape, Mask));
  // Rounding up leaves one lane where the stride is longer than the wave.
  return B.CreateLShr(
      B.CreateAdd(fitSpan(Shape.span()), B.getInt32(Shape.Stride - 1)),
      Log2_32(Shape.Stride));
}

Value *LaneBuilder::countEarlierInGroup(Groups Shape, Value *Mask) {
  return isFull(Mask) ? position(Shape) : countEarlier(inGroup(Shape, Mask));
}

Value *LaneBuilder::position(Groups Shape) {
  if (Shape.Cluster == WaveSize)
    return laneId();
  return B.CreateLShr(B.CreateAnd(laneId(), Shape.positionBits()),
                      Log2_32(Shape.Stride));
}

Value *LaneBuilder::countEarlier(Value *Mask) {
  Value *Later = B.CreateShl(Constant::getAllOnesValue(maskType()),
                             B.CreateZExt(laneId(), maskType()));
  return countLanes(B.CreateAnd(Mask, B.CreateNot(Later)));
}

Value *LaneBuilder::countLanes(Value *Mask) {
  return B.CreateTrunc(B.CreateUnaryIntrinsic(Intrinsic::ctpop, Mask),
                       B.getInt32Ty());
}

Value *LaneBuilder::lastLane(Value *Mask) {
  Value *Above = B.CreateBinaryIntrinsic(Intrinsic::ctlz, Mask, B.getTrue());
  return B.CreateSub(B.getInt32(Mask->getType()->getIntegerBitWidth() - 1),
                     B.CreateZExtOrTrunc(Above, B.getInt32Ty()));
}

Value *LaneBuilder::fitSpan(unsigned Span) {
  if (Span <= MinWaveSize)
    return B.getInt32(Span);
  if (Span == WaveSize)
    return size();
  return B.CreateBinaryIntrinsic(Intrinsic::umin, size(), B.getInt32(Span));
}

Value *LaneBuilder::sourceLane(const Shuffle &S) {
  Value *Last = B.CreateSub(fitSpan(S.Cluster), B.getInt32(1));
  auto AtPosition = [&](Value *Position) {
    Value *Wrapped = B.CreateAnd(Position, Last);
    if (S.Cluster == WaveSize)
      return Wrapped;
    return B.CreateOr(B.CreateAnd(laneId(), WaveSize - S.Cluster), Wrapped);
  };
  if (S.Mode == ShuffleMode::Idx)
    return AtPosition(S.Amount);

  Value *Lane = laneId();
  if (S.Mode == ShuffleMode::Xor)
    return B.CreateXor(Lane, B.CreateAnd(S.Amount, Last));
  if (S.Mode == ShuffleMode::Rotate)
    return AtPosition(B.CreateAdd(Lane, S.Amount));

  bool Up = S.Mode == ShuffleMode::Up;
  Value *Room = B.CreateAnd(Up ? Lane : B.CreateNot(Lane), Last);
  Value *Moved = Up ? B.CreateSub(Lane, S.Amount) : B.CreateAdd(Lane, S.Amount);
  return B.CreateSelect(B.CreateICmpULE(S.Amount, Room), Moved, Lane);
}
