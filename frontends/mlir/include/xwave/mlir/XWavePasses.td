//===- XWavePasses.td - Passes of the xwave dialect -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_XWAVEPASSES_TD
#define XWAVE_MLIR_XWAVEPASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertGPUToXWavePass : Pass<"convert-gpu-to-xwave"> {
  let summary = "Convert the cross-lane ops of the gpu dialect to xwave";
  let description = [{
    An op that a whole subgroup is known to run gets the mask of a full wave,
    which buys the shortest code. Each function that may run a wave op becomes
    convergent.
  }];
  let dependentDialects = ["arith::ArithDialect", "LLVM::LLVMDialect",
                           "scf::SCFDialect", "xwave::XWaveDialect"];
  let options = [
    Option<"subgroupSize", "subgroup-size", "unsigned", "0",
           "The most lanes that a subgroup may have; by default the chip's, "
           "or 64">,
    Option<"assumeUniform", "assume-uniform", "bool", "false",
           "Treat every reduction as uniform, and a workgroup of unknown size "
           "as full subgroups, as MLIR's own lowerings do">,
    Option<"chipName", "chip", "std::string", "",
           "A name such as gfx942 or sm_90, or spirv64">
  ];
}

def SetChipPass : Pass<"xwave-set-chip", "::mlir::ModuleOp"> {
  let summary = "Record the chip in a module of the LLVM dialect";
  let description = [{
    The module gets the target's triple, and its functions the chip's name and
    the size of a subgroup.
  }];
  let options = [
    Option<"chipName", "chip", "std::string", "",
           "A name such as gfx942 or sm_90, or spirv64">,
    Option<"subgroupSize", "subgroup-size", "unsigned", "0",
           "The lanes of a subgroup, where the chip has a choice">
  ];
}

def ExtractGPUModulePass : Pass<"xwave-extract-gpu-module", "::mlir::ModuleOp"> {
  let summary = "Replace the top module with the contents of a gpu.module";
  let description = [{
    mlir-translate skips a nested `gpu.module`. This pass drops the host's code,
    so that the device's can go on to llc.
  }];
  let options = [
    Option<"moduleName", "name", "std::string", "",
           "The gpu.module to keep, if there are several">
  ];
}

#endif // XWAVE_MLIR_XWAVEPASSES_TD
