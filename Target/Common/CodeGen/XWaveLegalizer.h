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
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/XWave.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

class TargetMachine;
class Triple;

namespace xwave {

/// Scalars of one type, to each of which an operation applies.
using Elements = SmallVector<Value *, 4>;

/// Report that \p Call cannot be compiled without \p Need, and remove it.
LLVM_ABI void rejectCall(CallInst &Call, const Twine &Need);

/// Reject the calls of \p Declaration, a wave intrinsic, if \p Target has no
/// legalizer. Returns whether there were any.
LLVM_ABI bool rejectIfUnsupported(Function &Declaration, const Triple &Target);

class LLVM_ABI Legalizer {
public:
  Legalizer(Function &F, unsigned WaveSize)
      : Legalizer(F, WaveSize, WaveSize) {}

  /// For a size that is known only at run time. The wave then counts as one of
  /// \p WaveSize lanes, of which those from size() on never call.
  Legalizer(Function &F, unsigned MinWaveSize, unsigned WaveSize);
  virtual ~Legalizer();

  /// Replace the function's wave intrinsics. Returns whether it had any.
  bool run(const TargetMachine &TM);

  /// Emit \p C, whose groups fit the wave, for each of \p Values.
  Elements lower(const Collective &C, ArrayRef<Value *> Values);

  /// Emit \p S, whose cluster fits the wave, for each of \p Values.
  Elements lower(const Shuffle &S, ArrayRef<Value *> Values,
                 bool UniformAmount);

  /// \name Lanes and masks
  /// A "mask" has one bit for each lane of the wave, and is at least a word.
  /// "Lanes" is the i64 that an intrinsic takes.
  /// @{
  IntegerType *maskType() { return B.getIntNTy(std::max(WaveSize, 32U)); }

  /// Whether \p Lanes promises a full wave.
  bool isFull(const Value *Lanes) const;

  /// The lanes of \p Mask that are in this lane's group.
  Value *inGroup(Groups Shape, Value *Mask);

  /// How many lanes of \p Mask are in this lane's group, as an i32.
  Value *countInGroup(Groups Shape, Value *Mask);

  /// How many of those come before this lane.
  Value *countEarlierInGroup(Groups Shape, Value *Mask);

  /// The number of the lane that this lane reads.
  Value *sourceLane(const Shuffle &S);

  /// How many of \p Span lanes the wave has, as an i32.
  Value *fitSpan(unsigned Span);

  virtual Value *laneId() = 0;

  virtual Value *size() { return B.getInt32(WaveSize); }

  /// How many lanes \p Mask has, as an i32.
  virtual Value *countLanes(Value *Mask);

  /// The number of the last lane of \p Mask, or poison if it has none.
  virtual Value *lastLane(Value *Mask);

  /// A mask of the calling lanes. It may also have lanes of other groups.
  virtual Value *callers(Value *Lanes);

  /// A mask of the calling lanes for which \p Predicate holds. It may also have
  /// lanes that share the call and pass other \p Lanes.
  virtual Value *vote(Value *Predicate, Value *Lanes) = 0;
  /// @}

  /// Whether the call that is being replaced is in a loop, out of which the
  /// code that sets it up can be hoisted.
  bool isInLoop() const { return InLoop; }

  /// Call a convergent intrinsic, with the convergence token of the call that
  /// is being replaced.
  virtual Value *callConvergent(Intrinsic::ID ID, ArrayRef<Type *> Types,
                                ArrayRef<Value *> Operands);

  Function &F;
  const unsigned MinWaveSize;
  const unsigned WaveSize;
  IRBuilder<> B;

protected:
  /// Emit before \p Call from now on, with its location and convergence token.
  void setInsertPoint(CallInst &Call);

  /// The mask of the lanes that run together here.
  virtual Value *activeLanes() = 0;

  /// How many lanes of \p Mask come before this lane, as an i32.
  virtual Value *countEarlier(Value *Mask);

  /// Whether code generation needs convergence tokens. If not, a function with
  /// wave intrinsics loses them.
  virtual bool keepsConvergenceTokens() const { return false; }

  /// The type in which all of \p C is computed for \p Count floats of type \p
  /// Ty.
  virtual Type *getComputeType(const Collective &C, Type *Ty, unsigned Count) {
    return Ty;
  }

  /// Whether the selector handles casts from and to bfloat as well as integer
  /// arithmetic would.
  virtual bool hasBFloatCasts() const { return true; }

  /// Emit \p C. It is no subtraction, its groups have two lanes or more, and
  /// \p Values are wider than i1; for a bitwise operation they are i32.
  virtual Elements expand(const Collective &C, ArrayRef<Value *> Values) = 0;

  /// Emit \p S for i32 \p Words.
  virtual Elements expand(const Shuffle &S, ArrayRef<Value *> Words,
                          bool UniformAmount) = 0;

private:
  struct Site;

  Value *replace(const Site &At);
  Elements lowerValues(const Collective &C, ArrayRef<Value *> Values,
                       bool Uniform);

  SmallVector<OperandBundleDef, 1> Bundles;
  bool InLoop = false;
};

} // namespace xwave
} // namespace llvm

#endif // LLVM_CODEGEN_XWAVELEGALIZER_H
