//===- XWaveFlattening.h - Steps without branches -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A step such as "if (a > b || (a == b && i < j))" reaches the optimizer as
/// branches, which lanes take one way after the other. As selects, it is
/// shorter, and all steps of its chain are in one block.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVEFLATTENING_H
#define LLVM_TRANSFORMS_SCALAR_XWAVEFLATTENING_H

#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Scalar/XWaveMoves.h"

namespace llvm::xwave {

/// A branch's block and a few under it, each after its predecessors.
constexpr unsigned MaxRegionBlocks = 8;
using BranchRegion = SmallSetVector<BasicBlock *, MaxRegionBlocks>;

/// Add to \p Region, which has one block, those up to where all ways from it
/// meet. Returns the block where they do, if \p Accepts all on the way.
LLVM_ABI BasicBlock *growToJoin(BranchRegion &Region,
                                function_ref<bool(const BasicBlock &)> Accepts);

/// Turn the branches on the results of \p Moves into selects, where they lead
/// only through a few compares. Returns whether there were any.
LLVM_ABI bool flattenSteps(const MoveInfo &Moves);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVEFLATTENING_H
