//===- Addressing.h - Where memory instructions go ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_ADDRESSING_H
#define XWAVE_RUN_AMDGPU_ADDRESSING_H

#include "Wave.h"
#include "llvm/ADT/SmallVector.h"

namespace xwave {

/// What each lane of an instruction reaches.
struct Accesses {
  /// With LDS and scratch in the apertures of flat addresses.
  Lanes Addresses;
  /// How many of the bytes there are in range. A buffer reads the rest as
  /// zeros, and drops writes to them.
  std::array<uint8_t, MaxLanes> Sizes;
};

/// A lane's address is Base + Index * Scale + Extra + Offset.
struct Addressing {
  enum SegmentType { Global, Flat, Scratch, Buffer, LDS, Constant } Segment;
  Operand Base = {}, Index = {}, Extra = {};
  unsigned Scale = 1;
  int64_t Offset = 0;

  Accesses compute(Wave &W, unsigned Size) const;

  /// Counts the instruction in the wave's wait counters. Returns the queues
  /// that its result comes from.
  llvm::SmallVector<WaitCounters::Queue, 2>
  issue(Wave &W, const Accesses &Reached, bool HasResult) const;
};

/// Finds the \p Size bytes at a flat address. Compilers widen an aligned load
/// past the end of its object, so a load may get fewer bytes than it asks for.
llvm::MutableArrayRef<uint8_t> locate(Wave &W, unsigned Lane, uint64_t Address,
                                      unsigned Size, bool IsStore);

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_ADDRESSING_H
