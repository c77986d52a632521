//===- AMDGPUXWaveInserter.cpp - Expand the XWAVE pseudos -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWave.h"
#include "AMDGPUXWaveMoves.h"
#include "AMDGPUXWaveSteps.h"
#include "llvm/CodeGen/XWaveElements.h"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace llvm::AMDGPU {
namespace {
struct XWavePseudoInfo {
  uint16_t Opcode;
  uint8_t Action;
  uint8_t Op;
  uint8_t Format;
};
} // namespace

#define GET_XWavePseudoTable_DECL
#define GET_XWavePseudoTable_IMPL
#include "AMDGPUGenSearchableTables.inc"
} // namespace llvm::AMDGPU

namespace {
#define GET_Action_DECL
#include "AMDGPUGenXWaveTables.inc"
} // namespace

/// The reduction or scan that \p MI stands for.
static xwave::Collective getCollective(const MachineInstr &MI,
                                       const XWavePseudoInfo &Info) {
  return {xwave::Kind(Info.Action),
          xwave::Op(Info.Op),
          {/*Cluster=*/unsigned(MI.getOperand(2).getImm()),
           /*Stride=*/unsigned(MI.getOperand(3).getImm())},
          xwave::Strategy(MI.getOperand(4).getImm()),
          FastMathFlags(),
          /*Lanes=*/nullptr};
}

/// Make \p Copy, which gives a pseudo's result, read \p Value.
static void setSource(XWaveBuilder &B, MachineInstr &Copy, Register Value) {
  Copy.addOperand(XWaveBuilder::Operand(Value));
  // Lanes that leave a loop at different times each need the SGPR as it was
  // then. Without EXEC, the copy would be folded into one after the loop.
  if (B.TRI.isSGPRReg(B.MRI, Value) &&
      !B.TRI.isSGPRReg(B.MRI, Copy.getOperand(0).getReg()))
    Copy.addOperand(
        MachineOperand::CreateReg(EXEC, /*isDef=*/false, /*isImp=*/true));
}

/// The register and the bit in it from which the word at bit \p Offset of
/// \p Tuple was copied.
static std::pair<Register, unsigned>
traceWord(const XWaveBuilder &B, const MachineOperand &Tuple, unsigned Offset) {
  // Outside a divergent loop, an SGPR is no longer what a lane copied from it.
  auto IsVector = [&](const MachineOperand &Source) {
    return Source.getReg().isVirtual() && !Source.isUndef() &&
           B.TRI.isVectorRegister(B.MRI, Source.getReg());
  };
  if (unsigned Part = Tuple.getSubReg())
    Offset += B.TRI.getSubRegIdxOffset(Part);
  const MachineInstr *Def = B.MRI.getVRegDef(Tuple.getReg());
  if (Def && Def->isCopy() && IsVector(Def->getOperand(1)))
    return traceWord(B, Def->getOperand(1), Offset);
  if (Def && Def->isRegSequence()) {
    for (unsigned I = 1; I < Def->getNumOperands(); I += 2) {
      unsigned Part = Def->getOperand(I + 1).getImm();
      if (B.TRI.getSubRegIdxOffset(Part) == Offset &&
          B.TRI.getSubRegIdxSize(Part) >= xwave::WordBits &&
          IsVector(Def->getOperand(I)))
        return traceWord(B, Def->getOperand(I), 0);
    }
  }
  return {Tuple.getReg(), Offset};
}

/// Whether one of \p First and \p Second is a scan and the other the reduction
/// of the same value, in the same way.
static bool areScanAndTotal(const XWaveBuilder &B, const MachineInstr &First,
                            const MachineInstr &Second) {
  const XWavePseudoInfo *Left = getXWavePseudoInfo(First.getOpcode());
  const XWavePseudoInfo *Right = getXWavePseudoInfo(Second.getOpcode());
  constexpr unsigned Reduce = to_underlying(xwave::Kind::Reduce);
  if (!Right || Right->Action >= Permute || Left->Op != Right->Op ||
      Left->Format != Right->Format ||
      (Left->Action == Reduce) == (Right->Action == Reduce))
    return false;
  if (!all_of(seq(2u, First.getNumExplicitOperands()), [&](unsigned Index) {
        return First.getOperand(Index).isIdenticalTo(Second.getOperand(Index));
      }))
    return false;

  unsigned Bytes = B.TII.getOpSize(First.getOpcode(), 1);
  if (Bytes != B.TII.getOpSize(Second.getOpcode(), 1))
    return false;
  for (unsigned Bit = 0; Bit < Bytes * CHAR_BIT; Bit += xwave::WordBits)
    if (traceWord(B, First.getOperand(1), Bit) !=
        traceWord(B, Second.getOperand(1), Bit))
      return false;
  return true;
}

/// A pseudo soon after \p MI, a reduction or scan of the whole wave, that can
/// share its steps.
static MachineInstr *findPartner(const XWaveBuilder &B, MachineInstr &MI) {
  // This bounds compile time, and how much longer the partner's result lives.
  unsigned Reach = 32;
  for (MachineInstr &Next : instructionsWithoutDebug(
           std::next(MI.getIterator()), MI.getParent()->instr_end())) {
    if (areScanAndTotal(B, MI, Next))
      return &Next;
    if (--Reach == 0 || Next.isCall() || Next.isInlineAsm() ||
        Next.modifiesRegister(EXEC, &B.TRI) ||
        Next.modifiesRegister(MODE, &B.TRI))
      break;
  }
  return nullptr;
}

static Words expandCollective(XWaveBuilder &B, MachineInstr &MI,
                              const XWavePseudoInfo &Info,
                              ArrayRef<Register> Value, bool Full) {
  xwave::Collective C = getCollective(MI, Info);
  auto Format = XWaveFormat(Info.Format);
  MachineInstr *Partner =
      C.Shape.Cluster == B.WaveSize ? findPartner(B, MI) : nullptr;
  if (!Partner)
    return emitCollective(B, C, Format, Value, Full);

  bool Reduces = C.Form == xwave::Kind::Reduce;
  if (Reduces)
    C.Form = xwave::Kind(getXWavePseudoInfo(Partner->getOpcode())->Action);
  auto [Scan, Total] = emitScanAndTotal(B, C, Format, Value, Full);

  // The caller's iterator may be at the partner, so that is not erased.
  Partner->setDesc(B.TII.get(COPY));
  while (Partner->getNumOperands() > 1)
    Partner->removeOperand(Partner->getNumOperands() - 1);
  setSource(B, *Partner, B.join(Reduces ? Scan : Total));
  return Reduces ? Total : Scan;
}

static Words expand(XWaveBuilder &B, MachineInstr &MI,
                    const XWavePseudoInfo &Info) {
  if (Info.Action == ActiveLanes) {
    Register Active = B.scalarMask(COPY, {B.LMC.ExecReg});
    if (B.ST.isWave32())
      return {Active, B.scalar(S_MOV_B32, {0})};
    return {Active};
  }

  auto Imm = [&](unsigned Index) -> unsigned {
    return MI.getOperand(Index).getImm();
  };
  Words Value = B.split(MI.getOperand(1));
  bool Full = Imm(MI.getNumExplicitOperands() - 1);
  switch (Info.Action) {
  case Permute:
    return emitPermute(
        B,
        LaneMap::forShuffle(B.WaveSize, xwave::ShuffleMode(Imm(2)),
                            /*Cluster=*/Imm(4), /*Amount=*/Imm(3)),
        Value, Full);
  case Gather:
    return emitGather(B, Value, B.split(MI.getOperand(2)).front(),
                      /*Cluster=*/Imm(3), Full);
  default:
    return expandCollective(B, MI, Info, Value, Full);
  }
}

MachineBasicBlock *AMDGPU::expandXWavePseudo(MachineInstr &MI) {
  const XWavePseudoInfo *Info = getXWavePseudoInfo(MI.getOpcode());
  if (!Info)
    return nullptr;

  XWaveBuilder B(MI);
  Register Result = B.join(expand(B, MI, *Info));
  setSource(B, *B.build(COPY, MI.getOperand(0).getReg()), Result);
  MI.eraseFromParent();
  return B.block();
}
