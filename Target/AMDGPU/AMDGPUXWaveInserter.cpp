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
/// As in AMDGPUXWave.td. Lower values are those of xwave::Kind.
enum Action { Permute = 3, Gather, ActiveLanes };
} // namespace

static Words expand(XWaveBuilder &B, const MachineInstr &MI,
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
    return emitCollective(B,
                          {xwave::Kind(Info.Action),
                           xwave::Op(Info.Op),
                           {/*Cluster=*/Imm(2), /*Stride=*/Imm(3)},
                           xwave::Strategy(Imm(4)),
                           FastMathFlags(),
                           /*Lanes=*/nullptr},
                          XWaveFormat(Info.Format), Value, Full);
  }
}

MachineBasicBlock *AMDGPU::expandXWavePseudo(MachineInstr &MI) {
  const XWavePseudoInfo *Info = getXWavePseudoInfo(MI.getOpcode());
  if (!Info)
    return nullptr;

  XWaveBuilder B(MI);
  Register Result = B.join(expand(B, MI, *Info));
  B.build(COPY, MI.getOperand(0).getReg()).addUse(Result);
  MI.eraseFromParent();
  return B.block();
}
