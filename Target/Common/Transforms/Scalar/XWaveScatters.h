//===- XWaveScatters.h - Results that each lane picks from ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Suppose that element I of a reduced vector is used only where some value is
/// I + K. Then each lane needs one element, whose number it knows. In a whole
/// group, a scatter computes each element at that position, with the same bits,
/// and one shuffle fetches it. This assumes nothing about the value. The
/// shuffle is left out only if the value is known to name the lane's own
/// position.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVESCATTERS_H
#define LLVM_TRANSFORMS_SCALAR_XWAVESCATTERS_H

#include "llvm/Transforms/Scalar/XWaveTarget.h"

namespace llvm::xwave {

/// A value matters only in the lanes whose Selector equals Case.
struct Guard {
  Value *Selector;
  ConstantInt *Case;

  bool operator==(const Guard &Other) const {
    return Selector == Other.Selector && Case == Other.Case;
  }
};

/// The guard that all uses of \p Result have.
LLVM_ABI std::optional<Guard> findGuard(Instruction &Result,
                                        const DominatorTree &DT);

/// Whether \p Call, a reduction of \p Count elements, could be a scatter and
/// would gain from that.
LLVM_ABI bool suitsScatter(IntrinsicInst &Call, unsigned Count,
                           const WaveTarget &Target);

/// Replace \p Call, a reduction of a vector, if each lane uses one element.
LLVM_ABI bool replaceWithScatter(IntrinsicInst &Call, WaveTarget &Target,
                                 FunctionAnalysisManager &FAM);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVESCATTERS_H
