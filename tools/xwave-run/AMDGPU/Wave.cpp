//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A wave's registers and scratch.
///
//===----------------------------------------------------------------------===//

#include "Wave.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstring>

using namespace llvm;
using namespace xwave;

Bytes Garbage::bytes(size_t Size) {
  Bytes Result(Size);
  for (size_t I = 0; I < Size; I += sizeof(uint64_t)) {
    uint64_t Word = next();
    std::memcpy(&Result[I], &Word, std::min(sizeof(Word), Size - I));
  }
  return Result;
}

Wave::Wave(const Chip &Target, Workgroup &Group, unsigned Id,
           unsigned ScratchSize)
    : Target(Target), Group(Group), Id(Id), Size(Target.WaveSize),
      Counters(Target.NumVGPRs, NumScalarSlots),
      Vectors(Target.NumVGPRs * Size),
      Scratch(Group.Junk.bytes(ScratchSize * Size)),
      VGPRWrites(Target.NumVGPRs) {
  for (uint32_t &Register : Scalars)
    Register = Group.Junk.next();
  for (uint32_t &Register : Vectors)
    Register = Group.Junk.next();
  Scalars[SCC] &= 1;
  writeScalar(Operand::scalar(SharedBase, 2), SharedAperture);
  writeScalar(Operand::scalar(PrivateBase, 2), PrivateAperture);
}

void Wave::faultForWait(const Twine &Register) const {
  fault("a wait is missing: " + Register + " is still being loaded");
}

void Wave::requireLoaded(const Operand &Scalar) const {
  if (Scalar.Kind == Operand::Vector)
    fault("a scalar operand is a VGPR");
  for (unsigned Slot : {Scalar.Index, Scalar.Index + (Scalar.Dwords > 1)})
    if (Counters.isScalarPending(Slot))
      faultForWait("s" + Twine(Slot));
}

uint64_t Wave::readScalar(const Operand &Op) const {
  if (Op.Kind == Operand::Constant)
    return Op.Value;
  requireLoaded(Op);
  uint64_t High = Op.Dwords > 1 ? Scalars[Op.Index + 1] : 0;
  return High << 32 | Scalars[Op.Index];
}

void Wave::writeScalar(const Operand &Op, uint64_t Value) {
  if (Op.Kind == Operand::Constant)
    return;
  requireLoaded(Op);
  Scalars[Op.Index] = Value;
  if (Op.Dwords > 1)
    Scalars[Op.Index + 1] = Value >> 32;
}

unsigned Wave::findVGPR(const Operand &Op, unsigned Dword) const {
  if (Op.Kind != Operand::Vector)
    fault("a vector operand is no VGPR");
  unsigned Index = (VGPRBanks >> 2 * Op.Field & 3) * 256 + Op.Index + Dword;
  if (IndexedOperands >> Op.Field & 1)
    Index += uint8_t(Scalars[M0]);
  if (Index >= Target.NumVGPRs)
    fault("v" + Twine(Index) + " is beyond the kernel's " +
          Twine(Target.NumVGPRs) + " VGPRs");
  return Index;
}

uint32_t *Wave::lanes(const Operand &Op, unsigned Dword) {
  unsigned Index = findVGPR(Op, Dword);
  if (Counters.isPending(Index, Op.Part))
    faultForWait("v" + Twine(Index));
  return &Vectors[Index * Size];
}

Lanes Wave::read(const Operand &Op) {
  Lanes Values;
  if (Op.Kind != Operand::Vector) {
    Values.fill(readScalar(Op));
    return Values;
  }
  std::fill(std::copy_n(lanes(Op), Size, Values.begin()), Values.end(), 0);
  if (Op.Dwords > 1) {
    const uint32_t *High = lanes(Op, 1);
    for (unsigned Lane = 0; Lane != Size; ++Lane)
      Values[Lane] |= uint64_t(High[Lane]) << 32;
  }
  return Values;
}

void Wave::write(const Operand &Op, const Lanes &Values, uint64_t Mask) {
  for (unsigned Dword = 0; Dword != (Op.Dwords > 1 ? 2 : 1); ++Dword) {
    uint32_t *Register = lanes(Op, Dword);
    for (unsigned Lane = 0; Lane != Size; ++Lane)
      if (hasLane(Mask, Lane))
        Register[Lane] = Values[Lane] >> 32 * Dword;
  }
}

void Wave::deliver(const Operand &Op, ArrayRef<WaitCounters::Queue> Queues,
                   function_ref<void()> Write) {
  // A load may overwrite one that is ahead of it in its queue. gfx12's vector
  // memory only counts in order, and writes in any.
  for (WaitCounters::Queue Q : Queues)
    if (Q == WaitCounters::LDS || Target.Generation < 12)
      for (unsigned Dword = 0; Dword != Op.Dwords; ++Dword)
        Counters.forget(Q, findVGPR(Op, Dword), Op.Part);
  Write();
  for (WaitCounters::Queue Q : Queues)
    for (unsigned Dword = 0; Dword != Op.Dwords; ++Dword)
      Counters.expect(Q, findVGPR(Op, Dword), Op.Part);
}

void Wave::deliverFromLDS(const Operand &Op, const Lanes &Values,
                          uint64_t Mask) {
  Counters.issue(WaitCounters::LDS);
  deliver(Op, WaitCounters::LDS, [&] { write(Op, Values, Mask); });
}

MutableArrayRef<uint8_t> Wave::scratch(unsigned Lane) {
  size_t Share = Scratch.size() / Size;
  return MutableArrayRef(Scratch).slice(Lane * Share, Share);
}

void Wave::noteVALUWrite(const Operand &Op) {
  if (Op.Kind == Operand::Scalar && Op.Index == EXEC)
    ExecWrite = Clock;
  if (Op.Kind == Operand::Vector)
    for (unsigned Dword = 0; Dword != Op.Dwords; ++Dword)
      VGPRWrites[findVGPR(Op, Dword)] = Clock;
}

void Wave::requireWaitStates(const Operand &Op, unsigned Needed) {
  bool IsExec = Op.Kind != Operand::Vector;
  for (unsigned Dword = 0; Dword != Op.Dwords; ++Dword) {
    uint64_t Written = IsExec ? ExecWrite : VGPRWrites[findVGPR(Op, Dword)];
    uint64_t Waited = Clock - Written - 1;
    if (Written && Waited < Needed)
      fault("hazard: a VALU write of " +
            (IsExec ? "EXEC" : "v" + Twine(Op.Index + Dword)) + " needs " +
            Twine(Needed) + " wait states before this, not " + Twine(Waited));
  }
}

void Wave::fault(const Twine &Message) const {
  auto [X, Y, Z] = Group.Id;
  std::string Where;
  if (X || Y || Z)
    Where = formatv(" of workgroup {0},{1},{2}", X, Y, Z);
  fail((Message + "\n  in wave " + Twine(Id) + Where + " at offset 0x" +
        Twine::utohexstr(Current->Offset) + ": " + Current->Text)
           .str());
}
