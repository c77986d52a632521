//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loads, stores and atomics. A mnemonic is a segment, a verb and a format,
/// which are decoded separately. Every access completes at once.
///
//===----------------------------------------------------------------------===//

#include "Addressing.h"
#include "Syntax.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>
#include <cstring>

using namespace llvm;
using namespace xwave;

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

namespace {
struct Format {
  StringLiteral Pattern;
  unsigned Size;
  bool IsSigned = false;
};

/// One run of bytes for each lane, and the registers that it comes from or
/// goes to.
struct Transfer {
  Addressing Where;
  Operand Data;
  const Format *What;
};

using Dwords = std::array<uint32_t, 16>;
} // namespace

static const Format Formats[] = {
    {"{byte,ubyte,b8,u8}", 1},
    {"{sbyte,i8}", 1, true},
    {"{short,ushort,b16,u16}", 2},
    {"{sshort,i16}", 2, true},
    {"{dword,b32}", 4},
    {"{dwordx2,b64}", 8},
    {"{dwordx3,b96}", 12},
    {"{dwordx4,b128}", 16},
    {"{dwordx8,b256}", 32},
    {"{dwordx16,b512}", 64},
};

static Dwords fetch(Wave &W, unsigned Lane, uint64_t Address, unsigned Size) {
  Dwords Data = {};
  if (!Size)
    return Data;
  ArrayRef<uint8_t> Found = locate(W, Lane, Address, Size, false);
  if (Found.size() < Size)
    std::memcpy(Data.data(), W.Group.Junk.bytes(Size).data(), Size);
  std::memcpy(Data.data(), Found.data(), Found.size());
  return Data;
}

static void load(Wave &W, const Transfer &T, const Accesses &Reached) {
  uint64_t Exec = W.exec();
  for (unsigned Lane = 0; Lane != W.Size; ++Lane) {
    if (!hasLane(Exec, Lane))
      continue;
    Dwords Data = fetch(W, Lane, Reached.Addresses[Lane], Reached.Sizes[Lane]);
    if (T.What->IsSigned)
      Data[0] = SignExtend32(Data[0], 8 * T.What->Size);
    uint32_t Old = W.lanes(T.Data)[Lane];
    if (T.Data.Part == LowHalf)
      Data[0] = (Old & 0xffff0000) | (Data[0] & 0xffff);
    else if (T.Data.Part == HighHalf)
      Data[0] = Data[0] << 16 | (Old & 0xffff);
    for (unsigned I = 0; I != T.Data.Dwords; ++I)
      W.lanes(T.Data, I)[Lane] = Data[I];
  }
}

static void store(Wave &W, const Transfer &T, const Accesses &Reached) {
  uint64_t Exec = W.exec();
  for (unsigned Lane = 0; Lane != W.Size; ++Lane) {
    unsigned Size = Reached.Sizes[Lane];
    if (!hasLane(Exec, Lane) || !Size)
      continue;
    Dwords Data;
    for (unsigned I = 0; I != T.Data.Dwords; ++I)
      Data[I] = W.lanes(T.Data, I)[Lane] >> (T.Data.Part == HighHalf ? 16 : 0);
    std::memcpy(locate(W, Lane, Reached.Addresses[Lane], Size, true).data(),
                Data.data(), Size);
  }
}

static Action makeAction(SmallVector<Transfer, 2> Transfers, bool IsStore) {
  for (Transfer &T : Transfers)
    T.Data.Dwords = divideCeil(T.What->Size, 4);
  return [Transfers = std::move(Transfers), IsStore](Wave &W) {
    std::array<Accesses, 2> Reached;
    for (auto [T, Computed] : zip(Transfers, Reached))
      Computed = T.Where.compute(W, T.What->Size);
    auto Queues = Transfers[0].Where.issue(W, Reached[0], !IsStore);
    for (unsigned I = 0; I != Transfers.size(); ++I) {
      const Transfer &T = Transfers[I];
      if (IsStore)
        store(W, T, Reached[I]);
      else
        W.deliver(T.Data, Queues, [&] { load(W, T, Reached[I]); });
    }
  };
}

static Action bindScalarLoad(Syntax &S, const Format &What) {
  Addressing Where{Addressing::Constant, S.operand(1), S.operand(2)};
  Where.Offset = S.takeNumber("offset").value_or(0);
  if (Where.Index.Kind == Operand::Constant && S.Target.Generation < 8)
    Where.Scale = 4;
  if (S.take("scale_offset") && Where.Index.Kind == Operand::Scalar)
    Where.Scale = What.Size;
  return [Where, &What, Result = S.operand(0)](Wave &W) {
    uint64_t Address = Where.compute(W, What.Size).Addresses[0];
    Dwords Data =
        fetch(W, 0, alignDown(Address, std::min(What.Size, 4u)), What.Size);
    if (What.IsSigned)
      Data[0] = SignExtend32(Data[0], 8 * What.Size);
    for (unsigned I = 0; I != Result.Dwords; ++I) {
      W.writeScalar(Result.dword(I), Data[I]);
      if (Result.Kind == Operand::Scalar)
        W.Counters.expectScalar(Result.Index + I);
    }
  };
}

/// Takes the address of a vector instruction, whose VGPR is operand \p First
/// and whose scalar operands, if any, start at \p Rest.
static Addressing takeAddress(Syntax &S, Addressing::SegmentType Segment,
                              unsigned First, unsigned Rest, unsigned Size) {
  Addressing Where{Segment};
  Where.Index = S.operand(First, Src0);
  Where.Offset = S.takeNumber("offset").value_or(0);
  if (Segment != Addressing::LDS && Rest < S.Operands.size())
    Where.Base = S.operand(Rest);
  if (Segment == Addressing::Buffer) {
    Where.Extra = S.operand(Rest + 1);
    S.take("offen");
    S.take("addr64");
  }
  if (S.take("scale_offset"))
    Where.Scale = Size;
  return Where;
}

/// Binds the DS instructions that move two elements at separate offsets.
static Action bindPair(Syntax &S, const Format &What, bool IsStore,
                       unsigned Stride) {
  SmallVector<Transfer, 2> Transfers;
  for (unsigned I : {0, 1}) {
    Transfer T{takeAddress(S, Addressing::LDS, !IsStore, 0, What.Size),
               IsStore ? S.operand(1 + I, Bank(Src1 + I))
                       : S.operand(0, Dst).dword(I * What.Size / 4),
               &What};
    T.Where.Offset = S.takeNumber(I ? "offset1" : "offset0").value_or(0) *
                     Stride * What.Size;
    Transfers.push_back(T);
  }
  return makeAction(std::move(Transfers), IsStore);
}

/// \p Rest is what follows the verb, such as `_d16_hi_u8` or `2st64_b32`.
static Action bindTransfer(Syntax &S, Addressing::SegmentType Segment,
                           StringRef Rest, bool IsStore) {
  auto Consume = [&](StringRef Word) {
    return Rest.consume_front(Word) || Rest.consume_back(Word);
  };
  bool IsPair = Rest.consume_front("2") || Rest.consume_front("_2addr");
  unsigned Stride = Consume("st64") || Consume("_stride64") ? 64 : 1;
  Halves Part = Consume("_d16_hi") ? HighHalf
                : Consume("_d16")  ? LowHalf
                                   : BothHalves;
  const Format *What = findRow(Formats, Rest.substr(1));
  if (!What)
    return nullptr;
  if (Segment == Addressing::Constant)
    return bindScalarLoad(S, *What);
  if (IsPair)
    return bindPair(S, *What, IsStore, Stride);

  bool IsDataFirst = !IsStore || Segment == Addressing::Buffer;
  Transfer T{takeAddress(S, Segment, IsDataFirst, 2, What->Size),
             IsDataFirst ? S.operand(0, Dst) : S.operand(1, Src1), What};
  T.Data.Part = IsStore && What->Size <= 2 && Part != HighHalf ? LowHalf : Part;
  return makeAction({T}, IsStore);
}

//===----------------------------------------------------------------------===//
// Atomics
//===----------------------------------------------------------------------===//

namespace {
struct Atomic {
  StringLiteral Pattern;
  /// The new contents, given the old ones and the instruction's data.
  Integer (*Update)(Integer Old, Integer Data, Type Element);
};
} // namespace

static Integer addFloats(Integer Old, Integer Data, Type Element) {
  Type Format = Element.Bits == 64 ? F64 : F32;
  return encodeFloat(decodeFloat(Old, Format) + decodeFloat(Data, Format),
                     Format);
}

/// A number beats a NaN, and -0.0 is below +0.0.
template <bool Least>
static Integer pickFloat(Integer Old, Integer Data, Type Element) {
  Type Format = Element.Bits == 64 ? F64 : F32;
  double X = decodeFloat(Old, Format), Y = decodeFloat(Data, Format);
  if (std::isunordered(X, Y))
    return std::isnan(Y) ? Old : Data;
  bool IsBelow = X < Y || (X == Y && std::signbit(X));
  return IsBelow == Least ? Old : Data;
}

#define SIZES "{,_x2,_b32,_b64,_u32,_u64,_i32,_i64}"
static const Atomic Atomics[] = {
    {"add" SIZES, [](Integer A, Integer B, Type) { return A + B; }},
    {"sub" SIZES, [](Integer A, Integer B, Type) { return A - B; }},
    {"and" SIZES, [](Integer A, Integer B, Type) { return A & B; }},
    {"or" SIZES, [](Integer A, Integer B, Type) { return A | B; }},
    {"xor" SIZES, [](Integer A, Integer B, Type) { return A ^ B; }},
    {"{,s,u}min" SIZES,
     [](Integer A, Integer B, Type) { return std::min(A, B); }},
    {"{,s,u}max" SIZES,
     [](Integer A, Integer B, Type) { return std::max(A, B); }},
    {"{swap,cmpswap,cmpst,cmpstore,wrxchg,storexchg}" SIZES,
     [](Integer, Integer B, Type) { return B; }},
    {"add_f{32,64}", addFloats},
    {"fmin{,_x2}", pickFloat<true>},
    {"fmax{,_x2}", pickFloat<false>},
    {"min{,_num}_f{32,64}", pickFloat<true>},
    {"max{,_num}_f{32,64}", pickFloat<false>},
};
#undef SIZES

static Action bindAtomic(Syntax &S, Addressing::SegmentType Segment,
                         StringRef Verb, bool Returns) {
  const Atomic *Row = findRow(Atomics, Verb);
  if (!Row)
    return nullptr;
  bool IsSigned = Verb.starts_with("sm") || Verb.contains("_i");
  bool IsWide = Verb.ends_with("64") || Verb.ends_with("x2");
  Type Element{IsSigned ? Type::Signed : Type::Unsigned,
               uint8_t(IsWide ? 64 : 32)};
  unsigned Size = Element.Bits / 8;

  // A buffer's data comes first, and is also where the result goes.
  bool IsBuffer = Segment == Addressing::Buffer;
  unsigned First = IsBuffer || Returns;
  Addressing Where =
      takeAddress(S, Segment, First, IsBuffer ? 2 : First + 2, Size);
  Operand Data = IsBuffer ? S.operand(0, Dst) : S.operand(First + 1, Src1);
  Operand Result = S.operand(0, Dst);
  Result.Dwords = Data.Dwords = Size / 4;
  bool Compares = Verb.starts_with("cmp");
  Operand Comparand = Data;
  if (Verb.starts_with("cmpswap"))
    Comparand.Index += Data.Dwords;
  else if (Compares)
    Comparand = S.operand(First + 2, Src2);
  // ds_cmpst names its comparand first, and ds_cmpstore its data.
  if (Verb.starts_with("cmpst_"))
    std::swap(Data, Comparand);

  return [=](Wave &W) {
    Accesses Reached = Where.compute(W, Size);
    Lanes Values = W.read(Data), Expected = W.read(Comparand), Old = {};
    for (unsigned Lane = 0; Lane != W.Size; ++Lane) {
      if (!hasLane(W.exec(), Lane) || Reached.Sizes[Lane] != Size)
        continue;
      uint8_t *Memory =
          locate(W, Lane, Reached.Addresses[Lane], Size, true).data();
      std::memcpy(&Old[Lane], Memory, Size);
      uint64_t New = Row->Update(Element.extend(Old[Lane]),
                                 Element.extend(Values[Lane]), Element);
      if (!Compares || Old[Lane] == Expected[Lane])
        std::memcpy(Memory, &New, Size);
    }
    auto Queues = Where.issue(W, Reached, Returns);
    if (Returns)
      W.deliver(Result, Queues, [&] { W.write(Result, Old, W.exec()); });
  };
}

Action xwave::bindMemory(Syntax &S) {
  static const struct {
    StringLiteral Pattern;
    Addressing::SegmentType Segment;
  } Segments[] = {
      {"global", Addressing::Global},   {"flat", Addressing::Flat},
      {"scratch", Addressing::Scratch}, {"ds", Addressing::LDS},
      {"buffer", Addressing::Buffer},   {"s", Addressing::Constant}};
  auto [Prefix, Rest] = S.Name.split('_');
  const auto *Row = findRow(Segments, Prefix);
  if (!Row ||
      (Row->Segment == Addressing::Constant && !Rest.starts_with("load")))
    return nullptr;

  // Of the cache policy, only the request for an atomic's result matters.
  bool Returns = S.take("glc") || S.take("sc0") ||
                 S.take("th").value_or("").contains("RETURN");
  for (StringRef Policy : {"slc", "dlc", "scc", "sc1", "nt", "nv", "scope"})
    S.take(Policy);

  if (Rest.consume_front("atomic_"))
    return bindAtomic(S, Row->Segment, Rest, Returns);
  if (Row->Segment == Addressing::LDS) {
    auto [Verb, Suffix] = Rest.split("_rtn");
    if (Action Bound = bindAtomic(S, Addressing::LDS, (Verb + Suffix).str(),
                                  !Suffix.empty()))
      return Bound;
  }
  bool IsStore = Rest.consume_front("store") || Rest.consume_front("write");
  if (IsStore || Rest.consume_front("load") || Rest.consume_front("read"))
    return bindTransfer(S, Row->Segment, Rest, IsStore);
  return nullptr;
}
