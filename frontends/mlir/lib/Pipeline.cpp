//===- Pipeline.cpp - From a gpu.module to the LLVM dialect ---------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Chip.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/GPUToLLVMSPV/GPUToLLVMSPVPass.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/GPUToROCDL/GPUToROCDLPass.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Pass/PassManager.h"
#include "xwave/mlir/XWavePasses.h"

using namespace mlir;
using namespace mlir::xwave;

/// MLIR's own pass for the ops that are left of the gpu dialect.
static std::unique_ptr<Pass>
createDevicePass(Chip::Family family, const LowerGPUModuleOptions &options) {
  switch (family) {
  case Chip::AMDGPU: {
    ConvertGpuOpsToROCDLOpsOptions device;
    device.chipset = options.chipName;
    device.useBarePtrCallConv = options.useBarePointers;
    return createConvertGpuOpsToROCDLOps(device);
  }
  case Chip::NVPTX: {
    ConvertGpuOpsToNVVMOpsOptions device;
    device.useBarePtrCallConv = options.useBarePointers;
    return createConvertGpuOpsToNVVMOps(device);
  }
  case Chip::SPIRV:
    return createConvertGpuOpsToLLVMSPVOps({/*use64bitIndex=*/true});
  case Chip::Unknown:
    break;
  }
  llvm_unreachable("the chip has no name");
}

llvm::Error
xwave::buildLowerGPUModulePipeline(OpPassManager &manager,
                                   const LowerGPUModuleOptions &options) {
  llvm::Expected<Chip> chip =
      Chip::getNamed(options.chipName, options.subgroupSize);
  if (!chip)
    return chip.takeError();
  if (chip->family == Chip::SPIRV && options.useBarePointers)
    return llvm::createStringError(
        "MLIR has no use-bare-ptr-memref-call-conv for spirv64");

  OpPassManager &device = manager.nest<gpu::GPUModuleOp>();
  device.addPass(createConvertGPUToXWavePass(
      {options.subgroupSize, options.assumeUniform, options.chipName}));
  device.addPass(createLowerAffinePass());
  device.addPass(createSCFToControlFlowPass());
  device.addPass(createDevicePass(chip->family, options));
  manager.addPass(createExtractGPUModulePass({options.moduleName}));
  manager.addPass(createConvertToLLVMPass());
  manager.addPass(createReconcileUnrealizedCastsPass());
  manager.addPass(createSetChipPass({options.chipName, options.subgroupSize}));
  return llvm::Error::success();
}

void xwave::registerXWavePipelines() {
  registerPassPipeline(
      "xwave-lower-gpu-module",
      "Take a gpu.module to the LLVM dialect for one chip",
      [](OpPassManager &manager, StringRef text,
         function_ref<LogicalResult(const Twine &)> report) {
        LowerGPUModuleOptions options;
        if (failed(options.parseFromString(text)))
          return failure();
        if (llvm::Error error = buildLowerGPUModulePipeline(manager, options))
          return report(toString(std::move(error)));
        return success();
      },
      [](function_ref<void(const mlir::detail::PassOptions &)> describe) {
        describe(LowerGPUModuleOptions());
      });
}
