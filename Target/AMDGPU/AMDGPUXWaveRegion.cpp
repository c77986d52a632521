//===- AMDGPUXWaveRegion.cpp - Code that runs in all lanes ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveRegion.h"
#include "AMDGPULaneMaskUtils.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/bit.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/XWaveElements.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using xwave::WordBits;
using Place = XWaveRegion::Place;
using Step = XWaveRegion::Step;

namespace llvm::AMDGPU {
namespace {
struct XWaveRegionInfo {
  uint16_t Opcode;
  uint8_t VectorResults;
  uint8_t ScalarResults;
};
} // namespace

#define GET_XWaveRegionTable_DECL
#define GET_XWaveRegionTable_IMPL
#include "AMDGPUGenSearchableTables.inc"
} // namespace llvm::AMDGPU

static int64_t encodePlace(Place P) {
  return (P.In << CHAR_BIT | P.Length) << CHAR_BIT | P.Index;
}

static Place decodePlace(int64_t Bits) {
  return {Place::Bank(Bits >> 2 * CHAR_BIT), uint8_t(Bits),
          uint8_t(Bits >> CHAR_BIT)};
}

/// \p Source without its place in an instruction, and so without a kill flag.
static MachineOperand detach(const MachineOperand &Source) {
  if (!Source.isReg())
    return MachineOperand::CreateImm(Source.getImm());
  MachineOperand Copy =
      MachineOperand::CreateReg(Source.getReg(), /*isDef=*/false);
  Copy.setSubReg(Source.getSubReg());
  Copy.setIsUndef(Source.isUndef());
  return Copy;
}

/// The SGPR tuple ends with the mask of the active lanes. Its index and length.
static std::pair<unsigned, unsigned> locateMask(const XWaveRegion &Region,
                                                const GCNSubtarget &ST) {
  unsigned Length = ST.getWavefrontSize() / WordBits;
  return {alignTo(Region.ScalarTemporaries, Length), Length};
}

/// The size of the shortest register tuple that holds \p Words.
static unsigned getTupleBits(unsigned Words) {
  constexpr unsigned LongestOfAnyLength = 12, Longest = 32;
  assert(Words <= Longest && "a region has too many temporaries");
  return WordBits *
         (Words > LongestOfAnyLength ? bit_ceil(Words) : std::max(Words, 1u));
}

bool XWaveRegion::isRegion(const MachineInstr &MI) {
  return getXWaveRegionInfo(MI.getOpcode());
}

MachineOperand &XWaveRegion::getVectorTemporaries(MachineInstr &MI) {
  assert(isRegion(MI) && "not a region");
  return MI.getOperand(MI.getNumExplicitDefs() - 2);
}

XWaveRegion XWaveRegion::decode(const MachineInstr &MI) {
  const XWaveRegionInfo *Info = getXWaveRegionInfo(MI.getOpcode());
  assert(Info && "not a region");
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();

  XWaveRegion Region;
  const MachineOperand *Next = MI.operands_begin();
  while (Region.VectorResults.size() < Info->VectorResults)
    Region.VectorResults.push_back(Next++->getReg());
  while (Region.ScalarResults.size() < Info->ScalarResults)
    Region.ScalarResults.push_back(Next++->getReg());

  Next = &MI.getOperand(MI.getDesc().getNumOperands());
  for (unsigned Index : seq<unsigned>(Next++->getImm()))
    Region.Inputs.push_back(
        detach(MI.getOperand(MI.getNumExplicitDefs() + Index)));
  Region.VectorTemporaries = Next++->getImm();
  Region.ScalarTemporaries = Next++->getImm();
  size_t StepCount = Next++->getImm();

  for (const MachineOperand *End = MI.explicit_operands().end(); Next != End;) {
    auto &List = Region.Steps.size() < StepCount ? Region.Steps : Region.Tail;
    Step &S = List.emplace_back(Step{unsigned(Next++->getImm()), {}});
    uint64_t Places = Next++->getImm();
    for (unsigned Index : seq(TII.get(S.Opcode).getNumOperands())) {
      if (Places >> Index & 1)
        S.Operands.emplace_back(decodePlace(Next++->getImm()));
      else
        S.Operands.emplace_back(detach(*Next++));
    }
  }
  return Region;
}

static void encodeStep(const MachineInstrBuilder &MIB, const Step &S) {
  uint64_t Places = 0;
  for (auto [Index, Operand] : enumerate(S.Operands))
    Places |= uint64_t(std::holds_alternative<Place>(Operand)) << Index;
  MIB.addImm(S.Opcode).addImm(Places);
  for (const auto &Operand : S.Operands) {
    if (const auto *P = std::get_if<Place>(&Operand))
      MIB.addImm(encodePlace(*P));
    else
      MIB.add(detach(std::get<MachineOperand>(Operand)));
  }
}

MachineInstr &XWaveRegion::encode(MachineBasicBlock &MBB,
                                  MachineBasicBlock::iterator At,
                                  const DebugLoc &DL) const {
  const auto &ST = MBB.getParent()->getSubtarget<GCNSubtarget>();
  const SIInstrInfo &TII = *ST.getInstrInfo();
  const SIRegisterInfo &TRI = *ST.getRegisterInfo();
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  const XWaveRegionInfo *Info =
      getXWaveRegionByResults(VectorResults.size(), ScalarResults.size());
  assert(Info && "a region has too many results");
  assert(!Inputs.empty() && Inputs.size() <= MaxInputs &&
         "a region has no input, or too many");

  MachineInstrBuilder MIB = BuildMI(MBB, At, DL, TII.get(Info->Opcode));
  // A constant that is read late must not be in VCC.
  MIB->findRegisterDefOperand(VCC, &TRI)->setIsEarlyClobber();
  for (MachineOperand &Clobbered : MIB->all_defs())
    Clobbered.setIsDead();

  for (Register Result : concat<const Register>(VectorResults, ScalarResults))
    MIB.addDef(Result);
  auto [MaskIndex, MaskLength] = locateMask(*this, ST);
  for (const TargetRegisterClass *Class :
       {TRI.getVGPRClassForBitWidth(getTupleBits(VectorTemporaries)),
        TRI.getSGPRClassForBitWidth(getTupleBits(MaskIndex + MaskLength))})
    MIB.addDef(MRI.createVirtualRegister(Class), RegState::Dead);
  for (unsigned Index : seq(MaxInputs))
    MIB.add(detach(Inputs[Index < Inputs.size() ? Index : 0]));

  MIB.addImm(Inputs.size()).addImm(VectorTemporaries).addImm(ScalarTemporaries);
  MIB.addImm(Steps.size());
  for (const Step &S : concat<const Step>(Steps, Tail))
    encodeStep(MIB, S);
  TII.fixImplicitOperands(*MIB);
  return *MIB;
}

void XWaveRegion::append(const XWaveRegion &Other) {
  // Pairs start at even registers.
  auto Pad = [&](unsigned &Count, Place::Bank In) {
    for (const Step &S : concat<const Step>(Other.Steps, Other.Tail))
      for (const auto &Operand : S.Operands)
        if (const auto *P = std::get_if<Place>(&Operand); P && P->In == In)
          Count = alignTo(Count, P->Length);
  };
  Pad(VectorTemporaries, Place::VectorTemporary);
  Pad(ScalarTemporaries, Place::ScalarTemporary);

  auto Taken = [&](Place::Bank In) -> unsigned {
    switch (In) {
    case Place::VectorResult:
      return VectorResults.size();
    case Place::ScalarResult:
      return ScalarResults.size();
    case Place::VectorTemporary:
      return VectorTemporaries;
    case Place::ScalarTemporary:
      return ScalarTemporaries;
    case Place::Input:
      return Inputs.size();
    case Place::ActiveLanes:
    case Place::Carry:
    case Place::Null:
    case Place::Undefined:
      return 0;
    }
    llvm_unreachable("unknown bank");
  };
  auto Shifted = [&](Step S) {
    for (auto &Operand : S.Operands)
      if (auto *P = std::get_if<Place>(&Operand))
        P->Index += Taken(P->In);
    return S;
  };
  assert(none_of(Tail,
                 [](const Step &S) {
                   return any_of(S.Operands, [](const auto &Operand) {
                     const auto *P = std::get_if<Place>(&Operand);
                     return P && P->In == Place::Carry;
                   });
                 }) &&
         "the other region's steps would overwrite the tail's VCC");
  append_range(Steps, map_range(Other.Steps, Shifted));
  append_range(Tail, map_range(Other.Tail, Shifted));

  append_range(VectorResults, Other.VectorResults);
  append_range(ScalarResults, Other.ScalarResults);
  append_range(Inputs, Other.Inputs);
  VectorTemporaries += Other.VectorTemporaries;
  ScalarTemporaries += Other.ScalarTemporaries;
}

unsigned XWaveRegion::countConstantWords(const MachineRegisterInfo &MRI) const {
  SmallDenseSet<Register, 8> Seen;
  unsigned Bits = 0;
  for (const Step &S : concat<const Step>(Steps, Tail))
    for (const auto &Operand : S.Operands)
      if (const auto *MO = std::get_if<MachineOperand>(&Operand);
          MO && MO->isReg() && Seen.insert(MO->getReg()).second)
        Bits +=
            MRI.getTargetRegisterInfo()->getRegSizeInBits(MO->getReg(), MRI);
  return Bits / WordBits;
}

void XWaveRegion::expand(MachineInstr &MI) {
  const auto &ST = MI.getMF()->getSubtarget<GCNSubtarget>();
  const SIInstrInfo &TII = *ST.getInstrInfo();
  const SIRegisterInfo &TRI = *ST.getRegisterInfo();
  const LaneMaskConstants &LMC = LaneMaskConstants::get(ST);
  const XWaveRegion Region = decode(MI);

  Register Vectors = getVectorTemporaries(MI).getReg();
  Register Scalars = MI.getOperand(MI.getNumExplicitDefs() - 1).getReg();
  assert(MI.getMF()->getRegInfo().isReserved(Vectors) &&
         "idle lanes may keep values in a region's temporaries");
  auto Slice = [&](Register Tuple, unsigned Index, unsigned Length) {
    MCRegister Part =
        TRI.getSubReg(Tuple, TRI.getSubRegFromChannel(Index, Length));
    assert((Part || !Index) && "a temporary is not in its tuple");
    return Part ? Register(Part) : Tuple;
  };
  auto [MaskIndex, MaskLength] = locateMask(Region, ST);
  Register Active = Slice(Scalars, MaskIndex, MaskLength);

  auto AddPlace = [&](const MachineInstrBuilder &MIB, Place P, unsigned Index) {
    const MCInstrDesc &Desc = MIB->getDesc();
    unsigned Flags = getDefRegState(Index < Desc.getNumDefs());
    switch (P.In) {
    case Place::VectorResult:
      return MIB.addDef(Region.VectorResults[P.Index]);
    case Place::ScalarResult:
      return MIB.addDef(Region.ScalarResults[P.Index]);
    case Place::VectorTemporary:
      return MIB.addReg(Slice(Vectors, P.Index, P.Length), Flags);
    case Place::ScalarTemporary:
      return MIB.addReg(Slice(Scalars, P.Index, P.Length), Flags);
    case Place::Input:
      return MIB.add(Region.Inputs[P.Index]);
    case Place::ActiveLanes:
      return MIB.addUse(Active);
    case Place::Carry:
      return MIB.addReg(LMC.VccReg, Flags);
    case Place::Null:
      return MIB.addDef(ST.isWave32() ? SGPR_NULL : SGPR_NULL64);
    case Place::Undefined:
      return MIB.addUse(
          MIB.getReg(Desc.getOperandConstraint(Index, MCOI::TIED_TO)),
          RegState::Undef);
    }
    llvm_unreachable("unknown bank");
  };
  auto Build = [&](unsigned Opcode) {
    return BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII.get(Opcode));
  };
  auto Emit = [&](const Step &S) {
    MachineInstrBuilder MIB = Build(S.Opcode);
    for (auto [Index, Operand] : enumerate(S.Operands)) {
      if (const auto *P = std::get_if<Place>(&Operand))
        AddPlace(MIB, *P, Index);
      else
        MIB.add(std::get<MachineOperand>(Operand));
    }
    TII.fixImplicitOperands(*MIB);
    if (MIB->mayRaiseFPException())
      MIB.setMIFlag(MachineInstr::NoFPExcept);
    if (S.Opcode == S_MOV_B64_IMM_PSEUDO)
      TII.expandPostRAPseudo(*MIB);
  };

  Build(LMC.OrSaveExecOpc).addDef(Active).addImm(-1);
  for_each(Region.Steps, Emit);
  Build(LMC.MovOpc).addDef(LMC.ExecReg).addUse(Active);
  for_each(Region.Tail, Emit);
  MI.eraseFromParent();
}
