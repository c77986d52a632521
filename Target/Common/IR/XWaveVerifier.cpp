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
constexpr unsigned MaxAMDGCNWords = 4;

template <typename... Ts>
static Error invalid(const char *Format, Ts &&...Values) {
  return createStringError(formatv(Format, std::forward<Ts>(Values)...).str());
}

Error xwave::verifyValueOperand(const CallBase &Call,
                                std::optional<Op> Operation) {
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

  auto Needs = [Ty](StringRef Name, const Twine &Allowed) {
    return invalid("value operand has type {0}, but {1} needs {2}, or a vector "
                   "of them",
                   *Ty, Name, Allowed);
  };
  std::string Integers = formatv("an integer of 1 to {0} bits", MaxIntegerBits);
  StringRef Floats = "half, bfloat, float or double";

  if (!Operation) {
    if (IsInteger || IsFloat || IsPointer)
      return Error::success();
    return Needs("a shuffle", Integers + ", an integral pointer, " + Floats);
  }
  const OpInfo &Info = getOpInfo(*Operation);
  if (Info.is(OpInfo::Float))
    return IsFloat ? Error::success() : Needs(Info.Name, Floats);
  return IsInteger ? Error::success() : Needs(Info.Name, Integers);
}

static Error verifyGroups(Groups Shape) {
  auto Fits = [](unsigned N) { return isPowerOf2_32(N) && N <= MaxWaveSize; };
  if (Shape.Cluster && !Fits(Shape.Cluster))
    return invalid("cluster operand is {0}, but must be 0 or a power of two up "
                   "to {1}",
                   int(Shape.Cluster), MaxWaveSize);
  if (!Fits(Shape.Stride))
    return invalid(
        "stride operand is {0}, but must be a power of two up to {1}",
        int(Shape.Stride), MaxWaveSize);
  if (Shape.span() > MaxWaveSize)
    return invalid("cluster and stride operands are {0} and {1}, but their "
                   "product must be at most {2}",
                   Shape.Cluster, Shape.Stride, MaxWaveSize);
  return Error::success();
}

/// Check what the AMDGPU backend's own intrinsics need on every chip.
static Error verifyAMDGCNCall(const CallBase &Call) {
  Type *Ty = Call.getType();
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  unsigned Count = Vector ? Vector->getNumElements() : 1;
  if (!Ty->isIntOrIntVectorTy(32) || Ty->isVectorTy() != (Count > 1) ||
      Count > MaxAMDGCNWords)
    return invalid("value operand has type {0}, but must be an i32, or a "
                   "vector of 2 to {1}",
                   *Ty, MaxAMDGCNWords);

  auto Immediate = [&](unsigned Index) -> unsigned {
    return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
  };
  struct Choice {
    StringRef Name;
    unsigned Index, Last;
  };
  unsigned FullIndex = Call.arg_size() - 1;
  SmallVector<Choice, 3> Choices = {{"full", FullIndex, 1}};
  Groups Shape = {Immediate(FullIndex - 1), 1};
  if (Call.getIntrinsicID() == Intrinsic::xwave_amdgcn_permute) {
    Choices.push_back({"mode", 1, to_underlying(ShuffleMode::Rotate)});
  } else if (Call.getIntrinsicID() != Intrinsic::xwave_amdgcn_gather) {
    Choices.push_back({"op", 1, to_underlying(Op::FMaximum)});
    Choices.push_back({"strategy", 5, to_underlying(Strategy::Tree)});
    Shape = {Immediate(3), Immediate(4)};
  }
  for (auto [Name, Index, Last] : Choices)
    if (Immediate(Index) > Last)
      return invalid("{0} operand is {1}, but must be 0 to {2}", Name,
                     int(Immediate(Index)), Last);
  if (Shape.Cluster < 2)
    return invalid("cluster operand is {0}, but must be at least 2",
                   Shape.Cluster);
  return verifyGroups(Shape);
}

Error xwave::verifyCall(const CallBase &Call) {
  if (Call.getCalledFunction()->getName().starts_with("llvm.xwave.amdgcn."))
    return verifyAMDGCNCall(Call);

  // A check moves its value between lanes.
  if (Call.getIntrinsicID() == Intrinsic::xwave_check)
    return verifyValueOperand(Call, std::nullopt);

  if (std::optional<Shuffle> S = Shuffle::decode(Call)) {
    if (Error E = verifyValueOperand(Call, std::nullopt))
      return E;
    return verifyGroups({S->Cluster, 1});
  }

  std::optional<Collective> C = Collective::decode(Call);
  if (!C)
    return Error::success();
  if (Error E = verifyValueOperand(Call, C->Operation))
    return E;
  if (C->Order < Strategy::Default || C->Order > Strategy::Tree)
    return invalid("strategy operand is {0}, but must be 0 (default), "
                   "1 (iterative) or 2 (tree)",
                   to_underlying(C->Order));
  return verifyGroups(C->Shape);
}
