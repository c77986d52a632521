//===- XWaveLanes.h - Compute with the lanes of a wave --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emits the arithmetic on lane numbers and masks that the optimizer and the
/// legalizers build wave operations from. A target overrides what it has a
/// shorter form of.
///
/// A "mask" has one bit for each lane of the wave, and is at least a word.
/// "Lanes" is the i64 that an intrinsic takes.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_UTILS_XWAVELANES_H
#define LLVM_TRANSFORMS_UTILS_XWAVELANES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Analysis/XWaveExecutionModel.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/XWave.h"
#include "llvm/Support/Compiler.h"
#include <memory>

namespace llvm::xwave {

/// What moves between lanes at once.
constexpr unsigned WordBits = 32;

/// Values of one type, to each of which an operation applies.
using Elements = SmallVector<Value *, 4>;

class LLVM_ABI LaneBuilder {
public:
  /// A wave whose size is known only at run time counts as one of WaveSize
  /// lanes, of which those from size() on never call.
  explicit LaneBuilder(std::unique_ptr<ExecutionModel> Waves);
  virtual ~LaneBuilder();

  /// Emit before \p Call from now on, with its location and convergence token.
  void setInsertPoint(CallInst &Call);

  /// Call a convergent intrinsic, with that token.
  virtual Value *callConvergent(Intrinsic::ID ID, ArrayRef<Type *> Types,
                                ArrayRef<Value *> Operands);

  /// Call the intrinsic that the first argument describes.
  Value *call(const Collective &C, Value *V);
  Value *call(const Scatter &S, Value *V);
  Value *call(const Match &M, Value *Key);
  Value *call(const Shuffle &S, Value *V);

  /// Whether -xwave-check asks for a test of each fact that a rewrite uses.
  static bool checksFacts();

  /// If so, trap unless all of \p Lanes are here with that mask, and with the
  /// same \p V if one is given.
  void check(Value *Lanes, Value *V = nullptr);

  IntegerType *maskType() { return B.getIntNTy(std::max(WaveSize, WordBits)); }

  /// The lanes that promise a full wave.
  Constant *fullWave() { return Constant::getAllOnesValue(B.getInt64Ty()); }

  /// Whether \p Lanes promises a full wave.
  bool isFull(const Value *Lanes) const {
    return namesAllLanes(*Lanes, WaveSize);
  }

  /// A mask of the lanes that the wave has.
  Value *allLanes();

  /// A mask of those of \p Lanes that the wave has.
  Value *presentLanes(Value *Lanes);

  /// A mask of the lanes that count for this one in \p C. It may also have
  /// lanes of other groups.
  Value *members(const Collective &C) {
    return C.Peers ? C.Peers : callers(C.Lanes);
  }

  /// The lanes of \p Mask that are in this lane's group.
  Value *inGroup(Groups Shape, Value *Mask);

  /// How many lanes of \p Mask are in this lane's group, as an i32.
  Value *countInGroup(Groups Shape, Value *Mask);

  /// How many of those come before this lane.
  Value *countEarlierInGroup(Groups Shape, Value *Mask);

  /// This lane's position in its group.
  Value *position(Groups Shape);

  /// A mask of this lane alone.
  Value *ownLane();

  /// The number of the lane that this lane reads.
  Value *sourceLane(const Shuffle &S);

  /// How many of \p Span lanes the wave has, as an i32.
  Value *fitSpan(unsigned Span);

  virtual Value *laneId();

  virtual Value *size();

  /// How many lanes \p Mask has, as an i32.
  virtual Value *countLanes(Value *Mask);

  /// The number of the last lane of \p Mask, or poison if it has none.
  virtual Value *lastLane(Value *Mask);

  /// A mask of the calling lanes. It may also have lanes of other groups.
  virtual Value *callers(Value *Lanes);

  /// A mask of the calling lanes for which \p Predicate holds. It may also have
  /// lanes of other groups.
  virtual Value *vote(Value *Predicate, Value *Lanes);

  const std::unique_ptr<const ExecutionModel> Model;
  Function &F;
  const unsigned MinWaveSize;
  const unsigned WaveSize;
  IRBuilder<> B;

protected:
  /// Emit the test that check() asks for.
  virtual void emitCheck(Value *Lanes, Value *V);

  /// How many lanes of \p Mask come before this lane, as an i32.
  virtual Value *countEarlier(Value *Mask);

private:
  Value *call(Intrinsic::ID ID, const Collective &C, Value *V);

  SmallVector<OperandBundleDef, 1> Bundles;
};

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_UTILS_XWAVELANES_H
