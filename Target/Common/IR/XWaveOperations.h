//===- XWaveOperations.h - What a wave can compute ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The operations, kinds, modes and strategies of XWaveOperations.td.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_XWAVEOPERATIONS_H
#define LLVM_IR_XWAVEOPERATIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/Compiler.h"
#include <array>
#include <cstdint>
#include <optional>

namespace llvm {

class Constant;
class Type;

namespace xwave {

// TableGen's enums have no scope, so a namespace keeps their members in.
namespace kinds {
#define GET_Kind_DECL
#define GET_Strategy_DECL
#include "llvm/IR/XWaveTables.inc"
} // namespace kinds
namespace modes {
#define GET_ShuffleMode_DECL
#include "llvm/IR/XWaveTables.inc"
} // namespace modes
namespace ops {
#define GET_Op_DECL
#include "llvm/IR/XWaveTables.inc"
} // namespace ops

using kinds::Kind;
using kinds::Strategy;
using modes::ShuffleMode;
using ops::Op;

/// What a value gives when N copies of it are combined.
enum class Repetition {
  Unknown,
  Itself,
  /// N times the value.
  Multiple,
  /// The value if N is odd, and else zero.
  Parity
};

/// How many bits the result has when N operands are extensions of W bits.
enum class Growth {
  Unknown,
  /// W.
  Never,
  /// W + log2(N).
  AsSum,
  /// W * N.
  AsProduct
};

/// A record of XWaveOperations.td, which describes the members.
struct OpInfo {
  enum Property {
    Float = 1 << 0,
    /// Operands are compared as signed integers.
    Signed = 1 << 1,
    /// Each bit of the result depends on that bit of the operands alone.
    Bitwise = 1 << 2,
    /// No bit of the result depends on higher bits of the operands.
    Wraps = 1 << 3,
    /// The result depends on the order of the steps.
    Rounds = 1 << 4,
    /// The result is the least operand, or the greatest.
    Least = 1 << 5,
    Greatest = 1 << 6,
    /// What that choice does with a NaN.
    NaNWins = 1 << 7,
    NaNLoses = 1 << 8
  };

  /// Indexed by Kind.
  using EachKind = std::array<Intrinsic::ID, 3>;

  uint8_t Id;
  StringLiteral Name;
  EachKind Intrinsics;
  EachKind Segmented;
  EachKind Keyed;
  Intrinsic::ID Scatter;
  Intrinsic::ID Arg;
  unsigned ScalarOpcode;
  Intrinsic::ID ScalarIntrinsic;
  Constant *(*Identity)(Type *);
  Constant *(*Padding)(Type *);
  unsigned Properties;
  std::optional<Instruction::BinaryOps> Inverse;
  Repetition Repeated;
  Growth Grows;
  std::optional<Op> OnBooleans;
  std::optional<Op> Negates;

  bool is(Property P) const { return Properties & P; }
  bool isIdempotent() const { return Repeated == Repetition::Itself; }
  bool isExtremum() const { return is(Least) || is(Greatest); }

  /// Whether the result on extended integers truncates to the narrow one.
  bool survivesWidening() const { return is(Wraps) || isExtremum(); }

  /// The minimum or maximum of integers that picks the same end as this one.
  Op onIntegers(bool IsSigned) const {
    assert(isExtremum() && "picks no end");
    if (IsSigned)
      return is(Least) ? Op::SMin : Op::SMax;
    return is(Least) ? Op::UMin : Op::UMax;
  }
};

/// Indexed by Op.
LLVM_ABI ArrayRef<OpInfo> getOps();

inline const OpInfo &getOpInfo(Op Operation) { return getOps()[Operation]; }

/// The operation whose scalar form is the binary operator \p Opcode, or with
/// zero for that, the intrinsic \p ID.
LLVM_ABI std::optional<Op> findOp(unsigned Opcode, Intrinsic::ID ID);

/// The value that stands in for idle lanes. The default strategy leaves the
/// sign of a zero sum open, so there a sum is padded with the cheaper +0.0.
LLVM_ABI Constant *getPadding(Op Operation, Strategy Order, Type *Ty);

LLVM_ABI Intrinsic::ID getShuffleIntrinsic(ShuffleMode Mode);
LLVM_ABI std::optional<ShuffleMode> getShuffleMode(Intrinsic::ID ID);

} // namespace xwave
} // namespace llvm

#endif // LLVM_IR_XWAVEOPERATIONS_H
