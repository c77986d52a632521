//===- XWaveSlices.h - Where bits of a value come from --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lanes move words. So around a move, a double is cut in two, halves are
/// packed, and the vectorizer may have paired two steps. A slice sees through
/// all that.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_SCALAR_XWAVESLICES_H
#define LLVM_TRANSFORMS_SCALAR_XWAVESLICES_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Compiler.h"

namespace llvm::xwave {

/// A run of the bits of a value, counted as a little-endian bit cast does.
struct Slice {
  Value *V;
  unsigned Offset;
  unsigned Width;

  bool operator==(const Slice &Other) const {
    return V == Other.V && Offset == Other.Offset && Width == Other.Width;
  }

  /// The same bits of \p Other.
  Slice of(Value *Other) const { return {Other, Offset, Width}; }

  /// Where these bits were computed. For a constant, that is a ConstantInt of
  /// just these bits. The result is poison only if this slice is.
  LLVM_ABI Slice strip(unsigned Depth = 0) const;

  /// Cut into words, lowest first, and strip each.
  LLVM_ABI SmallVector<Slice, 2> words() const;
};

/// Put \p Words together as a value of type \p Ty.
LLVM_ABI Value *joinSlices(IRBuilderBase &B, ArrayRef<Slice> Words, Type *Ty);

} // namespace llvm::xwave

#endif // LLVM_TRANSFORMS_SCALAR_XWAVESLICES_H
