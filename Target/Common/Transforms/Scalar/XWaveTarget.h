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

/// Which lane reads which, when a full wave makes a lane move.
struct Route {
  /// What a lane gets if it reads none: its own Old, zero, or anything.
  enum Fill : int8_t { Kept = -1, Zero = -2, Undefined = -3 };

  Use *Data;
  /// For each lane, a lane or a Fill.
  SmallVector<int8_t, MaxWaveSize> Sources;
  Use *Old = nullptr;
  /// Whether the move costs no more than an addition.
  bool IsCheap = false;

  /// The route in which each of \p Threads reads the lane that \p SourceOf
  /// gives, if that is the same in each wave.
  LLVM_ABI static std::optional<Route>
  get(Use &Data, unsigned WaveSize, size_t Threads,
      function_ref<int(unsigned Thread)> SourceOf);

  /// The lanes that read another lane.
  LLVM_ABI uint64_t getReaders() const;
};

/// More elements in a merged call would keep more values live, and save little.
constexpr unsigned MaxMergedCount = 8;

/// What it is worth to replace steps that were written by hand.
enum class Gain {
  Loss,
  /// It is no slower, and may merge with other calls.
  Slight,
  /// It pays for a test at run time.
  Large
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

  /// Turn the lane moves in inline assembly, and the steps around them, into
  /// IR. Returns whether there were any.
  virtual bool liftAssembly() { return false; }

  /// Whether \p I is inline assembly whose only effect is its result, though it
  /// may claim others.
  virtual bool isPureAssembly(const Instruction &I) const { return false; }

  /// Whether \p I has to keep its order with accesses to memory.
  bool touchesMemory(const Instruction &I) const {
    return I.mayReadOrWriteMemory() && !isPureAssembly(I);
  }

  /// What \p Call does, if it is one of the target's own lane moves. If it
  /// returns a struct, that has the value and whether the lane read another.
  virtual std::optional<Route> decodeMove(IntrinsicInst &Call,
                                          LanePatterns &Patterns) const {
    return std::nullopt;
  }

  /// Whether \p S, with a constant amount, is faster than a costly move.
  virtual bool prefersShuffle(const Shuffle &S) const { return false; }

  /// A cheap move that gives what a costly one with \p Path does, whichever
  /// lanes are active. Null if there is none.
  virtual Value *emitCheapMove(const Route &Path) { return nullptr; }

  /// A condition that all lanes share. If it holds, each lane's number is its
  /// thread's, modulo the wave's size. With lockstep, the wave is then full.
  virtual Value *testRows();

  /// What \p C gains over its steps, given whether their moves \p AreCheap.
  virtual Gain getGain(const Collective &C, bool AreCheap) const {
    return Gain::Slight;
  }

  /// Flush \p Extremum, the minimum or maximum of a wave, if that may keep a
  /// denormal that the one of two values flushes.
  virtual Value *flushAsSteps(Value *Extremum) { return Extremum; }

  /// Whether \p C, a reduction that rounds, is faster in another order.
  virtual bool prefersOpenOrder(const Collective &C, Type *Ty) const {
    return false;
  }

  /// Whether the minimum or maximum \p C, with a test of its result, is faster
  /// than a butterfly of compares and selects.
  virtual bool prefersExtremum(const Collective &C, Type *Ty) const {
    return false;
  }

  /// Whether a branch before \p I may cost more than the few steps that it
  /// would save.
  virtual bool prefersUnsplitBlock(const Instruction &I) const { return false; }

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
