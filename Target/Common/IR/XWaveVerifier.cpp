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

static Error verifyStrategy(const CallBase &Call) {
  const APInt &Order = cast<ConstantInt>(Call.getArgOperand(4))->getValue();
  if (Order.ule(Strategy::Halving))
    return Error::success();
  return invalid("strategy operand is {0}, but must be 0 (default), "
                 "1 (iterative), 2 (tree) or 3 (halving)",
                 Order.getSExtValue());
}

static Error verifyScatter(const CallBase &Call, Groups Shape) {
  if (Error E = Shape.verify())
    return E;
  auto *Ty = cast<FixedVectorType>(Call.getArgOperand(0)->getType());
  unsigned Count = Ty->getNumElements();
  unsigned Size = Shape.fitTo(MaxWaveSize).Cluster;
  if (!isPowerOf2_32(Count) || Count > Size)
    return invalid("value operand has {0} elements, but a scatter needs a "
                   "power of two up to the group's size, {1}",
                   Count, Size);
  return verifyStrategy(Call);
}

static Error verifyArg(const CallBase &Call) {
  Type *Ty = Call.getArgOperand(0)->getType(), *Index = Call.getType();
  if (Ty->isVectorTy())
    return invalid("value operand has type {0}, but arg needs a scalar", *Ty);
  if (Index->isVectorTy() || Index->getIntegerBitWidth() > MaxIntegerBits)
    return invalid("index operand has type {0}, but must be an integer of 1 to "
                   "{1} bits",
                   *Index, MaxIntegerBits);
  return Error::success();
}

Error xwave::verifyCall(const CallBase &Call) {
  // A check moves its value between lanes.
  if (Call.getIntrinsicID() == Intrinsic::xwave_check)
    return verifyValueOperand(Call, "a check", ValueClass::AnyBits);

  std::optional<MaskedCall> Masked = MaskedCall::decode(Call);
  if (!Masked)
    return Error::success();
  if (std::optional<Collective> C = Masked->arithmetic())
    if (Error E = verifyNumbers(Call, C->info()))
      return E;
  auto Nothing = []() -> Error { return Error::success(); };
  if (Error E = Masked->visit(
          [&](const Collective &) { return verifyStrategy(Call); },
          [&](const Scatter &S) { return verifyScatter(Call, S.groups()); },
          [&](const Segmented &) { return Nothing(); },
          [&](const Keyed &) { return Nothing(); },
          [&](const Arg &) { return verifyArg(Call); },
          [&](const Match &) {
            return verifyValueOperand(Call, "a match", ValueClass::AnyBits);
          },
          [&](const Shuffle &) {
            return verifyValueOperand(Call, "a shuffle", ValueClass::AnyBits);
          },
          [&](const Ballot &) { return Nothing(); }))
    return E;
  return Masked->visit(
      [](const auto &Meaning) { return Meaning.groups().verify(); });
}
