//===- AMDGPUXWaveFolder.cpp - Simplify a region's steps ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// No pass sees the steps of a region before registers are assigned, so this
/// does for them what those passes do for other code. It folds constants and
/// SGPRs into their users, shares constants, and removes dead code.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveFolder.h"
#include "AMDGPUXWaveRegion.h"
#include "llvm/CodeGen/XWaveElements.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using xwave::WordBits;

namespace {

class Folder {
public:
  Folder(iterator_range<MachineBasicBlock::iterator> Steps,
         ArrayRef<Register> Results)
      : MRI(Steps.begin()->getMF()->getRegInfo()),
        TII(*MRI.getMF().getSubtarget<GCNSubtarget>().getInstrInfo()),
        TRI(TII.getRegisterInfo()), Results(Results),
        Body(make_pointer_range(Steps)) {}

  SmallVector<MachineInstr *, 0> run();

private:
  void foldSources(MachineInstr &MI);
  void removeDead();
  void reuseVectorConstants();
  void leaveOutConstants();

  MachineRegisterInfo &MRI;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  ArrayRef<Register> Results;
  SmallVector<MachineInstr *, 0> Body;
};

} // namespace

bool AMDGPU::prefersVCC(const MachineRegisterInfo &MRI, Register Mask) {
  const auto &ST = MRI.getMF().getSubtarget<GCNSubtarget>();
  if (!ST.getRegisterInfo()->isSGPRReg(MRI, Mask))
    return false;
  // This carry then need not wait for the DPP steps that read the one before.
  if (ST.hasVALUMaskWriteHazard() &&
      MRI.getVRegDef(Mask)->getOpcode() == V_ADD_CO_U32_e64)
    return true;
  // Two selects can then be one dual instruction.
  return hasDualInstructions(ST) &&
         hasNItemsOrMore(MRI.use_operands(Mask), 2) &&
         all_of(MRI.use_operands(Mask), [&](MachineOperand &Use) {
           MachineInstr &User = *Use.getParent();
           return User.getOpcode() == V_CNDMASK_B32_e64 &&
                  &Use ==
                      ST.getInstrInfo()->getNamedOperand(User, OpName::src2);
         });
}

static bool isScalarConstant(const MachineInstr &MI) {
  return SIInstrInfo::isSALU(MI) && MI.isMoveImmediate() &&
         MI.getOperand(0).getReg().isVirtual() && MI.getOperand(1).isImm();
}

/// Let \p MI read an SGPR or a constant itself, and not a VGPR that holds it.
void Folder::foldSources(MachineInstr &MI) {
  if (MI.isCopy() && TRI.isVGPR(MRI, MI.getOperand(0).getReg()) &&
      TRI.isSGPRReg(MRI, MI.getOperand(1).getReg()))
    MI.setDesc(TII.get(V_MOV_B32_e32));
  if (!TII.isVALU(MI))
    return;

  for (MachineOperand &Source : MI.explicit_uses()) {
    if (!Source.isReg() || Source.isTied())
      continue;
    const MachineInstr *Def = MRI.getVRegDef(Source.getReg());
    if (!Def || !is_contained({V_MOV_B32_e32, S_MOV_B32}, Def->getOpcode()))
      continue;
    // The bits of a constant depend on the type of the operand.
    const MachineOperand &Moved = Def->getOperand(1);
    bool TakesWord = is_contained(
        {OPERAND_REG_IMM_INT32, OPERAND_REG_IMM_FP32},
        MI.getDesc().operands()[Source.getOperandNo()].OperandType);
    if ((Moved.isImm() && !TakesWord) ||
        !TII.isOperandLegal(MI, Source.getOperandNo(), &Moved))
      continue;
    if (Moved.isImm())
      Source.ChangeToImmediate(Moved.getImm());
    else
      Source.setReg(Moved.getReg());
  }
}

void Folder::removeDead() {
  auto IsUnused = [&](const MachineOperand &Def) {
    return Def.getReg().isVirtual() && MRI.use_empty(Def.getReg()) &&
           !is_contained(Results, Def.getReg());
  };
  for (MachineInstr *&MI : reverse(Body))
    if (all_of(MI->all_defs(), IsUnused))
      std::exchange(MI, nullptr)->eraseFromParent();
  erase(Body, nullptr);
}

/// Let a VGPR that holds a constant serve again, until a step overwrites it.
void Folder::reuseVectorConstants() {
  SmallDenseMap<int64_t, Register> Intact;
  for (MachineInstr *MI : Body) {
    for (MachineOperand &Source : MI->explicit_uses()) {
      const MachineInstr *Def = Source.isReg() && Source.getReg().isVirtual()
                                    ? MRI.getVRegDef(Source.getReg())
                                    : nullptr;
      if (!Def || Def->getOpcode() != V_MOV_B32_e32 ||
          !Def->getOperand(1).isImm() || !TII.isVALU(*MI) ||
          !is_contained(Body, Def))
        continue;
      int64_t Bits = Def->getOperand(1).getImm();
      Source.setReg(Intact.try_emplace(Bits, Source.getReg()).first->second);
      if (Source.isTied())
        Intact.erase(Bits);
    }
  }
}

/// The first few scalar constants stay outside, where regions can share them
/// and loops lose them. More would all need a register at once.
void Folder::leaveOutConstants() {
  SmallDenseMap<std::pair<unsigned, int64_t>, Register> Known;
  for (MachineInstr *&MI : Body) {
    if (!isScalarConstant(*MI))
      continue;
    Register Def = MI->getOperand(0).getReg();
    auto [First, New] =
        Known.insert({{MI->getOpcode(), MI->getOperand(1).getImm()}, Def});
    if (!New && MRI.constrainRegClass(First->second, MRI.getRegClass(Def))) {
      std::exchange(MI, nullptr)->eraseFromParent();
      MRI.replaceRegWith(Def, First->second);
    }
  }

  unsigned Length = 0;
  for (MachineInstr *&MI : Body) {
    if (!MI || !isScalarConstant(*MI) ||
        prefersVCC(MRI, MI->getOperand(0).getReg()))
      continue;
    Length += TRI.getRegSizeInBits(MI->getOperand(0).getReg(), MRI) / WordBits;
    if (Length <= XWaveRegion::MaxConstantWords)
      MI = nullptr;
  }
  erase(Body, nullptr);
}

SmallVector<MachineInstr *, 0> Folder::run() {
  for (MachineInstr *MI : Body)
    foldSources(*MI);
  removeDead();
  reuseVectorConstants();
  removeDead();
  leaveOutConstants();
  return std::move(Body);
}

SmallVector<MachineInstr *, 0>
AMDGPU::foldXWaveSteps(iterator_range<MachineBasicBlock::iterator> Steps,
                       ArrayRef<Register> Results) {
  return Folder(Steps, Results).run();
}
