//===- Translate.cpp - A tool that links the dialect ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "xwave/mlir/XWaveDialect.h"
#include "llvm/IR/Module.h"

int main() {
  mlir::DialectRegistry Registry;
  mlir::registerBuiltinDialectTranslation(Registry);
  mlir::registerLLVMDialectTranslation(Registry);
  mlir::xwave::registerXWaveDialect(Registry);
  mlir::MLIRContext Context(Registry);
  auto Source = mlir::parseSourceFile<mlir::ModuleOp>("-", &Context);
  if (!Source)
    return 1;

  llvm::LLVMContext LLVMContext;
  auto Translated = mlir::translateModuleToLLVMIR(*Source, LLVMContext);
  if (!Translated)
    return 1;
  llvm::outs() << *Translated;
}
