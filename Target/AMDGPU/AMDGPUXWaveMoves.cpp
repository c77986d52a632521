//===- AMDGPUXWaveMoves.cpp - Move values between lanes -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveMoves.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static Register getResult(const MachineInstr &MI) {
  return MI.getOperand(0).getReg();
}

/// The lanes whose number has \p Bit set.
static uint64_t getLanesWith(unsigned Bit) {
  uint64_t Lanes = 0;
  for (unsigned Lane : seq(xwave::MaxWaveSize))
    Lanes |= uint64_t((Lane & Bit) != 0) << Lane;
  return Lanes;
}

static Register moveDPP(XWaveBuilder &B, const LaneMove &Move, Register Word,
                        Register Old) {
  return getResult(
      B.buildDPP(V_MOV_B32_dpp, Move, Old, {{OpName::src0, Word}}));
}

static Register swizzle(XWaveBuilder &B, Register Word, unsigned Offset) {
  return getResult(B.buildNamed(
      DS_SWIZZLE_B32, {{OpName::addr, Word}, {OpName::offset, Offset}}));
}

/// ds_bpermute addresses lanes in bytes.
static Register getLaneAddress(XWaveBuilder &B, Register Lane) {
  return B.vector(V_LSHLREV_B32_e64, {Log2_32(sizeof(uint32_t)), Lane});
}

static Words bpermute(XWaveBuilder &B, ArrayRef<Register> Value,
                      Register Address) {
  return map_to_vector<4>(Value, [&](Register Word) {
    return getResult(B.buildNamed(
        DS_BPERMUTE_B32, {{OpName::addr, Address}, {OpName::data0, Word}}));
  });
}

static Register moveLaneByLane(XWaveBuilder &B, const LaneMap &Map,
                               unsigned Bits, Register Word) {
  MapVector<unsigned, SmallVector<unsigned, 2>> Readers;
  uint64_t Served = 0;
  for (unsigned Lane : seq(Map.size())) {
    unsigned Leader = Lane & (Bits | HalfLanes);
    if (Map[Lane] < 0 || (Served >> Leader & 1))
      continue;
    Served |= uint64_t(1) << Leader;
    Readers[Map.lowestSource(Lane)].push_back(Leader);
  }

  // Enough reads ahead to hide their latency, and few SGPRs.
  constexpr unsigned ReadsAhead = 4;
  Register Result = B.undefined();
  for (size_t First = 0; First < Readers.size(); First += ReadsAhead) {
    auto Batch = Readers.getArrayRef().drop_front(First).take_front(ReadsAhead);
    Words Read = map_to_vector<4>(make_first_range(Batch), [&](unsigned Lane) {
      return B.readLane(Word, Lane);
    });
    for (auto [Scalar, Lanes] : zip_equal(Read, make_second_range(Batch)))
      for (unsigned Lane : Lanes)
        Result = B.writeLane(Result, Lane, Scalar);
  }
  if (Bits == HalfLanes - 1)
    return Result;
  return swizzle(B, Result, LaneRouter::encodeSwizzle({Bits, 0}));
}

/// Lanes that a DPP move leaves unwritten get \p Old.
static Words emitMove(XWaveBuilder &B, const LaneMove &Move, const LaneMap &Map,
                      ArrayRef<Register> Value, ArrayRef<Register> Old = {}) {
  auto ForEachWord = [&](function_ref<Register(Register)> Emit) {
    return map_to_vector<4>(Value, Emit);
  };
  switch (Move.Kind) {
  case LaneMove::DPP:
    return map_to_vector<4>(seq(Value.size()), [&](size_t I) {
      return moveDPP(B, Move, Value[I], Move.Keeps ? Old[I] : Register());
    });
  case LaneMove::PermLane16:
  case LaneMove::PermLaneX16: {
    unsigned Opcode = Move.Kind == LaneMove::PermLane16 ? V_PERMLANE16_B32_e64
                                                        : V_PERMLANEX16_B32_e64;
    XWaveBuilder::Operand Low = B.constant(Lo_32(Move.Control));
    XWaveBuilder::Operand High = B.constant(Hi_32(Move.Control));
    return ForEachWord([&](Register Word) {
      return getResult(
          B.buildNamed(Opcode, {{OpName::src0, Word},
                                {OpName::src1, Low},
                                {OpName::src2, High},
                                {OpName::vdst_in, B.undefined()}}));
    });
  }
  case LaneMove::PermLane64:
    return ForEachWord(
        [&](Register Word) { return B.vector(V_PERMLANE64_B32, {Word}); });
  case LaneMove::Swap: {
    auto [Lower, Upper] = emitSwap(B, Move, Value);
    return B.select(B.laneMask(getLanesWith(Move.Control)), Lower, Upper);
  }
  case LaneMove::ReadLane:
    return B.readLanes(Value, Move.Control);
  case LaneMove::Swizzle:
    return ForEachWord(
        [&](Register Word) { return swizzle(B, Word, Move.Control); });
  case LaneMove::BPermute: {
    BitMask Mask = BitMask::decode(Move.Control);
    Register Lane = B.laneId();
    if (Mask.And != B.WaveSize - 1)
      Lane = B.vector(V_AND_B32_e64, {Mask.And, Lane});
    Lane = B.vector(V_XOR_B32_e64, {Mask.Xor, Lane});
    return bpermute(B, Value, getLaneAddress(B, Lane));
  }
  case LaneMove::LaneByLane:
    return ForEachWord([&](Register Word) {
      return moveLaneByLane(B, Map, Move.Control, Word);
    });
  }
  llvm_unreachable("unknown lane move");
}

Words AMDGPU::emitPaddedDPP(XWaveBuilder &B, const LaneMove &Move,
                            ArrayRef<Register> Value,
                            ArrayRef<uint32_t> Padding) {
  constexpr unsigned AllFour = maskTrailingOnes<unsigned>(4);
  return map_to_vector<4>(seq(Value.size()), [&](size_t I) {
    uint32_t Bits = Padding[I % Padding.size()];
    // bound_ctrl gives zero to a lane with no source, but not to a masked one.
    LaneMove Padded = Move;
    Padded.Keeps &= Bits || Move.RowMask != AllFour || Move.BankMask != AllFour;
    return moveDPP(B, Padded, Value[I],
                   Padded.Keeps ? B.vectorConstant(Bits) : Register());
  });
}

std::pair<Words, Words> AMDGPU::emitSwap(XWaveBuilder &B, const LaneMove &Move,
                                         ArrayRef<Register> Value) {
  unsigned Opcode = Move.Control == RowLanes ? V_PERMLANE16_SWAP_B32_e64
                                             : V_PERMLANE32_SWAP_B32_e64;
  Words Lower, Upper;
  for (Register Word : Value) {
    MachineInstr &Swap =
        B.buildNamed(Opcode, {{OpName::vdst_in, Word}, {OpName::src0, Word}});
    Lower.push_back(Swap.getOperand(0).getReg());
    Upper.push_back(Swap.getOperand(1).getReg());
  }
  return {Lower, Upper};
}

Words AMDGPU::emitPlan(XWaveBuilder &B, const LanePlan &Plan,
                       const LaneMap &Map, ArrayRef<Register> Value) {
  Words Result;
  for (const LaneRoute &Route : Plan) {
    Result = B.toVector(Result);
    Words Moved(Value);
    for (const LaneMove &Move : Route.Moves)
      Moved = emitMove(B, Move, Map, B.toVector(Moved), Result);
    Result = Result.empty() || Route.merges()
                 ? Moved
                 : B.select(B.laneMask(Route.Lanes), Moved, Result);
  }
  return Result;
}

Words AMDGPU::emitPermute(XWaveBuilder &B, const LaneMap &Map,
                          ArrayRef<Register> Value, bool Full) {
  LaneRouter Router(B.ST);
  if (std::optional<LanePlan> Plan = Router.findPlan(Map, Full))
    return emitPlan(B, *Plan, Map, Value);
  return B.inWholeWave(Full, Value, /*Padding=*/{}, [&](const Words &All) {
    return emitPlan(B, Router.getPlan(Map), Map, All);
  });
}

/// Each trip serves all lanes that read the same lane.
static Words gatherInLoop(XWaveBuilder &B, ArrayRef<Register> Value,
                          Register Source) {
  auto Serve = [&](Register Lane, const Words &Gathered) {
    Register Wanted = B.readLane(Source, Lane);
    Register Served = B.vector(V_CMP_EQ_U32_e64, {Wanted, Source});
    Words Read = B.readLanes(Value, Wanted);
    return XWaveBuilder::Trip{B.select(Served, Read, Gathered), Served};
  };
  return B.forEachLane(Value, Serve);
}

Words AMDGPU::emitGather(XWaveBuilder &B, ArrayRef<Register> Value,
                         Register Source, unsigned Cluster, bool Full) {
  LaneRouter Router(B.ST);
  if (Router.bpermuteReaches(Cluster))
    return bpermute(B, Value, getLaneAddress(B, Source));
  if (!Router.exchangesRows(HalfLanes))
    return gatherInLoop(B, Value, Source);

  // Read both halves. A value from the far one passes through the lane opposite
  // its owner, which has to be on.
  Register Address = getLaneAddress(B, Source);
  Words Near = bpermute(B, Value, Address);
  Words Inputs(Value);
  Inputs.push_back(Address);
  Words Far =
      B.inWholeWave(Full, Inputs, /*Padding=*/{}, [&](const Words &All) {
        Words Opposite = map_to_vector<4>(drop_end(All), [&](Register Word) {
          return B.vector(V_PERMLANE64_B32, {Word});
        });
        return bpermute(B, Opposite, All.back());
      });
  Register ReadsUpper = B.vector(V_CMP_LE_U32_e64, {HalfLanes, Source});
  Register Crosses = B.scalarMask(
      B.LMC.XorOpc, {ReadsUpper, B.laneMask(getLanesWith(HalfLanes))});
  return B.select(Crosses, Far, Near);
}
