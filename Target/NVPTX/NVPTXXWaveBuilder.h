//===- NVPTXXWaveBuilder.h - What expands a wave pseudo -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The two things that a step of a reduction or scan does: move a value between
/// lanes, and combine two values. Neither knows about the other.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEBUILDER_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEBUILDER_H

#include "NVPTX.h"
#include "NVPTXSubtarget.h"
#include "NVPTXXWave.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include <type_traits>

namespace llvm::NVPTX {

/// Emits instructions before a pseudo.
class XWaveBuilder {
public:
  explicit XWaveBuilder(MachineInstr &Pseudo)
      : MF(*Pseudo.getMF()), MRI(MF.getRegInfo()),
        ST(MF.getSubtarget<NVPTXSubtarget>()), Pseudo(Pseudo) {}

  MachineInstrBuilder build(unsigned Opcode) {
    return BuildMI(*Pseudo.getParent(), Pseudo, Pseudo.getDebugLoc(),
                   ST.getInstrInfo()->get(Opcode));
  }

  /// An instruction with one result. Operands are registers or immediates.
  template <typename... Ts> Register emit(unsigned Opcode, Ts... Operands) {
    const NVPTXInstrInfo &TII = *ST.getInstrInfo();
    Register Result =
        MRI.createVirtualRegister(TII.getRegClass(TII.get(Opcode), 0));
    MachineInstrBuilder MIB = build(Opcode).addDef(Result);
    (add(MIB, Operands), ...);
    return Result;
  }

  bool isWide(Register Value) const {
    return MRI.getRegClass(Value) == &B64RegClass;
  }

  Register select(Register Condition, Register Then, Register Else) {
    return emit(isWide(Then) ? SELP_b64rr : SELP_b32rr, Then, Else, Condition);
  }

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const NVPTXSubtarget &ST;

private:
  template <typename T> static void add(MachineInstrBuilder &MIB, T Operand) {
    if constexpr (std::is_same_v<T, Register>)
      MIB.addReg(Operand);
    else
      MIB.addImm(Operand);
  }

  MachineInstr &Pseudo;
};

/// Moves a register of 32 or 64 bits between lanes.
class XWaveMoves {
public:
  explicit XWaveMoves(XWaveBuilder &B) : B(B) {}

  /// Each lane of a full warp reads the lane whose number differs in \p Bit.
  Register exchange(Register Value, unsigned Bit);

  /// Each group of a full warp reads one of its lanes: the one that has \p Bits
  /// among the position bits of its number.
  Register broadcast(Register Value, xwave::Groups Shape, unsigned Bits);

  /// Each lane of a full warp reads the one \p Distance below. Also returns a
  /// predicate: whether that is in the same run of \p Span lanes.
  std::pair<Register, Register> shiftUp(Register Value, unsigned Distance,
                                        unsigned Span);

  /// Each lane of \p Callers reads \p Lane, which is one of them.
  Register read(Register Value, Register Lane, Register Callers);

private:
  Register forEachWord(Register Value, function_ref<Register(Register)> Move);

  XWaveBuilder &B;
};

/// The operation of a pseudo, within one lane.
class XWaveCombiner {
public:
  XWaveCombiner(XWaveBuilder &B, const XWavePseudo &Row);

  Register combine(Register Earlier, Register Later);
  Register identity() { return materialize(Info.Identity(Ty)); }
  Register padding() { return materialize(Info.Padding(Ty)); }

private:
  Register materialize(Constant *Value);
  Register combineBFloats(Register Earlier, Register Later);
  Register roundToBFloat(Register Value);

  XWaveBuilder &B;
  const XWavePseudo &Row;
  const xwave::OpInfo &Info;
  Type *Ty;
};

/// Emit the steps of the pseudo \p MI before it. Returns the result.
Register emitCollective(MachineInstr &MI);

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXXWAVEBUILDER_H
