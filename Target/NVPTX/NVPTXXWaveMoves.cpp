//===- NVPTXXWaveMoves.cpp - Move values between lanes --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveBuilder.h"

using namespace llvm;
using namespace llvm::NVPTX;

constexpr int FullWarp = -1;
constexpr unsigned AnyLane = getShuffleControl(WarpSize - 1);

Register XWaveMoves::forEachWord(Register Value,
                                 function_ref<Register(Register)> Move) {
  if (!B.isWide(Value))
    return Move(Value);
  Register Low = B.MRI.createVirtualRegister(&B32RegClass);
  Register High = B.MRI.createVirtualRegister(&B32RegClass);
  B.build(I64toV2I32).addDef(Low).addDef(High).addReg(Value);
  Low = Move(Low);
  High = Move(High);
  return B.emit(V2I32toI64, Low, High);
}

Register XWaveMoves::exchange(Register Value, unsigned Bit) {
  return forEachWord(Value, [&](Register Word) {
    return B.emit(SHFL_SYNC_bfly_i32_iii, Word, Bit, AnyLane, FullWarp);
  });
}

Register XWaveMoves::broadcast(Register Value, xwave::Groups Shape,
                               unsigned Bits) {
  return forEachWord(Value, [&](Register Word) {
    return B.emit(SHFL_SYNC_idx_i32_iii, Word, Bits,
                  getShuffleControl(Shape.positionBits()), FullWarp);
  });
}

std::pair<Register, Register>
XWaveMoves::shiftUp(Register Value, unsigned Distance, unsigned Span) {
  Register Inside;
  Register Moved = forEachWord(Value, [&](Register Word) {
    Register Result = B.MRI.createVirtualRegister(&B32RegClass);
    Inside = B.MRI.createVirtualRegister(&B1RegClass);
    B.build(SHFL_SYNC_up_i32p_iii)
        .addDef(Result)
        .addDef(Inside)
        .addReg(Word)
        .addImm(Distance)
        .addImm(getShuffleControl(Span - 1) & ~(WarpSize - 1))
        .addImm(FullWarp);
    return Result;
  });
  return {Moved, Inside};
}

Register XWaveMoves::read(Register Value, Register Lane, Register Callers) {
  return forEachWord(Value, [&](Register Word) {
    return B.emit(SHFL_SYNC_idx_i32_rir, Word, Lane, AnyLane, Callers);
  });
}
