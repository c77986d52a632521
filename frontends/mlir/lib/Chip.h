//===- Chip.h - What the passes know about the target ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_LIB_CHIP_H
#define XWAVE_MLIR_LIB_CHIP_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir::xwave {

struct Chip {
  enum Family { Unknown, AMDGPU, NVPTX, SPIRV };

  /// From the options `chip` and `subgroup-size`, which may be empty and 0.
  static llvm::Expected<Chip> get(StringRef name, unsigned subgroupSize);

  /// The same, but an empty name is an error.
  static llvm::Expected<Chip> getNamed(StringRef name, unsigned subgroupSize);

  /// Whether every wave has room for exactly maxLanes.
  bool hasFixedWaves() const { return family == AMDGPU || family == NVPTX; }

  /// Whether the lanes that take a path are sure to run it together.
  bool hasLockstep() const { return family == AMDGPU || family == SPIRV; }

  Family family;
  unsigned maxLanes;
};

} // namespace mlir::xwave

#endif // XWAVE_MLIR_LIB_CHIP_H
