//===- XWaveMoves.h - The lane moves of a function ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decodes each lane move, whatever its spelling, to which lane reads which,
/// and says what is known about the lanes that make it.
///
/// Code often takes a lane's number from its thread's. That is right if each
/// row of the workgroup is a whole number of waves, which few kernels promise.
/// A fact that "needs rows" is used only behind a test of that.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEMOVES_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEMOVES_H

#include "llvm/ADT/MapVector.h"
#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm::xwave {

/// What is known about the lanes of a move.
enum class Callers {
  Unknown,
  /// It pairs with itself, but some lanes may have ended.
  Paired,
  Full
};

struct Move : Route {
  IntrinsicInst *Call;
  Callers Known;
  /// Whether the route holds only where WaveTarget::testRows() does.
  bool NeedsRows;
};

/// The blocks behind a test at run time, and whether it was of the rows too.
/// With lockstep, their waves are full.
using TestedBlocks = DenseMap<const BasicBlock *, bool>;

/// The moves of a function, less those of slow paths. Nothing is updated.
class LLVM_ABI MoveInfo {
public:
  MoveInfo(WaveTarget &Target, FunctionAnalysisManager &FAM,
           const TestedBlocks &Tested);

  auto all() const { return make_second_range(Moves); }
  bool empty() const { return Moves.empty(); }

  /// The move that \p V is, or whose moved value it is.
  const Move *lookup(const Value *V) const;

  /// The lanes in which \p Condition may be \p Holds.
  uint64_t getLanesWhere(const Value *Condition, bool Holds, bool AssumesRows,
                         unsigned Depth = 0);

  /// The values of AssumesRows that are worth a try, in order.
  ArrayRef<bool> getAssumptions() const;

  /// Whether \p M is behind WaveTarget::testRows().
  bool hasTestedRows(const Move &M) const {
    return Tested.lookup(M.Call->getParent());
  }

  uint64_t getAllLanes() const {
    return maskTrailingOnes<uint64_t>(Target.WaveSize);
  }

  WaveTarget &Target;
  FunctionAnalysisManager &FAM;
  LaneInfo Lanes;

private:
  std::optional<Move> decode(IntrinsicInst &Call);
  void resolveOld(Route &Path, const IntrinsicInst &Call) const;

  const TestedBlocks &Tested;
  LanePatterns Proved;
  LanePatterns Assumed;
  bool ReadsThreadNumber = false;
  MapVector<const Value *, Move> Moves;
};

/// Whether the same lanes make both.
LLVM_ABI bool runTogether(const Move &A, const Move &B);

/// Note that \p Call is on the slow side of a test, so that it gets no other.
LLVM_ABI void markAsSlowPath(Instruction &Call);

/// The shuffle with a constant amount that makes \p Path.
LLVM_ABI std::optional<Shuffle> findShuffle(const Route &Path,
                                            WaveTarget &Target);

/// Make \p M the shuffle \p S.
LLVM_ABI void replaceWithShuffle(const Move &M, const Shuffle &S,
                                 WaveTarget &Target);

/// The shuffle that should replace a move with \p Path in a full wave, if any.
LLVM_ABI std::optional<Shuffle> findBetterShuffle(const Route &Path,
                                                  WaveTarget &Target);

/// Replace the target's own moves with shuffles where a full wave makes them.
/// Returns whether anything changed.
LLVM_ABI bool replaceMoves(MoveInfo &Moves);

/// Replace the moves whose callers are unknown with cheap ones, where those do
/// the same under any mask. Returns whether there were any.
LLVM_ABI bool cheapenMoves(MoveInfo &Moves);

/// With -xwave-check, test the facts from which the route of \p M may come.
LLVM_ABI void checkRoute(const Move &M, WaveTarget &Target);

/// Erase \p Result and what only it used. Some lane moves claim side effects.
LLVM_ABI void eraseUnused(Instruction &Result, const MoveInfo &Moves);

/// Where a step is in the source: in the innermost function that has both its
/// \p Result and its move \p Call, and not in a vendor's header.
LLVM_ABI DebugLoc locateStep(const Instruction &Result,
                             const Instruction &Call);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEMOVES_H
