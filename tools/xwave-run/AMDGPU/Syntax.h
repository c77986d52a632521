//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction as the disassembler prints it. The simulator reads that text
/// because it is the documented form of an instruction, and alike on all chips;
/// opcodes and operand orders are private to LLVM's target.
///
/// Each family of instructions binds a Syntax to an Action, and takes the
/// modifiers that it implements. One that nobody takes is refused.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_SYNTAX_H
#define XWAVE_RUN_AMDGPU_SYNTAX_H

#include "Wave.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace xwave {

/// Whether \p Name is one of the spellings of \p Pattern, in which `{a,b}`
/// stands for either. Braces do not nest.
bool matches(llvm::StringRef Pattern, llvm::StringRef Name);

/// The first row of \p Table whose Pattern matches \p Name, or null.
template <typename Row, size_t N>
const Row *findRow(const Row (&Table)[N], llvm::StringRef Name) {
  for (const Row &Candidate : Table)
    if (matches(Candidate.Pattern, Name))
      return &Candidate;
  return nullptr;
}

class Syntax {
public:
  /// \p Text is all of \p Whole's text, or one half of a VOPD pair.
  Syntax(const Chip &Target, const Instruction &Whole, llvm::StringRef Text,
         uint32_t Encoding);

  const Chip &Target;
  /// The low 16 bits of the encoding, where SOPP, SOPK and DS instructions hold
  /// an immediate that is printed symbolically.
  const uint16_t Immediate;
  llvm::StringRef Mnemonic;
  llvm::StringRef Name; ///< The mnemonic without `_e32`, `_dpp` and the like.
  llvm::SmallVector<llvm::StringRef, 6> Operands;

  /// Parses a register, or a constant of type \p Format, with no modifiers.
  Operand parse(llvm::StringRef Text, Bank Field, Type Format = U32) const;
  Operand operand(unsigned I, Bank Field = Src0, Type Format = U32) const;

  /// The whole instruction, as it is printed.
  llvm::StringRef text() const { return Whole.Text; }

  bool has(llvm::StringRef Key) const;
  /// Each removes a modifier, if it is there: `key`, `key:value` or `key:[..]`.
  std::optional<llvm::StringRef> take(llvm::StringRef Key);
  std::optional<int64_t> takeNumber(llvm::StringRef Key);
  /// Packs a list's elements, \p Bits each, with the first one lowest.
  std::optional<uint32_t> takeList(llvm::StringRef Key, unsigned Bits = 1);
  void takeAll() { Modifiers.clear(); }

  /// Refuses the instruction if a modifier is left.
  void finish() const;
  [[noreturn]] void refuse(const llvm::Twine &What) const;

private:
  std::optional<Operand> parseRegister(llvm::StringRef Text) const;

  const Instruction &Whole;
  llvm::SmallVector<llvm::StringRef, 6> Modifiers;
};

/// Each returns no Action for an instruction that is not of its family.
Action bindALU(Syntax &S);
Action bindControl(Syntax &S);
Action bindCrossLane(Syntax &S);
Action bindMemory(Syntax &S);

Action bindDualALU(Syntax &X, Syntax &Y);

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_SYNTAX_H
