//===- XWaveElements.h - Take values apart for lanes ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Conversions between the value of a wave intrinsic, its scalar elements, and
/// the 32-bit words that move between lanes.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_XWAVEELEMENTS_H
#define LLVM_CODEGEN_XWAVEELEMENTS_H

#include "llvm/CodeGen/XWaveLegalizer.h"

namespace llvm::xwave {

/// The elements of a vector, or a scalar itself.
LLVM_ABI Elements splitElements(IRBuilderBase &B, Value *V);

/// The inverse of splitElements, for a value of type \p Ty.
LLVM_ABI Value *joinElements(IRBuilderBase &B, ArrayRef<Value *> Values,
                             Type *Ty);

/// A scalar for one of \p Values, and a vector for more.
LLVM_ABI Value *joinElements(IRBuilderBase &B, ArrayRef<Value *> Values);

/// The bits of \p Values in i32 words, least significant first. If \p Shared,
/// narrow elements share a word, but not their poison. A wide one starts a
/// word.
LLVM_ABI Elements packWords(IRBuilderBase &B, ArrayRef<Value *> Values,
                            bool Shared = true);

/// The inverse of packWords, for \p Count elements of type \p Ty.
LLVM_ABI Elements unpackWords(IRBuilderBase &B, ArrayRef<Value *> Words,
                              Type *Ty, unsigned Count, bool Shared = true);

/// Extend a float. Without \p BFloatCasts, a bfloat goes through integers.
LLVM_ABI Value *widenFloat(IRBuilderBase &B, Value *V, Type *Ty,
                           bool BFloatCasts);

/// Round the result of arithmetic on widened floats back to \p Ty. \p Exact
/// says that it is one of the values that were widened.
LLVM_ABI Value *narrowFloat(IRBuilderBase &B, Value *V, Type *Ty,
                            bool BFloatCasts, bool Exact);

} // namespace llvm::xwave

#endif // LLVM_CODEGEN_XWAVEELEMENTS_H
