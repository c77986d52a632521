//===- Convergence.h - Mark the functions that run wave ops ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_LIB_CONVERGENCE_H
#define XWAVE_MLIR_LIB_CONVERGENCE_H

#include "mlir/IR/Operation.h"

namespace mlir::xwave {

/// Whether lanes have to run \p op together, if it is one of the dialect's.
bool isConvergentWaveOp(Operation *op);

/// Give \p op, a function or a call, the attribute that its counterpart in the
/// LLVM dialect inherits.
void setConvergent(Operation *op);

/// Mark each function in \p root that may run a cross-lane op or a barrier. In
/// a gpu.module, a declaration or an indirect call may.
void markConvergentFunctions(Operation *root);

} // namespace mlir::xwave

#endif // XWAVE_MLIR_LIB_CONVERGENCE_H
