//===- AMDGPUXWaveSealer.cpp - Make a region of instructions --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns instructions in SSA form into the program of a region: drops their
/// copies, and assigns their temporaries. The steps are a straight line, which
/// keeps that simple.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveSealer.h"
#include "AMDGPUXWaveFolder.h"
#include "AMDGPUXWaveRegion.h"
#include "llvm/CodeGen/XWaveElements.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using xwave::WordBits;
using Place = XWaveRegion::Place;

namespace {

/// A word that a step reads or writes.
struct Word {
  /// In a bank of temporaries, the index is left to assignTemporaries.
  Place Where;
  /// Words with one home share a temporary, or a pair of them.
  unsigned Home;
  unsigned Offset = 0;
  bool Paired = false;
  bool PrefersVCC = false;

  bool isTemporary() const {
    return Where.In == Place::VectorTemporary ||
           Where.In == Place::ScalarTemporary;
  }
};

/// The number of a word, and whether the other word of its pair goes with it.
struct WordRef {
  unsigned Id;
  unsigned Length = 1;
};

/// A step whose temporaries are not assigned yet.
struct Draft {
  unsigned Opcode;
  SmallVector<std::variant<WordRef, MachineOperand>, 0> Operands;
};

class Sealer {
public:
  Sealer(MachineFunction &MF, ArrayRef<Register> Results)
      : TII(*MF.getSubtarget<GCNSubtarget>().getInstrInfo()),
        TRI(TII.getRegisterInfo()), MRI(MF.getRegInfo()), Results(Results) {}

  Words seal(MachineBasicBlock::iterator Begin, MachineBasicBlock::iterator End,
             ArrayRef<Register> Inputs);

private:
  bool canWriteResult(const MachineInstr &MI) const;

  unsigned addWord(Place Where);
  WordRef addTemporary(bool Scalar, unsigned Length);
  ArrayRef<unsigned> getWords(const MachineOperand &Source) const;
  Draft move(unsigned To, unsigned From) const;
  WordRef read(const MachineOperand &Source);
  bool isUnusedCarry(const MachineOperand &Def) const;
  Draft translate(const MachineInstr &MI);
  Register addResult(Register Result);

  void resolveTies();
  void assignTemporaries();
  XWaveRegion::Step finish(const Draft &D) const;

  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  MachineRegisterInfo &MRI;
  ArrayRef<Register> Results;

  XWaveRegion Region;
  bool CarriesInVCC = false;
  SmallVector<Word, 0> AllWords;
  DenseMap<Register, SmallVector<unsigned, 2>> WordsOf;
  SmallVector<Draft, 0> Steps;
  SmallVector<Draft, 0> Tail;
  /// For a result that its own instruction writes, that instruction.
  SmallDenseMap<Register, Draft, 4> LastSteps;
};

} // namespace

/// Whether \p MI only makes a result, and can do so after the idle lanes are
/// off again. That saves a copy.
bool Sealer::canWriteResult(const MachineInstr &MI) const {
  Register Result = MI.getOperand(0).getReg();
  if (!TII.isVALU(MI) || count(Results, Result) != 1 || !MRI.use_empty(Result))
    return false;
  bool NeedsOtherLanes = MI.isConvergent() || TII.isDPP(MI);
  if (NeedsOtherLanes && MI.getOpcode() != V_READLANE_B32)
    return false;
  auto IsInput = [&](unsigned Id) {
    return AllWords[Id].Where.In == Place::Input;
  };
  return none_of(drop_begin(MI.operands()), [&](const MachineOperand &MO) {
    return MO.isReg() &&
           (MO.isDef() || MO.isTied() || TRI.regsOverlap(MO.getReg(), VCC) ||
            (WordsOf.contains(MO.getReg()) && any_of(getWords(MO), IsInput)));
  });
}

unsigned Sealer::addWord(Place Where) {
  unsigned Id = AllWords.size();
  AllWords.push_back({Where, /*Home=*/Id});
  return Id;
}

WordRef Sealer::addTemporary(bool Scalar, unsigned Length) {
  assert((Length == 1 || Length == 2) && "an operand has one word or two");
  unsigned Home = AllWords.size();
  for (unsigned Offset : seq(Length))
    AllWords.push_back(
        {{Scalar ? Place::ScalarTemporary : Place::VectorTemporary},
         Home,
         Offset,
         /*Paired=*/Length == 2});
  return {Home, Length};
}

ArrayRef<unsigned> Sealer::getWords(const MachineOperand &Source) const {
  ArrayRef<unsigned> Ids = WordsOf.at(Source.getReg());
  if (unsigned Part = Source.getSubReg())
    return Ids.slice(TRI.getSubRegIdxOffset(Part) / WordBits,
                     TRI.getSubRegIdxSize(Part) / WordBits);
  return Ids;
}

Draft Sealer::move(unsigned To, unsigned From) const {
  Place::Bank In = AllWords[To].Where.In;
  bool Scalar = In == Place::ScalarTemporary || In == Place::ScalarResult;
  return {Scalar ? S_MOV_B32 : V_MOV_B32_e32, {WordRef{To}, WordRef{From}}};
}

/// The words of \p Source. Two are made neighbours, by copies if need be.
WordRef Sealer::read(const MachineOperand &Source) {
  ArrayRef<unsigned> Ids = getWords(Source);
  if (Ids.size() == 1)
    return {Ids[0]};

  Word &Low = AllWords[Ids[0]], &High = AllWords[Ids[1]];
  if (Low.isTemporary() && High.isTemporary() && !Low.Paired && !High.Paired &&
      &Low != &High) {
    High.Home = Low.Home;
    High.Offset = 1;
    Low.Paired = High.Paired = true;
  }
  if (Low.Home == High.Home && Low.Offset < High.Offset)
    return {Ids[0], 2};

  WordRef Pair = addTemporary(TRI.isSGPRReg(MRI, Source.getReg()), Ids.size());
  for (auto [Offset, Id] : enumerate(Ids))
    Steps.push_back(move(Pair.Id + Offset, Id));
  return Pair;
}

bool Sealer::isUnusedCarry(const MachineOperand &Def) const {
  return TII.getSubtarget().hasGFX10_3Insts() && Def.getOperandNo() > 0 &&
         TRI.isSGPRReg(MRI, Def.getReg()) && MRI.use_empty(Def.getReg());
}

Draft Sealer::translate(const MachineInstr &MI) {
  assert(all_of(MI.implicit_operands(),
                [&](const MachineOperand &MO) {
                  Register Reg = MO.getReg();
                  return Reg == SCC || TRI.regsOverlap(Reg, VCC) ||
                         (MO.isUse() && (Reg == EXEC || Reg == MODE));
                }) &&
         "a step uses a register that regions don't declare");

  CarriesInVCC |= MI.modifiesRegister(VCC, &TRI);
  Draft D{MI.getOpcode(), {}};
  for (const MachineOperand &MO : MI.explicit_operands()) {
    if (MO.isReg() && MO.getReg().isPhysical()) {
      assert(TRI.regsOverlap(MO.getReg(), VCC) && "only VCC is declared");
      D.Operands.emplace_back(WordRef{addWord({Place::Carry})});
    } else if (MO.isReg() && MO.isDef() && isUnusedCarry(MO)) {
      D.Operands.emplace_back(WordRef{addWord({Place::Null})});
    } else if (MO.isReg() && MO.isDef()) {
      WordRef New =
          addTemporary(TRI.isSGPRReg(MRI, MO.getReg()),
                       TRI.getRegSizeInBits(MO.getReg(), MRI) / WordBits);
      append_range(WordsOf[MO.getReg()], seq(New.Id, New.Id + New.Length));
      AllWords[New.Id].PrefersVCC = prefersVCC(MRI, MO.getReg());
      D.Operands.emplace_back(New);
    } else if (MO.isImm() || !WordsOf.contains(MO.getReg())) {
      assert((MO.isImm() || MRI.getVRegDef(MO.getReg())->isMoveImmediate()) &&
             "a step reads a register that is no input");
      D.Operands.emplace_back(MO);
    } else {
      D.Operands.emplace_back(read(MO));
    }
  }
  return D;
}

/// Make the tail write \p Result to a new register, and return that.
Register Sealer::addResult(Register Result) {
  bool Scalar = TRI.isSGPRReg(MRI, Result);
  auto &List = Scalar ? Region.ScalarResults : Region.VectorResults;
  unsigned To = addWord({Scalar ? Place::ScalarResult : Place::VectorResult,
                         uint8_t(List.size())});
  if (auto Last = LastSteps.find(Result); Last != LastSteps.end()) {
    // After the change of EXEC, a readlane is a wait state further from its
    // source. Before it, its user can be part of a dual instruction.
    auto &Part =
        Scalar && hasDualInstructions(TII.getSubtarget()) ? Steps : Tail;
    Part.push_back(Last->second);
    Part.back().Operands[0] = WordRef{To};
  } else {
    unsigned From = WordsOf.at(Result).front();
    assert(AllWords[From].isTemporary() && "no step makes a result");
    Tail.push_back(move(To, From));
  }
  return List.emplace_back(MRI.createVirtualRegister(
      Scalar ? &SReg_32_XM0RegClass : &VGPR_32RegClass));
}

/// Give a tied source the home of its result, or else copy it there. Going
/// backwards, that home is final.
void Sealer::resolveTies() {
  BitVector ReadLater(AllWords.size());
  auto NoteReads = [&](const Draft &D) {
    for (const auto &Operand : D.Operands)
      if (const auto *Ref = std::get_if<WordRef>(&Operand))
        ReadLater.set(Ref->Id);
  };
  for_each(Tail, NoteReads);

  // The homes of two pairs, once for each word that could stay where it is.
  SmallVector<std::pair<unsigned, unsigned>, 4> PairsTied;
  SmallVector<Draft, 0> Reversed;
  for (Draft &D : reverse(Steps)) {
    SmallVector<Draft, 2> Copies;
    for (auto [Index, Operand] : enumerate(D.Operands)) {
      int Tied = TII.get(D.Opcode).getOperandConstraint(Index, MCOI::TIED_TO);
      if (Tied < 0)
        continue;
      WordRef &Source = std::get<WordRef>(Operand);
      WordRef Result = std::get<WordRef>(D.Operands[Tied]);
      assert(Result.Length == 1 && "a pair is tied");
      Word &Old = AllWords[Source.Id];
      if (Old.Where.In == Place::Undefined)
        continue;
      const Word &New = AllWords[Result.Id];
      bool Dies = Old.isTemporary() && !ReadLater[Source.Id];
      ReadLater.set(Source.Id);
      if (Dies && !Old.Paired) {
        Old.Home = New.Home;
        Old.Offset = New.Offset;
        continue;
      }
      if (Dies && New.Paired && Old.Offset == New.Offset)
        PairsTied.emplace_back(Old.Home, New.Home);
      Copies.push_back(move(Result.Id, Source.Id));
      Source = Result;
    }
    NoteReads(Reversed.emplace_back(std::move(D)));
    for (Draft &Copy : Copies)
      NoteReads(Reversed.emplace_back(std::move(Copy)));
  }
  Steps.assign(std::make_move_iterator(Reversed.rbegin()),
               std::make_move_iterator(Reversed.rend()));

  // A pair moves only as a whole. Its copies then do nothing.
  for (auto [Old, New] : PairsTied)
    if (count(PairsTied, std::pair(Old, New)) == 2)
      for (Word &W : AllWords)
        if (W.Home == Old)
          W.Home = AllWords[New].Home;
  erase_if(Steps, [&](const Draft &D) {
    if (D.Opcode != V_MOV_B32_e32 ||
        !std::holds_alternative<WordRef>(D.Operands[1]))
      return false;
    const Word &To = AllWords[std::get<WordRef>(D.Operands[0]).Id];
    const Word &From = AllWords[std::get<WordRef>(D.Operands[1]).Id];
    return To.Home == From.Home && To.Offset == From.Offset;
  });
}

/// A linear scan, which always finds a register: the tuples grow to fit.
void Sealer::assignTemporaries() {
  // A step reads at an even time, and writes at the next.
  struct Lifetime {
    unsigned First, Last;
  };
  MapVector<unsigned, Lifetime> Homes;
  unsigned Time = 0;
  for (const Draft &D : concat<Draft>(Steps, Tail)) {
    Time += 2;
    const MCInstrDesc &Desc = TII.get(D.Opcode);
    for (auto [Index, Operand] : enumerate(D.Operands)) {
      const auto *Ref = std::get_if<WordRef>(&Operand);
      if (!Ref || !AllWords[Ref->Id].isTemporary())
        continue;
      // A wave64 instruction must not overwrite its own scalar source.
      const Word &W = AllWords[Ref->Id];
      bool Writes = Index < Desc.getNumDefs();
      bool Early = W.Where.In == Place::ScalarTemporary ||
                   Desc.getOperandConstraint(Index, MCOI::EARLY_CLOBBER) >= 0;
      auto [Home, New] = Homes.insert({W.Home, {Time + !Early, Time}});
      assert((Writes || !New) && "a temporary is read before it is written");
      Home->second.Last = std::max(Home->second.Last, Time + Writes);
    }
  }

  SmallVector<unsigned, 16> VectorsBusyUntil, ScalarsBusyUntil;
  unsigned VCCBusyUntil = 0;
  for (const auto &[Home, Life] : Homes) {
    Word &Leader = AllWords[Home];
    // Another region's steps may come before the tail, and overwrite VCC.
    bool InTail = Life.Last > 2 * Steps.size() + 1;
    if (Leader.PrefersVCC && !CarriesInVCC && !InTail &&
        VCCBusyUntil < Life.First) {
      Leader.Where.In = Place::Carry;
      VCCBusyUntil = Life.Last;
      continue;
    }
    auto &BusyUntil = Leader.Where.In == Place::ScalarTemporary
                          ? ScalarsBusyUntil
                          : VectorsBusyUntil;
    unsigned Length = Leader.Paired ? 2 : 1, Index = 0, First = Life.First;
    for (;; Index += Length) {
      BusyUntil.resize(std::max<size_t>(BusyUntil.size(), Index + Length));
      if (all_of(ArrayRef(BusyUntil).slice(Index, Length),
                 [&](unsigned Until) { return Until < First; }))
        break;
    }
    std::fill_n(&BusyUntil[Index], Length, Life.Last);
    Leader.Where.Index = Index;
  }
  Region.VectorTemporaries = VectorsBusyUntil.size();
  Region.ScalarTemporaries = ScalarsBusyUntil.size();
}

XWaveRegion::Step Sealer::finish(const Draft &D) const {
  XWaveRegion::Step S{D.Opcode, {}};
  for (const auto &Operand : D.Operands) {
    if (const auto *Ref = std::get_if<WordRef>(&Operand)) {
      const Word &W = AllWords[Ref->Id];
      Place Home = AllWords[W.Home].Where;
      S.Operands.emplace_back(
          Place{Home.In, uint8_t(Home.Index + W.Offset), uint8_t(Ref->Length)});
    } else {
      S.Operands.emplace_back(std::get<MachineOperand>(Operand));
    }
  }
  return S;
}

Words Sealer::seal(MachineBasicBlock::iterator Begin,
                   MachineBasicBlock::iterator End, ArrayRef<Register> Inputs) {
  assert(Begin->isImplicitDef() && "a region starts with the active lanes");
  SmallVector<MachineInstr *, 0> Body =
      foldXWaveSteps({std::next(Begin), End}, Results);

  WordsOf[Begin->getOperand(0).getReg()] = {addWord({Place::ActiveLanes})};
  for (auto [Index, Input] : enumerate(Inputs)) {
    WordsOf[Input] = {addWord({Place::Input, uint8_t(Index)})};
    Region.Inputs.push_back(XWaveBuilder::Operand(Input));
  }
  for (const MachineInstr *MI : Body) {
    Register Def = MI->getOperand(0).getReg();
    if (MI->isImplicitDef()) {
      WordsOf[Def] = {addWord({Place::Undefined})};
    } else if (MI->isCopy() || MI->isRegSequence()) {
      SmallVector<unsigned, 2> Ids;
      for (const MachineOperand &Source : MI->all_uses())
        append_range(Ids, getWords(Source));
      WordsOf[Def] = Ids;
    } else if (Draft D = translate(*MI); canWriteResult(*MI)) {
      LastSteps.try_emplace(Def, std::move(D));
    } else {
      Steps.push_back(std::move(D));
    }
  }
  Words Sealed;
  for (Register Result : Results)
    Sealed.push_back(addResult(Result));

  resolveTies();
  assignTemporaries();
  for (const Draft &D : Steps)
    Region.Steps.push_back(finish(D));
  for (const Draft &D : Tail)
    Region.Tail.push_back(finish(D));
  Region.encode(*Begin->getParent(), End, Begin->getDebugLoc());

  for (MachineInstr *MI : Body)
    MI->eraseFromParent();
  Begin->eraseFromParent();
  return Sealed;
}

Words AMDGPU::sealXWaveRegion(MachineBasicBlock::iterator Begin,
                              MachineBasicBlock::iterator End,
                              ArrayRef<Register> Inputs,
                              ArrayRef<Register> Results) {
  return Sealer(*Begin->getMF(), Results).seal(Begin, End, Inputs);
}
