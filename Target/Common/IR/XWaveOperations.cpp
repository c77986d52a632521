//===- XWaveOperations.cpp - What a wave can compute ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/XWaveOperations.h"
#include "llvm/ADT/APInt.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicsXWave.h"

using namespace llvm;
using namespace llvm::xwave;

static Constant *zero(Type *Ty) { return Constant::getNullValue(Ty); }

static Constant *one(Type *Ty) {
  return Ty->isFPOrFPVectorTy() ? ConstantFP::get(Ty, 1.0)
                                : ConstantInt::get(Ty, 1);
}

template <APInt (*Limit)(unsigned)> static Constant *limit(Type *Ty) {
  return ConstantInt::get(Ty, Limit(Ty->getScalarSizeInBits()));
}

template <bool Negative> static Constant *infinity(Type *Ty) {
  return ConstantFP::getInfinity(Ty, Negative);
}

static Constant *quietNaN(Type *Ty) { return ConstantFP::getQNaN(Ty); }

constexpr auto UnsignedMax = limit<APInt::getMaxValue>;
constexpr auto SignedMax = limit<APInt::getSignedMaxValue>;
constexpr auto SignedMin = limit<APInt::getSignedMinValue>;
constexpr auto PlusInfinity = infinity<false>;
constexpr auto MinusInfinity = infinity<true>;
constexpr auto MinusZero = ConstantFP::getNegativeZero;

namespace {

struct ShuffleModeInfo {
  uint8_t Id;
  Intrinsic::ID Intrinsic;
};

#define GET_Ops_IMPL
#define GET_ShuffleModes_IMPL
#include "llvm/IR/XWaveTables.inc"

} // namespace

static_assert(Ops[std::size(Ops) - 1].Id == std::size(Ops) - 1,
              "the numbers of the operations have a gap");

ArrayRef<OpInfo> xwave::getOps() { return {lookupOp(0), std::size(Ops)}; }

std::optional<Op> xwave::findOp(unsigned Opcode, Intrinsic::ID ID) {
  for (const OpInfo &Info : Ops)
    if (Info.ScalarOpcode == Opcode && Info.ScalarIntrinsic == ID &&
        !Info.Negates)
      return Op(Info.Id);
  return std::nullopt;
}

Constant *xwave::getPadding(Op Operation, Strategy Order, Type *Ty) {
  const OpInfo &Info = getOpInfo(Operation);
  if (Order == Strategy::Default && Info.is(OpInfo::Rounds))
    return Info.Identity(Ty);
  return Info.Padding(Ty);
}

Intrinsic::ID xwave::getShuffleIntrinsic(ShuffleMode Mode) {
  return lookupShuffleMode(Mode)->Intrinsic;
}

std::optional<ShuffleMode> xwave::getShuffleMode(Intrinsic::ID ID) {
  for (const ShuffleModeInfo &Mode : ShuffleModes)
    if (Mode.Intrinsic == ID)
      return ShuffleMode(Mode.Id);
  return std::nullopt;
}
