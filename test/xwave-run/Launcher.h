//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The interface between xwave-run's command line and the launchers that run
/// one kind of module each. It needs only the C++17 standard library.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_LAUNCHER_H
#define XWAVE_RUN_LAUNCHER_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace xwave {

using Bytes = std::vector<uint8_t>;

/// One workgroup to run.
struct Launch {
  std::string Module; ///< The module's contents.
  std::string Kernel;
  unsigned Threads = 0;
  std::vector<Bytes> Buffers; ///< The kernel's arguments, updated in place.
  std::optional<unsigned> SubgroupSize;
  uint64_t StepLimit = 10'000'000; ///< Instructions for each simulated wave.
  unsigned TimeLimit = 300;        ///< Seconds for a driver.
  bool PrintStats = false;
};

struct Launcher {
  /// What the launcher runs, as in "the module is not ...".
  const char *Description;
  bool (*Accepts)(std::string_view Module);
  /// Returns only if the kernel ran to its end.
  void (*Run)(Launch &);
  /// Whether Run gives the module to a driver, which trusts it.
  bool UsesDriver = true;
};

extern const Launcher AMDGPUSimulator;
extern const Launcher CUDADriver;
extern const Launcher OpenCLDriver;
extern const Launcher VulkanDriver;

/// Prints \p Message as an error and exits, leaving the buffers' files alone.
[[noreturn]] void fail(const std::string &Message);

} // namespace xwave

#endif // XWAVE_RUN_LAUNCHER_H
