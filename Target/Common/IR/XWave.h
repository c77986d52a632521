//===- XWave.h - What the wave intrinsics mean ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The table of operations behind the llvm.xwave intrinsics, and decoded views
/// of their calls. See llvm/docs/XWave.md for the semantics.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_XWAVE_H
#define LLVM_IR_XWAVE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Uniformity.h"
#include "llvm/IR/FMF.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Error.h"
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

namespace llvm {

class CallBase;
class Constant;
class Function;
class Instruction;
class Type;
class Use;
class Value;

namespace xwave {

constexpr unsigned MaxWaveSize = 64;

// IntrinsicsXWave.td numbers kinds, modes and operations in the same order.
enum class Kind { Reduce, Scan, ExScan };
enum class ShuffleMode { Idx, Xor, Up, Down, Rotate };
enum class Op {
  Add,
  Sub,
  Mul,
  And,
  Or,
  Xor,
  UMin,
  UMax,
  SMin,
  SMax,
  FAdd,
  FSub,
  FMul,
  FMinimumNum,
  FMaximumNum,
  FMinimum,
  FMaximum
};

enum class Strategy { Default, Iterative, Tree };

/// A row of the table of operations.
struct OpInfo {
  enum Property {
    Float = 1 << 0,
    Signed = 1 << 1,
    /// Each bit of the result depends on that bit of the operands alone.
    Bitwise = 1 << 2,
    /// Combining a value with itself gives that value.
    Idempotent = 1 << 3,
    /// The result depends on the order of the steps.
    Rounds = 1 << 4,
    /// The result is zero minus that of the scalar operation.
    Negates = 1 << 5
  };

  StringLiteral Name;
  /// Indexed by Kind.
  std::array<Intrinsic::ID, 3> Intrinsics;
  /// The scalar operation: a binary operator, or else an intrinsic.
  unsigned ScalarOpcode;
  Intrinsic::ID ScalarIntrinsic;
  unsigned Properties;
  /// What the first calling lane of an exclusive scan gets.
  Constant *(*Identity)(Type *);
  /// A value that changes no result when it is combined with it.
  Constant *(*Padding)(Type *);

  bool is(Property P) const { return Properties & P; }
};

LLVM_ABI const OpInfo &getOpInfo(Op Operation);

/// The operation whose scalar form is the binary operator \p Opcode, or with
/// zero for that, the intrinsic \p ID.
LLVM_ABI std::optional<Op> findOp(unsigned Opcode, Intrinsic::ID ID);

/// The value that stands in for idle lanes. The default strategy leaves the
/// sign of a zero sum open, so there a sum is padded with the cheaper +0.0.
LLVM_ABI Constant *getPadding(Op Operation, Strategy Order, Type *Ty);

/// The operation of an llvm.amdgcn.wave.reduce intrinsic.
LLVM_ABI std::optional<Op> getAMDGCNReduceOp(Intrinsic::ID ID);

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
};

/// A reduction or a scan, apart from its value.
struct Collective {
  Kind Form;
  Op Operation;
  Groups Shape;
  Strategy Order;
  FastMathFlags Flags;
  Value *Lanes;
  /// Set when legalization has widened floats, but each step still has to round
  /// to this type.
  Type *StepType = nullptr;

  LLVM_ABI static std::optional<Collective> decode(const CallBase &Call);

  /// A call of llvm.amdgcn.wave.reduce, whose active lanes are \p Lanes.
  LLVM_ABI static std::optional<Collective> decodeAMDGCN(const CallBase &Call,
                                                         Value *Lanes);

  const OpInfo &info() const { return getOpInfo(Operation); }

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

  Collective with(Kind Other) const {
    Collective Copy = *this;
    Copy.Form = Other;
    return Copy;
  }
};

/// A shuffle, apart from its value.
struct Shuffle {
  ShuffleMode Mode;
  unsigned Cluster;
  Value *Lanes;
  Value *Amount;

  LLVM_ABI static std::optional<Shuffle> decode(const CallBase &Call);
};

LLVM_ABI Intrinsic::ID getShuffleIntrinsic(ShuffleMode Mode);

/// The lane that \p Lane reads in a shuffle. \p Cluster fits the wave.
LLVM_ABI unsigned getSourceLane(ShuffleMode Mode, unsigned Cluster,
                                uint32_t Amount, unsigned Lane);

/// Whether \p F has an llvm.xwave name, be it a known one or not.
LLVM_ABI bool hasXWaveName(const Function &F);

/// The operand that names the calling lanes, if \p I is a reduction, a scan, a
/// shuffle or a ballot.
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

/// Check that \p Operation, or without one a shuffle, applies to the first
/// operand of \p Call.
LLVM_ABI Error verifyValueOperand(const CallBase &Call,
                                  std::optional<Op> Operation);

/// Check what the signature of a wave intrinsic cannot express.
LLVM_ABI Error verifyCall(const CallBase &Call);

} // namespace xwave
} // namespace llvm

#endif // LLVM_IR_XWAVE_H
