//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the rows of ALUTable.cpp. An instruction becomes one Operation, or two
/// if it is packed or dual, and all of them read before any writes. A scalar
/// instruction is an Operation on one lane, whose flag is SCC.
///
//===----------------------------------------------------------------------===//

#include "ALUTable.h"
#include "CrossLane.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace llvm;
using namespace xwave;

namespace {
/// The bits of a register or constant that hold a source or a result.
struct Value {
  Operand Place;
  Type Format;
  uint8_t Shift = 0;
  uint8_t Width = 64;
  bool IsLaneMask = false;
  bool Negate = false, Absolute = false, SignExtend = false;
};

struct Operation {
  const ALURow *Row = nullptr;
  bool IsScalar = false;
  SmallVector<Value, MaxSources> Sources;
  Value Result;
  bool HasResult = false; ///< A comparison has only a flag.
  /// What becomes of the bits of the result's register outside its Width.
  enum { Pad, Extend, Preserve } Unused = Pad;
  SmallVector<Operand, 2> Flags;
  bool FlagIsNonzero = false;
  bool Clamp = false;
  double Scale = 1;
  std::optional<LaneMove> DPP;
};

using Operations = SmallVector<Operation, 2>;

struct Outcome {
  Lanes Values;
  uint64_t Written;
  uint64_t Flag;
};
} // namespace

//===----------------------------------------------------------------------===//
// Execution
//===----------------------------------------------------------------------===//

static bool flushes(const Wave &W, const ALURow &Row, Type Format,
                    bool IsInput) {
  if (!Format.isFloat() || Format.isBFloat() ||
      (Row.Traits & ALURow::KeepsInputs && IsInput) ||
      (Row.Traits & ALURow::KeepsBeforeGFX9 && W.Target.Generation < 9))
    return false;
  if (Row.Traits & ALURow::Flushes ||
      (Row.Traits & ALURow::FlushesF32 && Format.Bits == 32))
    return true;
  return !(W.Mode >> ((Format.Bits == 32 ? 4 : 6) + !IsInput) & 1);
}

/// Turns the contents of a source's register into the source's bits.
static void select(const Wave &W, const Operation &Op, const Value &Source,
                   MutableArrayRef<uint64_t> Values) {
  Type Field{Source.SignExtend ? Type::Signed : Type::Unsigned, Source.Width};
  Type Format = Source.Format;
  uint64_t Kept = Format.mask() >> Source.Absolute;
  uint64_t Flipped = Source.Negate ? Format.signBit() : 0;
  bool Flush = flushes(W, *Op.Row, Format, /*IsInput=*/true);
  for (unsigned Lane = 0; Lane != Values.size(); ++Lane) {
    uint64_t Raw = Values[Lane] >> (Source.IsLaneMask ? Lane : Source.Shift);
    Raw = (Field.extend(Raw) & Kept) ^ Flipped;
    Values[Lane] = Flush ? Format.flush(Raw) : Raw;
  }
}

/// Applies the output modifiers to a lane's exact result, and encodes it.
static uint64_t finish(const Wave &W, const Operation &Op, const LaneState &L,
                       bool Flush) {
  Type Format = L.ResultType;
  if (!Format.isFloat())
    return Format.mask() &
           (Op.Clamp ? std::clamp(L.IntegerResult, Format.min(), Format.max())
                     : L.IntegerResult);
  double X = L.FloatResult * Op.Scale;
  if (Op.Clamp && (!std::isnan(X) || W.Mode & DX10Clamp))
    X = X > 0 ? std::min(X, 1.0) : 0;
  uint64_t Raw = encodeFloat(X, Format);
  return Flush ? Format.flush(Raw) : Raw;
}

static bool computeFlag(const Operation &Op, const LaneState &L, uint64_t Raw) {
  if (!Op.HasResult || Op.FlagIsNonzero)
    return Raw != 0;
  return L.Flag.value_or(L.ResultType.extend(Raw) != L.IntegerResult);
}

static void evaluate(Wave &W, const Operation &Op, Outcome &Out) {
  unsigned NumLanes = Op.IsScalar ? 1 : W.Size;
  uint64_t Active = Op.IsScalar ? 1 : W.exec();
  LaneMove::Effect Effect{Active, 0};
  std::array<Lanes, MaxSources> Inputs;
  for (auto [I, Source] : enumerate(Op.Sources)) {
    if (Op.IsScalar)
      Inputs[I][0] = W.readScalar(Source.Place);
    else
      Inputs[I] = W.read(Source.Place);
    if (I == 0 && Op.DPP) {
      if (W.Target.Generation <= 9) {
        W.requireWaitStates(Source.Place, 2);
        W.requireWaitStates(W.laneMask(EXEC), 5);
      }
      Effect = Op.DPP->apply(W, Inputs[I]);
    }
    select(W, Op, Source, {Inputs[I].data(), NumLanes});
  }

  LaneState L;
  L.SourceType = Op.Sources[0].Format;
  L.ResultType = Op.Result.Format;
  L.IsIEEE = W.Mode & IEEEMode;
  bool Flush = flushes(W, *Op.Row, L.ResultType, /*IsInput=*/false);
  if (L.ResultType.isFloat() && W.Mode & RoundModes)
    W.fault("unsupported rounding mode");
  if (Op.Scale != 1 && (L.IsIEEE || !Flush))
    W.fault("unsupported output modifier in IEEE mode or with denormals");

  // The flag of a lane that DPP does not write is unconfirmed before gfx11, and
  // zero from then on.
  uint64_t UnknownFlags =
      W.Target.Generation < 11 ? Active : Effect.Spoiled & Effect.Written;
  Out.Written = Effect.Written;
  Out.Flag = 0;
  for (L.Lane = 0; L.Lane != NumLanes; ++L.Lane) {
    uint64_t &Raw = Out.Values[L.Lane];
    if (!hasLane(Effect.Written & ~Effect.Spoiled, L.Lane)) {
      Raw = W.Group.Junk.next();
      Out.Flag |= Raw & UnknownFlags & uint64_t(1) << L.Lane;
      continue;
    }
    for (unsigned I = 0, E = Op.Sources.size(); I != E; ++I) {
      Type Format = Op.Sources[I].Format;
      L.Integers[I] = Format.extend(Inputs[I][L.Lane]);
      if (Format.isFloat())
        L.Floats[I] = decodeFloat(Inputs[I][L.Lane], Format);
    }
    Op.Row->Compute(L);
    Raw = finish(W, Op, L, Flush);
    if (!Op.Flags.empty())
      Out.Flag |= uint64_t(computeFlag(Op, L, Raw)) << L.Lane;
  }
}

/// Puts a result in its part of a register that held \p Old.
static uint64_t merge(const Operation &Op, uint64_t Old, uint64_t New) {
  Type Field{Op.Unused == Operation::Extend ? Type::Signed : Type::Unsigned,
             Op.Result.Width};
  uint64_t Kept =
      Op.Unused == Operation::Preserve ? ~(Field.mask() << Op.Result.Shift) : 0;
  return (Old & Kept) | uint64_t(Field.extend(New)) << Op.Result.Shift;
}

static void commit(Wave &W, const Operation &Op, Outcome &Out) {
  const Operand &Place = Op.Result.Place;
  if (Op.HasResult && Op.IsScalar) {
    W.writeScalar(Place, merge(Op, W.readScalar(Place), Out.Values[0]));
  } else if (Op.HasResult) {
    if (Op.Result.Width < 32) {
      const uint32_t *Old = W.lanes(Place);
      for (unsigned Lane = 0; Lane != W.Size; ++Lane)
        Out.Values[Lane] = merge(Op, Old[Lane], Out.Values[Lane]);
    }
    W.write(Place, Out.Values, Out.Written);
    W.noteVALUWrite(Place);
  }
  for (const Operand &Flag : Op.Flags) {
    W.writeScalar(Flag, Out.Flag);
    W.noteVALUWrite(Flag);
  }
}

static Action makeAction(Operations Ops) {
  return [Ops = std::move(Ops)](Wave &W) {
    std::array<Outcome, 2> Outcomes;
    for (auto [Op, Out] : zip(Ops, Outcomes))
      evaluate(W, Op, Out);
    for (auto [Op, Out] : zip(Ops, Outcomes))
      commit(W, Op, Out);
  };
}

//===----------------------------------------------------------------------===//
// Binding
//===----------------------------------------------------------------------===//

static std::optional<Type> parseType(StringRef Word) {
  if (!matches("{b,u,i,f,bf}{8,16,24,32,64}", Word))
    return std::nullopt;
  uint8_t Bits = 0;
  Word.ltrim("buif").getAsInteger(10, Bits);
  if (Word.contains('f'))
    return Word[0] == 'b' ? BF16 : Bits == 16 ? F16 : Bits == 32 ? F32 : F64;
  return Type{Word[0] == 'i' ? Type::Signed : Type::Unsigned, Bits};
}

namespace {
/// Builds the Operations of one instruction, or of one half of a VOPD pair.
class Binder {
public:
  explicit Binder(Syntax &S);

  /// Returns nothing if the table has no row for the instruction.
  Operations bind();

private:
  unsigned countOperands(StringRef Signature) const;
  Type getType(StringRef Word) const;
  Value laneMask(Operand Place) const;
  Value parseValue(StringRef Text, Bank Field, Type Format) const;
  void addResult(StringRef Word);
  void addSource(StringRef Word);
  void refuseOverwrittenSource() const;
  void takeSDWA();
  void takeOpSel();
  void takeMix();
  Operations duplicate();
  Operations splitPacked();

  Syntax &S;
  std::string Name;
  bool IsPacked = false;
  bool WritesExec;
  Type FirstType, LastType;
  Operation Op;
  unsigned NextOperand = 0;
  /// The text of each source, or nothing for an implicit one.
  SmallVector<StringRef, MaxSources> SourceTexts;
};
} // namespace

Binder::Binder(Syntax &S) : S(S), WritesExec(S.Name.starts_with("v_cmpx")) {
  StringRef Stem = S.Name;
  IsPacked = Stem.consume_front("v_pk_");
  bool HasPrefix = IsPacked || Stem.consume_front("v_dual_");
  Name = (HasPrefix ? "v_" : "") + Stem.str();
  Op.IsScalar = S.Name.starts_with("s_") || S.Name.starts_with("v_s_");

  bool HasType = false;
  for (StringRef Word : split(S.Name, '_'))
    if (std::optional<Type> Found = parseType(Word)) {
      LastType = *Found;
      if (!std::exchange(HasType, true))
        FirstType = *Found;
    }
}

unsigned Binder::countOperands(StringRef Signature) const {
  // From gfx10 on, v_cmpx writes only EXEC.
  bool HidesFlag = Op.IsScalar || (WritesExec && S.Target.Generation >= 10);
  return count_if(split(Signature, ' '), [&](StringRef Word) {
    return Word == "flag"
               ? !HidesFlag
               : !matches("{=,nonzero,old,vcc,bitop3,neg_lo,zero}", Word);
  });
}

Type Binder::getType(StringRef Word) const {
  if (Word == "N")
    return {Type::Signed, std::min<uint8_t>(LastType.Bits, 32)};
  return Word == "S" ? LastType : parseType(Word).value_or(FirstType);
}

Value Binder::laneMask(Operand Place) const {
  Place.Dwords = Op.IsScalar ? 1 : S.Target.WaveSize / 32;
  Value Mask{Place, {Type::Unsigned, 1}};
  Mask.IsLaneMask = true;
  return Mask;
}

Value Binder::parseValue(StringRef Text, Bank Field, Type Format) const {
  auto Unwrap = [&](StringRef Open, StringRef Close) {
    return Text.consume_front(Open) && Text.consume_back(Close);
  };
  Value Parsed{{}, Format};
  bool IsNegativeNumber = Text.size() > 1 && isDigit(Text[1]);
  Parsed.Negate = Unwrap("neg(", ")") || (!IsNegativeNumber && Unwrap("-", ""));
  Parsed.Absolute = Unwrap("|", "|");
  Parsed.SignExtend = Unwrap("sext(", ")");
  Halves Part = Text.consume_back(".h")   ? HighHalf
                : Text.consume_back(".l") ? LowHalf
                                          : BothHalves;
  Parsed.Shift = Part == HighHalf ? 16 : 0;
  Parsed.Place = S.parse(Text, Field, Format);
  Parsed.Place.Part = Part;
  Parsed.Place.Dwords = divideCeil(Format.Bits, 32);
  return Parsed;
}

void Binder::addResult(StringRef Word) {
  if (Word != "flag" && Word != "nonzero") {
    Op.HasResult = true;
    Op.Result = parseValue(S.Operands[NextOperand++], Dst, getType(Word));
    return;
  }
  Op.FlagIsNonzero = Word == "nonzero";
  if (WritesExec)
    Op.Flags.push_back(laneMask(Operand::scalar(EXEC, 1)).Place);
  if (Op.IsScalar)
    Op.Flags.push_back(Operand::scalar(SCC, 1));
  else if (countOperands(Word))
    Op.Flags.push_back(laneMask(S.operand(NextOperand++, Dst, U64)).Place);
}

void Binder::addSource(StringRef Word) {
  StringRef Text = countOperands(Word) ? S.Operands[NextOperand++] : "";
  Bank Field = Bank(Op.Sources.size());
  Value Source;
  if (Word == "flag")
    Source = laneMask(Op.IsScalar ? Operand::scalar(SCC, 1)
                                  : S.parse(Text, Field, U64));
  else if (Word == "vcc")
    Source = laneMask(Operand::scalar(VCC, 1));
  else if (Word == "old")
    Source = Op.Result;
  else if (Word == "bitop3")
    Source.Place.Value = S.takeNumber(Word).value_or(0);
  else if (Word == "neg_lo")
    Source.Place.Value = S.takeList(Word).value_or(0);
  else if (Word != "zero")
    Source = parseValue(Text, Field, getType(Word));
  Op.Sources.push_back(Source);
  SourceTexts.push_back(Text);
}

/// RDNA may run a wave64 instruction as two halves, and the first one's flags
/// would change the second one's source.
void Binder::refuseOverwrittenSource() const {
  const Chip &Target = S.Target;
  if (!Target.IsStrict || Op.IsScalar || Target.Generation < 10 ||
      Target.WaveSize != 64)
    return;
  for (const Value &Source : Op.Sources)
    for (const Operand &Flag : Op.Flags)
      if (const Operand &Read = Source.Place;
          Read.Kind == Operand::Scalar && Flag.Kind == Operand::Scalar &&
          !Source.IsLaneMask && Read.Index < Flag.Index + Flag.Dwords &&
          Flag.Index < Read.Index + Read.Dwords)
        S.refuse("wave64 instruction that overwrites its own scalar source");
}

void Binder::takeSDWA() {
  auto Select = [&](StringRef Key, Value &Selected) {
    StringRef Part = S.take(Key).value_or("DWORD");
    if (!matches("{DWORD,WORD_0,WORD_1,BYTE_0,BYTE_1,BYTE_2,BYTE_3}", Part))
      S.refuse("modifier '" + Key + ":" + Part + "'");
    Selected.Width = Part[0] == 'B' ? 8 : Part[0] == 'W' ? 16 : 32;
    Selected.Shift = Part[0] == 'D' ? 0 : Selected.Width * (Part.back() - '0');
  };
  Select("dst_sel", Op.Result);
  Select("src0_sel", Op.Sources[0]);
  if (Op.Sources.size() > 1)
    Select("src1_sel", Op.Sources[1]);
  StringRef Unused = S.take("dst_unused").value_or("");
  Op.Unused = Unused == "UNUSED_PRESERVE" ? Operation::Preserve
              : Unused == "UNUSED_SEXT"   ? Operation::Extend
                                          : Operation::Pad;
}

/// op_sel has a bit for each written source, and then one for the result.
void Binder::takeOpSel() {
  unsigned Bits = S.takeList("op_sel").value_or(0);
  auto Select = [&](Value &Selected) {
    if (Bits & 1 && Selected.Format.Bits != 16 && Selected.Shift == 0)
      S.refuse("modifier 'op_sel' on an operand that is not 16-bit");
    if (Bits & 1)
      Selected.Shift = 16;
    Bits >>= 1;
  };
  bool Accumulates = Op.Row->Signature.ends_with("old");
  for (auto [Source, Text] : zip(Op.Sources, SourceTexts))
    if (!Text.empty() && !Source.IsLaneMask)
      Select(Source);
  // An accumulator or a lane mask may have a bit of its own before the last.
  Bits = Bits != 0;
  Select(Op.Result);
  if (Accumulates && Op.Result.Format.Bits == 16)
    Op.Sources.back().Shift = Op.Result.Shift;
}

void Binder::takeMix() {
  unsigned IsNarrow = S.takeList("op_sel_hi").value_or(0);
  unsigned IsHigh = S.takeList("op_sel").value_or(0);
  for (auto [I, Source] : enumerate(Op.Sources))
    if (IsNarrow >> I & 1) {
      Type Narrow = LastType.isBFloat() ? BF16 : F16;
      Source = parseValue(SourceTexts[I], Bank(I), Narrow);
      Source.Shift = 16 * (IsHigh >> I & 1);
    }
  if (S.Name.contains("mixhi"))
    Op.Result.Shift = 16;
}

/// Makes \p Part the second element of its packed operand.
static void selectHigh(const Chip &Target, Value &Part) {
  if (Part.Format.Bits == 16)
    Part.Shift = 16;
  // From gfx12 on, a scalar operand gives both elements its first dword.
  else if (Part.Place.Kind == Operand::Vector || Target.Generation < 12)
    ++Part.Place.Index;
}

Operations Binder::splitPacked() {
  unsigned IsHigh[] = {S.takeList("op_sel").value_or(0),
                       S.takeList("op_sel_hi").value_or(~0u)};
  unsigned Negate[] = {S.takeList("neg_lo").value_or(0),
                       S.takeList("neg_hi").value_or(0)};
  if (Op.Row->Traits & ALURow::Packs) // v_pk_mov_b32
    IsHigh[1] = IsHigh[0];
  if ((Negate[0] || Negate[1]) && !FirstType.isFloat())
    S.refuse("negation of packed integers");
  Operations Parts = duplicate();
  for (auto [H, Half] : enumerate(Parts))
    for (auto [I, Source] : enumerate(Half.Sources)) {
      Source.Negate = Negate[H] >> I & 1;
      if (IsHigh[H] >> I & 1)
        selectHigh(S.Target, Source);
    }
  return Parts;
}

/// Makes one Operation for each element of the result.
Operations Binder::duplicate() {
  Op.Unused = Operation::Preserve;
  Operations Parts(2, Op);
  selectHigh(S.Target, Parts[1].Result);
  return Parts;
}

Operations Binder::bind() {
  ArrayRef<ALURow> Rows = getALURows();
  Op.Row = find_if(Rows, [&](const ALURow &Row) {
    return matches(Row.Pattern, Name) &&
           countOperands(Row.Signature) == S.Operands.size();
  });
  if (Op.Row == Rows.end())
    return {};

  auto [Results, Sources] = Op.Row->Signature.split(" = ");
  for (StringRef Word : split(Results, ' '))
    addResult(Word);
  for (StringRef Word : split(Sources, ' '))
    addSource(Word);
  if (!Op.HasResult)
    Op.Result.Format = {Type::Unsigned, FirstType.Bits};

  Op.Clamp = Op.HasResult && S.take("clamp");
  if (Op.Result.Format.isFloat())
    Op.Scale = double(S.takeNumber("mul").value_or(1)) /
               S.takeNumber("div").value_or(1);
  Op.DPP = takeDPP(S);

  unsigned Traits = Op.Row->Traits;
  if (Op.Result.Format.Bits == 16) {
    Op.Result.Width = 16;
    unsigned PreservesFrom = Traits & ALURow::KeepsHalf ? 9 : 10;
    if (!Op.IsScalar && S.Target.Generation >= PreservesFrom)
      Op.Unused = Operation::Preserve;
  }
  if (S.has("src0_sel"))
    takeSDWA();
  else if (Traits & ALURow::Mixes)
    takeMix();
  else if (!IsPacked)
    takeOpSel();

  refuseOverwrittenSource();

  Operations Ops = IsPacked                 ? splitPacked()
                   : Traits & ALURow::Packs ? duplicate()
                                            : Operations{Op};
  if (Traits & ALURow::Packs) {
    Ops[0].Sources.pop_back();
    Ops[1].Sources.erase(Ops[1].Sources.begin());
    if (Op.DPP)
      S.refuse("DPP on an instruction that packs its sources");
  }
  return Ops;
}

/// v_swap is two moves, which read before they write.
static Operations bindSwap(Syntax &S) {
  S.Name = S.Name.ends_with("16") ? "v_mov_b16" : "v_mov_b32";
  Operations Moves = Binder(S).bind();
  if (Moves.empty())
    return {};
  Operation Back = Moves[0];
  std::swap(Back.Result, Back.Sources[0]);
  Back.Result.Width = Moves[0].Result.Width;
  Moves.push_back(Back);
  return Moves;
}

Action xwave::bindALU(Syntax &S) {
  Operations Ops =
      matches("v_swap_b{16,32}", S.Name) ? bindSwap(S) : Binder(S).bind();
  return Ops.empty() ? nullptr : makeAction(std::move(Ops));
}

Action xwave::bindDualALU(Syntax &X, Syntax &Y) {
  Operations Ops;
  for (Syntax *Half : {&X, &Y}) {
    Operations Bound = Binder(*Half).bind();
    if (Bound.size() != 1)
      Half->refuse("instruction '" + Half->Mnemonic + "'");
    Ops.push_back(Bound[0]);
  }
  return makeAction(std::move(Ops));
}
