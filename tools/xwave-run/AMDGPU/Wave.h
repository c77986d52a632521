//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The simulated machine: a chip, the memory of a workgroup, and its waves.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_WAVE_H
#define XWAVE_RUN_AMDGPU_WAVE_H

#include "Launcher.h"
#include "Numbers.h"
#include "WaitCounters.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include <array>
#include <functional>

namespace xwave {

constexpr unsigned MaxLanes = 64;

/// One value for each lane.
using Lanes = std::array<uint64_t, MaxLanes>;

inline bool hasLane(uint64_t Mask, unsigned Lane) { return Mask >> Lane & 1; }

/// What differs between the chips, and between kernels for one chip.
struct Chip {
  unsigned Generation = 0; ///< 6 for gfx600, 12 for gfx1250.
  bool IsGFX1250 = false;
  bool HasPackedThreadIds = false;
  /// Whether the manual says that v_readlane ignores the high bits of a lane.
  bool WrapsLaneNumbers = false;
  /// Whether to fault on what the manuals forbid, though stock LLVM emits it.
  bool IsStrict = false;
  unsigned LDSSize = 0;
  unsigned WaveSize = 0;
  unsigned NumVGPRs = 0;  ///< As many as the kernel asks for, AGPRs included.
  unsigned FirstAGPR = 0; ///< The VGPR that a0 names.
};

/// The slots of the scalar register file after the numbered SGPRs.
enum ScalarSlot : unsigned {
  VCC = 106,
  TTMP0 = 108,
  M0 = 124,
  EXEC = 126,
  FlatScratch = 128,
  SharedBase = 130,
  PrivateBase = 132,
  SCC = 134,
  NumScalarSlots = 136
};

/// Where flat addresses reach LDS and scratch.
constexpr uint64_t SharedAperture = uint64_t(1) << 61;
constexpr uint64_t PrivateAperture = uint64_t(1) << 60;

/// The bit of a buffer descriptor's last dword that gives each lane its own
/// memory, which marks the descriptor of scratch.
constexpr uint32_t AddThreadId = 1 << 23;

/// The fields of the MODE register.
enum ModeField : uint32_t {
  RoundModes = 0xf,
  DenormModes = 0xf0,
  DX10Clamp = 1 << 8,
  IEEEMode = 1 << 9
};

/// The fields of s_set_vgpr_msb, each of which extends one operand's number.
enum Bank : uint8_t { Src0, Src1, Src2, Dst };

struct Operand {
  /// `null` and `off` are the constant 0, and writes to them vanish.
  enum KindType : uint8_t { Constant, Scalar, Vector } Kind = Constant;
  Bank Field = Src0;
  uint8_t Dwords = 1; ///< None for `off`.
  unsigned Index = 0;
  uint64_t Value = 0;
  Halves Part = BothHalves;

  static Operand scalar(unsigned Slot, uint8_t Dwords) {
    return {Scalar, Src0, Dwords, Slot};
  }
  Operand dword(unsigned I) const { return {Kind, Field, 1, Index + I, Value}; }
};

/// A range of global memory.
struct Region {
  uint64_t Address;
  llvm::MutableArrayRef<uint8_t> Contents;
  bool IsWritable;
};

/// A reproducible stream of junk for whatever the ISA leaves undefined.
class Garbage {
  uint64_t State = 0x9e3779b97f4a7c15;

public:
  uint64_t next() {
    State ^= State << 13;
    State ^= State >> 7;
    return State ^= State << 17;
  }
  Bytes bytes(size_t Size);
};

struct Workgroup {
  Extent Id = {};
  std::vector<Region> Global;
  Bytes LDS;
  Garbage Junk;
};

class Wave;

/// What an instruction does, with its operands already decoded.
using Action = std::function<void(Wave &)>;

struct Instruction {
  std::string Text;
  std::string Mnemonic;
  uint64_t Offset = 0; ///< In its section.
  unsigned Size = 0;
  Action Run;
  uint64_t Executions = 0;
};

class Wave {
public:
  Wave(const Chip &Target, Workgroup &Group, unsigned Id, unsigned ScratchSize);

  const Chip &Target;
  Workgroup &Group;
  const unsigned Id;
  const unsigned Size;

  enum { Running, AtBarrier, Ended } State = Running;
  uint64_t PC = 0; ///< The address of the instruction after Current.
  const Instruction *Current = nullptr;
  uint64_t Steps = 0;
  uint64_t Clock = 0; ///< Wait states so far.
  uint64_t BarriersSignaled = 0;
  uint32_t Mode = 0;
  uint8_t VGPRBanks = 0;
  /// A bit for each Bank whose VGPR number s_set_gpr_idx_on adds M0 to.
  uint8_t IndexedOperands = 0;
  std::array<uint32_t, NumScalarSlots> Scalars;
  WaitCounters Counters;

  uint64_t allLanes() const { return ~uint64_t(0) >> (MaxLanes - Size); }
  Operand laneMask(ScalarSlot Slot) const {
    return Operand::scalar(Slot, Size / 32);
  }
  uint64_t exec() const { return readScalar(laneMask(EXEC)); }

  /// These move the first one or two dwords of an operand.
  uint64_t readScalar(const Operand &Op) const;
  void writeScalar(const Operand &Op, uint64_t Value);
  Lanes read(const Operand &Op);
  void write(const Operand &Op, const Lanes &Values, uint64_t Mask);

  /// The lanes of one dword of a vector operand.
  uint32_t *lanes(const Operand &Op, unsigned Dword = 0);
  llvm::MutableArrayRef<uint8_t> scratch(unsigned Lane);

  /// Lets \p Write put the result of the last instruction of \p Queues into
  /// \p Op, which no other instruction may touch before a wait.
  void deliver(const Operand &Op, llvm::ArrayRef<WaitCounters::Queue> Queues,
               llvm::function_ref<void()> Write);
  /// Issues an LDS instruction that gives \p Values to the lanes of \p Mask.
  void deliverFromLDS(const Operand &Op, const Lanes &Values, uint64_t Mask);

  /// Records that the current instruction is a VALU write of \p Op.
  void noteVALUWrite(const Operand &Op);
  /// Faults unless \p Needed wait states followed the last VALU write of \p Op,
  /// which is a VGPR or EXEC.
  void requireWaitStates(const Operand &Op, unsigned Needed);

  [[noreturn]] void fault(const llvm::Twine &Message) const;

private:
  unsigned findVGPR(const Operand &Op, unsigned Dword) const;
  void requireLoaded(const Operand &Scalar) const;
  [[noreturn]] void faultForWait(const llvm::Twine &Register) const;

  std::vector<uint32_t> Vectors;
  Bytes Scratch;
  /// The Clock after each one's last VALU write, or 0.
  std::vector<uint64_t> VGPRWrites;
  uint64_t ExecWrite = 0;
};

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_WAVE_H
