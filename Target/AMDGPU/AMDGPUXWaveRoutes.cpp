//===- AMDGPUXWaveRoutes.cpp - Decode AMDGPU's lane moves -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveRoutes.h"
#include "AMDGPUXWaveRouter.h"
#include "GCNSubtarget.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;

static unsigned getImmediate(const IntrinsicInst &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

static std::optional<Route> getRoute(Use &Data, unsigned WaveSize,
                                     function_ref<int(unsigned)> SourceOf) {
  return Route::get(Data, WaveSize, /*Threads=*/WaveSize, SourceOf);
}

static std::optional<Route> decodeSwizzle(IntrinsicInst &Call,
                                          unsigned WaveSize) {
  using namespace Swizzle;
  unsigned Offset = getImmediate(Call, 1);
  bool IsQuad = (Offset & QUAD_PERM_ENC_MASK) == QUAD_PERM_ENC;
  if (!isUInt<16>(Offset) ||
      (!IsQuad && (Offset & BITMASK_PERM_ENC_MASK) != BITMASK_PERM_ENC))
    return std::nullopt;
  auto Field = [&](unsigned Shift) { return Offset >> Shift & BITMASK_MASK; };
  return getRoute(Call.getArgOperandUse(0), WaveSize, [&](unsigned Lane) {
    if (IsQuad)
      return getDPPSource(Offset & DPP::QUAD_PERM_LAST, Lane);
    return int(((Lane & (Field(BITMASK_AND_SHIFT) | HalfLanes)) |
                Field(BITMASK_OR_SHIFT)) ^
               Field(BITMASK_XOR_SHIFT));
  });
}

static std::optional<Route> decodeBPermute(IntrinsicInst &Call,
                                           LanePatterns &Patterns,
                                           const GCNSubtarget &ST) {
  LanePattern Addresses = Patterns.get(*Call.getArgOperand(0));
  if (Addresses.empty())
    return std::nullopt;
  unsigned Size = ST.getWavefrontSize();
  unsigned Reach = LaneRouter(ST).bpermuteReaches(Size) ? Size : HalfLanes;
  return Route::get(
      Call.getArgOperandUse(1), Size, Addresses.size(), [&](unsigned Thread) {
        uint64_t Address = Addresses[Thread % Addresses.size()].getZExtValue();
        return alignDown(Thread % Size, Reach) +
               Address / sizeof(uint32_t) % Reach;
      });
}

/// Operand \p At of \p Call is the data, and any before it the old value.
static std::optional<Route> decodeDPP(IntrinsicInst &Call, unsigned At,
                                      const GCNSubtarget &ST) {
  unsigned Control = getImmediate(Call, At + 1),
           Rows = getImmediate(Call, At + 2),
           Banks = getImmediate(Call, At + 3);
  if (!LaneRouter(ST).hasDPPControl(Control))
    return std::nullopt;
  Route::Fill Unwritten = At ? Route::Kept : Route::Undefined;
  std::optional<Route> Path =
      getRoute(Call.getArgOperandUse(At), ST.getWavefrontSize(),
               [&](unsigned Lane) -> int {
                 if (!(Rows >> Lane / RowLanes &
                       Banks >> Lane % RowLanes / QuadLanes & 1))
                   return Unwritten;
                 int Source = getDPPSource(Control, Lane);
                 if (Source == OutsideDPP)
                   return getImmediate(Call, At + 4) ? Route::Zero : Unwritten;
                 return Source == UndefinedDPP ? Route::Undefined : Source;
               });
  if (At)
    Path->Old = &Call.getArgOperandUse(0);
  return Path;
}

static std::optional<Route> decodeCheapMove(IntrinsicInst &Call,
                                            const GCNSubtarget &ST) {
  unsigned Size = ST.getWavefrontSize();
  Intrinsic::ID ID = Call.getIntrinsicID();
  uint64_t Low, High;
  switch (ID) {
  case Intrinsic::amdgcn_update_dpp:
    return decodeDPP(Call, /*At=*/1, ST);
  case Intrinsic::amdgcn_mov_dpp:
    return decodeDPP(Call, /*At=*/0, ST);
  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
    if (!match(Call.getArgOperand(2), m_ConstantInt(Low)) ||
        !match(Call.getArgOperand(3), m_ConstantInt(High)))
      return std::nullopt;
    return getRoute(Call.getArgOperandUse(1), Size, [&](unsigned Lane) {
      unsigned Cross = ID == Intrinsic::amdgcn_permlanex16 ? RowLanes : 0;
      uint64_t Selectors = Make_64(High, Low);
      return (alignDown(Lane, RowLanes) ^ Cross) +
             (Selectors >> Lane % RowLanes * Log2_32(RowLanes)) % RowLanes;
    });
  case Intrinsic::amdgcn_permlane64:
    return getRoute(Call.getArgOperandUse(0), Size,
                    [&](unsigned Lane) { return (Lane ^ HalfLanes) % Size; });
  case Intrinsic::amdgcn_readlane:
    if (!match(Call.getArgOperand(1), m_ConstantInt(Low)) || Low >= Size)
      return std::nullopt;
    [[fallthrough]];
  case Intrinsic::amdgcn_readfirstlane:
    return getRoute(Call.getArgOperandUse(0), Size, [&](unsigned) {
      return ID == Intrinsic::amdgcn_readlane ? Low : 0;
    });
  default:
    return std::nullopt;
  }
}

std::optional<Route> AMDGPU::decodeRoute(IntrinsicInst &Call,
                                         LanePatterns &Patterns,
                                         const GCNSubtarget &ST) {
  // A swizzle does the same in each half of a wave, whatever its size.
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_ds_swizzle)
    return decodeSwizzle(Call, ST.isWaveSizeKnown() ? ST.getWavefrontSize()
                                                    : MaxWaveSize);
  if (!ST.isWaveSizeKnown())
    return std::nullopt;
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_ds_bpermute)
    return decodeBPermute(Call, Patterns, ST);

  // A shuffle has to be able to take the type.
  std::optional<Route> Path = decodeCheapMove(Call, ST);
  if (!Path ||
      errorToBool(verifyValueOperand(Call, "a move", ValueClass::AnyBits)))
    return std::nullopt;
  Path->IsCheap = true;
  return Path;
}
