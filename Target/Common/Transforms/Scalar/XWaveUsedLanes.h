//===- XWaveUsedLanes.h - In which lanes a value matters ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A tree of shifts leaves its total in one lane, and scraps in the others. To
/// see that nothing depends on those, follow them forwards: through arithmetic
/// and phis in their own lane, and through moves to the lanes that read them. A
/// lane drops out at a branch or a select that its number keeps it from taking.
/// Any other use that a lane reaches counts.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEUSEDLANES_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEUSEDLANES_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Scalar/XWaveMoves.h"

namespace llvm::xwave {

/// Whether the function does the same, whatever \p Result is in \p Lanes. It
/// supposes that the callers of the move \p Last, which leads to the result,
/// are known.
LLVM_ABI bool isUnusedIn(Instruction &Result, uint64_t Lanes, const Move &Last,
                         MoveInfo &Moves, bool AssumesRows);

/// Whether any operands would do for \p I, and it tells no other lane of them.
LLVM_ABI bool isArithmetic(const Instruction &I);

/// Add to \p Parts the arithmetic that has to move for \p V to be known before
/// \p Place, operands first. Returns whether it all can.
LLVM_ABI bool findOperandsToHoist(Value *V, Instruction &Place,
                                  const DominatorTree &DT,
                                  SmallSetVector<Instruction *, 8> &Parts,
                                  unsigned Depth = 0);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEUSEDLANES_H
