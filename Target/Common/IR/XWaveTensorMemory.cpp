//===- XWaveTensorMemory.cpp - Reducing loads -----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/XWaveTensorMemory.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::xwave;

bool xwave::hasReducingLoadName(const Function &F) {
  return F.isIntrinsic() && F.getName().starts_with(ReducingLoadPrefix);
}

std::optional<ReducingLoad> ReducingLoad::decode(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->getIntrinsicID() || !hasReducingLoadName(*Callee))
    return std::nullopt;

  const Use *Operand = Call.arg_begin();
  auto NextConstant = [&] { return cast<ConstantInt>(*Operand++); };
  ReducingLoad Load{};
  Load.DataType =
      cast<FixedVectorType>(Call.getType()->getStructElementType(0));
  Load.Address = *Operand++;
  if (Operand->get()->getType()->isIntegerTy(64))
    Load.Offset = NextConstant();
  Load.Wanted = Extremum(NextConstant()->getSExtValue());
  if (Load.DataType->isFPOrFPVectorTy()) {
    Load.Abs = NextConstant()->isOne();
    Load.PropagatesNaN = NextConstant()->isOne();
  }
  return Load;
}

Op ReducingLoad::operation() const {
  // Indexed by Extremum.
  static constexpr Op OnIntegers[] = {Op::UMin, Op::UMax, Op::SMin, Op::SMax};
  if (DataType->isIntOrIntVectorTy())
    return OnIntegers[to_underlying(Wanted)];
  if (Wanted == Extremum::Min)
    return PropagatesNaN ? Op::FMinimum : Op::FMinimumNum;
  return PropagatesNaN ? Op::FMaximum : Op::FMaximumNum;
}

Error xwave::verifyReducingLoad(const Function &F) {
  if (!hasReducingLoadName(F))
    return Error::success();
  if (!F.getIntrinsicID())
    return createStringError(
        "unknown reducing load: the name ends in <shape>.x<count>.<type>, with "
        "shape 32x32b or 16x32bx2, count a power of two from 2 to 128, and "
        "type i32 or f32");
  FunctionType *Expected =
      Intrinsic::getType(F.getContext(), F.getIntrinsicID());
  if (F.getFunctionType() == Expected)
    return Error::success();
  return createStringError(
      formatv("reducing load must have type {0}: only the shape 16x32bx2 has "
              "an offset operand, and only f32 has abs and nan operands",
              *Expected));
}

Error xwave::verifyReducingLoad(const CallBase &Call) {
  std::optional<ReducingLoad> Load = ReducingLoad::decode(Call);
  if (!Load)
    return Error::success();

  bool IsFloat = Load->DataType->isFPOrFPVectorTy();
  if (Load->Wanted < Extremum::Min ||
      Load->Wanted > (IsFloat ? Extremum::Max : Extremum::SignedMax))
    return createStringError(formatv(
        "op operand is {0}, but must be {1}", to_underlying(Load->Wanted),
        IsFloat ? "0 (min) or 1 (max) for f32"
                : "0 (umin), 1 (umax), 2 (smin) or 3 (smax)"));

  // It is added to a 32-bit address, and ptxas drops other bits silently.
  int64_t Offset = Load->Offset ? Load->Offset->getSExtValue() : 0;
  if (!isInt<32>(Offset) && !isUInt<32>(Offset))
    return createStringError(
        formatv("offset operand is {0}, but must fit in 32 bits", Offset));
  return Error::success();
}

Function *xwave::upgradeReducingLoad(Function &F) {
  StringRef Form = F.getName();
  if (!Form.consume_front("llvm.nvvm.tcgen05.ld.red."))
    return nullptr;

  // A wrong form or type is kept, for the verifier to explain.
  std::string Name = (ReducingLoadPrefix + Form).str();
  Function *Declared = F.getParent()->getFunction(Name);
  if (Declared && Declared->getFunctionType() == F.getFunctionType())
    return Declared;
  return Function::Create(F.getFunctionType(), F.getLinkage(), Name,
                          F.getParent());
}
