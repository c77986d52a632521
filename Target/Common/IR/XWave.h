//===- XWave.h - What the wave intrinsics mean ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decoded views of the calls of llvm.xwave intrinsics. See llvm/docs/XWave.md
/// for the semantics.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_XWAVE_H
#define LLVM_IR_XWAVE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Uniformity.h"
#include "llvm/IR/FMF.h"
#include "llvm/IR/XWaveOperations.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

namespace llvm {

class CallBase;
class Function;
class Type;
class Use;
class Value;

namespace xwave {

constexpr unsigned MaxWaveSize = 64;

struct Step;

/// How a wave divides: Cluster lanes, Stride apart, form a group.
struct Groups {
  unsigned Cluster;
  unsigned Stride;

  /// The same groups, with the cluster that fits a wave of \p WaveSize lanes.
  /// The other members need that.
  LLVM_ABI Groups fitTo(unsigned WaveSize) const;

  /// The length of the run of lanes over which a group is spread.
  unsigned span() const { return Cluster * Stride; }

  /// The bits of a lane's number that give its position in its group.
  unsigned positionBits() const { return span() - Stride; }

  /// The other bits, which are the number of the group's first lane.
  unsigned groupBits(unsigned WaveSize) const {
    return (WaveSize - 1) & ~positionBits();
  }

  /// The lanes of the group that lane 0 is in.
  LLVM_ABI uint64_t firstGroup() const;

  /// The steps of a tree over each group, in the order of \p Order.
  LLVM_ABI SmallVector<Step, 6> steps(Strategy Order) const;

  /// Check that a call may have these groups.
  LLVM_ABI Error verify() const;
};

/// A step of a tree. The lanes of each Block have been combined, and now meet
/// those whose numbers differ from theirs in the bit Distance.
struct Step {
  Groups Block;
  unsigned Distance;

  /// The two blocks together.
  Groups pair() const {
    return {2 * Block.Cluster, std::min(Block.Stride, Distance)};
  }
};

/// A reduction or a scan, apart from its value.
struct Collective {
  Kind Form;
  Op Operation;
  Groups Shape;
  /// Halving only in a reduction that rounds: elsewhere it is the same as Tree.
  Strategy Order;
  FastMathFlags Flags;
  Value *Lanes;
  /// Set when legalization has widened floats, but each step still has to round
  /// to this type.
  Type *StepType = nullptr;
  /// Set by legalization when groups are cut into parts: a mask of the calling
  /// lanes in this lane's part.
  Value *Peers = nullptr;
  /// Set with Peers if the parts are segments: a mask of their first lanes.
  Value *Heads = nullptr;

  LLVM_ABI static std::optional<Collective> decode(const CallBase &Call);

  static constexpr unsigned NumValues = 1;
  Groups groups() const { return Shape; }
  bool sharesResult() const { return Form == Kind::Reduce; }

  const OpInfo &info() const { return getOpInfo(Operation); }
  Intrinsic::ID getIntrinsicID() const { return info().Intrinsics[Form]; }

  /// Whether the result has to show the order that the strategy names.
  bool isOrdered() const {
    return Order != Strategy::Default && info().is(OpInfo::Rounds);
  }

  Collective with(Op Other) const {
    Collective Copy = *this;
    Copy.Operation = Other;
    return Copy;
  }

  Collective fitTo(unsigned WaveSize) const {
    Collective Copy = *this;
    Copy.Shape = Shape.fitTo(WaveSize);
    return Copy;
  }

  Collective among(Value *Others) const {
    Collective Copy = *this;
    Copy.Lanes = Others;
    return Copy;
  }

  Collective with(Kind Other) const {
    Collective Copy = *this;
    Copy.Form = Other;
    return Copy;
  }
};

/// A reduction of a vector, of which each lane gets one element.
struct Scatter {
  Collective Whole;

  LLVM_ABI static std::optional<Scatter> decode(const CallBase &Call);

  static constexpr unsigned NumValues = 1;
  Groups groups() const { return Whole.Shape; }
  bool sharesResult() const { return false; }
};

/// A reduction or scan that starts again at each lane whose Head is true.
struct Segmented {
  Collective Whole;
  Value *Head;

  LLVM_ABI static std::optional<Segmented> decode(const CallBase &Call);

  static constexpr unsigned NumValues = 1;
  Groups groups() const { return Whole.Shape; }
  bool sharesResult() const { return false; }
};

/// A reduction or scan over the lanes that each lane names as its Peers.
struct Keyed {
  Collective Whole;
  Value *Peers;

  LLVM_ABI static std::optional<Keyed> decode(const CallBase &Call);

  static constexpr unsigned NumValues = 1;
  Groups groups() const { return Whole.Shape; }
  bool sharesResult() const { return false; }
};

/// The least index of the lanes whose value is the result of Whole.
struct Arg {
  Collective Whole;
  bool SignedIndex;

  LLVM_ABI static std::optional<Arg> decode(const CallBase &Call);

  static constexpr unsigned NumValues = 2;
  Groups groups() const { return Whole.Shape; }
  bool sharesResult() const { return true; }
};

/// A search for the lanes with the same key, apart from that key.
struct Match {
  Groups Shape;
  Value *Lanes;

  LLVM_ABI static std::optional<Match> decode(const CallBase &Call);

  static constexpr unsigned NumValues = 1;
  Groups groups() const { return Shape; }
  bool sharesResult() const { return false; }
};

/// A shuffle, apart from its value.
struct Shuffle {
  ShuffleMode Mode;
  unsigned Cluster;
  Value *Lanes;
  Value *Amount;

  LLVM_ABI static std::optional<Shuffle> decode(const CallBase &Call);

  static constexpr unsigned NumValues = 1;
  Groups groups() const { return {Cluster, 1}; }
  bool sharesResult() const { return Mode == ShuffleMode::Idx; }
};

/// A ballot, apart from its predicate.
struct Ballot {
  Value *Lanes;

  LLVM_ABI static std::optional<Ballot> decode(const CallBase &Call);

  static constexpr unsigned NumValues = 1;
  Groups groups() const { return {/*Cluster=*/0, 1}; }
  bool sharesResult() const { return true; }
};

/// A call that the lanes of a mask make together.
///
/// Each kind of call is a class, with decode() and these members:
///  - NumValues: how many operands come before the mask.
///  - groups(): the lanes whose values can reach a lane's result.
///  - sharesResult(): whether the lanes of a group get one result when their
///    values differ, but their other operands do not.
class MaskedCall {
  using AnyKind = std::variant<Collective, Scatter, Segmented, Keyed, Arg,
                               Match, Shuffle, Ballot>;

public:
  LLVM_ABI static std::optional<MaskedCall> decode(const Value &V);

  /// The operands that lanes exchange.
  LLVM_ABI ArrayRef<Use> values() const;

  /// The operand that names the calling lanes.
  LLVM_ABI const Use &lanes() const;

  LLVM_ABI Groups groups(unsigned WaveSize) const;

  /// The reduction or scan that the call is, or is a variant of.
  LLVM_ABI std::optional<Collective> arithmetic() const;

  /// Whether the lanes of a mask get one result, whatever their values.
  LLVM_ABI bool makesLanesAgree(unsigned WaveSize) const;

  /// What LLVM's uniformity analysis may assume on a target with lockstep.
  LLVM_ABI InstructionUniformity getUniformity(unsigned WaveSize) const;

  /// Call the one of \p Handlers that takes this kind of call. It does not
  /// compile unless there is one for each kind.
  template <typename... Ts> auto visit(Ts &&...Handlers) const {
    return std::visit(makeVisitor(std::forward<Ts>(Handlers)...), Meaning);
  }

private:
  MaskedCall(const CallBase &Call, AnyKind Meaning)
      : Call(&Call), Meaning(Meaning) {}

  const CallBase *Call;
  AnyKind Meaning;
};

/// The lane that \p Lane reads in a shuffle. \p Cluster fits the wave.
LLVM_ABI unsigned getSourceLane(ShuffleMode Mode, unsigned Cluster,
                                uint32_t Amount, unsigned Lane);

/// Whether \p F has an llvm.xwave name, be it a known one or not.
LLVM_ABI bool hasXWaveName(const Function &F);

/// Whether \p V calls a function with such a name.
LLVM_ABI bool isWaveCall(const Value &V);

/// The operand that names the calling lanes, if \p I is a MaskedCall.
LLVM_ABI const Use *getLanesOperand(const Instruction &I);
inline Use *getLanesOperand(Instruction &I) {
  return const_cast<Use *>(getLanesOperand(std::as_const(I)));
}

/// Whether \p Lanes is a constant that promises a full wave.
LLVM_ABI bool namesAllLanes(const Value &Lanes, unsigned WaveSize);

/// What LLVM's uniformity analysis may assume about \p V, if that is a call of
/// a wave intrinsic on a target with lockstep and waves of \p WaveSize lanes.
LLVM_ABI std::optional<InstructionUniformity> getUniformity(const Value &V,
                                                            unsigned WaveSize);

/// The elements that a call can exchange.
enum class ValueClass { Integers, Floats, AnyBits };

/// Check that the first operand of \p Call is one that the operation \p Name,
/// which takes \p Wanted, applies to.
LLVM_ABI Error verifyValueOperand(const CallBase &Call, StringRef Name,
                                  ValueClass Wanted);

/// Check what the signature of a wave intrinsic cannot express.
LLVM_ABI Error verifyCall(const CallBase &Call);

} // namespace xwave
} // namespace llvm

#endif // LLVM_IR_XWAVE_H
