//===- Plugin.cpp - Entry points for mlir-opt -----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "xwave/mlir/XWaveDialect.h"
#include "xwave/mlir/XWavePasses.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

extern "C" LLVM_ATTRIBUTE_WEAK DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "xwave", LLVM_VERSION_STRING,
          [](DialectRegistry *registry) {
            xwave::registerXWaveDialect(*registry);
          }};
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "xwave", LLVM_VERSION_STRING, [] {
            xwave::registerXWavePasses();
            xwave::registerXWavePipelines();
          }};
}
