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
#include "mlir/Pass/PassOptions.h"
#include "llvm/Support/Error.h"

namespace mlir::xwave {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "xwave/mlir/XWavePasses.h.inc"

struct LowerGPUModuleOptions : PassPipelineOptions<LowerGPUModuleOptions> {
  Option<std::string> chipName{
      *this, "chip",
      llvm::cl::desc("A name such as gfx942 or sm_90, or spirv64")};
  Option<unsigned> subgroupSize{
      *this, "subgroup-size",
      llvm::cl::desc("The lanes of a subgroup, where the chip has a choice"),
      llvm::cl::init(0)};
  Option<bool> assumeUniform{*this, "assume-uniform",
                             llvm::cl::desc("As in convert-gpu-to-xwave"),
                             llvm::cl::init(false)};
  Option<bool> useBarePointers{*this, "use-bare-ptr-memref-call-conv",
                               llvm::cl::desc("Pass memrefs as bare pointers"),
                               llvm::cl::init(false)};
  Option<std::string> moduleName{
      *this, "name",
      llvm::cl::desc("The gpu.module to keep, if there are several")};
};

/// Add the passes that replace a module with the contents of its gpu.module, in
/// the LLVM dialect and ready for translation.
llvm::Error buildLowerGPUModulePipeline(OpPassManager &manager,
                                        const LowerGPUModuleOptions &options);

/// Register those as xwave-lower-gpu-module.
void registerXWavePipelines();

} // namespace mlir::xwave

#endif // XWAVE_MLIR_XWAVEPASSES_H
