//===- XWaveArgs.cpp - The index of a minimum or maximum ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/XWaveArgs.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::xwave;

/// A call in the block of \p Call that computes \p Wanted of the same value.
static IntrinsicInst *findReduction(IntrinsicInst &Call,
                                    const Collective &Wanted) {
  Value *V = Call.getArgOperand(0);
  if (isa<Constant>(V))
    return nullptr;
  for (Use &U : V->uses()) {
    auto *Other = dyn_cast<IntrinsicInst>(U.getUser());
    if (!Other || U.getOperandNo() || Other->getParent() != Call.getParent() ||
        Other->getIntrinsicID() != Wanted.getIntrinsicID())
      continue;
    Collective C = *Collective::decode(*Other);
    if (C.Lanes == Wanted.Lanes && C.Shape.Cluster == Wanted.Shape.Cluster &&
        C.Shape.Stride == Wanted.Shape.Stride &&
        Other->getConvergenceControlToken() ==
            Call.getConvergenceControlToken() &&
        (!C.Flags.noNaNs() || Wanted.Flags.noNaNs()) &&
        (!C.Flags.noInfs() || Wanted.Flags.noInfs()))
      return Other;
  }
  return nullptr;
}

/// Whether \p V, a lane's value, is as good as the \p Best of \p C.
static Value *ties(IRBuilderBase &B, const Collective &C, Value *V,
                   Value *Best) {
  if (!C.info().is(OpInfo::Float)) {
    // Not every selector compares integers of any width.
    unsigned Bits = V->getType()->getIntegerBitWidth();
    Type *Whole = B.getIntNTy(bit_ceil(Bits));
    return B.CreateICmpEQ(B.CreateZExt(V, Whole), B.CreateZExt(Best, Whole));
  }
  // Not every selector compares bfloats. Each is the upper half of a float.
  if (V->getType()->isBFloatTy())
    for (Value **Each : {&V, &Best}) {
      Value *Word =
          B.CreateZExt(B.CreateBitCast(*Each, B.getInt16Ty()), B.getInt32Ty());
      *Each = B.CreateBitCast(B.CreateShl(Word, WordBits / 2), B.getFloatTy());
    }
  Value *Equal = B.CreateFCmpOEQ(V, Best);
  if (C.Flags.noNaNs())
    return Equal;
  // Where NaNs lose, the best is one only if all values are.
  Value *Decides = C.info().is(OpInfo::NaNWins) ? V : Best;
  // The two exclude each other. With an or, a select would be split in two.
  return B.CreateXor(Equal, B.CreateFCmpUNO(Decides, Decides));
}

static Value *expand(LaneBuilder &L, IntrinsicInst &Call, Arg A) {
  // A call that returns an integer has no flags.
  FPClassTest Never = Call.getParamNoFPClass(0);
  A.Whole.Flags.setNoNaNs((Never & fcNan) == fcNan);
  A.Whole.Flags.setNoInfs((Never & fcInf) == fcInf);

  Value *V = Call.getArgOperand(0);
  IntrinsicInst *Known = findReduction(Call, A.Whole);
  if (Known) {
    // Its attributes may hold only where its result is used.
    Known->setAttributes({});
    if (Call.comesBefore(Known))
      Known->moveBefore(Call.getIterator());
  }
  L.setInsertPoint(Call);
  Value *Best = Known ? Known : L.call(A.Whole, V);

  Collective Least = A.Whole.with(A.SignedIndex ? Op::SMin : Op::UMin);
  Least.Flags.clear();
  return L.call(Least, L.B.CreateSelect(ties(L.B, A.Whole, V, Best),
                                        Call.getArgOperand(1),
                                        Least.info().Padding(Call.getType())));
}

bool xwave::expandArgs(LaneBuilder &L) {
  SmallVector<IntrinsicInst *> Calls;
  for (Instruction &I : make_filter_range(instructions(L.F), isWaveCall))
    if (Arg::decode(cast<CallBase>(I)))
      Calls.push_back(cast<IntrinsicInst>(&I));
  for (IntrinsicInst *Call : Calls) {
    Value *Index = expand(L, *Call, *Arg::decode(*Call));
    Index->takeName(Call);
    Call->replaceAllUsesWith(Index);
    Call->eraseFromParent();
  }
  return !Calls.empty();
}
