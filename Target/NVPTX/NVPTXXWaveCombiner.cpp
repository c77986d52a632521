//===- NVPTXXWaveCombiner.cpp - Combine two values ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveBuilder.h"
#include "llvm/IR/Constants.h"
#include <limits>

using namespace llvm;
using namespace llvm::NVPTX;
using xwave::OpInfo;

constexpr unsigned BFloatBits = 16;

XWaveCombiner::XWaveCombiner(XWaveBuilder &B, const XWavePseudo &Row)
    : B(B), Row(Row), Info(xwave::getOpInfo(Row.Operation)),
      Ty(EVT(Row.Type).getTypeForEVT(B.MF.getFunction().getContext())) {}

Register XWaveCombiner::materialize(Constant *Value) {
  if (Ty->isVectorTy())
    Value = Value->getSplatValue();
  APInt Element = Info.is(OpInfo::Float)
                      ? cast<ConstantFP>(Value)->getValue().bitcastToAPInt()
                      : Value->getUniqueInteger();
  unsigned Bits = Ty->getPrimitiveSizeInBits();
  return B.emit(Bits == 64 ? MOV_B64_i : MOV_B32_i,
                APInt::getSplat(Bits, Element).getSExtValue());
}

Register XWaveCombiner::combine(Register Earlier, Register Later) {
  if (Row.Type == MVT::v2bf16 && Info.is(OpInfo::Rounds))
    return combineBFloats(Earlier, Later);

  // An operand after the result and the two values is the .ftz flag.
  if (B.ST.getInstrInfo()->get(Row.Combine).getNumOperands() == 3)
    return B.emit(Row.Combine, Earlier, Later);
  DenormalMode Mode =
      B.MF.getDenormalMode(Ty->getScalarType()->getFltSemantics());
  return B.emit(Row.Combine, Earlier, Later,
                Mode.Output == DenormalMode::PreserveSign);
}

/// A float whose upper half is \p Value rounded to nearest, ties to even.
Register XWaveCombiner::roundToBFloat(Register Value) {
  // The NaN that arithmetic makes has every payload bit set, and would carry.
  APInt QuietNaN = APFloat::getQNaN(APFloat::IEEEsingle()).bitcastToAPInt();
  Value = B.emit(SMIN32ri, Value, QuietNaN.getSExtValue());
  Register Odd = B.emit(BFE_U32rii, Value, BFloatBits, 1);
  return B.emit(ADD32ri, B.emit(ADD32rr, Value, Odd),
                std::numeric_limits<int16_t>::max());
}

Register XWaveCombiner::combineBFloats(Register Earlier, Register Later) {
  // fma is all the arithmetic that the first chips with bfloat have.
  if (B.ST.hasBF16Math()) {
    auto PaddingOf = [&](xwave::Op Operation) {
      return materialize(xwave::getOpInfo(Operation).Padding(Ty));
    };
    if (Row.Operation == xwave::Op::FAdd)
      return B.emit(FMA_BF16x2rrr, Earlier, PaddingOf(xwave::Op::FMul), Later);
    return B.emit(FMA_BF16x2rrr, Earlier, Later, PaddingOf(xwave::Op::FAdd));
  }

  // A bfloat is the upper half of a float.
  auto InFloats = [&](unsigned Widen, int32_t Operand) {
    Register Left = B.emit(Widen, Earlier, Operand);
    Register Right = B.emit(Widen, Later, Operand);
    return roundToBFloat(B.emit(Row.Combine, Left, Right, /*FTZ=*/false));
  };
  Register Low = InFloats(SHL32_ri, BFloatBits);
  Register High = InFloats(AND_b32ri, maskLeadingOnes<uint32_t>(BFloatBits));
  constexpr unsigned UpperHalves = 0x7632;
  return B.emit(PRMT_B32rri, Low, High, UpperHalves, PTXPrmtMode::NONE);
}
