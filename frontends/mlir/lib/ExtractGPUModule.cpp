//===- ExtractGPUModule.cpp - Keep only the device's code -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "xwave/mlir/XWavePasses.h"

namespace mlir::xwave {
#define GEN_PASS_DEF_EXTRACTGPUMODULEPASS
#include "xwave/mlir/XWavePasses.h.inc"
} // namespace mlir::xwave

using namespace mlir;

namespace {

struct ExtractGPUModule final
    : xwave::impl::ExtractGPUModulePassBase<ExtractGPUModule> {
  using Base::Base;

protected:
  void runOnOperation() final;
};

} // namespace

void ExtractGPUModule::runOnOperation() {
  ModuleOp top = getOperation();
  SmallVector<gpu::GPUModuleOp> found;
  for (auto candidate : top.getOps<gpu::GPUModuleOp>())
    if (moduleName.empty() || candidate.getName() == moduleName)
      found.push_back(candidate);
  if (found.size() != 1) {
    emitError(top.getLoc(), "expected one gpu.module")
        << (moduleName.empty() ? ", or the name option" : " named ")
        << moduleName.getValue() << ", but found " << found.size();
    return signalPassFailure();
  }

  OwningOpRef<gpu::GPUModuleOp> device = found.front();
  (*device)->remove();
  top->setDiscardableAttrs((*device)->getDiscardableAttrDictionary());
  top.getBodyRegion().takeBody(device->getBodyRegion());
}
