//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits an instruction's text into its mnemonic, operands and modifiers.
///
//===----------------------------------------------------------------------===//

#include "Syntax.h"

using namespace llvm;
using namespace xwave;

bool xwave::matches(StringRef Pattern, StringRef Name) {
  while (!Pattern.consume_front("{")) {
    if (Pattern.empty() || Name.empty() || Pattern[0] != Name[0])
      return Pattern.empty() && Name.empty();
    Pattern = Pattern.drop_front();
    Name = Name.drop_front();
  }
  auto [Choices, Rest] = Pattern.split('}');
  while (true) {
    StringRef Choice = Choices.substr(0, Choices.find(','));
    if (Name.starts_with(Choice) && matches(Rest, Name.substr(Choice.size())))
      return true;
    if (Choice.size() == Choices.size())
      return false;
    Choices = Choices.substr(Choice.size() + 1);
  }
}

/// Removes the text up to the first space or comma outside brackets.
static StringRef takeWord(StringRef &Text) {
  int Depth = 0;
  StringRef Word = Text.take_until([&](char C) {
    Depth += (C == '(' || C == '[') - (C == ')' || C == ']');
    return Depth == 0 && (C == ' ' || C == ',');
  });
  Text = Text.substr(Word.size()).ltrim();
  return Word;
}

Syntax::Syntax(const Chip &Target, const Instruction &Whole, StringRef Text,
               uint32_t Encoding)
    : Target(Target), Immediate(Encoding), Whole(Whole) {
  Name = Mnemonic = takeWord(Text);
  for (StringRef Suffix : {"_dpp", "_sdwa", "_e32", "_e64"})
    Name.consume_back(Suffix);
  while (!Text.empty()) {
    bool IsOperand = Text.consume_front(",") || Operands.empty();
    Text = Text.ltrim();
    (IsOperand ? Operands : Modifiers).push_back(takeWord(Text));
  }
}

std::optional<Operand> Syntax::parseRegister(StringRef Text) const {
  static const struct {
    StringLiteral Pattern;
    unsigned Slot;
    uint8_t Dwords;
  } Named[] = {{"vcc", VCC, 2},
               {"exec", EXEC, 2},
               {"m0", M0, 1},
               {"flat_scratch", FlatScratch, 2},
               {"src_scc", SCC, 1},
               {"src_shared_base", SharedBase, 2},
               {"src_{private,flat_scratch}_base", PrivateBase, 2}};
  bool IsHigh = Text.consume_back("_hi");
  bool IsHalf = IsHigh || Text.consume_back("_lo");
  if (const auto *Row = findRow(Named, Text))
    return Operand::scalar(Row->Slot + IsHigh, IsHalf ? 1 : Row->Dwords);

  Operand Op;
  bool IsVGPR = Text.starts_with("v");
  if (Text.consume_front("ttmp"))
    Op = Operand::scalar(TTMP0, 1);
  else if (Text.consume_front("s"))
    Op = Operand::scalar(0, 1);
  else if (Text.consume_front("v"))
    Op = {Operand::Vector};
  else if (Text.consume_front("a"))
    Op = {Operand::Vector, Src0, 1, Target.FirstAGPR};
  else
    return std::nullopt;

  auto [FirstText, LastText] = Text.trim("[]").split(':');
  unsigned First, Last;
  if (FirstText.getAsInteger(10, First) ||
      (LastText.empty() ? FirstText : LastText).getAsInteger(10, Last))
    return std::nullopt;
  Op.Index += First;
  Op.Dwords = Last - First + 1;
  if (IsVGPR && Target.FirstAGPR < Target.NumVGPRs && Last >= Target.FirstAGPR)
    refuse("use of v" + Twine(Last) + ", which is beyond the kernel's " +
           Twine(Target.FirstAGPR) + " VGPRs");
  return Op;
}

static std::optional<uint64_t> parseConstant(StringRef Text, Type Format) {
  bool IsWide = Text.consume_front("lit64(");
  if (IsWide || Text.consume_front("lit("))
    Text.consume_back(")");

  if (Text.contains('.')) {
    double Inline;
    if (Text.getAsDouble(Inline))
      return std::nullopt;
    Type AsBits = Format.Bits == 64 ? F64 : F32;
    return encodeFloat(Inline, Format.isFloat() ? Format : AsBits);
  }

  bool IsNegative = Text.consume_front("-");
  uint64_t Value;
  if (Text.getAsInteger(0, Value))
    return std::nullopt;
  if (IsNegative)
    return -Value;
  // A 32-bit literal is a double's high half, and extends to a long integer.
  if (Format.Bits != 64 || IsWide || Value >> 32 || !Text.starts_with("0x"))
    return Value;
  return Format.isFloat() ? Value << 32 : Type{Format.Kind, 32}.extend(Value);
}

Operand Syntax::parse(StringRef Text, Bank Field, Type Format) const {
  if (Text == "null" || Text == "off")
    return {Operand::Constant, Field, Text == "null"};
  if (std::optional<Operand> Register = parseRegister(Text)) {
    Register->Field = Field;
    return *Register;
  }
  if (std::optional<uint64_t> Value = parseConstant(Text, Format))
    return {Operand::Constant, Field, 1, 0, *Value};
  refuse("operand '" + Text + "'");
}

Operand Syntax::operand(unsigned I, Bank Field, Type Format) const {
  if (I >= Operands.size())
    refuse("form of '" + Name + "'");
  return parse(Operands[I], Field, Format);
}

bool Syntax::has(StringRef Key) const {
  return any_of(Modifiers, [&](StringRef Modifier) {
    return Modifier.split(':').first == Key;
  });
}

std::optional<StringRef> Syntax::take(StringRef Key) {
  for (StringRef &Modifier : Modifiers) {
    auto [Found, Value] = Modifier.split(':');
    if (Found == Key) {
      Modifiers.erase(&Modifier);
      return Value;
    }
  }
  return std::nullopt;
}

std::optional<int64_t> Syntax::takeNumber(StringRef Key) {
  std::optional<StringRef> Text = take(Key);
  if (!Text)
    return std::nullopt;
  int64_t Value;
  if (Text->getAsInteger(0, Value))
    refuse("modifier '" + Key + ":" + *Text + "'");
  return Value;
}

std::optional<uint32_t> Syntax::takeList(StringRef Key, unsigned Bits) {
  std::optional<StringRef> Text = take(Key);
  if (!Text)
    return std::nullopt;
  uint32_t Packed = 0;
  for (char Digit : reverse(*Text))
    if (Digit >= '0' && Digit <= '9')
      Packed = Packed << Bits | (Digit - '0');
  return Packed;
}

void Syntax::finish() const {
  if (!Modifiers.empty())
    refuse("modifier '" + Modifiers.front() + "'");
}

void Syntax::refuse(const Twine &What) const {
  fail(("unsupported " + What + "\n  at offset 0x" +
        Twine::utohexstr(Whole.Offset) + ": " + Whole.Text)
           .str());
}
