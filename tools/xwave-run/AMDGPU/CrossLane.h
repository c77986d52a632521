//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// DPP, the lane move that is a modifier of other instructions.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_CROSSLANE_H
#define XWAVE_RUN_AMDGPU_CROSSLANE_H

#include "Syntax.h"

namespace xwave {

/// Says which lane each lane reads, and what it gets if it cannot.
struct LaneMove {
  /// Sources that are no lanes. Nobody knows what an Unconfirmed one gives.
  enum : int8_t { OutOfRange = -1, Unconfirmed = -2 };
  enum Outcome : uint8_t { Read, Zero, Skip, Junk };

  std::array<int8_t, MaxLanes> Sources = {};
  Outcome IfInactive = Read;
  Outcome IfOutOfRange = Skip;
  uint64_t Enabled = ~uint64_t(0);

  /// The lanes to be written, and those of them whose result is garbage.
  struct Effect {
    uint64_t Written, Spoiled;
  };

  /// Replaces \p Values with what each lane reads.
  Effect apply(Wave &W, Lanes &Values) const;
};

/// Takes the DPP16 or DPP8 modifiers of \p S, if it has them.
std::optional<LaneMove> takeDPP(Syntax &S);

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_CROSSLANE_H
