//===- AMDGPUXWaveRegion.h - Code that runs in all lanes ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A region is a run of steps that need all lanes on. Any other code that got
/// between them would run in the idle lanes too, and destroy what those lanes
/// keep in its registers. So a region is one XWAVE_REGION pseudo until no pass
/// is left that adds copies or spills. To those passes it is an ordinary
/// convergent instruction, which reads and writes the lanes that are on.
///
/// The pseudo defines its results, a tuple of VGPR temporaries and a tuple of
/// SGPR temporaries. SIPreAllocateWWMRegs gives the VGPRs registers that
/// nothing else in the function uses. The inputs follow, the first one repeated
/// to fill the operands. The rest is the program: how many inputs, temporaries
/// of each kind and steps it has, and then each step as its opcode, a mask of
/// the operands that are places, and its operands.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEREGION_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEREGION_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/MachineBasicBlock.h"
#include "llvm/CodeGen/MachineOperand.h"
#include <variant>

namespace llvm::AMDGPU {

struct XWaveRegion {
  /// One of the region's registers, or two in a row.
  struct Place {
    enum Bank : uint8_t {
      VectorResult,
      ScalarResult,
      VectorTemporary,
      ScalarTemporary,
      Input,
      /// The lanes that were on before the region.
      ActiveLanes,
      /// VCC.
      Carry,
      /// A result that is dropped.
      Null,
      /// A tied source whose value does not matter.
      Undefined
    };

    Bank In;
    uint8_t Index = 0;
    uint8_t Length = 1;
  };

  /// An instruction with its explicit operands. Those that are no places are
  /// immediates, or SGPRs that hold constants.
  struct Step {
    unsigned Opcode;
    SmallVector<std::variant<Place, MachineOperand>, 0> Operands;
  };

  /// As in AMDGPUXWave.td.
  static constexpr unsigned MaxResults = 4;
  static constexpr unsigned MaxInputs = 5;
  /// How many SGPRs the constants of the steps may take.
  static constexpr unsigned MaxConstantWords = 6;

  SmallVector<Register, MaxResults> VectorResults;
  SmallVector<Register, MaxResults> ScalarResults;
  SmallVector<MachineOperand, MaxInputs> Inputs;
  unsigned VectorTemporaries = 0;
  unsigned ScalarTemporaries = 0;

  /// These run in all lanes. They write only temporaries, scalar results, VCC
  /// and SCC.
  SmallVector<Step, 0> Steps;
  /// These run afterwards, in the lanes that were on. They write the results,
  /// which may be in the inputs' registers, so they read no input.
  SmallVector<Step, 0> Tail;

  static bool isRegion(const MachineInstr &MI);
  static XWaveRegion decode(const MachineInstr &MI);

  /// Build the pseudo, with new virtual registers for the temporaries.
  MachineInstr &encode(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                       const DebugLoc &DL) const;

  /// Do the work of \p Other too, which must not read this region's results.
  /// The two share no temporary, so their steps can overlap.
  void append(const XWaveRegion &Other);

  unsigned countConstantWords(const MachineRegisterInfo &MRI) const;

  /// The operand of the pseudo \p MI that holds its VGPR temporaries.
  static MachineOperand &getVectorTemporaries(MachineInstr &MI);

  /// Replace the pseudo \p MI, whose registers are assigned, with its steps.
  static void expand(MachineInstr &MI);
};

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUXWAVEREGION_H
