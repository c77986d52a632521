//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The instructions and modifiers that move values between lanes. Behaviour
/// that AMD's documents leave open or disagree on gives garbage, so that no
/// code can pass a test by relying on it.
///
//===----------------------------------------------------------------------===//

#include "CrossLane.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace xwave;

LaneMove::Effect LaneMove::apply(Wave &W, Lanes &Values) const {
  const Lanes Before = Values;
  uint64_t Exec = W.exec();
  Effect Result{Exec & Enabled, 0};
  for (unsigned Lane = 0; Lane != W.Size; ++Lane) {
    int Source = Sources[Lane];
    Outcome What = Source == Unconfirmed   ? Junk
                   : Source == OutOfRange  ? IfOutOfRange
                   : hasLane(Exec, Source) ? Read
                                           : IfInactive;
    Values[Lane] = What == Read   ? Before[Source]
                   : What == Junk ? W.Group.Junk.next()
                                  : 0;
    Result.Written &= ~(uint64_t(What == Skip) << Lane);
    Result.Spoiled |= uint64_t(What == Junk) << Lane;
  }
  return Result;
}

//===----------------------------------------------------------------------===//
// DPP
//===----------------------------------------------------------------------===//

/// Lane \p To, if it is in the same group of \p Width lanes as \p From.
static int within(int Width, int From, int To) {
  return (From & -Width) == (To & -Width) ? To : LaneMove::OutOfRange;
}

/// The lane at \p Position, modulo \p Width, in the group of \p Lane.
static int wrap(int Width, int Lane, int Position) {
  return (Lane & -Width) | (Position & (Width - 1));
}

static int permuteQuad(int I, int N) { return wrap(4, I, N >> 2 * (I & 3)); }

static int broadcastRow(int I, int N) {
  return I > N ? (I & ~N) - 1 : LaneMove::Unconfirmed;
}

namespace {
struct DPPControl {
  StringLiteral Key;
  /// The source of lane I, where N is the control's value.
  int (*Source)(int I, int N);
  enum { Number, Quad = 2, Octet = 3, Bare } Value = Number;
};
} // namespace

static const DPPControl DPPControls[] = {
    {"quad_perm", permuteQuad, DPPControl::Quad},
    {"row_shl", [](int I, int N) { return within(16, I, I + N); }},
    {"row_shr", [](int I, int N) { return within(16, I, I - N); }},
    {"row_ror", [](int I, int N) { return wrap(16, I, I - N); }},
    {"wave_shl", [](int I, int N) { return within(64, I, I + N); }},
    {"wave_shr", [](int I, int N) { return within(64, I, I - N); }},
    {"wave_rol", [](int I, int N) { return wrap(64, I, I + N); }},
    {"wave_ror", [](int I, int N) { return wrap(64, I, I - N); }},
    {"row_mirror", [](int I, int) { return I ^ 15; }, DPPControl::Bare},
    {"row_half_mirror", [](int I, int) { return I ^ 7; }, DPPControl::Bare},
    {"row_bcast", broadcastRow},
    {"row_share", [](int I, int N) { return wrap(16, I, N); }},
    {"row_newbcast", [](int I, int N) { return wrap(16, I, N); }},
    {"row_xmask", [](int I, int N) { return I ^ N; }},
    {"dpp8", [](int I, int N) { return wrap(8, I, N >> 3 * (I & 7)); },
     DPPControl::Octet},
};

static std::optional<int64_t> takeValue(Syntax &S, const DPPControl &Control) {
  if (Control.Value == DPPControl::Number)
    return S.takeNumber(Control.Key);
  return S.takeList(Control.Key, Control.Value);
}

/// Whether hardware is reported to apply DPP to src1, against AMD's manuals.
static bool mayMoveSrc1(const Syntax &S) {
  return matches("v_sub{,b}rev{,_nc,_co,_co_ci}_u{16,32}", S.Name) ||
         (S.Target.Generation < 11 &&
          matches("v_{lshl,lshr,ashr}rev_{b,i}{16,32}", S.Name));
}

std::optional<LaneMove> xwave::takeDPP(Syntax &S) {
  for (const DPPControl &Control : DPPControls) {
    std::optional<int64_t> Value = takeValue(S, Control);
    if (!Value)
      continue;

    LaneMove Move;
    unsigned Rows = S.takeNumber("row_mask").value_or(0xf);
    unsigned Banks = S.takeNumber("bank_mask").value_or(0xf);
    for (unsigned Lane = 0; Lane != MaxLanes; ++Lane) {
      Move.Sources[Lane] = Control.Source(Lane, *Value);
      if (!hasLane(Rows, Lane / 16) || !hasLane(Banks, Lane / 4 % 4))
        Move.Enabled &= ~(uint64_t(1) << Lane);
    }
    if (S.take("bound_ctrl") || Control.Value == DPPControl::Octet)
      Move.IfInactive = Move.IfOutOfRange = LaneMove::Zero;
    else
      Move.IfInactive =
          S.Target.Generation >= 11 ? LaneMove::Skip : LaneMove::Junk;
    if (S.take("fi"))
      Move.IfInactive = LaneMove::Read;
    if (mayMoveSrc1(S))
      Move.Sources.fill(LaneMove::Unconfirmed);
    return Move;
  }
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Gathers: each lane reads the lane that a function of the operands names
//===----------------------------------------------------------------------===//

namespace {
/// What decides the source of one lane.
struct Choice {
  const Wave &W;
  int Lane;
  uint32_t A, B;   ///< The lane's operands other than the data.
  uint16_t Offset; ///< Of a DS instruction.

  int nibble() const { return (uint64_t(B) << 32 | A) >> 4 * (Lane & 15) & 15; }

  int width() const {
    if (!isPowerOf2_32(B) || B > W.Size)
      W.fault("unsupported group width " + Twine(B));
    return B;
  }

  int orOwn(int64_t Source) const {
    return (Source & -width()) == (Lane & -width()) ? Source : Lane;
  }
};

struct Gather {
  StringLiteral Pattern;
  int (*Source)(const Choice &);
  /// Skip stands for what the fi and bound_ctrl bits in op_sel say.
  LaneMove::Outcome IfInactive;
  unsigned DataOperand = 1;
};
} // namespace

static int swizzle(const Choice &C) {
  int I = C.Lane & 31, Mask = C.Offset & 31, Middle = C.Offset >> 5 & 31;
  if (C.Offset < 0x8000)
    return wrap(32, C.Lane, ((I & Mask) | Middle) ^ C.Offset >> 10);
  if (C.Offset < 0xc000)
    return permuteQuad(C.Lane, C.Offset);
  if (C.W.Target.Generation < 9)
    C.W.fault("unsupported swizzle mode");
  if (C.Offset >= 0xe000) {
    int Reversed = reverseBits<uint8_t>(I) >> 3;
    return wrap(32, C.Lane, Reversed >> popcount<unsigned>(Mask) | (I & Mask));
  }
  int Rotated = C.Offset & 0x400 ? I - Middle : I + Middle;
  if (Rotated & ~31)
    return LaneMove::Unconfirmed;
  return wrap(32, C.Lane, (I & Mask) | (Rotated & ~Mask));
}

/// The lane that a permute's address names. On gfx10 and gfx11, it stays within
/// a half of a wave64.
static int addressLane(const Choice &C) {
  unsigned Generation = C.W.Target.Generation;
  int Width = Generation == 10 || Generation == 11 ? 32 : C.W.Size;
  return wrap(Width, C.Lane, (C.A + C.Offset) / 4);
}

static int xorInGroup(const Choice &C) {
  uint32_t Source = C.Lane ^ C.A;
  return Source <= uint32_t(C.Lane | (C.width() - 1)) ? Source : C.Lane;
}

static const Gather Gathers[] = {
    {"v_permlane16_b32",
     [](const Choice &C) { return wrap(16, C.Lane, C.nibble()); },
     LaneMove::Skip},
    {"v_permlanex16_b32",
     [](const Choice &C) { return wrap(16, C.Lane ^ 16, C.nibble()); },
     LaneMove::Skip},
    {"v_permlane16_var_b32",
     [](const Choice &C) { return wrap(16, C.Lane, C.A); }, LaneMove::Skip},
    {"v_permlanex16_var_b32",
     [](const Choice &C) { return wrap(16, C.Lane ^ 16, C.A); },
     LaneMove::Skip},
    {"v_permlane64_b32",
     [](const Choice &C) { return within(C.W.Size, C.Lane, C.Lane ^ 32); },
     LaneMove::Read},
    {"v_permlane_bcast_b32",
     [](const Choice &C) { return wrap(C.width(), C.Lane, C.A); },
     LaneMove::Read},
    {"v_permlane_up_b32",
     [](const Choice &C) { return C.orOwn(C.Lane - int64_t(C.A)); },
     LaneMove::Read},
    {"v_permlane_down_b32",
     [](const Choice &C) { return C.orOwn(C.Lane + int64_t(C.A)); },
     LaneMove::Read},
    {"v_permlane_xor_b32", xorInGroup, LaneMove::Read},
    {"ds_swizzle_b32", swizzle, LaneMove::Zero},
    {"ds_bpermute_b32", addressLane, LaneMove::Zero, 2},
    {"ds_bpermute_fi_b32", addressLane, LaneMove::Read, 2},
};

static Action bindGather(Syntax &S, const Gather &Row) {
  LaneMove::Outcome IfInactive = Row.IfInactive;
  if (IfInactive == LaneMove::Skip)
    if (unsigned Bits = S.takeList("op_sel").value_or(0))
      IfInactive = Bits & 1 ? LaneMove::Read : LaneMove::Zero;
  uint16_t Offset = S.take("offset") ? S.Immediate : 0;

  Operand Result = S.operand(0, Dst);
  Operand Data = S.operand(Row.DataOperand, Bank(Row.DataOperand - 1));
  SmallVector<Operand, 2> Selectors;
  for (unsigned I = 1; I != S.Operands.size(); ++I)
    if (I != Row.DataOperand)
      Selectors.push_back(S.operand(I, Bank(I - 1)));
  Selectors.resize(2);

  bool UsesLDS = S.Name.starts_with("ds_");
  return [=, &Row](Wave &W) {
    Lanes A = W.read(Selectors[0]), B = W.read(Selectors[1]);
    LaneMove Move;
    Move.IfInactive = IfInactive;
    for (int Lane = 0, End = W.Size; Lane != End; ++Lane)
      Move.Sources[Lane] =
          Row.Source({W, Lane, uint32_t(A[Lane]), uint32_t(B[Lane]), Offset});
    Lanes Values = W.read(Data);
    uint64_t Written = Move.apply(W, Values).Written;
    if (UsesLDS)
      W.deliverFromLDS(Result, Values, Written);
    else
      W.write(Result, Values, Written);
  };
}

//===----------------------------------------------------------------------===//
// The rest
//===----------------------------------------------------------------------===//

static Action bindScatter(Syntax &S) {
  uint16_t Offset = S.takeNumber("offset").value_or(0);
  return [Offset, Result = S.operand(0, Dst), Address = S.operand(1, Src0),
          Data = S.operand(2, Src1)](Wave &W) {
    Lanes Addresses = W.read(Address), Sent = W.read(Data), Received = {};
    for (int Lane = 0, End = W.Size; Lane != End; ++Lane)
      if (hasLane(W.exec(), Lane))
        Received[addressLane({W, Lane, uint32_t(Addresses[Lane]), 0, Offset})] =
            Sent[Lane];
    W.deliverFromLDS(Result, Received, W.exec());
  };
}

template <unsigned Distance> static Action bindSwap(Syntax &S) {
  return [First = S.operand(0, Dst), Second = S.operand(1, Src0)](Wave &W) {
    if (W.Target.Generation == 9) {
      W.requireWaitStates(First, 2);
      W.requireWaitStates(Second, 2);
      W.requireWaitStates(W.laneMask(EXEC), 4);
    }
    Lanes X = W.read(First), Y = W.read(Second);
    for (unsigned Lane = 0; Lane != W.Size; ++Lane)
      if (Lane & Distance)
        std::swap(X[Lane], Y[Lane - Distance]);
    // What a swap does in a partial wave is unconfirmed, as is a swap within
    // one register.
    if (W.exec() != W.allLanes() || W.lanes(First) == W.lanes(Second))
      for (uint64_t &Value : concat<uint64_t>(X, Y))
        Value = W.Group.Junk.next();
    W.write(First, X, W.exec());
    W.write(Second, Y, W.exec());
    W.noteVALUWrite(First);
    W.noteVALUWrite(Second);
  };
}

static unsigned selectLane(const Wave &W, const Operand &Number) {
  uint64_t Lane = W.readScalar(Number);
  if (Lane >= W.Size && W.Target.IsStrict && !W.Target.WrapsLaneNumbers)
    W.fault("the wave has no lane " + Twine(Lane));
  return Lane % W.Size;
}

static Action bindReadLane(Syntax &S) {
  return [Result = S.operand(0), Data = S.operand(1),
          Lane = S.operand(2)](Wave &W) {
    W.writeScalar(Result, W.lanes(Data)[selectLane(W, Lane)]);
  };
}

static Action bindReadFirstLane(Syntax &S) {
  return [Result = S.operand(0), Data = S.operand(1)](Wave &W) {
    W.writeScalar(Result, W.read(Data)[countr_zero(W.exec()) % W.Size]);
  };
}

static Action bindWriteLane(Syntax &S) {
  return [Result = S.operand(0, Dst), Data = S.operand(1),
          Lane = S.operand(2)](Wave &W) {
    W.lanes(Result)[selectLane(W, Lane)] = W.readScalar(Data);
    W.noteVALUWrite(Result);
  };
}

Action xwave::bindCrossLane(Syntax &S) {
  static const struct {
    StringLiteral Pattern;
    Action (*Bind)(Syntax &);
  } Others[] = {{"ds_permute_b32", bindScatter},
                {"v_permlane16_swap_b32", bindSwap<16>},
                {"v_permlane32_swap_b32", bindSwap<32>},
                {"v_readlane_b32", bindReadLane},
                {"v_readfirstlane_b32", bindReadFirstLane},
                {"v_writelane_b32", bindWriteLane}};
  if (const Gather *Row = findRow(Gathers, S.Name))
    return bindGather(S, *Row);
  if (const auto *Row = findRow(Others, S.Name))
    return Row->Bind(S);
  return nullptr;
}
