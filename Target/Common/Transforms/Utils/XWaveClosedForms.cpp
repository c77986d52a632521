//===- XWaveClosedForms.cpp - Wave results by arithmetic ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/XWaveClosedForms.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;
using namespace llvm::xwave;

Value *xwave::createScalarOp(IRBuilderBase &B, Op Operation, Value *Left,
                             Value *Right) {
  const OpInfo &Info = getOpInfo(Operation);
  assert(!Info.Negates && "a negation has no steps of its own");
  if (Info.ScalarIntrinsic)
    return B.CreateBinaryIntrinsic(Info.ScalarIntrinsic, Left, Right);
  return B.CreateBinOp(Instruction::BinaryOps(Info.ScalarOpcode), Left, Right);
}

bool xwave::hasClosedForm(LaneBuilder &L, const Collective &C) {
  if (C.info().Repeated == Repetition::Unknown)
    return false;
  // A product rounds once. A full tree only doubles, which does not round.
  return !C.isOrdered() || (C.Order != Strategy::Iterative &&
                            C.Form == Kind::Reduce && L.isFull(C.Lanes));
}

/// How many lanes contribute to this lane's result.
static Value *countContributors(LaneBuilder &L, const Collective &C) {
  Value *Callers = L.members(C);
  if (C.Form == Kind::Reduce)
    return L.countInGroup(C.Shape, Callers);
  Value *Earlier = L.countEarlierInGroup(C.Shape, Callers);
  return C.Form == Kind::Scan ? L.B.CreateAdd(Earlier, L.B.getInt32(1))
                              : Earlier;
}

Elements xwave::inClosedForm(LaneBuilder &L, const Collective &C,
                             ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  Type *Ty = Values.front()->getType();
  Elements Results(Values);

  if (!C.info().isIdempotent()) {
    Value *Count = countContributors(L, C);
    if (C.info().Repeated == Repetition::Parity)
      Count = B.CreateAnd(Count, 1);
    // Even a bfloat holds every count exactly.
    bool IsFloat = C.info().is(OpInfo::Float);
    Count = IsFloat ? B.CreateUIToFP(Count, Ty->getScalarType())
                    : B.CreateZExtOrTrunc(Count, Ty->getScalarType());
    if (auto *Vector = dyn_cast<VectorType>(Ty))
      Count = B.CreateVectorSplat(Vector->getElementCount(), Count);
    for (Value *&V : Results) {
      // No lanes of poison sum to zero, which a product would not give.
      if (C.Form == Kind::ExScan)
        V = B.CreateFreeze(V);
      // The builder folds a product of constants without flushing them.
      if (auto *Known = dyn_cast<Constant>(V); Known && IsFloat)
        if (Constant *Flushed = FlushFPConstant(Known, &*B.GetInsertPoint(),
                                                /*IsOutput=*/false))
          V = Flushed;
      V = IsFloat ? B.CreateFMul(V, Count) : B.CreateMul(V, Count);
    }
    if (!IsFloat)
      return Results;
  }
  return C.Form == Kind::ExScan ? withIdentityFirst(L, C, Results) : Results;
}

Elements xwave::withIdentityFirst(LaneBuilder &L, const Collective &C,
                                  ArrayRef<Value *> Results) {
  Value *IsFirst =
      L.B.CreateIsNull(L.countEarlierInGroup(C.Shape, L.members(C)));
  Constant *Identity = C.info().Identity(Results.front()->getType());
  return map_to_vector<4>(Results, [&](Value *Result) {
    return L.B.CreateSelect(IsFirst, Identity, Result);
  });
}
