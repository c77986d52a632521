//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One row for each family of ALU instructions. Operand selection, modifiers,
/// rounding, denormals, saturation and carries are ALU.cpp's work.
///
//===----------------------------------------------------------------------===//

#include "ALUTable.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cmath>

using namespace llvm;
using namespace xwave;
using std::max;
using std::min;

static void setResult(LaneState &L, double Result) { L.FloatResult = Result; }

template <typename T> static void setResult(LaneState &L, T Result) {
  L.IntegerResult = Result;
}

template <typename T> static T withFlag(LaneState &L, bool Flag, T Result) {
  L.Flag = Flag;
  return Result;
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

static Integer lowBits(unsigned Count) { return (Integer(1) << Count) - 1; }

static int shiftAmount(const LaneState &L, Integer Amount) {
  return Amount & (L.ResultType.Bits - 1);
}

static Integer extractField(const LaneState &L, Integer Value, Integer Offset,
                            unsigned Width) {
  if (Width == 0)
    return 0;
  Type Field{L.SourceType.Kind, uint8_t(min(Width, 64u))};
  return Field.extend(Value >> shiftAmount(L, Offset));
}

static int findLowestOne(uint64_t Value) {
  return Value ? countr_zero(Value) : -1;
}

/// Counts the leading bits that are zero, or in a negative value one.
static int countLeading(const LaneState &L, Integer Value) {
  uint64_t Magnitude = Value < 0 ? ~Value : Value;
  return Magnitude ? L.SourceType.Bits - bit_width(Magnitude) : -1;
}

static int countBelow(const LaneState &L, uint64_t Mask) {
  return popcount<uint64_t>(Mask & lowBits(L.Lane));
}

static uint32_t permuteBytes(uint64_t Source, uint32_t Selectors) {
  uint32_t Result = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8) {
    uint8_t Selector = Selectors >> Shift;
    uint8_t Byte = Selector < 8    ? Source >> 8 * Selector
                   : Selector < 12 ? -(Source >> (16 * (Selector - 8) + 15) & 1)
                                   : -(Selector > 12);
    Result |= uint32_t(Byte) << Shift;
  }
  return Result;
}

static Integer applyTruthTable(Integer A, Integer B, Integer C, Integer Table) {
  Integer Result = 0;
  for (unsigned Row = 0; Row != 8; ++Row)
    if (Table >> Row & 1)
      Result |= (Row & 4 ? A : ~A) & (Row & 2 ? B : ~B) & (Row & 1 ? C : ~C);
  return Result;
}

/// \p SignedSources has bit 0 for the bytes of \p A, and bit 1 for those of \p
/// B.
static Integer dotBytes(Integer A, Integer B, Integer SignedSources) {
  auto Byte = [](Integer Word, bool IsSigned) {
    return Type{IsSigned ? Type::Signed : Type::Unsigned, 8}.extend(Word);
  };
  Integer Sum = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8)
    Sum += Byte(A >> Shift, SignedSources & 1) *
           Byte(B >> Shift, SignedSources & 2);
  return Sum;
}

static Integer packHalves(uint16_t Low, uint16_t High) {
  return uint32_t(High) << 16 | Low;
}

static Integer saturate(const LaneState &L, Integer Value) {
  return std::clamp(Value, L.ResultType.min(), L.ResultType.max());
}

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

static double roundTo(Type Format, double X) {
  return decodeFloat(encodeFloat(X, Format), Format);
}

/// Multiplies and adds with a rounded and flushed product.
static double multiplyAdd(Type Format, double X, double Y, double Z) {
  return decodeFloat(Format.flush(encodeFloat(X * Y, Format)), Format) + Z;
}

static double truncateToHalf(double X) {
  if (!std::isfinite(X))
    return X;
  uint64_t Nearest = encodeFloat(X, F16);
  bool RoundedUp = std::fabs(decodeFloat(Nearest, F16)) > std::fabs(X);
  return decodeFloat(Nearest - RoundedUp, F16);
}

static Integer convertToInteger(const LaneState &L, double X) {
  return std::isnan(X) ? 0 : saturate(L, Integer(std::clamp(X, -1e20, 1e20)));
}

static double minimum(double X, double Y) {
  if (std::isunordered(X, Y))
    return std::isnan(X) ? X : Y;
  return X < Y || (X == Y && std::signbit(X)) ? X : Y;
}

static double maximum(double X, double Y) { return -minimum(-X, -Y); }

/// A number beats a NaN, except for a signaling one in IEEE mode.
static double minNumber(const LaneState &L, double X, double Y) {
  if (L.IsIEEE && (isSignaling(X) || isSignaling(Y)))
    return isSignaling(X) ? X : Y;
  return std::isnan(X) ? Y : std::isnan(Y) ? X : minimum(X, Y);
}

static double maxNumber(const LaneState &L, double X, double Y) {
  return -minNumber(L, -X, -Y);
}

static double median(const LaneState &L, double X, double Y, double Z) {
  if (std::isunordered(X, Y) || std::isnan(Z))
    return minNumber(L, minNumber(L, X, Y), Z);
  return maximum(minimum(X, Y), minimum(maximum(X, Y), Z));
}

static double fraction(const LaneState &L, double X) {
  double BelowOne = 1 - std::ldexp(1, -L.ResultType.FractionBits - 1);
  return min(X - std::floor(X), BelowOne);
}

static int binaryExponent(double X) {
  return std::isfinite(X) && X != 0 ? std::ilogb(X) + 1 : 0;
}

static bool isDenormal(Type Format, long double X) {
  return X != 0 && std::ilogb(X) < Format.minExponent();
}

/// The bit that stands for the class of \p X in v_cmp_class's mask.
static int classify(const LaneState &L, double X) {
  if (std::isnan(X))
    return !isSignaling(X);
  int Rank = std::isinf(X) ? 3 : X == 0 ? 0 : 2 - isDenormal(L.SourceType, X);
  return std::signbit(X) ? 5 - Rank : 6 + Rank;
}

static int divisionScale(Type Format) { return Format.Bits == 64 ? 128 : 64; }

/// Scales \p X, which is one of the other two, so that the steps of a division
/// meet no denormals. The flag says that the quotient is scaled as well.
static double scaleForDivision(LaneState &L, double X, double Denominator,
                               double Numerator) {
  Type Format = L.ResultType;
  int Scale = divisionScale(Format);
  auto Exponent = [&](double Value) {
    return std::clamp(std::ilogb(Value), -Format.maxExponent(),
                      Format.maxExponent() + 1);
  };
  L.Flag = false;
  if (Numerator == 0 || Denominator == 0)
    return NAN;
  if (Exponent(Numerator) - Exponent(Denominator) >=
      (Format.Bits == 64 ? 768 : 96))
    return withFlag(L, true, X == Denominator ? std::ldexp(X, Scale) : X);
  if (isDenormal(Format, Denominator))
    return std::ldexp(X, Scale);
  long double Reciprocal = 1.0L / Denominator;
  L.Flag = isDenormal(Format, Numerator * Reciprocal);
  if (isDenormal(Format, Reciprocal))
    return !*L.Flag || X == Denominator ? std::ldexp(X, -Scale) : X;
  if (*L.Flag)
    return X == Numerator ? std::ldexp(X, Scale) : X;
  bool IsTiny = Exponent(Numerator) + Format.maxExponent() <=
                (Format.Bits == 64 ? 53 : 23);
  return IsTiny ? std::ldexp(X, Scale) : X;
}

/// The last step of a division, which undoes the scaling of \p Quotient.
static double finishDivision(Type Format, double X, double Y, double Quotient,
                             bool IsScaled) {
  if (!IsScaled)
    return fuse(X, Y, Quotient, Format);
  int Scale = divisionScale(Format) * (std::fabs(Quotient) >= 1 ? 1 : -1);
  if (Format.Bits == 64)
    return std::ldexp(std::fmal(X, Y, Quotient), Scale);
  return std::ldexp(fuse(X, Y, Quotient, Format), Scale);
}

/// Gives \p Quotient its sign, or replaces it where the division is special.
static double fixDivision(Type Format, double Quotient, double Denominator,
                          double Numerator) {
  double Exact = Numerator / Denominator;
  if (!std::isfinite(Numerator) || !std::isfinite(Denominator) ||
      Numerator == 0 || Denominator == 0)
    return Exact;
  if (std::ilogb(Numerator) - std::ilogb(Denominator) <
      Format.minExponent() - Format.FractionBits - 1)
    return std::copysign(0, Exact);
  return std::copysign(std::isnan(Quotient) ? HUGE_VAL : Quotient, Exact);
}

namespace {
enum Order { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
} // namespace

template <unsigned Accepted> static void compare(LaneState &L) {
  auto Relate = [](auto A, auto B) {
    return A < B ? Less : A > B ? Greater : A == B ? Equal : Unordered;
  };
  Order Found = L.SourceType.isFloat() ? Relate(L.Floats[0], L.Floats[1])
                                       : Relate(L.Integers[0], L.Integers[1]);
  L.IntegerResult = (Found & Accepted) != 0;
}

//===----------------------------------------------------------------------===//
// The table
//===----------------------------------------------------------------------===//

// In an expression, A to D are the sources as integers, and X to Z as floats.
#define OP(Expression)                                                         \
  [](LaneState &L) {                                                           \
    [[maybe_unused]] const auto &[A, B, C, D] = L.Integers;                    \
    [[maybe_unused]] const auto &[X, Y, Z, W] = L.Floats;                      \
    setResult(L, Expression);                                                  \
  }
#define INTS "_{i,u}{16,32,64}"
#define BITS "_b{16,32,64}"
#define FLOATS "_{f16,bf16,f32,f64}"
#define CMP(Predicate)                                                         \
  "{v_cmp,v_cmpx,s_cmp}_" Predicate "_{i,u,f}{16,32,64}", "flag = T T"
#define CMPK(Predicate, Accepted)                                              \
  {"s_cmpk_" Predicate "_i32", "flag = T i16", compare<Accepted>}, {           \
    "s_cmpk_" Predicate "_u32", "flag = T u16", compare<Accepted>              \
  }

// clang-format off
static constexpr ALURow Rows[] = {
  // Moves and selects.
  {"{s,v}_mov" BITS, "T = T", OP(A)},
  {"v_mov_b32", "T = T T", OP(A), ALURow::Packs}, // v_pk_mov_b32
  {"v_accvgpr_{read,write,mov}{,_b32}", "u32 = u32", OP(A)},
  {"s_movk_i32", "T = i16", OP(A)},
  {"s_cmov" BITS, "T = T old flag", OP(C ? A : B)},
  {"s_cmovk_i32", "T = i16 old flag", OP(C ? A : B)},
  {"s_cselect" BITS, "T = T T flag", OP(C ? A : B)},
  {"v_cndmask" BITS, "T = T T flag", OP(C ? B : A)},
  {"v_cndmask" BITS, "T = T T vcc", OP(C ? B : A)},
  {"s_sext_i32_{i8,i16}", "T = S", OP(A)},
  {"v_cvt_{i32_i16,u32_u16}", "T = S", OP(A)},
  {"s_pack_ll_b32_b16", "T = T T", OP(packHalves(A, B))},
  {"s_pack_lh_b32_b16", "T = T T", OP(packHalves(A, B >> 16))},
  {"s_pack_hl_b32_b16", "T = T T", OP(packHalves(A >> 16, B))},
  {"s_pack_hh_b32_b16", "T = T T", OP(packHalves(A >> 16, B >> 16))},
  {"v_cvt_pk_{i16_i32,u16_u32}", "T = S S", OP(saturate(L, A)), ALURow::Packs},

  // Sums. Whether v_add_u32 and v_add_i32 have a carry depends on the chip.
  {"s_add{,_co}_{i,u}32", "T flag = T T", OP(A + B)},
  {"s_sub{,_co}_{i,u}32", "T flag = T T", OP(A - B)},
  {"s_addk{,_co}_i32", "T flag = old i16", OP(A + B)},
  {"v_add{,_co}_{i,u}32", "u32 flag = u32 u32", OP(A + B)},
  {"v_sub{,_co}_{i,u}32", "u32 flag = u32 u32", OP(A - B)},
  {"v_subrev{,_co}_{i,u}32", "u32 flag = u32 u32", OP(B - A)},
  {"{s,v}_add{c,c_co,_co_ci}_u32", "T flag = T T flag", OP(A + B + C)},
  {"{s,v}_sub{b,b_co,_co_ci}_u32", "T flag = T T flag", OP(A - B - C)},
  {"v_sub{brev,brev_co,rev_co_ci}_u32", "T flag = T T flag", OP(B - A - C)},
  {"v_add_i16", "T = T T", OP(A + B), ALURow::KeepsHalf},
  {"v_sub_i16", "T = T T", OP(A - B), ALURow::KeepsHalf},
  {"{s,v}_add{,_nc}" INTS, "T = T T", OP(A + B)},
  {"{s,v}_sub{,_nc}" INTS, "T = T T", OP(A - B)},
  {"v_subrev{,_nc}" INTS, "T = T T", OP(B - A)},
  {"v_add3_u32", "T = T T T", OP(A + B + C)},
  {"v_xad_u32", "T = T T T", OP((A ^ B) + C)},
  {"v_sad_u32", "T = T T T", OP(max(A, B) - min(A, B) + C)},
  {"s_abs_i32", "T nonzero = T", OP(max(A, -A))},
  {"s_absdiff_i32", "T nonzero = T T", OP(std::abs(int64_t(int32_t(A - B))))},

  // Products.
  {"{s,v}_mul{,_lo}" INTS, "T = T T", OP(uint64_t(A) * uint64_t(B))},
  {"s_mulk_i32", "T = old i16", OP(A * B)},
  {"v_mul_{i32_i24,u32_u24}", "T = S S", OP(A * B)},
  {"{s,v}_mul_hi_{i32,u32,i32_i24,u32_u24}", "T = S S", OP(A * B >> 32)},
  {"v_mad_legacy_{i,u}16", "T = T T T", OP(A * B + C)},
  {"v_mad_{i16,u16,u32}", "T = T T T", OP(A * B + C), ALURow::KeepsHalf},
  {"v_mad_{i32_i16,u32_u16,i32_i24,u32_u24}", "T = S S T", OP(A * B + C)},
  {"v_mad_nc_{i64_i32,u64_u32}", "T = S S T", OP(A * B + C)},
  {"v_mad{,_co}_u64_u32", "T flag = S S T", OP(A * B + C)},
  {"v_mad{,_co}_i64_i32", "T flag = S S T",
   OP(withFlag(L, A * B + C < 0, A * B + C))},
  {"v_dot4_u32_u8", "T = T T T", OP(dotBytes(A, B, 0b00) + C)},
  {"v_dot4_i32_i8", "T = T T T", OP(dotBytes(A, B, 0b11) + C)},
  {"v_dot4c_i32_i8", "T = T T old", OP(dotBytes(A, B, 0b11) + C)},
  {"v_dot4_i32_iu8", "T = T T T neg_lo", OP(dotBytes(A, B, D) + C)},

  // Integer minima and maxima.
  {"s_min_{i,u}32", "T flag = T T", OP(withFlag(L, A < B, min(A, B)))},
  {"s_max_{i,u}32", "T flag = T T", OP(withFlag(L, A > B, max(A, B)))},
  {"v_min" INTS, "T = T T", OP(min(A, B))},
  {"v_max" INTS, "T = T T", OP(max(A, B))},
  {"v_min3" INTS, "T = T T T", OP(min({A, B, C})), ALURow::KeepsHalf},
  {"v_max3" INTS, "T = T T T", OP(max({A, B, C})), ALURow::KeepsHalf},
  {"v_med3" INTS, "T = T T T", OP(std::clamp(C, min(A, B), max(A, B))),
   ALURow::KeepsHalf},
  {"v_minmax" INTS, "T = T T T", OP(max(min(A, B), C))},
  {"v_maxmin" INTS, "T = T T T", OP(min(max(A, B), C))},
  {"v_add_min" INTS, "T = T T T", OP(min(saturate(L, A + B), C))},
  {"v_add_max" INTS, "T = T T T", OP(max(saturate(L, A + B), C))},

  // Logic.
  {"s_not" BITS, "T nonzero = T", OP(~A)},
  {"s_and" BITS, "T nonzero = T T", OP(A & B)},
  {"s_or" BITS, "T nonzero = T T", OP(A | B)},
  {"s_xor" BITS, "T nonzero = T T", OP(A ^ B)},
  {"s_nand" BITS, "T nonzero = T T", OP(~(A & B))},
  {"s_nor" BITS, "T nonzero = T T", OP(~(A | B))},
  {"s_xnor" BITS, "T nonzero = T T", OP(~(A ^ B))},
  {"s_and{n2,_not1}" BITS, "T nonzero = T T", OP(A & ~B)},
  {"s_or{n2,_not1}" BITS, "T nonzero = T T", OP(A | ~B)},
  {"v_not" BITS, "T = T", OP(~A)},
  {"v_and" BITS, "T = T T", OP(A & B)},
  {"v_or" BITS, "T = T T", OP(A | B)},
  {"v_xor" BITS, "T = T T", OP(A ^ B)},
  {"v_xnor_b32", "T = T T", OP(~(A ^ B))},
  {"v_or3_b32", "T = T T T", OP(A | B | C)},
  {"v_xor3_b32", "T = T T T", OP(A ^ B ^ C)},
  {"v_and_or_b32", "T = T T T", OP((A & B) | C)},
  {"v_bfi_b32", "T = T T T", OP((A & B) | (~A & C))},
  {"v_bitop3" BITS, "T = T T T bitop3", OP(applyTruthTable(A, B, C, D)),
   ALURow::KeepsHalf},
  {"v_bitop2_b32", "T = T T zero bitop3", OP(applyTruthTable(A, B, C, D))},

  // Shifts and fields.
  {"s_lshl" BITS, "T nonzero = T N", OP(A << shiftAmount(L, B))},
  {"s_{lshr_b,ashr_i}{32,64}", "T nonzero = T N", OP(A >> shiftAmount(L, B))},
  {"v_lshl" BITS, "T = T N", OP(A << shiftAmount(L, B))},
  {"v_{lshr_b,ashr_i}{32,64}", "T = T N", OP(A >> shiftAmount(L, B))},
  {"v_lshlrev" BITS, "T = N T", OP(B << shiftAmount(L, A))},
  {"v_{lshrrev_b,ashrrev_i}{16,32,64}", "T = N T", OP(B >> shiftAmount(L, A))},
  {"s_lshl1_add_u32", "T flag = T T", OP((A << 1) + B)},
  {"s_lshl2_add_u32", "T flag = T T", OP((A << 2) + B)},
  {"s_lshl3_add_u32", "T flag = T T", OP((A << 3) + B)},
  {"s_lshl4_add_u32", "T flag = T T", OP((A << 4) + B)},
  {"v_lshl_add_u32", "T = T N T", OP((A << (B & 31)) + C)},
  {"v_lshl_add_u64", "T = T N T", OP((A << (B & 7)) + C)},
  {"v_add_lshl_u32", "T = T T N", OP((A + B) << (C & 31))},
  {"v_lshl_or_b32", "T = T N T", OP(A << (B & 31) | C)},
  {"v_alignbit_b32", "T = T T N", OP((A << 32 | B) >> (C & 31))},
  {"v_alignbyte_b32", "T = T T N", OP((A << 32 | B) >> 8 * (C & 3))},
  {"v_perm_b32", "T = T T T", OP(permuteBytes(A << 32 | B, C))},
  {"s_bfe" INTS, "T nonzero = T N", OP(extractField(L, A, B, B >> 16 & 127))},
  {"v_bfe_{i,u}32", "T = T N N", OP(extractField(L, A, B, C & 31))},
  {"{s,v}_bfm" BITS, "T = N N",
   OP(lowBits(shiftAmount(L, A)) << shiftAmount(L, B))},

  // Single bits, and counts of them.
  {"s_bitset0" BITS, "T = N old", OP(B & ~(Integer(1) << shiftAmount(L, A)))},
  {"s_bitset1" BITS, "T = N old", OP(B | Integer(1) << shiftAmount(L, A))},
  {"s_bitcmp0" BITS, "flag = T N", OP(~A >> shiftAmount(L, B) & 1)},
  {"s_bitcmp1" BITS, "flag = T N", OP(A >> shiftAmount(L, B) & 1)},
  {"{s_brev,v_bfrev}" BITS, "T = T",
   OP(reverseBits<uint64_t>(A) >> (64 - L.ResultType.Bits))},
  {"s_bcnt0_i32" BITS, "T nonzero = S",
   OP(L.SourceType.Bits - popcount<uint64_t>(A))},
  {"s_bcnt1_i32" BITS, "T nonzero = S", OP(popcount<uint64_t>(A))},
  {"v_bcnt_u32_b32", "T = T T", OP(popcount<uint64_t>(A) + B)},
  {"v_mbcnt_lo_u32_b32", "T = T T", OP(countBelow(L, A) + B)},
  {"v_mbcnt_hi_u32_b32", "T = T T", OP(countBelow(L, A << 32) + B)},
  {"s_ff0_i32" BITS, "T = S", OP(findLowestOne(A ^ L.SourceType.mask()))},
  {"{s_ff1_i32,s_ctz_i32,v_ctz_i32,v_ffbl}" BITS, "T = S",
   OP(findLowestOne(A))},
  {"{s_flbit,s_clz,s_cls,v_clz,v_cls}_i32{,_b32,_b64,_u32,_u64,_i64}", "T = S",
   OP(countLeading(L, A))},
  {"v_ffbh_{i,u}32", "T = T", OP(countLeading(L, A))},

  // Comparisons.
  {CMP("f"), compare<0>},
  {CMP("lt"), compare<Less>},
  {CMP("eq"), compare<Equal>},
  {CMP("le"), compare<Less | Equal>},
  {CMP("gt"), compare<Greater>},
  {CMP("{lg,ne}"), compare<Less | Greater>},
  {CMP("ge"), compare<Greater | Equal>},
  {CMP("o"), compare<Less | Equal | Greater>},
  {CMP("u"), compare<Unordered>},
  {CMP("nge"), compare<Unordered | Less>},
  {CMP("nlg"), compare<Unordered | Equal>},
  {CMP("ngt"), compare<Unordered | Less | Equal>},
  {CMP("nle"), compare<Unordered | Greater>},
  {CMP("neq"), compare<Unordered | Less | Greater>},
  {CMP("nlt"), compare<Unordered | Greater | Equal>},
  {CMP("{t,tru}"), compare<Unordered | Less | Equal | Greater>},
  CMPK("lt", Less),
  CMPK("eq", Equal),
  CMPK("le", Less | Equal),
  CMPK("gt", Greater),
  CMPK("lg", Less | Greater),
  CMPK("ge", Greater | Equal),
  {"v_cmp{,x}_class" FLOATS, "flag = T N", OP(B >> classify(L, X) & 1),
   ALURow::KeepsInputs},

  // Float arithmetic.
  {"{s,v}_add" FLOATS, "T = T T", OP(X + Y)},
  {"{s,v}_sub" FLOATS, "T = T T", OP(X - Y)},
  {"v_subrev" FLOATS, "T = T T", OP(Y - X)},
  {"{s,v}_mul" FLOATS, "T = T T", OP(X * Y)},
  {"v_fma_legacy_f16", "T = T T T", OP(fuse(X, Y, Z, F16))},
  {"{s,v}_fma{,ak,mk}" FLOATS, "T = T T T", OP(fuse(X, Y, Z, L.ResultType)),
   ALURow::KeepsHalf},
  {"{s,v}_fmac" FLOATS, "T = T T old", OP(fuse(X, Y, Z, L.ResultType))},
  {"v_mad{ak_f16,mk_f16,_legacy_f16}", "T = T T T",
   OP(multiplyAdd(F16, X, Y, Z)), ALURow::Flushes},
  {"v_mad{,ak,mk}" FLOATS, "T = T T T", OP(multiplyAdd(L.ResultType, X, Y, Z)),
   ALURow::Flushes | ALURow::KeepsHalf},
  {"v_mac" FLOATS, "T = T T old", OP(multiplyAdd(L.ResultType, X, Y, Z)),
   ALURow::Flushes | ALURow::KeepsHalf},
  {"v_fma_mix{_f32,_f32_bf16,lo_f16,hi_f16,lo_bf16,hi_bf16}", "T = f32 f32 f32",
   OP(roundTo(F32, fuse(X, Y, Z, F32))), ALURow::Mixes | ALURow::KeepsHalf},
  {"v_mad_mix{_f32,lo_f16,hi_f16}", "T = f32 f32 f32",
   OP(roundTo(F32, multiplyAdd(F32, X, Y, Z))),
   ALURow::Mixes | ALURow::KeepsHalf | ALURow::FlushesF32},
  {"v_ldexp" FLOATS, "T = T N", OP(std::ldexp(X, B))},
  {"v_frexp_mant" FLOATS, "T = T", OP(std::ldexp(X, -binaryExponent(X)))},
  {"v_frexp_exp_{i16,i32}" FLOATS, "T = S", OP(binaryExponent(X))},
  {"{s,v}_floor" FLOATS, "T = T", OP(std::floor(X))},
  {"{s,v}_ceil" FLOATS, "T = T", OP(std::ceil(X))},
  {"{s,v}_trunc" FLOATS, "T = T", OP(std::trunc(X))},
  {"{s,v}_rndne" FLOATS, "T = T", OP(std::rint(X))},
  {"v_fract" FLOATS, "T = T", OP(fraction(L, X))},

  // Float minima and maxima. The `_num` chips have no IEEE mode.
  {"{s,v}_min{,_num}" FLOATS, "T = T T", OP(minNumber(L, X, Y)),
   ALURow::KeepsBeforeGFX9},
  {"{s,v}_max{,_num}" FLOATS, "T = T T", OP(maxNumber(L, X, Y)),
   ALURow::KeepsBeforeGFX9},
  {"v_min3{,_num}" FLOATS, "T = T T T", OP(minNumber(L, minNumber(L, X, Y), Z)),
   ALURow::KeepsBeforeGFX9 | ALURow::KeepsHalf},
  {"v_max3{,_num}" FLOATS, "T = T T T", OP(maxNumber(L, maxNumber(L, X, Y), Z)),
   ALURow::KeepsBeforeGFX9 | ALURow::KeepsHalf},
  {"v_med3{,_num}" FLOATS, "T = T T T", OP(median(L, X, Y, Z)),
   ALURow::KeepsBeforeGFX9 | ALURow::KeepsHalf},
  {"v_minmax{,_num}" FLOATS, "T = T T T",
   OP(maxNumber(L, minNumber(L, X, Y), Z))},
  {"v_maxmin{,_num}" FLOATS, "T = T T T",
   OP(minNumber(L, maxNumber(L, X, Y), Z))},
  {"{s,v}_minimum" FLOATS, "T = T T", OP(minimum(X, Y))},
  {"{s,v}_maximum" FLOATS, "T = T T", OP(maximum(X, Y))},
  {"v_minimum3" FLOATS, "T = T T T", OP(minimum(minimum(X, Y), Z))},
  {"v_maximum3" FLOATS, "T = T T T", OP(maximum(maximum(X, Y), Z))},
  {"v_minimummaximum" FLOATS, "T = T T T", OP(maximum(minimum(X, Y), Z))},
  {"v_maximumminimum" FLOATS, "T = T T T", OP(minimum(maximum(X, Y), Z))},
  {"v_min_legacy_f32", "T = T T", OP(X < Y ? X : Y), ALURow::KeepsBeforeGFX9},
  {"v_max_legacy_f32", "T = T T", OP(X >= Y ? X : Y), ALURow::KeepsBeforeGFX9},

  // Approximations, which are correctly rounded here, and division.
  {"v{,_s}_rcp{,_iflag}" FLOATS, "T = T", OP(1 / X), ALURow::FlushesF32},
  {"v{,_s}_rsq" FLOATS, "T = T", OP(1 / std::sqrt(X)), ALURow::FlushesF32},
  {"v{,_s}_sqrt" FLOATS, "T = T", OP(std::sqrt(X)), ALURow::FlushesF32},
  {"v{,_s}_exp" FLOATS, "T = T", OP(std::exp2(X)), ALURow::FlushesF32},
  {"v{,_s}_log" FLOATS, "T = T", OP(std::log2(X)), ALURow::FlushesF32},
  {"v_div_scale" FLOATS, "T flag = T T T", OP(scaleForDivision(L, X, Y, Z))},
  {"v_div_fmas" FLOATS, "T = T T T vcc",
   OP(finishDivision(L.ResultType, X, Y, Z, D)), ALURow::KeepsInputs},
  {"v_div_fixup_legacy_f16", "T = T T T", OP(fixDivision(F16, X, Y, Z))},
  {"v_div_fixup" FLOATS, "T = T T T", OP(fixDivision(L.ResultType, X, Y, Z)),
   ALURow::KeepsHalf},

  // Conversions.
  {"{s,v}_cvt" FLOATS FLOATS, "T = S", OP(X)},
  {"s_cvt_hi_f32_f16", "T = u32", OP(decodeFloat(A >> 16, F16))},
  {"{s,v}_cvt" FLOATS INTS, "T = S", OP(double(A))},
  {"{s,v}_cvt" INTS FLOATS, "T = S", OP(convertToInteger(L, X))},
  {"v_cvt_f32_ubyte0", "T = u32", OP(double(A & 255))},
  {"v_cvt_f32_ubyte1", "T = u32", OP(double(A >> 8 & 255))},
  {"v_cvt_f32_ubyte2", "T = u32", OP(double(A >> 16 & 255))},
  {"v_cvt_f32_ubyte3", "T = u32", OP(double(A >> 24))},
  {"v_pack_b32_f16", "S = S S", OP(X), ALURow::Packs},
  {"v_cvt_pk_{f16,bf16}_f32", "T = S S", OP(X), ALURow::Packs},
  {"{s,v}_cvt_pk{,_}rtz_f16_f32", "T = S S", OP(truncateToHalf(X)),
   ALURow::Packs},
};
// clang-format on

ArrayRef<ALURow> xwave::getALURows() { return Rows; }
