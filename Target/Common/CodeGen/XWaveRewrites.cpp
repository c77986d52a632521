//===- XWaveRewrites.cpp - Simplify reductions and scans ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::xwave;

Elements xwave::byVotes(Legalizer &L, const Collective &C,
                        ArrayRef<Value *> Values) {
  assert(C.info().is(OpInfo::Bitwise) && "a vote gives and, or and xor");
  IRBuilderBase &B = L.B;
  // All lanes are true when none is false.
  bool Invert = C.Operation == Op::And;
  bool Parity = C.Operation == Op::Xor;
  return map_to_vector<4>(Values, [&](Value *V) {
    // A vote on poison would be undefined behaviour.
    Value *Own = B.CreateFreeze(V);
    if (Invert)
      Own = B.CreateNot(Own);
    Value *Votes = L.vote(Own, C.Lanes);
    if (C.Peers)
      Votes = B.CreateAnd(Votes, C.Peers);

    Value *Tally = C.Form != Kind::Reduce
                       ? L.countEarlierInGroup(C.Shape, Votes)
                   : Parity ? L.countInGroup(C.Shape, Votes)
                            : L.inGroup(C.Shape, Votes);
    if (C.Form == Kind::Scan)
      Tally = B.CreateAdd(Tally, B.CreateZExt(Own, Tally->getType()));
    Value *Result = B.CreateIsNotNull(Parity ? B.CreateAnd(Tally, 1) : Tally);
    return Invert ? B.CreateNot(Result) : Result;
  });
}

Elements xwave::byWidening(Legalizer &L, const Collective &C,
                           ArrayRef<Value *> Values, IntegerType *Wide) {
  assert(C.info().survivesWidening() && "the upper bits would show");
  IRBuilderBase &B = L.B;
  Type *Narrow = Values.front()->getType();
  bool Signed = C.info().is(OpInfo::Signed);
  // In the upper bits, values order as they should, and a wide signed limit is
  // the narrow one. Extending is cheaper, as far as registers go.
  bool AtTop = Signed && (C.Form == Kind::ExScan || Wide->getBitWidth() > 64);
  unsigned Shift =
      AtTop ? Wide->getBitWidth() - Narrow->getIntegerBitWidth() : 0;
  Elements Widened = map_to_vector<4>(Values, [&](Value *V) {
    return Shift ? B.CreateShl(B.CreateZExt(V, Wide), Shift)
                 : B.CreateIntCast(V, Wide, Signed);
  });
  return map_to_vector<4>(L.lower(C, Widened), [&](Value *V) {
    return B.CreateTrunc(Shift ? B.CreateLShr(V, Shift) : V, Narrow);
  });
}

Elements xwave::byUnsignedOrder(Legalizer &L, const Collective &C,
                                ArrayRef<Value *> Values) {
  APInt Sign =
      APInt::getSignMask(Values.front()->getType()->getIntegerBitWidth());
  auto Flip = [&](Value *V) { return L.B.CreateXor(V, Sign); };
  Op Unsigned = C.info().onIntegers(/*IsSigned=*/false);
  return map_to_vector<4>(
      L.lower(C.with(Unsigned), map_to_vector<4>(Values, Flip)), Flip);
}

Elements xwave::byIgnoringNaNs(Legalizer &L, const Collective &C,
                               ArrayRef<Value *> Values) {
  // What a NaN makes of this result does not matter. The flag never reaches an
  // instruction, so it makes no poison.
  Collective Numbers =
      C.with(C.info().is(OpInfo::Least) ? Op::FMinimumNum : Op::FMaximumNum);
  Numbers.Flags.setNoNaNs();
  Elements Results = L.lower(Numbers, Values);
  if (C.Flags.noNaNs())
    return Results;

  IRBuilderBase &B = L.B;
  Elements IsNaN =
      map_to_vector<4>(Values, [&](Value *V) { return B.CreateFCmpUNO(V, V); });
  Constant *NaN = ConstantFP::getQNaN(Values.front()->getType());
  for (auto [Result, SawNaN] :
       zip_equal(Results, L.lower(C.with(Op::Or), IsNaN)))
    Result = B.CreateSelect(SawNaN, NaN, Result);
  return Results;
}

Elements xwave::byUndoingOwnValue(Legalizer &L, const Collective &C,
                                  ArrayRef<Value *> Values) {
  IRBuilderBase &B = L.B;
  // A lane's own poison is no part of its result.
  Elements Frozen =
      map_to_vector<4>(Values, [&](Value *V) { return B.CreateFreeze(V); });
  Elements Results = L.lower(C.with(Kind::Scan), Frozen);
  for (auto [Result, Own] : zip_equal(Results, Frozen))
    Result = B.CreateBinOp(*C.info().Inverse, Result, Own);
  return Results;
}
