//===- XWaveTensorMemory.h - Reducing loads -------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A decoded view of the llvm.xwave.tcgen05.ld.red intrinsics, their checks and
/// their upgrade.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_XWAVETENSORMEMORY_H
#define LLVM_IR_XWAVETENSORMEMORY_H

#include "llvm/IR/XWave.h"

namespace llvm {

class ConstantInt;
class FixedVectorType;

namespace xwave {

constexpr StringLiteral ReducingLoadPrefix = "llvm.xwave.tcgen05.ld.red.";

/// The op operand. Floats take only the first two, and integers compare as
/// unsigned under those.
enum class Extremum { Min, Max, SignedMin, SignedMax };

/// A load from tensor memory that also reduces what each lane loads.
struct ReducingLoad {
  FixedVectorType *DataType;
  Value *Address;
  /// Null for the shape 32x32b.
  ConstantInt *Offset;
  Extremum Wanted;
  bool Abs;
  bool PropagatesNaN;

  LLVM_ABI static std::optional<ReducingLoad> decode(const CallBase &Call);

  /// The operation that combines two elements.
  LLVM_ABI Op operation() const;
};

/// Whether \p F has the name of a reducing load, be it a known one or not.
LLVM_ABI bool hasReducingLoadName(const Function &F);

/// Check the name and the type of \p F, if it is meant to be a reducing load.
LLVM_ABI Error verifyReducingLoad(const Function &F);

/// Check the constants of \p Call, if it is a reducing load.
LLVM_ABI Error verifyReducingLoad(const CallBase &Call);

/// The declaration that replaces \p F, if that has the name which later LLVM
/// releases give a reducing load. Otherwise null.
LLVM_ABI Function *upgradeReducingLoad(Function &F);

} // namespace xwave
} // namespace llvm

#endif // LLVM_IR_XWAVETENSORMEMORY_H
