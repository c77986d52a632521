//===- Addressing.cpp - Where memory instructions go ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Addressing.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace xwave;

static uint64_t privateAddress(const Wave &W, unsigned Lane, uint32_t Offset) {
  return PrivateAperture | (W.Target.IsGFX1250 ? uint64_t(Lane) << 52 : 0) |
         Offset;
}

static bool isInLDS(uint64_t Address) {
  return Address >> 32 == SharedAperture >> 32;
}

namespace {
/// The four SGPRs that describe a buffer.
class Descriptor {
public:
  Descriptor(const Wave &W, const Operand &Registers) : Target(W.Target) {
    for (unsigned Dword = 0; Dword != 4; ++Dword)
      Bits |= __uint128_t(W.readScalar(Registers.dword(Dword))) << 32 * Dword;
  }

  uint64_t base() const { return field(0, Target.IsGFX1250 ? 57 : 48); }
  bool isScratch() const {
    return !Target.IsGFX1250 && field(96, 32) & AddThreadId;
  }
  bool isSwizzled() const {
    return Target.IsGFX1250         ? field(124, 1)
           : Target.Generation < 11 ? field(63, 1)
                                    : field(62, 2);
  }

  /// Whether \p Size bytes, at most a dword, are in range at \p Offset.
  /// \p ScalarOffset is not a part of that.
  bool holds(uint64_t Offset, uint64_t ScalarOffset, unsigned Size) const;

private:
  uint64_t field(unsigned First, unsigned Width) const {
    return Bits >> First & maskTrailingOnes<uint64_t>(Width);
  }

  const Chip &Target;
  __uint128_t Bits = 0;
};
} // namespace

bool Descriptor::holds(uint64_t Offset, uint64_t ScalarOffset,
                       unsigned Size) const {
  // Before gfx11, only the first byte is checked.
  uint64_t End = Offset + (Target.Generation < 11 ? 1 : Size);
  if (Target.IsGFX1250) {
    static constexpr unsigned StrideScales[] = {1, 4, 8, 32};
    uint64_t Stride = field(108, 14) * StrideScales[field(122, 2)];
    End += ScalarOffset;
    return End <= field(57, 45) && (!field(125, 1) || End <= Stride);
  }
  uint64_t Records = field(64, 32);
  if (Target.Generation < 10)
    return End <= Records;
  enum Check { Structured, ByIndex, Unchecked, Raw };
  switch (field(124, 2)) {
  case Structured:
    return Records && End <= field(48, 14);
  case Raw:
    return End + ScalarOffset <= Records;
  default:
    return Records;
  }
}

static void resolveBuffer(Wave &W, const Addressing &Where, unsigned Size,
                          Accesses &Reached) {
  Descriptor Buffer(W, Where.Base);
  uint64_t ScalarOffset = uint32_t(W.readScalar(Where.Extra));
  uint64_t Start = Buffer.base() + ScalarOffset;
  bool HasWideIndex = Where.Index.Dwords == 2;
  if (Buffer.isSwizzled() && !Buffer.isScratch())
    W.fault("unsupported swizzled buffer");

  for (unsigned Lane = 0; Lane != W.Size; ++Lane) {
    uint64_t &Address = Reached.Addresses[Lane];
    // The scalar part of a scratch address counts all lanes' bytes.
    if (Buffer.isScratch()) {
      Address = privateAddress(W, Lane, Address + Start / W.Size);
      continue;
    }
    if (!HasWideIndex) {
      if (!W.Target.IsGFX1250)
        Address = uint32_t(Address);
      unsigned Held = 0, Step = std::min(Size, 4U);
      while (Held != Size && Buffer.holds(Address + Held, ScalarOffset, Step))
        Held += Step;
      Reached.Sizes[Lane] = Held;
    }
    Address += Start;
  }
}

Accesses Addressing::compute(Wave &W, unsigned Size) const {
  bool IsSigned = W.Target.IsGFX1250 && Index.Dwords == 1 &&
                  (Segment == Global || Segment == Flat);
  Accesses Reached = {W.read(Index), {}};
  Reached.Sizes.fill(Size);
  for (uint64_t &Address : Reached.Addresses)
    Address = (IsSigned ? SignExtend64<32>(Address) : Address) * Scale + Offset;
  if (Segment == Buffer) {
    resolveBuffer(W, *this, Size, Reached);
    return Reached;
  }

  uint64_t Start = W.readScalar(Base);
  for (unsigned Lane = 0; Lane != W.Size; ++Lane) {
    uint64_t &Address = Reached.Addresses[Lane];
    Address += Start;
    if (Segment == Scratch)
      Address = privateAddress(W, Lane, Address);
    else if (Segment == LDS)
      Address = SharedAperture | uint32_t(Address);
  }
  return Reached;
}

SmallVector<WaitCounters::Queue, 2>
Addressing::issue(Wave &W, const Accesses &Reached, bool HasResult) const {
  bool UsesLDS = Segment == LDS, UsesMemory = !UsesLDS;
  if (Segment == Flat) {
    uint64_t InLDS = 0;
    for (unsigned Lane = 0; Lane != W.Size; ++Lane)
      InLDS |= uint64_t(isInLDS(Reached.Addresses[Lane])) << Lane;
    UsesLDS = W.exec() & InLDS;
    UsesMemory = !UsesLDS || W.exec() & ~InLDS;
  }

  // From gfx10 on, stores have a counter of their own, and a flat instruction
  // keeps its place in both queues.
  bool IsRDNA = W.Target.Generation >= 10;
  if (Segment != LDS && (HasResult || !IsRDNA))
    W.Counters.issue(WaitCounters::VectorMemory);
  if (UsesLDS || (Segment == Flat && IsRDNA))
    W.Counters.issue(WaitCounters::LDS);

  SmallVector<WaitCounters::Queue, 2> Queues;
  if (UsesMemory)
    Queues.push_back(WaitCounters::VectorMemory);
  if (UsesLDS)
    Queues.push_back(WaitCounters::LDS);
  return Queues;
}

MutableArrayRef<uint8_t> xwave::locate(Wave &W, unsigned Lane, uint64_t Address,
                                       unsigned Size, bool IsStore) {
  StringRef Segment = "global";
  Region Found{Address, {}, true};
  if (isInLDS(Address)) {
    Segment = "LDS";
    Found = {SharedAperture, W.Group.LDS, true};
  } else if (Address >> 32 == privateAddress(W, Lane, 0) >> 32) {
    Segment = "scratch";
    Found = {privateAddress(W, Lane, 0), W.scratch(Lane), true};
  } else {
    for (const Region &Candidate : W.Group.Global)
      if (Address - Candidate.Address < Candidate.Contents.size())
        Found = Candidate;
  }

  uint64_t Offset = Address - Found.Address, End = Found.Contents.size();
  bool MayOverrun = !IsStore && Offset % PowerOf2Ceil(Size) == 0;
  if (Offset >= End || (Offset + Size > End && !MayOverrun))
    W.fault("lane " + Twine(Lane) + (IsStore ? " writes " : " reads ") +
            Twine(Size) + " bytes out of bounds, at " + Segment +
            " address 0x" +
            Twine::utohexstr(Segment == "global" ? Address : Offset));
  if (IsStore && !Found.IsWritable)
    W.fault("lane " + Twine(Lane) + " writes to read-only memory");
  return Found.Contents.slice(Offset).take_front(Size);
}
