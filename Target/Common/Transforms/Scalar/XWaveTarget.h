//===- XWaveTarget.h - What the wave optimizer asks a target --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVETARGET_H
#define LLVM_TRANSFORMS_SCALAR_XWAVETARGET_H

#include "llvm/Analysis/XWaveLaneInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Transforms/Utils/XWaveLanes.h"
#include <functional>
#include <memory>
#include <optional>

namespace llvm::xwave {

/// A lane move in which each lane of a full wave gets \p Data of the lane whose
/// number is its own xor \p Distance.
struct Exchange {
  Use *Data;
  unsigned Distance;
};

/// What a target has and what is faster there, as one function sees it. The
/// groups of a Collective that is passed here fit the wave.
class LLVM_ABI WaveTarget : public LaneBuilder {
public:
  using LaneBuilder::LaneBuilder;

  /// Whether ordinary instructions on \p Ty compile.
  virtual bool hasArithmeticOn(Type *Ty) const { return true; }

  /// What \p Call computes, if it is the target's own reduction of its first
  /// operand over the active lanes. The result has no Lanes.
  virtual std::optional<Collective>
  decodeReduction(const IntrinsicInst &Call) const {
    return std::nullopt;
  }

  /// What \p Call does, if it is one of the target's own lane moves.
  virtual std::optional<Exchange> decodeExchange(IntrinsicInst &Call,
                                                 LaneInfo &Lanes) const {
    return std::nullopt;
  }

  /// Check the facts from which decodeExchange() got \p Distance, if it used
  /// any.
  virtual void checkExchange(IntrinsicInst &Call, unsigned Distance) {}

  /// Whether a shuffle may be faster than such a move.
  virtual bool prefersShuffles() const { return false; }

  /// Whether \p C, a reduction that rounds, is faster in another order.
  virtual bool prefersOpenOrder(const Collective &C, Type *Ty) const {
    return false;
  }

  /// Whether the minimum or maximum \p C, with a test of its result, is faster
  /// than a butterfly of compares and selects.
  virtual bool prefersExtremum(const Collective &C, Type *Ty) const {
    return false;
  }

  /// Whether \p C, on values of one bit, is faster by a ballot.
  virtual bool prefersBallot(const Collective &C) const {
    return C.Shape.Cluster == WaveSize;
  }

  /// Whether reading a scan's last lane is faster than the reduction \p C.
  virtual bool prefersLastLane(const Collective &C, Type *Ty) const = 0;

  /// Whether a scatter of \p Count elements and a shuffle are faster than \p C
  /// on each of them.
  virtual bool prefersScatter(const Collective &C, Type *Ty,
                              unsigned Count) const {
    return false;
  }

  /// How many of \p Count elements of type \p Ty one call of \p C should take.
  /// By default, those that a bitwise operation packs into a word.
  virtual unsigned getMergedCount(const Collective &C, Type *Ty,
                                  unsigned Count) const {
    unsigned Bits = Ty->getScalarSizeInBits();
    return C.info().is(OpInfo::Bitwise) && Bits > 1 && Bits < WordBits
               ? std::min(Count, WordBits / Bits)
               : 1;
  }
};

/// Returns null for a function that can have no wave operation.
using TargetFactory = std::function<std::unique_ptr<WaveTarget>(Function &)>;

/// Whether \p U passes a value as the calling lanes.
inline bool isLanesOperand(const Use &U) {
  return getLanesOperand(*cast<Instruction>(U.getUser())) == &U;
}

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVETARGET_H
