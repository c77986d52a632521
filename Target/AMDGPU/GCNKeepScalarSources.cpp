//===- GCNKeepScalarSources.cpp - Protect wave64 sources ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// From gfx10 on, a wave64 VALU instruction may run as two halves of 32 lanes.
/// The first half must not write its lane mask over a scalar that the second
/// has yet to read: the RDNA manuals call the result unpredictable. This pass
/// keeps the register allocator from giving the two the same register. A mask
/// that is read needs no such care, since each half has its own word of it.
///
//===----------------------------------------------------------------------===//

#include "GCNKeepScalarSources.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/InitializePasses.h"

#define DEBUG_TYPE "amdgpu-keep-scalar-sources"

using namespace llvm;

/// The SGPR operands of \p MI that all lanes read, unlike a mask.
static SmallVector<MachineOperand *, 2>
getSharedSources(MachineInstr &MI, const SIInstrInfo &TII) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  SmallVector<MachineOperand *, 2> Sources;
  for (MachineOperand &MO : MI.explicit_uses())
    if (MO.isReg() && TII.getRegisterInfo().isSGPRReg(MRI, MO.getReg()) &&
        AMDGPU::isSISrcOperand(MI.getDesc(), MO.getOperandNo()) &&
        !(TII.isVOP3(MI) && TII.hasVALU32BitEncoding(MI.getOpcode()) &&
          &MO == TII.getNamedOperand(MI, AMDGPU::OpName::src2)))
      Sources.push_back(&MO);
  return Sources;
}

static bool keepScalarSources(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<GCNSubtarget>();
  if (ST.getGeneration() < AMDGPUSubtarget::GFX10 || !ST.isWave64())
    return false;
  const SIInstrInfo &TII = *ST.getInstrInfo();
  const SIRegisterInfo &TRI = *ST.getRegisterInfo();
  MachineRegisterInfo &MRI = MF.getRegInfo();

  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      if (!TII.isVALU(MI))
        continue;
      MachineOperand *Mask = TII.getNamedOperand(MI, AMDGPU::OpName::sdst);
      bool Allocated = Mask && Mask->getReg().isVirtual();
      if (!Allocated && !MI.modifiesRegister(AMDGPU::VCC, &TRI))
        continue;

      for (MachineOperand *Source : getSharedSources(MI, TII)) {
        Changed = true;
        if (Allocated) {
          Mask->setIsEarlyClobber();
          continue;
        }
        // A carry may come in VCC too, so VCC cannot be clobbered early.
        Register Reg = Source->getReg();
        unsigned Bits = TRI.getRegSizeInBits(Reg, MRI);
        if (Reg.isVirtual() && Bits <= 64)
          MRI.constrainRegClass(Reg, Bits == 64 ? &AMDGPU::SGPR_64RegClass
                                                : &AMDGPU::SGPR_32RegClass);
      }
    }
  }
  return Changed;
}

PreservedAnalyses
GCNKeepScalarSourcesPass::run(MachineFunction &MF,
                              MachineFunctionAnalysisManager &) {
  if (!keepScalarSources(MF))
    return PreservedAnalyses::all();
  return getMachineFunctionPassPreservedAnalyses().preserveSet<CFGAnalyses>();
}

namespace {

class GCNKeepScalarSourcesLegacy : public MachineFunctionPass {
public:
  static char ID;

  GCNKeepScalarSourcesLegacy() : MachineFunctionPass(ID) {}

protected:
  bool runOnMachineFunction(MachineFunction &MF) override {
    return keepScalarSources(MF);
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};

} // namespace

char GCNKeepScalarSourcesLegacy::ID = 0;
char &llvm::GCNKeepScalarSourcesLegacyID = GCNKeepScalarSourcesLegacy::ID;

INITIALIZE_PASS(GCNKeepScalarSourcesLegacy, DEBUG_TYPE,
                "GCN keep scalar sources", false, false)
