//===- XWavePasses.h - Passes of the xwave dialect ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_XWAVEPASSES_H
#define XWAVE_MLIR_XWAVEPASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::xwave {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "xwave/mlir/XWavePasses.h.inc"

} // namespace mlir::xwave

#endif // XWAVE_MLIR_XWAVEPASSES_H
