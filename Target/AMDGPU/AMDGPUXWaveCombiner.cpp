//===- AMDGPUXWaveCombiner.cpp - Combine two lanes' values ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveCombiner.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/IR/Constants.h"
#include <limits>

using namespace llvm;
using namespace llvm::AMDGPU;
using xwave::WordBits;

namespace llvm::AMDGPU {
namespace {
struct XWaveCombinerInfo {
  uint8_t Op;
  uint8_t Format;
  uint16_t VectorOpcode;
  uint16_t FallbackOpcode;
  uint16_t ScalarOpcode;
};
} // namespace

#define GET_XWaveCombinerTable_DECL
#define GET_XWaveCombinerTable_IMPL
#include "AMDGPUGenSearchableTables.inc"

#define GET_XWaveFormats_IMPL
#include "AMDGPUGenXWaveTables.inc"
} // namespace llvm::AMDGPU

/// The first of \p Opcodes that the chip can encode. The table has PHI, and
/// instruction mappings have -1, for none.
static std::optional<unsigned> firstPresent(const GCNSubtarget &ST,
                                            ArrayRef<int> Opcodes) {
  for (int Opcode : Opcodes) {
    if (Opcode <= PHI)
      continue;
    // A pseudo that no chip encodes maps to itself.
    int Real = ST.getInstrInfo()->pseudoToMCOpcode(Opcode);
    if (Real >= 0 && Real != Opcode)
      return Opcode;
  }
  return std::nullopt;
}

static const XWaveCombinerInfo *getRow(xwave::Op Operation,
                                       XWaveFormat Format) {
  return getXWaveCombinerInfo(to_underlying(Operation), to_underlying(Format));
}

std::optional<unsigned> AMDGPU::getXWaveOpcode(const GCNSubtarget &ST,
                                               xwave::Op Operation,
                                               XWaveFormat Format) {
  const XWaveCombinerInfo *Row = getRow(Operation, Format);
  // gfx11 has encodings for some of these, but not the instructions.
  bool PropagatesNaN = xwave::getOpInfo(Operation).is(xwave::OpInfo::NaNWins);
  if (!Row || (PropagatesNaN && !ST.hasIEEEMinimumMaximumInsts()))
    return std::nullopt;
  return firstPresent(ST, {Row->VectorOpcode, Row->FallbackOpcode});
}

static int getShortDPPOp(unsigned Opcode) {
  int Short = getVOPe32(Opcode);
  return Short < 0 ? Short : getDPPOp32(Short);
}

/// The SALU instruction that does the work of \p Opcode on two words.
static std::optional<unsigned> getWideScalarOp(const GCNSubtarget &ST,
                                               unsigned Opcode) {
  switch (Opcode) {
  case S_AND_B32:
    return S_AND_B64;
  case S_OR_B32:
    return S_OR_B64;
  case S_XOR_B32:
    return S_XOR_B64;
  case S_ADD_U32:
    return firstPresent(ST, {S_ADD_U64});
  default:
    return std::nullopt;
  }
}

XWaveCombiner::XWaveCombiner(XWaveBuilder &B, xwave::Op Operation,
                             XWaveFormat Format, xwave::Strategy Order)
    : B(B), Format(Format), Opcode(*getXWaveOpcode(B.ST, Operation, Format)),
      ScalarOpcode(
          firstPresent(B.ST, {getRow(Operation, Format)->ScalarOpcode})) {
  LLVMContext &Context = B.block()->getParent()->getFunction().getContext();
  Type *Scalar = EVT(getXWaveFormatInfo(Format)->Scalar).getTypeForEVT(Context);
  Constant *Neutral = xwave::getPadding(Operation, Order, Scalar);
  APInt Bits = isa<ConstantFP>(Neutral)
                   ? cast<ConstantFP>(Neutral)->getValue().bitcastToAPInt()
                   : Neutral->getUniqueInteger();
  if (Bits.getBitWidth() < WordBits)
    Bits = APInt::getSplat(WordBits, Bits);
  for (unsigned Low = 0; Low < Bits.getBitWidth(); Low += WordBits)
    Padding.push_back(Bits.extractBitsAsZExtValue(WordBits, Low));

  if (!B.ST.hasDPP())
    return;
  if (Padding.size() == 1 && !isDPALU_DPP32BitOpc(Opcode) &&
      !B.TII.isVOP3P(Opcode))
    DPPOpcode = firstPresent(B.ST, {getShortDPPOp(Opcode), getDPPOp64(Opcode)});
  else if (Opcode == V_ADD_CO_U32_e64)
    DPPOpcode = firstPresent(
        B.ST, {getDPPOp64(V_ADDC_U32_e64), getShortDPPOp(V_ADDC_U32_e64)});
}

Words XWaveCombiner::apply(ArrayRef<Register> Own, ArrayRef<Register> Other,
                           const std::optional<LaneMove> &Move) {
  unsigned Length = Padding.size();
  // The copy of an SGPR is folded into its use later, but that of a pair is
  // not.
  bool ReadsPair = Length == 2 && !Move &&
                   (B.TII.get(Opcode).isCompare() ||
                    B.TII.getOpSize(Opcode, 0) == sizeof(uint64_t));
  Words Left = B.toVector(Own), Result;
  Words Right = ReadsPair ? Words(Other) : B.toVector(Other);
  for (unsigned I = 0; I < Own.size(); I += Length)
    append_range(Result, applyToItem(ArrayRef(Left).slice(I, Length),
                                     ArrayRef(Right).slice(I, Length), Move));
  return Result;
}

Words XWaveCombiner::applyToItem(ArrayRef<Register> Own,
                                 ArrayRef<Register> Other,
                                 const std::optional<LaneMove> &Move) {
  if (Own.size() > 1) {
    if (Opcode == V_ADD_CO_U32_e64)
      return Move ? addThroughDPP(Own, Other, *Move) : add(Own, Other);
    if (Opcode == V_MUL_LO_U32_e64)
      return multiply(Own, Other);
    if (B.TII.get(Opcode).isCompare())
      return pick(Own, Other);
    return B.split(
        XWaveBuilder::Operand(B.vector(Opcode, {B.join(Other), B.join(Own)})));
  }
  if (!Move)
    return {round(B.vector(Opcode, {Other[0], Own[0]}))};
  MachineInstr &Fused =
      B.buildDPP(*DPPOpcode, *Move, Own[0],
                 {{OpName::src0, Other[0]}, {OpName::src1, Own[0]}});
  return {round(Fused.getOperand(0).getReg())};
}

Words XWaveCombiner::applyScalar(ArrayRef<Register> Own,
                                 ArrayRef<Register> Other) {
  Words Result;
  std::optional<unsigned> Wide = getWideScalarOp(B.ST, *ScalarOpcode);
  if (Wide && Own.size() % 2 == 0 && Padding.size() <= 2) {
    for (size_t I = 0; I < Own.size(); I += 2)
      append_range(Result, B.scalarPair(*Wide, {B.join(Own.slice(I, 2)),
                                                B.join(Other.slice(I, 2))}));
    return Result;
  }
  // Only an add has items of several words. Its carry is in SCC.
  for (size_t I : seq(Own.size()))
    Result.push_back(B.scalar(I % Padding.size() ? S_ADDC_U32 : *ScalarOpcode,
                              {Own[I], Other[I]}));
  return Result;
}

Words XWaveCombiner::add(ArrayRef<Register> Own, ArrayRef<Register> Other) {
  if (Own.size() == 1)
    return {B.vector(*getXWaveOpcode(B.ST, xwave::Op::Add, XWaveFormat::I32),
                     {Other[0], Own[0]})};
  Words Sum;
  Register Carry;
  for (auto [Left, Right] : zip_equal(Own, Other)) {
    MachineInstr &Add = B.buildNamed(
        Carry ? V_ADDC_U32_e64 : V_ADD_CO_U32_e64,
        {{OpName::src0, Right}, {OpName::src1, Left}, {OpName::src2, Carry}});
    Sum.push_back(Add.getOperand(0).getReg());
    Carry = Add.getOperand(1).getReg();
  }
  return Sum;
}

Words XWaveCombiner::addThroughDPP(ArrayRef<Register> Own,
                                   ArrayRef<Register> Other,
                                   const LaneMove &Move) {
  // The short forms pass the carry in VCC. gfx10 has none that starts a chain.
  std::optional<unsigned> First =
      firstPresent(B.ST, {getDPPOp64(Opcode), getShortDPPOp(Opcode)});
  if (!First)
    B.build(B.LMC.MovOpc, B.LMC.VccReg).addImm(0);

  Words Sum;
  Register Carry;
  for (auto [Left, Right] : zip_equal(Own, Other)) {
    MachineInstr &Add = B.buildDPP(
        Sum.empty() && First ? *First : *DPPOpcode, Move, Left,
        {{OpName::src0, Right}, {OpName::src1, Left}, {OpName::src2, Carry}});
    Sum.push_back(Add.getOperand(0).getReg());
    if (const MachineOperand *Out = B.TII.getNamedOperand(Add, OpName::sdst))
      Carry = Out->getReg();
  }
  return Sum;
}

Words XWaveCombiner::multiply(ArrayRef<Register> Own,
                              ArrayRef<Register> Other) {
  // Long multiplication. A word of Other gives a row of low halves and, one
  // word further up, a row of high halves.
  Words Product;
  auto AddRow = [&](unsigned Multiply, Register Factor, size_t Shift) {
    Words Row;
    for (Register Word : Own.drop_back(Shift))
      Row.push_back(B.vector(Multiply, {Factor, Word}));
    if (Product.empty())
      Product = Row;
    else if (!Row.empty())
      copy(add(ArrayRef(Product).drop_front(Shift), Row), &Product[Shift]);
  };
  for (auto [Shift, Factor] : enumerate(Other)) {
    AddRow(V_MUL_LO_U32_e64, Factor, Shift);
    AddRow(V_MUL_HI_U32_e64, Factor, Shift + 1);
  }
  return Product;
}

Words XWaveCombiner::pick(ArrayRef<Register> Own, ArrayRef<Register> Other) {
  // A compare takes two words. Lower ones decide where the higher are equal.
  Register Wins;
  for (size_t I = 0; I < Own.size(); I += 2) {
    Register Left = B.join(Other.slice(I, 2)), Right = B.join(Own.slice(I, 2));
    Register WinsHere = B.vector(Opcode, {Left, Right});
    if (Wins) {
      Register Ties = B.vector(V_CMP_EQ_U64_e64, {Left, Right});
      Register WinsBelow = B.scalarMask(B.LMC.AndOpc, {Ties, Wins});
      WinsHere = B.scalarMask(B.LMC.OrOpc, {WinsHere, WinsBelow});
    }
    Wins = WinsHere;
  }
  return B.select(Wins, Other, Own);
}

/// A float has over twice the digits of a half or a bfloat, so a sum or product
/// that is rounded to it first still ends up correctly rounded.
Register XWaveCombiner::round(Register Word) {
  if (Format == XWaveFormat::RoundedF16)
    return B.vector(V_CVT_F32_F16_e64, {B.vector(V_CVT_F16_F32_e64, {Word})});
  if (Format != XWaveFormat::RoundedBF16)
    return Word;
  if (B.ST.hasBF16ConversionInsts())
    return B.vector(V_CVT_PK_BF16_F32_e64, {0, Word});

  // To nearest, ties to even. A NaN here has nothing in its lower half.
  constexpr unsigned Dropped = std::numeric_limits<uint16_t>::digits;
  Register Odd = B.vector(V_BFE_U32_e64, {Word, Dropped, 1});
  XWaveBuilder::Operand AlmostHalf =
      B.constant(std::numeric_limits<int16_t>::max());
  Register Raised =
      B.ST.hasAddNoCarry()
          ? B.vector(V_ADD3_U32_e64, {Word, Odd, AlmostHalf})
          : B.vector(V_ADD_CO_U32_e64, {AlmostHalf, add(Word, Odd).front()});
  return B.vector(V_AND_B32_e64,
                  {B.constant(maskTrailingZeros<uint32_t>(Dropped)), Raised});
}
