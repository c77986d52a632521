//===- WaitCounters.h - The loads that have not returned ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A simulated load has its result at once. On a chip, the register holds it
/// only after a wait. This keeps track of the registers that no wait has
/// covered yet.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_WAITCOUNTERS_H
#define XWAVE_RUN_AMDGPU_WAITCOUNTERS_H

#include "llvm/ADT/BitVector.h"
#include <array>
#include <vector>

namespace xwave {

/// The halves of a VGPR that an operand has, as bits.
enum Halves : uint8_t { LowHalf = 1, HighHalf = 2, BothHalves = 3 };

class WaitCounters {
public:
  /// Instructions that complete in the order of their issue.
  enum Queue : uint8_t { VectorMemory, LDS, NumQueues };

  WaitCounters(unsigned NumVGPRs, unsigned NumScalars)
      : Writers(2 * NumVGPRs), PendingScalars(NumScalars) {}

  void issue(Queue Q) { ++Issued[Q]; }
  /// Waits until \p Q holds at most \p Left instructions.
  void await(Queue Q, uint64_t Left);

  /// Records that the last instruction of \p Q writes \p VGPR.
  void expect(Queue Q, unsigned VGPR, Halves Part);
  /// Forgets the instruction of \p Q that writes \p VGPR, if there is one.
  void forget(Queue Q, unsigned VGPR, Halves Part);
  bool isPending(unsigned VGPR, Halves Part) const;

  /// Scalar loads complete in any order, so only a wait for all of them helps.
  void expectScalar(unsigned Slot) { PendingScalars.set(Slot); }
  void awaitScalars() { PendingScalars.reset(); }
  bool isScalarPending(unsigned Slot) const { return PendingScalars[Slot]; }

private:
  using Counts = std::array<uint64_t, NumQueues>;

  void setWriter(Queue Q, unsigned VGPR, Halves Part, uint64_t Number);

  Counts Issued = {}, Completed = {};
  /// For each half of a VGPR, the last instruction of each queue that writes
  /// it.
  std::vector<Counts> Writers;
  llvm::BitVector PendingScalars;
};

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_WAITCOUNTERS_H
