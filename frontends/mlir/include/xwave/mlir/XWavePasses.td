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
  let summary = "Convert gpu.subgroup_reduce and gpu.shuffle to xwave";
  let description = [{
    An op that a whole subgroup is known to run gets the mask of a full wave,
    which buys the shortest code. Any other gets the active lanes.
  }];
  let dependentDialects = ["arith::ArithDialect", "xwave::XWaveDialect"];
  let options = [
    Option<"subgroupSize", "subgroup-size", "unsigned", "64",
           "The most lanes that a subgroup of the target may have">,
    Option<"assumeUniform", "assume-uniform", "bool", "false",
           "Treat every gpu.subgroup_reduce as uniform, as MLIR's own "
           "lowerings do">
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
