//===- XWaveVerifier.cpp - Check calls of wave intrinsics -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/XWave.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::xwave;

constexpr unsigned MaxIntegerBits = 128;
constexpr unsigned MaxElements = 1024;

template <typename... Ts>
static Error invalid(const char *Format, Ts &&...Values) {
  return createStringError(formatv(Format, std::forward<Ts>(Values)...).str());
}

Error xwave::verifyValueOperand(const CallBase &Call, StringRef Name,
                                ValueClass Wanted) {
  Type *Ty = Call.getArgOperand(0)->getType();
  if (auto *Vector = dyn_cast<VectorType>(Ty)) {
    ElementCount Count = Vector->getElementCount();
    if (Count.isScalable() || Count.getFixedValue() > MaxElements)
      return invalid("value operand has type {0}, but a vector must be fixed "
                     "and have at most {1} elements",
                     *Ty, MaxElements);
  }

  Type *Element = Ty->getScalarType();
  bool IsInteger =
      Element->isIntegerTy() && Element->getIntegerBitWidth() <= MaxIntegerBits;
  bool IsFloat =
      Element->is16bitFPTy() || Element->isFloatTy() || Element->isDoubleTy();
  bool IsPointer = Element->isPointerTy() &&
                   !Call.getDataLayout().isNonIntegralPointerType(Element);

  auto Needs = [&](const Twine &Allowed) {
    return invalid("value operand has type {0}, but {1} needs {2}, or a vector "
                   "of them",
                   *Ty, Name, Allowed);
  };
  std::string Integers = formatv("an integer of 1 to {0} bits", MaxIntegerBits);
  StringRef Floats = "half, bfloat, float or double";

  switch (Wanted) {
  case ValueClass::Integers:
    return IsInteger ? Error::success() : Needs(Integers);
  case ValueClass::Floats:
    return IsFloat ? Error::success() : Needs(Floats);
  case ValueClass::AnyBits:
    return IsInteger || IsFloat || IsPointer
               ? Error::success()
               : Needs(Integers + ", an integral pointer, " + Floats);
  }
  llvm_unreachable("unknown class of values");
}

static Error verifyNumbers(const CallBase &Call, const OpInfo &Info) {
  return verifyValueOperand(Call, Info.Name,
                            Info.is(OpInfo::Float) ? ValueClass::Floats
                                                   : ValueClass::Integers);
}

Error Groups::verify() const {
  auto Fits = [](unsigned N) { return isPowerOf2_32(N) && N <= MaxWaveSize; };
  if (Cluster && !Fits(Cluster))
    return invalid("cluster operand is {0}, but must be 0 or a power of two up "
                   "to {1}",
                   int(Cluster), MaxWaveSize);
  if (!Fits(Stride))
    return invalid(
        "stride operand is {0}, but must be a power of two up to {1}",
        int(Stride), MaxWaveSize);
  if (span() > MaxWaveSize)
    return invalid("cluster and stride operands are {0} and {1}, but their "
                   "product must be at most {2}",
                   Cluster, Stride, MaxWaveSize);
  return Error::success();
}

Error xwave::verifyCall(const CallBase &Call) {
  // A check moves its value between lanes.
  if (Call.getIntrinsicID() == Intrinsic::xwave_check)
    return verifyValueOperand(Call, "a check", ValueClass::AnyBits);

  std::optional<MaskedCall> Masked = MaskedCall::decode(Call);
  if (!Masked)
    return Error::success();
  return Masked->visit(
      [&](const Collective &C) -> Error {
        if (Error E = verifyNumbers(Call, C.info()))
          return E;
        const APInt &Order =
            cast<ConstantInt>(Call.getArgOperand(4))->getValue();
        if (Order.ugt(Strategy::Tree))
          return invalid("strategy operand is {0}, but must be 0 (default), "
                         "1 (iterative) or 2 (tree)",
                         Order.getSExtValue());
        return C.Shape.verify();
      },
      [&](const Shuffle &S) -> Error {
        if (Error E =
                verifyValueOperand(Call, "a shuffle", ValueClass::AnyBits))
          return E;
        return S.groups().verify();
      },
      [](const Ballot &) -> Error { return Error::success(); });
}
