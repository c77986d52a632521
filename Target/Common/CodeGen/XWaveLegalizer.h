//===- XWaveLegalizer.h - Legalize the wave intrinsics --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The part of lowering the llvm.xwave intrinsics that all targets share. It
/// runs on IR, so both instruction selectors see only what a target expands.
///
/// A call's value is taken apart into scalars. The legalizer itself handles
/// what every target wants: groups of one lane, subtraction, uniform values,
/// i1, and the packing of bitwise operations and shuffles into words. It gives
/// the rest to the target, which either emits it, or reduces it to something
/// simpler with a rewrite from XWaveRewrites.h.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVELEGALIZER_H
#define LLVM_CODEGEN_XWAVELEGALIZER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Transforms/Utils/XWaveLanes.h"

namespace llvm {

class Triple;

namespace xwave {

struct Site;

/// Report that \p Call cannot be compiled without \p Need, and remove it.
LLVM_ABI void rejectCall(CallInst &Call, const Twine &Need);

/// Reject the calls of \p Declaration if it is a wave intrinsic that \p Target
/// does not have. Returns whether there were any.
LLVM_ABI bool rejectIfUnsupported(Function &Declaration, const Triple &Target);

class LLVM_ABI Legalizer : public LaneBuilder {
public:
  using LaneBuilder::LaneBuilder;

  /// Replace the function's wave intrinsics. Returns whether it had any.
  bool run();

  /// Emit \p C, whose groups fit the wave, for each of \p Values.
  Elements lower(const Collective &C, ArrayRef<Value *> Values);

  /// Emit \p S, whose cluster fits the wave, for each of \p Values.
  Elements lower(const Shuffle &S, ArrayRef<Value *> Values,
                 bool UniformAmount);

  Value *laneId() override = 0;
  Value *vote(Value *Predicate, Value *Lanes) override = 0;

  /// One step's arithmetic, which does not fuse with the code around it.
  virtual Value *combine(const Collective &C, Value *Left, Value *Right);

  /// Whether combine() is exact and quick for \p C on \p Ty.
  virtual bool canCombine(const Collective &C, Type *Ty) const;

  /// Whether a shuffle by a constant is much faster than any other.
  virtual bool prefersConstantShuffles() const { return false; }

  /// Stop the kernel.
  virtual void trap() { B.CreateIntrinsic(Intrinsic::trap, {}); }

  /// Whether callers in one group may pass different masks to the call that is
  /// being replaced. With lockstep, a target never gets such a mask in a
  /// Collective.
  bool maySplitGroups() const { return SplitsGroups; }

  /// Whether all lanes of each group make \p C, a part of that call.
  bool hasWholeGroups(const Collective &C) const {
    return WholeGroups || isFull(C.Lanes);
  }

  /// Whether a test for a full wave could show that they do.
  bool mayHaveFullWave(const Collective &C) const {
    return !hasWholeGroups(C) && !SplitsGroups && !isa<Constant>(C.Lanes);
  }

  /// Whether the mask -1 stands for the lanes that have not ended, which may be
  /// only some of the groups.
  bool mayHaveEndedLanes() const { return Gathered; }

  /// Whether the call that is being replaced is in a loop, out of which the
  /// code that sets it up can be hoisted.
  bool isInLoop() const { return InLoop; }

protected:
  /// Rearrange a function that has wave intrinsics, before any is replaced.
  virtual void prepare() {}

  /// The mask of the lanes that run together here.
  virtual Value *activeLanes() = 0;

  /// Whether code generation needs convergence tokens. If not, every function
  /// loses them.
  virtual bool keepsConvergenceTokens() const { return false; }

  /// Without lockstep, keep \p Call behind this lane's earlier writes.
  virtual void awaitWrites(IntrinsicInst &Call) {}

  /// Whether a lane can stop the kernel.
  virtual bool hasTrap() const { return true; }

  void emitCheck(Value *Lanes, Value *V) override;

  /// The type in which all of \p C is computed for \p Count floats of type \p
  /// Ty.
  virtual Type *getComputeType(const Collective &C, Type *Ty, unsigned Count) {
    return Ty;
  }

  /// Whether the selector handles casts from and to bfloat as well as integer
  /// arithmetic would.
  virtual bool hasBFloatCasts() const { return true; }

  /// Emit \p C. It is no negation, and its groups have two lanes or more. For a
  /// bitwise operation \p Values are i32. byScalarOps takes any such call.
  virtual Elements expand(const Collective &C, ArrayRef<Value *> Values) = 0;

  /// Emit \p S for i32 \p Words.
  virtual Elements expand(const Shuffle &S, ArrayRef<Value *> Words,
                          bool UniformAmount) = 0;

  /// A mask in which, of \p Lanes, those with the same \p Words are set.
  virtual Value *matchWords(ArrayRef<Value *> Words, Value *Lanes);

  /// Whether to scatter \p Count elements by transposing, instead of reducing
  /// each of them.
  virtual bool prefersTransposing(const Collective &C, Type *Ty,
                                  unsigned Count) const {
    return canCombine(C, Ty);
  }

private:
  void checkFacts(const Site &At);
  void useOneMask(const Site &At);
  Value *replace(const Site &At);
  Value *replace(Collective C, const Site &At);
  Value *replace(Scatter S, const Site &At);
  Value *replace(Segmented S, const Site &At);
  Value *replace(Keyed K, const Site &At);
  Value *replace(Arg, const Site &) { llvm_unreachable("was expanded first"); }
  Value *replace(Match M, const Site &At);
  Value *replace(Shuffle S, const Site &At);
  Value *replace(Ballot Vote, const Site &At);
  Value *ownCallers(Value *Lanes);
  Elements inComputeType(
      Collective C, Value *Input,
      function_ref<Elements(const Collective &, ArrayRef<Value *>)> Emit);
  Elements lowerAsCalled(const Collective &C, ArrayRef<Value *> Values,
                         const Site &At);
  Value *scatter(const Collective &C, ArrayRef<Value *> Values, const Site &At);
  Value *negate(Value *Sum);
  Elements lowerValues(const Collective &C, ArrayRef<Value *> Values,
                       bool Uniform);

  bool InLoop = false;
  bool SplitsGroups = false;
  bool WholeGroups = false;
  bool Gathered = false;
};

} // namespace xwave
} // namespace llvm

#endif // LLVM_CODEGEN_XWAVELEGALIZER_H
