//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The instructions that change a wave's program counter, EXEC or mode, those
/// that index registers, that wait, and that only matter to timing.
///
//===----------------------------------------------------------------------===//

#include "Syntax.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace xwave;

static Action bindNothing(Syntax &S) {
  S.takeAll();
  return [](Wave &) {};
}

static Action bindNop(Syntax &S) {
  return [Extra = S.Immediate & 15](Wave &W) { W.Clock += Extra; };
}

static Action bindMessage(Syntax &S) {
  if (S.Operands.empty() || S.Operands[0] != "sendmsg(MSG_DEALLOC_VGPRS)")
    S.refuse("message");
  return bindNothing(S);
}

static Action bindEnd(Syntax &) {
  return [](Wave &W) { W.State = Wave::Ended; };
}

static Action bindTrap(Syntax &) {
  return [](Wave &W) { W.fault("the kernel trapped"); };
}

static Action bindBarrier(Syntax &S) {
  if (!S.Operands.empty() && int16_t(S.operand(0).Value) != -1)
    S.refuse("named barrier");
  return [Signals = S.Name != "s_barrier_wait",
          Waits = S.Name != "s_barrier_signal"](Wave &W) {
    W.BarriersSignaled += Signals;
    if (Waits)
      W.State = Wave::AtBarrier;
  };
}

//===----------------------------------------------------------------------===//
// Waits
//===----------------------------------------------------------------------===//

/// What a wait lets \p Counter be, if it waits for that counter.
static std::optional<unsigned> findCount(const Syntax &S, StringRef Counter) {
  if (S.Name == "s_wait_idle")
    return 0;
  if (S.Name == "s_waitcnt") {
    StringRef Rest = S.text().split((Counter + "(").str()).second;
    unsigned Count;
    return Rest.consumeInteger(10, Count) ? std::nullopt : std::optional(Count);
  }
  if (!S.Name.contains(Counter))
    return std::nullopt;
  if (!S.Name.contains("cnt_dscnt"))
    return S.Immediate;
  return Counter == "dscnt" ? S.Immediate & 63 : S.Immediate >> 8 & 63;
}

static Action bindWait(Syntax &S) {
  if (S.Operands.size() == 2 && S.Operands[0] != "null")
    S.refuse("wait for a count in a register");
  S.takeAll();
  bool IsSplit = S.Name.starts_with("s_wait_");
  return [Loads = findCount(S, IsSplit ? "loadcnt" : "vmcnt"),
          Shared = findCount(S, IsSplit ? "dscnt" : "lgkmcnt"),
          Scalars = findCount(S, IsSplit ? "kmcnt" : "lgkmcnt")](Wave &W) {
    if (Loads)
      W.Counters.await(WaitCounters::VectorMemory, *Loads);
    if (Shared)
      W.Counters.await(WaitCounters::LDS, *Shared);
    if (Scalars == 0U)
      W.Counters.awaitScalars();
  };
}

static Action bindCountedAsLoad(Syntax &S) {
  S.takeAll();
  return [](Wave &W) { W.Counters.issue(WaitCounters::VectorMemory); };
}

//===----------------------------------------------------------------------===//
// Jumps
//===----------------------------------------------------------------------===//

static int64_t branchDistance(const Syntax &S) {
  return 4 * int64_t(int16_t(S.Immediate));
}

static Action bindBranch(Syntax &S) {
  return [Distance = branchDistance(S)](Wave &W) { W.PC += Distance; };
}

template <ScalarSlot Slot, bool IfNonzero> static Action bindIf(Syntax &S) {
  Operand Tested =
      Operand::scalar(Slot, Slot == SCC ? 1 : S.Target.WaveSize / 32);
  return [Tested, Distance = branchDistance(S)](Wave &W) {
    if ((W.readScalar(Tested) != 0) == IfNonzero)
      W.PC += Distance;
  };
}

static Action bindGetPC(Syntax &S) {
  return [Result = S.operand(0)](Wave &W) { W.writeScalar(Result, W.PC); };
}

static Action bindSetPC(Syntax &S) {
  return [Address = S.operand(0)](Wave &W) { W.PC = W.readScalar(Address); };
}

static Action bindAddPC(Syntax &S) {
  return [Distance = S.operand(0, Src0, {Type::Signed, 64})](Wave &W) {
    W.PC += W.readScalar(Distance);
  };
}

static Action bindSwapPC(Syntax &S) {
  return [Link = S.operand(0), Callee = S.operand(1)](Wave &W) {
    W.writeScalar(Link, std::exchange(W.PC, W.readScalar(Callee)));
  };
}

//===----------------------------------------------------------------------===//
// MODE
//===----------------------------------------------------------------------===//

namespace {
/// The bits of a hardware register that s_getreg or s_setreg names.
struct HardwareField {
  enum { Mode = 1, FlatScratchLow = 20, FlatScratchHigh = 21, Status2 = 28 };
  unsigned Register, Shift;
  uint32_t Mask;

  explicit HardwareField(uint16_t Encoded)
      : Register(Encoded & 63), Shift(Encoded >> 6 & 31),
        Mask(maskTrailingOnes<uint32_t>((Encoded >> 11) + 1) << Shift) {}
};
} // namespace

static Action setMode(uint32_t Mask, unsigned Shift, Operand Source) {
  return [=](Wave &W) {
    W.Mode = (W.Mode & ~Mask) | (W.readScalar(Source) << Shift & Mask);
  };
}

template <ModeField Field> static Action bindSetModeField(Syntax &S) {
  return setMode(Field, countr_zero<uint32_t>(Field), S.operand(0));
}

static Action bindSetRegister(Syntax &S) {
  HardwareField Field(S.Immediate);
  // Scratch does not move, wherever its base is said to be.
  if (S.Target.Generation == 10 &&
      (Field.Register == HardwareField::FlatScratchLow ||
       Field.Register == HardwareField::FlatScratchHigh))
    return bindNothing(S);
  constexpr uint32_t ReplayMode = 1 << 25;
  uint32_t Known = RoundModes | DenormModes;
  Known |= S.Target.Generation < 12 ? DX10Clamp | IEEEMode : ReplayMode;
  if (Field.Register != HardwareField::Mode || Field.Mask & ~Known)
    S.refuse("hardware register");
  return setMode(Field.Mask, Field.Shift, S.operand(1));
}

static Action bindGetRegister(Syntax &S) {
  HardwareField Field(S.Immediate);
  Operand Result = S.operand(0);
  // The workgroup is in no cluster.
  if (S.Target.IsGFX1250 && Field.Register == HardwareField::Status2)
    return [=](Wave &W) { W.writeScalar(Result, 0); };
  if (Field.Register != HardwareField::Mode)
    S.refuse("hardware register");
  return [=](Wave &W) {
    W.writeScalar(Result, (W.Mode & Field.Mask) >> Field.Shift);
  };
}

static Action bindSetVGPRBanks(Syntax &S) {
  return [Banks = uint8_t(S.Immediate)](Wave &W) { W.VGPRBanks = Banks; };
}

//===----------------------------------------------------------------------===//
// Registers whose number M0 adds to
//===----------------------------------------------------------------------===//

static Action bindIndexingOn(Syntax &S) {
  uint8_t Indexed = S.Immediate >> 8 & 15;
  return [Indexed, Index = S.operand(0)](Wave &W) {
    constexpr uint32_t Written = 0xf0ff;
    uint32_t Fields = Indexed << 12 | uint8_t(W.readScalar(Index));
    W.Scalars[M0] = (W.Scalars[M0] & ~Written) | Fields;
    W.IndexedOperands = Indexed;
  };
}

static Action bindIndexingOff(Syntax &) {
  return [](Wave &W) { W.IndexedOperands = 0; };
}

template <Bank Indexed> static Action bindRelativeMove(Syntax &S) {
  return [To = S.operand(0, Dst), From = S.operand(1)](Wave &W) {
    Operand Result = To, Source = From;
    // Past any register file, and far from wrapping around.
    (Indexed == Dst ? Result : Source).Index += std::min(W.Scalars[M0], 4096U);
    if (Result.Kind == Operand::Vector)
      return W.write(Result, W.read(Source), W.exec());
    if ((Indexed == Dst ? Result : Source).Index >= VCC)
      W.fault("M0 selects no SGPR");
    W.writeScalar(Result, W.readScalar(Source));
  };
}

//===----------------------------------------------------------------------===//
// EXEC
//===----------------------------------------------------------------------===//

static Action bindSaveExec(Syntax &S) {
  static const struct {
    StringLiteral Pattern;
    uint64_t (*Combine)(uint64_t Source, uint64_t Exec);
  } Rows[] = {
      {"s_and", [](uint64_t A, uint64_t E) { return A & E; }},
      {"s_or", [](uint64_t A, uint64_t E) { return A | E; }},
      {"s_xor", [](uint64_t A, uint64_t E) { return A ^ E; }},
      {"s_and{n1,_not0}", [](uint64_t A, uint64_t E) { return ~A & E; }},
      {"s_and{n2,_not1}", [](uint64_t A, uint64_t E) { return A & ~E; }},
      {"s_or{n1,_not0}", [](uint64_t A, uint64_t E) { return ~A | E; }},
      {"s_or{n2,_not1}", [](uint64_t A, uint64_t E) { return A | ~E; }},
  };
  auto [Stem, Width] = S.Name.split("_saveexec_b");
  const auto *Row = findRow(Rows, Stem);
  if (!Row || Width.empty())
    return nullptr;
  Type Format = Width == "64" ? U64 : U32;
  return [Row, Exec = Operand::scalar(EXEC, Format.Bits / 32),
          Saved = S.operand(0), Source = S.operand(1, Src0, Format)](Wave &W) {
    uint64_t Old = W.readScalar(Exec);
    uint64_t New = Row->Combine(W.readScalar(Source), Old);
    W.writeScalar(Saved, Old);
    W.writeScalar(Exec, New);
    W.Scalars[SCC] = W.readScalar(Exec) != 0;
  };
}

Action xwave::bindControl(Syntax &S) {
  static const struct {
    StringLiteral Pattern;
    Action (*Bind)(Syntax &);
  } Rows[] = {
      {"s_nop", bindNop},
      {"s_waitcnt{,_vmcnt,_lgkmcnt}", bindWait},
      {"s_wait_{loadcnt,dscnt,kmcnt,loadcnt_dscnt,storecnt_dscnt}", bindWait},
      {"s_wait_idle", bindWait},
      {"s_waitcnt_{vscnt,expcnt,depctr}", bindNothing},
      {"s_wait_{store,sample,bvh,exp,x}cnt", bindNothing},
      {"s_{wait_alu,delay_alu,clause,sleep,setprio}", bindNothing},
      {"s_{inst_prefetch,set_inst_prefetch_distance}", bindNothing},
      {"s_dcache_{inv,wb}{,_vol}", bindNothing},
      {"buffer_{wbinvl1,wbinvl1_vol,wbinvl1_sc,invl2}", bindNothing},
      {"{buffer_wbl2,global_inv}", bindCountedAsLoad},
      {"buffer_{,gl0_,gl1_}inv", bindNothing},
      {"global_{wb,wbinv,prefetch_b8}", bindNothing},
      {"v_nop", bindNothing},
      {"s_sendmsg", bindMessage},
      {"s_endpgm", bindEnd},
      {"s_trap", bindTrap},
      {"s_barrier{,_signal,_wait}", bindBarrier},
      {"s_branch", bindBranch},
      {"s_cbranch_scc0", bindIf<SCC, false>},
      {"s_cbranch_scc1", bindIf<SCC, true>},
      {"s_cbranch_vccz", bindIf<VCC, false>},
      {"s_cbranch_vccnz", bindIf<VCC, true>},
      {"s_cbranch_execz", bindIf<EXEC, false>},
      {"s_cbranch_execnz", bindIf<EXEC, true>},
      {"s_get{pc_b64,_pc_i64}", bindGetPC},
      {"s_set{pc_b64,_pc_i64}", bindSetPC},
      {"s_swap{pc_b64,_pc_i64}", bindSwapPC},
      {"s_add_pc_i64", bindAddPC},
      {"s_round_mode", bindSetModeField<RoundModes>},
      {"s_denorm_mode", bindSetModeField<DenormModes>},
      {"s_setreg{,_imm32}_b32", bindSetRegister},
      {"s_getreg_b32", bindGetRegister},
      {"s_set_gpr_idx_on", bindIndexingOn},
      {"s_set_gpr_idx_off", bindIndexingOff},
      {"{s,v}_movrels_b32", bindRelativeMove<Src0>},
      {"{s,v}_movreld_b32", bindRelativeMove<Dst>},
      {"s_set_vgpr_msb", bindSetVGPRBanks},
  };
  const auto *Row = findRow(Rows, S.Name);
  return Row ? Row->Bind(S) : bindSaveExec(S);
}
