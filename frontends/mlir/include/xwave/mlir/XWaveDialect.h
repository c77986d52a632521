//===- XWaveDialect.h - The xwave dialect ---------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_XWAVEDIALECT_H
#define XWAVE_MLIR_XWAVEDIALECT_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "xwave/mlir/XWaveDialect.h.inc"
#include "xwave/mlir/XWaveEnums.h.inc"
#include "xwave/mlir/XWaveInterfaces.h.inc"

#define GET_OP_CLASSES
#include "xwave/mlir/XWaveOps.h.inc"

namespace mlir::xwave {

constexpr unsigned maxWaveSize = 64;

/// Register the dialect, with its conversion to the LLVM dialect and its
/// translation to LLVM IR.
void registerXWaveDialect(DialectRegistry &registry);

} // namespace mlir::xwave

#endif // XWAVE_MLIR_XWAVEDIALECT_H
