//===- XWaveFlows.h - Which lanes a value has combined --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Whatever their moves, steps with an associative and commutative operation
/// leave each lane with the inputs of some set of lanes, combined. So the sets
/// say whether the steps are a reduction or a scan. An operation that rounds
/// also needs the order.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEFLOWS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEFLOWS_H

#include "llvm/IR/XWave.h"
#include "llvm/Support/Compiler.h"

namespace llvm::xwave {

/// What one lane holds, in terms of one input and one operation.
struct Term {
  enum StateKind : uint8_t {
    Unknown,
    /// The inputs of Lanes, combined. With none, it is the identity.
    Combined,
    /// A word that all inputs have in common.
    AnyInput
  };

  StateKind State = Unknown;
  /// Whether it was combined as by the tree strategy, or the halving one.
  bool Ascends = true;
  bool Descends = true;
  /// Tells apart results that may have been rounded differently.
  unsigned Id = 0;
  uint64_t Lanes = 0;

  static Term ofLane(unsigned Lane) {
    return {Combined, true, true, 0, uint64_t(1) << Lane};
  }

  bool operator==(const Term &Other) const {
    return State == Other.State && Lanes == Other.Lanes && Id == Other.Id;
  }

  LLVM_ABI Term combine(const Term &Other, const OpInfo &Info) const;
};

/// A term for each lane of a full wave.
using Flow = SmallVector<Term, 0>;

/// The input itself.
LLVM_ABI Flow getInputFlow(unsigned WaveSize);

/// The first lane that has combined the most.
LLVM_ABI const Term &getFullest(const Flow &Terms);

/// The groups of which that lane's term covers one, or could.
LLVM_ABI std::optional<Groups> findGroups(const Flow &Terms);

/// The lanes in which \p Terms is what a call of that \p Form gives. If it has
/// an \p Order, that has to be the same.
LLVM_ABI uint64_t getRightLanes(const Flow &Terms, Kind Form, Groups Shape,
                                Strategy Order = Strategy::Default);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEFLOWS_H
