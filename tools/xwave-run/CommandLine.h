//===- CommandLine.h - xwave-run's arguments ------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_COMMANDLINE_H
#define XWAVE_RUN_COMMANDLINE_H

#include "Launcher.h"

namespace xwave {

struct CommandLine {
  /// The contents of the module and of the buffers are still to be read.
  Launch Request;
  std::string ModulePath;
  std::vector<std::string> BufferPaths;
};

/// Exits after an error, --help or --version.
CommandLine parseCommandLine(std::vector<std::string> Words);

} // namespace xwave

#endif // XWAVE_RUN_COMMANDLINE_H
