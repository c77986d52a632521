//===- AllReduce.h - Reductions of a workgroup ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_LIB_ALLREDUCE_H
#define XWAVE_MLIR_LIB_ALLREDUCE_H

#include "Site.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::xwave {

/// The result of \p op, which every thread of the workgroup has to run. It
/// combines values by \p kind, or else by its body. The memory that the waves
/// share is added to the symbol table around it.
Value createAllReduce(Site &site, gpu::AllReduceOp op,
                      std::optional<CombiningKind> kind);

} // namespace mlir::xwave

#endif // XWAVE_MLIR_LIB_ALLREDUCE_H
