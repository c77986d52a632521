//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What each scalar and vector ALU instruction computes for one lane.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_ALUTABLE_H
#define XWAVE_RUN_AMDGPU_ALUTABLE_H

#include "Numbers.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <optional>

namespace xwave {

constexpr unsigned MaxSources = 4;

/// The inputs and outputs of one lane.
struct LaneState {
  /// The sources, extended as their types say. A float leaves its bits here.
  std::array<Integer, MaxSources> Integers = {};
  std::array<double, MaxSources> Floats = {};
  Type SourceType; ///< Of the first source.
  Type ResultType;
  unsigned Lane = 0;
  bool IsIEEE = false;

  /// The exact result, in the member that suits ResultType.
  Integer IntegerResult = 0;
  double FloatResult = 0;
  /// The flag, for instructions where it does not mean that the result wrapped.
  std::optional<bool> Flag;
};

struct ALURow {
  /// The mnemonics, for matches(). A `v_pk_` or `v_dual_` instruction uses the
  /// row of its `v_` form.
  llvm::StringLiteral Pattern;
  /// The operands, as "results = sources". Each is a type such as `u32`, or:
  ///   T, S     the first and the last type in the mnemonic
  ///   N        a signed integer as wide as S, up to 32 bits
  ///   flag     a lane mask, or the implicit SCC of a scalar instruction
  ///   nonzero  the implicit SCC, set if the result is not zero
  ///   old      the result's register, as an implicit source
  ///   vcc      the implicit VCC
  ///   bitop3   that modifier's value
  ///   neg_lo   that modifier's bits, one for each source
  ///   zero     an implicit 0
  llvm::StringLiteral Signature;
  void (*Compute)(LaneState &);
  unsigned Traits = 0;

  enum Trait {
    /// Denormals are flushed, or kept, whatever the mode says.
    Flushes = 1 << 0,
    FlushesF32 = 1 << 1,
    KeepsInputs = 1 << 2,
    KeepsBeforeGFX9 = 1 << 3,
    /// On gfx9, a 16-bit result leaves the register's other half alone.
    KeepsHalf = 1 << 4,
    /// Each source gives one half of the result.
    Packs = 1 << 5,
    /// op_sel_hi says which sources are 16-bit floats.
    Mixes = 1 << 6,
  };
};

llvm::ArrayRef<ALURow> getALURows();

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_ALUTABLE_H
