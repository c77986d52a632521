//===- AMDGPUXWaveBuilder.cpp - Build wave expansions ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveBuilder.h"
#include "AMDGPUXWaveSealer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveMachineLoops.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using xwave::WordBits;

XWaveBuilder::XWaveBuilder(MachineInstr &Pseudo)
    : ST(Pseudo.getMF()->getSubtarget<GCNSubtarget>()), TII(*ST.getInstrInfo()),
      TRI(*ST.getRegisterInfo()), LMC(LaneMaskConstants::get(ST)),
      MRI(Pseudo.getMF()->getRegInfo()), WaveSize(ST.getWavefrontSize()),
      Pseudo(Pseudo), Block(Pseudo.getParent()), Position(Pseudo) {}

MachineInstrBuilder XWaveBuilder::build(unsigned Opcode) {
  MachineInstrBuilder MIB =
      BuildMI(*Block, Position, Pseudo.getDebugLoc(), TII.get(Opcode));
  if (MIB->mayRaiseFPException())
    MIB.setMIFlag(MachineInstr::NoFPExcept);
  return MIB;
}

MachineInstrBuilder XWaveBuilder::build(unsigned Opcode, Register Result) {
  return build(Opcode).addDef(Result);
}

MachineInstr &XWaveBuilder::buildNamed(unsigned Opcode,
                                       ArrayRef<NamedOperand> Named) {
  const MCInstrDesc &Desc = TII.get(Opcode);
  assert(TII.pseudoToMCOpcode(Opcode) >= 0 && "the chip lacks an instruction");
  SmallVector<Operand, 12> Operands(Desc.getNumOperands(), int64_t(0));
  for (const auto &[Name, Value] : Named)
    if (int Index = getNamedOperandIdx(Opcode, Name); Index >= 0)
      Operands[Index] = Value;

  MachineInstrBuilder MIB = build(Opcode);
  for (int Index : seq<int>(Desc.getNumDefs()))
    MIB.addDef(MRI.createVirtualRegister(
        Index == getNamedOperandIdx(Opcode, OpName::sdst)
            ? TRI.getWaveMaskRegClass()
            : TRI.getVGPRClassForBitWidth(
                  TRI.getRegSizeInBits(*TII.getRegClass(Desc, Index)))));
  for (const Operand &Value : drop_begin(Operands, Desc.getNumDefs()))
    MIB.add(Value);
  TII.fixImplicitOperands(*MIB);
  return *MIB;
}

Register XWaveBuilder::vector(unsigned Opcode, ArrayRef<Operand> Sources) {
  SmallVector<NamedOperand, 5> Named;
  static constexpr OpName Names[] = {OpName::src0, OpName::src1, OpName::src2};
  for (auto [Source, Name] : zip_first(Sources, Names))
    Named.emplace_back(Name, Source);
  // Without this bit, both halves of a packed result come from the low halves.
  if (TII.isVOP3P(Opcode))
    for (OpName Name : {OpName::src0_modifiers, OpName::src1_modifiers})
      Named.emplace_back(Name, SISrcMods::OP_SEL_1);
  return buildNamed(Opcode, Named).getOperand(0).getReg();
}

MachineInstr &XWaveBuilder::buildDPP(unsigned Opcode, const LaneMove &Move,
                                     Register Old,
                                     ArrayRef<NamedOperand> Sources) {
  SmallVector<NamedOperand, 8> Named(Sources);
  Named.append({{OpName::old, Move.Keeps ? Old : undefined()},
                {OpName::dpp_ctrl, Move.Control},
                {OpName::row_mask, Move.RowMask},
                {OpName::bank_mask, Move.BankMask},
                {OpName::bound_ctrl, !Move.Keeps}});
  return buildNamed(Opcode, Named);
}

Register XWaveBuilder::buildScalar(unsigned Opcode,
                                   const TargetRegisterClass *Class,
                                   ArrayRef<Operand> Sources) {
  MachineInstrBuilder MIB = build(Opcode, MRI.createVirtualRegister(Class));
  for (const Operand &Source : Sources)
    MIB.add(Source);
  return MIB.getReg(0);
}

Register XWaveBuilder::scalar(unsigned Opcode, ArrayRef<Operand> Sources) {
  return buildScalar(Opcode, &SReg_32_XM0RegClass, Sources);
}

Words XWaveBuilder::scalarPair(unsigned Opcode, ArrayRef<Operand> Sources) {
  Register Pair = buildScalar(Opcode, &SGPR_64RegClass, Sources);
  auto Extract = [&](unsigned Word) {
    return build(COPY, MRI.createVirtualRegister(&SReg_32_XM0RegClass))
        .addUse(Pair, {}, Word)
        .getReg(0);
  };
  return {Extract(sub0), Extract(sub1)};
}

Register XWaveBuilder::scalarMask(unsigned Opcode, ArrayRef<Operand> Sources) {
  return buildScalar(Opcode, TRI.getWaveMaskRegClass(), Sources);
}

Register XWaveBuilder::undefined() {
  return build(IMPLICIT_DEF, MRI.createVirtualRegister(&VGPR_32RegClass))
      .getReg(0);
}

Register XWaveBuilder::laneMask(uint64_t Lanes) {
  return scalarMask(ST.isWave32() ? S_MOV_B32 : S_MOV_B64_IMM_PSEUDO,
                    {SignExtend64(Lanes, WaveSize)});
}

Register XWaveBuilder::shiftLanes(uint64_t Lanes, Register Count) {
  int64_t Bits = SignExtend64(Lanes, WaveSize);
  return scalarMask(
      ST.isWave32() ? S_LSHL_B32 : S_LSHL_B64,
      {isInlinableIntLiteral(Bits) ? Operand(Bits) : laneMask(Lanes), Count});
}

XWaveBuilder::Operand XWaveBuilder::constant(uint32_t Bits) {
  int32_t Signed = Bits;
  if (isInlinableLiteral32(Signed, ST.hasInv2PiInlineImm()))
    return Signed;
  return scalar(S_MOV_B32, {Signed});
}

Register XWaveBuilder::vectorConstant(uint32_t Bits) {
  return vector(V_MOV_B32_e32, {int32_t(Bits)});
}

Register XWaveBuilder::laneId() {
  Register Low = vector(V_MBCNT_LO_U32_B32_e64, {-1, 0});
  return ST.isWave32() ? Low : vector(V_MBCNT_HI_U32_B32_e64, {-1, Low});
}

Register XWaveBuilder::readLane(Register Word, Operand Lane) {
  return scalar(V_READLANE_B32, {Word, Lane});
}

Words XWaveBuilder::readLanes(ArrayRef<Register> Value, Operand Lane) {
  return map_to_vector<4>(Value,
                          [&](Register Word) { return readLane(Word, Lane); });
}

Register XWaveBuilder::writeLane(Register Word, Operand Lane,
                                 Register Written) {
  return build(V_WRITELANE_B32, MRI.cloneVirtualRegister(Word))
      .addUse(Written)
      .add(Lane)
      .addUse(Word)
      .getReg(0);
}

Words XWaveBuilder::toVector(ArrayRef<Register> Value) {
  return map_to_vector<4>(Value, [&](Register Word) {
    if (TRI.isVGPR(MRI, Word))
      return Word;
    return build(COPY, MRI.createVirtualRegister(&VGPR_32RegClass))
        .addUse(Word)
        .getReg(0);
  });
}

Words XWaveBuilder::split(const MachineOperand &Tuple) {
  unsigned Part = Tuple.getSubReg();
  unsigned Bits = Part ? TRI.getSubRegIdxSize(Part)
                       : unsigned(TRI.getRegSizeInBits(Tuple.getReg(), MRI));
  return map_to_vector<4>(seq(Bits / WordBits), [&](unsigned Index) {
    unsigned Word = Bits == WordBits ? 0 : TRI.getSubRegFromChannel(Index);
    return build(COPY, MRI.createVirtualRegister(&VGPR_32RegClass))
        .addUse(Tuple.getReg(), {}, TRI.composeSubRegIndices(Part, Word))
        .getReg(0);
  });
}

Register XWaveBuilder::join(ArrayRef<Register> Value) {
  if (Value.size() == 1)
    return Value.front();
  unsigned Bits = Value.size() * WordBits;
  MachineInstrBuilder MIB =
      build(REG_SEQUENCE,
            MRI.createVirtualRegister(TRI.isVGPR(MRI, Value.front())
                                          ? TRI.getVGPRClassForBitWidth(Bits)
                                          : TRI.getSGPRClassForBitWidth(Bits)));
  for (auto [Index, Word] : enumerate(Value))
    MIB.addUse(Word).addImm(TRI.getSubRegFromChannel(Index));
  return MIB.getReg(0);
}

Words XWaveBuilder::select(Register Mask, ArrayRef<Register> Taken,
                           ArrayRef<Register> Otherwise) {
  Words Result = toVector(Otherwise);
  for (auto [Word, Other] : zip_equal(Result, toVector(Taken)))
    Word = vector(V_CNDMASK_B32_e64, {Word, Other, Mask});
  return Result;
}

Words XWaveBuilder::inWholeWave(bool Full, ArrayRef<Register> Value,
                                ArrayRef<uint32_t> Padding,
                                function_ref<Words(const Words &)> Body) {
  if (Full)
    return Body(Words(Value));

  Register Active = scalarMask(IMPLICIT_DEF, {});
  MachineInstr &First = *std::prev(Position);
  Words Pads = map_to_vector<4>(
      Padding, [&](uint32_t Bits) { return vectorConstant(Bits); });
  Words Padded(Value);
  if (!Pads.empty())
    for (auto [Index, Word] : enumerate(Padded))
      Word = select(Active, Word, Pads[Index % Pads.size()]).front();
  Words Result = Body(Padded);
  assert(Block == First.getParent() && "a region has no loop");
  return sealXWaveRegion(First, Position, Value, Result);
}

Words XWaveBuilder::forEachLane(
    ArrayRef<Register> Initial,
    function_ref<Trip(Register, const Words &)> Body) {
  Register Active = scalarMask(COPY, {LMC.ExecReg});

  MachineBasicBlock *Loop = xwave::insertLoopBefore(Pseudo);
  MachineBasicBlock *Entry = Loop->getPrevNode();
  Block = Loop;
  Position = Loop->end();
  SmallVector<MachineInstrBuilder, 5> Phis;
  auto Carry = [&](Register First) {
    Phis.push_back(build(PHI, MRI.cloneVirtualRegister(First))
                       .addUse(First)
                       .addMBB(Entry));
    return Phis.back().getReg(0);
  };
  Words Carried = map_to_vector<4>(Initial, Carry);
  Register Pending = Carry(Active);

  Register Lane =
      scalar(ST.isWave32() ? S_FF1_I32_B32 : S_FF1_I32_B64, {Pending});
  Trip Next = Body(Lane, Carried);
  // This sets SCC to whether any lane is left.
  Register Left = scalarMask(LMC.AndN2Opc, {Pending, Next.Done});
  build(S_CBRANCH_SCC1).addMBB(Loop);
  for (auto [Word, Phi] : zip_first(Next.Carried, Phis))
    Phi.addUse(Word).addMBB(Loop);
  Phis.back().addUse(Left).addMBB(Loop);

  Block = Pseudo.getParent();
  Position = Pseudo;
  return Next.Carried;
}
