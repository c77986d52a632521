//===- SetChip.cpp - Record the target in the LLVM dialect ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Chip.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "xwave/mlir/XWavePasses.h"

namespace mlir::xwave {
#define GEN_PASS_DEF_SETCHIPPASS
#include "xwave/mlir/XWavePasses.h.inc"
} // namespace mlir::xwave

using namespace mlir;
using namespace mlir::xwave;

static StringRef getTriple(Chip::Family family) {
  switch (family) {
  case Chip::AMDGPU:
    return "amdgcn-amd-amdhsa";
  case Chip::NVPTX:
    return "nvptx64-nvidia-cuda";
  case Chip::SPIRV:
    return "spirv64-unknown-unknown";
  case Chip::Unknown:
    break;
  }
  llvm_unreachable("the chip has no name");
}

static void setWaveSize(LLVM::LLVMFuncOp function, unsigned lanes) {
  SmallVector<StringAttr> features;
  if (LLVM::TargetFeaturesAttr given = function.getTargetFeaturesAttr())
    for (StringAttr feature : given.getFeatures())
      if (!feature.getValue().contains("wavefrontsize"))
        features.push_back(feature);
  MLIRContext *context = function.getContext();
  features.push_back(StringAttr::get(context, "+wavefrontsize" + Twine(lanes)));
  function.setTargetFeaturesAttr(
      LLVM::TargetFeaturesAttr::get(context, features));
}

namespace {

struct SetChip final : xwave::impl::SetChipPassBase<SetChip> {
  using Base::Base;

protected:
  void runOnOperation() final;
};

} // namespace

void SetChip::runOnOperation() {
  ModuleOp top = getOperation();
  llvm::Expected<Chip> chip = Chip::getNamed(chipName, subgroupSize);
  if (!chip) {
    emitError(top.getLoc(), toString(chip.takeError()));
    return signalPassFailure();
  }

  top->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(),
               StringAttr::get(&getContext(), getTriple(chip->family)));
  for (auto function : top.getOps<LLVM::LLVMFuncOp>()) {
    if (function.isExternal())
      continue;
    if (chip->family != Chip::SPIRV)
      function.setTargetCpu(StringRef(chipName));
    else if (subgroupSize && function.getCConv() == LLVM::CConv::SPIR_KERNEL)
      function.setIntelReqdSubGroupSize(subgroupSize.getValue());
    if (chip->family == Chip::AMDGPU)
      setWaveSize(function, chip->maxLanes);
  }
}
