//===- XWave.cpp - What the wave intrinsics mean --------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/XWave.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/Operator.h"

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
constexpr auto UnsignedMin = limit<APInt::getMinValue>;
constexpr auto SignedMax = limit<APInt::getSignedMaxValue>;
constexpr auto SignedMin = limit<APInt::getSignedMinValue>;
constexpr auto PlusInfinity = infinity<false>;
constexpr auto MinusInfinity = infinity<true>;
constexpr auto MinusZero = ConstantFP::getNegativeZero;

constexpr unsigned Float = OpInfo::Float;
constexpr unsigned Signed = OpInfo::Signed;
constexpr unsigned Bitwise = OpInfo::Bitwise;
constexpr unsigned Picks = OpInfo::Idempotent;
constexpr unsigned Rounds = OpInfo::Rounds;
constexpr unsigned Negates = OpInfo::Negates;

// clang-format off
#define NAMED(NAME) #NAME, {Intrinsic::xwave_reduce_##NAME,                    \
                            Intrinsic::xwave_scan_##NAME,                      \
                            Intrinsic::xwave_exscan_##NAME}
#define BINARY(OPCODE) Instruction::OPCODE, Intrinsic::not_intrinsic
#define CALL(NAME) 0, Intrinsic::NAME

/// Indexed by Op.
static constexpr OpInfo Ops[] = {
  // Name              Scalar operation  Properties                Identity       Padding
  {NAMED(add),         BINARY(Add),      0,                        zero,          zero},
  {NAMED(sub),         BINARY(Add),      Negates,                  zero,          zero},
  {NAMED(mul),         BINARY(Mul),      0,                        one,           one},
  {NAMED(and),         BINARY(And),      Bitwise | Picks,          UnsignedMax,   UnsignedMax},
  {NAMED(or),          BINARY(Or),       Bitwise | Picks,          zero,          zero},
  {NAMED(xor),         BINARY(Xor),      Bitwise,                  zero,          zero},
  {NAMED(umin),        CALL(umin),       Picks,                    UnsignedMax,   UnsignedMax},
  {NAMED(umax),        CALL(umax),       Picks,                    UnsignedMin,   UnsignedMin},
  {NAMED(smin),        CALL(smin),       Signed | Picks,           SignedMax,     SignedMax},
  {NAMED(smax),        CALL(smax),       Signed | Picks,           SignedMin,     SignedMin},
  {NAMED(fadd),        BINARY(FAdd),     Float | Rounds,           zero,          MinusZero},
  {NAMED(fsub),        BINARY(FAdd),     Float | Rounds | Negates, zero,          MinusZero},
  {NAMED(fmul),        BINARY(FMul),     Float | Rounds,           one,           one},
  {NAMED(fminimumnum), CALL(minimumnum), Float | Picks,            PlusInfinity,  quietNaN},
  {NAMED(fmaximumnum), CALL(maximumnum), Float | Picks,            MinusInfinity, quietNaN},
  {NAMED(fminimum),    CALL(minimum),    Float | Picks,            PlusInfinity,  PlusInfinity},
  {NAMED(fmaximum),    CALL(maximum),    Float | Picks,            MinusInfinity, MinusInfinity},
};

#undef NAMED
#undef BINARY
#undef CALL
// clang-format on

static_assert(std::size(Ops) == to_underlying(Op::FMaximum) + 1,
              "each operation needs a row");

const OpInfo &xwave::getOpInfo(Op Operation) {
  return Ops[to_underlying(Operation)];
}

std::optional<Op> xwave::findOp(unsigned Opcode, Intrinsic::ID ID) {
  for (auto [Row, Info] : enumerate(Ops))
    if (Info.ScalarOpcode == Opcode && Info.ScalarIntrinsic == ID &&
        !Info.is(OpInfo::Negates))
      return Op(Row);
  return std::nullopt;
}

Constant *xwave::getPadding(Op Operation, Strategy Order, Type *Ty) {
  const OpInfo &Info = getOpInfo(Operation);
  if (Order == Strategy::Default && Info.is(OpInfo::Rounds))
    return Info.Identity(Ty);
  return Info.Padding(Ty);
}

std::optional<Op> xwave::getAMDGCNReduceOp(Intrinsic::ID ID) {
  static constexpr std::pair<Intrinsic::ID, Op> Names[] = {
      {Intrinsic::amdgcn_wave_reduce_add, Op::Add},
      {Intrinsic::amdgcn_wave_reduce_sub, Op::Sub},
      {Intrinsic::amdgcn_wave_reduce_and, Op::And},
      {Intrinsic::amdgcn_wave_reduce_or, Op::Or},
      {Intrinsic::amdgcn_wave_reduce_xor, Op::Xor},
      {Intrinsic::amdgcn_wave_reduce_umin, Op::UMin},
      {Intrinsic::amdgcn_wave_reduce_umax, Op::UMax},
      {Intrinsic::amdgcn_wave_reduce_min, Op::SMin},
      {Intrinsic::amdgcn_wave_reduce_max, Op::SMax},
      {Intrinsic::amdgcn_wave_reduce_fadd, Op::FAdd},
      {Intrinsic::amdgcn_wave_reduce_fsub, Op::FSub},
      {Intrinsic::amdgcn_wave_reduce_fmin, Op::FMinimumNum},
      {Intrinsic::amdgcn_wave_reduce_fmax, Op::FMaximumNum}};
  for (auto [Name, Operation] : Names)
    if (Name == ID)
      return Operation;
  return std::nullopt;
}

Groups Groups::fitTo(unsigned WaveSize) const {
  unsigned Fitted = std::min(Stride, WaveSize);
  unsigned Room = WaveSize / Fitted;
  return {Cluster ? std::min(Cluster, Room) : Room, Fitted};
}

uint64_t Groups::firstGroup() const {
  uint64_t Lanes = 0;
  for (unsigned Lane = 0; Lane < span(); Lane += Stride)
    Lanes |= uint64_t(1) << Lane;
  return Lanes;
}

static unsigned getImmediate(const CallBase &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

static FastMathFlags getFlags(const CallBase &Call) {
  return isa<FPMathOperator>(Call) ? Call.getFastMathFlags() : FastMathFlags();
}

std::optional<Collective> Collective::decode(const CallBase &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  for (auto [Row, Info] : enumerate(Ops)) {
    const auto *Found = find(Info.Intrinsics, ID);
    if (Found == Info.Intrinsics.end())
      continue;
    return Collective{Kind(Found - Info.Intrinsics.begin()),
                      Op(Row),
                      {getImmediate(Call, 2), getImmediate(Call, 3)},
                      Strategy(getImmediate(Call, 4)),
                      getFlags(Call),
                      Call.getArgOperand(1)};
  }
  return std::nullopt;
}

std::optional<Collective> Collective::decodeAMDGCN(const CallBase &Call,
                                                   Value *Lanes) {
  std::optional<Op> Operation = getAMDGCNReduceOp(Call.getIntrinsicID());
  if (!Operation)
    return std::nullopt;
  unsigned Order = getImmediate(Call, 1);
  return Collective{Kind::Reduce,
                    *Operation,
                    {/*Cluster=*/0, /*Stride=*/1},
                    Order <= to_underlying(Strategy::Tree) ? Strategy(Order)
                                                           : Strategy::Default,
                    getFlags(Call),
                    Lanes};
}

/// Indexed by ShuffleMode.
static constexpr Intrinsic::ID Shuffles[] = {
    Intrinsic::xwave_shuffle_idx, Intrinsic::xwave_shuffle_xor,
    Intrinsic::xwave_shuffle_up, Intrinsic::xwave_shuffle_down,
    Intrinsic::xwave_shuffle_rotate};

std::optional<Shuffle> Shuffle::decode(const CallBase &Call) {
  const Intrinsic::ID *Found = find(Shuffles, Call.getIntrinsicID());
  if (Found == std::end(Shuffles))
    return std::nullopt;
  return Shuffle{ShuffleMode(Found - Shuffles), getImmediate(Call, 3),
                 Call.getArgOperand(1), Call.getArgOperand(2)};
}

Intrinsic::ID xwave::getShuffleIntrinsic(ShuffleMode Mode) {
  return Shuffles[to_underlying(Mode)];
}

unsigned xwave::getSourceLane(ShuffleMode Mode, unsigned Cluster,
                              uint32_t Amount, unsigned Lane) {
  unsigned Position = Lane % Cluster;
  unsigned First = Lane - Position;
  switch (Mode) {
  case ShuffleMode::Idx:
    return First + Amount % Cluster;
  case ShuffleMode::Xor:
    return Lane ^ (Amount % Cluster);
  case ShuffleMode::Up:
    return Amount <= Position ? Lane - Amount : Lane;
  case ShuffleMode::Down:
    return Amount < Cluster - Position ? Lane + Amount : Lane;
  case ShuffleMode::Rotate:
    return First + (Position + Amount) % Cluster;
  }
  llvm_unreachable("unknown shuffle mode");
}

bool xwave::hasXWaveName(const Function &F) {
  return F.isIntrinsic() && F.getName().starts_with("llvm.xwave.");
}

const Use *xwave::getLanesOperand(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !hasXWaveName(*Call->getCalledFunction()))
    return nullptr;
  bool HasLanes = Call->getIntrinsicID() == Intrinsic::xwave_ballot ||
                  Collective::decode(*Call) || Shuffle::decode(*Call);
  return HasLanes ? &Call->getArgOperandUse(1) : nullptr;
}

bool xwave::namesAllLanes(const Value &Lanes, unsigned WaveSize) {
  const auto *Known = dyn_cast<ConstantInt>(&Lanes);
  return Known && Known->getValue().countr_one() >= WaveSize;
}

std::optional<InstructionUniformity> xwave::getUniformity(const Value &V,
                                                          unsigned WaveSize) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  if (!Call || !hasXWaveName(*Call->getCalledFunction()))
    return std::nullopt;
  switch (Call->getIntrinsicID()) {
  case Intrinsic::xwave_active_lanes:
  case Intrinsic::xwave_size:
    return InstructionUniformity::AlwaysUniform;
  case Intrinsic::xwave_lane_id:
    return InstructionUniformity::NeverUniform;
  default:
    break;
  }
  const Use *Lanes = getLanesOperand(*Call);
  if (!Lanes)
    return std::nullopt;

  // With equal values, a result still depends on the lane's position, and on
  // which lanes of its group call.
  auto CoversWave = [&](Groups Shape) {
    return Shape.fitTo(WaveSize).Cluster == WaveSize;
  };
  if (std::optional<Shuffle> S = Shuffle::decode(*Call))
    return S->Mode == ShuffleMode::Idx && isa<Constant>(S->Amount) &&
                   CoversWave({S->Cluster, 1})
               ? InstructionUniformity::AlwaysUniform
               : InstructionUniformity::NeverUniform;
  if (std::optional<Collective> C = Collective::decode(*Call);
      C && (C->Form != Kind::Reduce || !CoversWave(C->Shape)))
    return InstructionUniformity::NeverUniform;

  // Lanes that pass different masks get different results.
  const auto *Snapshot = dyn_cast<IntrinsicInst>(*Lanes);
  return isa<Constant>(*Lanes) ||
                 (Snapshot && Snapshot->getParent() == Call->getParent() &&
                  Snapshot->getIntrinsicID() == Intrinsic::xwave_active_lanes)
             ? InstructionUniformity::AlwaysUniform
             : InstructionUniformity::Default;
}
