//===- AMDGPUXWaveBuilder.h - Build wave expansions -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emits the machine instructions that replace an XWAVE pseudo. Nothing
/// legalizes a custom inserter's operands, so everything here is legal as
/// built.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEBUILDER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEBUILDER_H

#include "AMDGPULaneMaskUtils.h"
#include "AMDGPUXWaveRouter.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

namespace llvm::AMDGPU {

/// A value in 32-bit registers, least significant first.
using Words = SmallVector<Register, 4>;

class XWaveBuilder {
public:
  /// A register or an immediate.
  struct Operand : MachineOperand {
    Operand(Register Reg) : MachineOperand(CreateReg(Reg, /*isDef=*/false)) {}
    Operand(int64_t Imm) : MachineOperand(CreateImm(Imm)) {}
  };
  using NamedOperand = std::pair<OpName, Operand>;

  /// Instructions go before \p Pseudo.
  explicit XWaveBuilder(MachineInstr &Pseudo);

  /// The block that the next instruction goes to.
  MachineBasicBlock *block() const { return Block; }

  MachineInstrBuilder build(unsigned Opcode, Register Result);

  /// A VALU or DS instruction with new registers for its results. Operands that
  /// are not named are zero; names that it lacks are ignored.
  MachineInstr &buildNamed(unsigned Opcode, ArrayRef<NamedOperand> Named);

  /// The same for a VALU instruction with plain \p Sources. Returns its result.
  Register vector(unsigned Opcode, ArrayRef<Operand> Sources);

  /// The DPP instruction \p Opcode. Lanes that it does not write keep \p Old,
  /// if \p Move says that there are such lanes.
  MachineInstr &buildDPP(unsigned Opcode, const LaneMove &Move, Register Old,
                         ArrayRef<NamedOperand> Sources);

  /// A SALU instruction whose result is one word, two words, or a lane mask.
  Register scalar(unsigned Opcode, ArrayRef<Operand> Sources);
  Words scalarPair(unsigned Opcode, ArrayRef<Operand> Sources);
  Register scalarMask(unsigned Opcode, ArrayRef<Operand> Sources);

  Register undefined();
  Register laneMask(uint64_t Lanes);

  /// An inline constant if \p Bits are one, or else an SGPR.
  Operand constant(uint32_t Bits);

  /// A VGPR that holds \p Bits in all lanes that are on.
  Register vectorConstant(uint32_t Bits);

  Register laneId();
  Register readLane(Register Word, Operand Lane);
  Words readLanes(ArrayRef<Register> Value, Operand Lane);

  /// \p Word, with the SGPR \p Written in \p Lane.
  Register writeLane(Register Word, Operand Lane, Register Written);

  /// \p Value, copied to VGPRs if it is in SGPRs.
  Words toVector(ArrayRef<Register> Value);

  /// The words of a register or subregister, in VGPRs.
  Words split(const MachineOperand &Tuple);
  Register join(ArrayRef<Register> Value);

  /// \p Taken in the lanes of \p Mask, and \p Otherwise in the rest.
  Words select(Register Mask, ArrayRef<Register> Taken,
               ArrayRef<Register> Otherwise);

  /// Run \p Body with all lanes on, the idle ones holding \p Padding, which
  /// repeats to the length of \p Value. Without padding they hold garbage.
  /// Unless the wave is \p Full, that takes a region, so \p Body may use no
  /// register from outside but those that it is given.
  Words inWholeWave(bool Full, ArrayRef<Register> Value,
                    ArrayRef<uint32_t> Padding,
                    function_ref<Words(const Words &)> Body);

  /// What one trip of forEachLane computes, and the lanes that it is done with.
  struct Trip {
    Words Carried;
    Register Done;
  };

  /// A loop that gives \p Body the lowest active lane that it is not done with,
  /// and the value that it carried from the last trip.
  Words forEachLane(ArrayRef<Register> Initial,
                    function_ref<Trip(Register Lane, const Words &)> Body);

  /// The lane mask \p Lanes, shifted up by the SGPR \p Count.
  Register shiftLanes(uint64_t Lanes, Register Count);

  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  const LaneMaskConstants &LMC;
  MachineRegisterInfo &MRI;
  const unsigned WaveSize;

private:
  MachineInstrBuilder build(unsigned Opcode);
  Register buildScalar(unsigned Opcode, const TargetRegisterClass *Class,
                       ArrayRef<Operand> Sources);

  MachineInstr &Pseudo;
  MachineBasicBlock *Block;
  MachineBasicBlock::iterator Position;
};

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEBUILDER_H
