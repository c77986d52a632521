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

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace xwave {

using Bytes = std::vector<uint8_t>;

/// A count along x, y and z.
using Extent = std::array<uint32_t, 3>;

inline uint64_t volume(const Extent &Size) {
  return uint64_t(Size[0]) * Size[1] * Size[2];
}

/// As on the command line, such as "64" or "16,4".
std::string describe(const Extent &Size);

struct Argument {
  enum KindType {
    Buffer, ///< A pointer to Contents, which the kernel may change.
    Value,  ///< Contents themselves.
    Null,
    Local ///< A pointer to LocalSize bytes of shared memory.
  } Kind;
  Bytes Contents = {};
  uint32_t LocalSize = 0;
};

/// A grid of workgroups to run.
struct Launch {
  std::string Module; ///< The module's contents.
  std::string Kernel;
  Extent Threads = {1, 1, 1};
  Extent Grid = {1, 1, 1};
  uint32_t SharedBytes = 0; ///< Beyond what the kernel declares.
  std::vector<Argument> Arguments;
  std::optional<unsigned> SubgroupSize;
  uint64_t StepLimit = 10'000'000; ///< Instructions for each simulated wave.
  unsigned TimeLimit = 300;        ///< Seconds for a driver.
  bool PrintStats = false;
  bool PrintTrace = false;
  bool Strict = false;

  /// How many axes there are up to the last that has several threads.
  unsigned dimensions() const;
  /// The contents of the arguments that are buffers, in order.
  std::vector<Bytes *> buffers();

  /// Each fails unless the launch is what the kernel says.
  void requireArguments(size_t Count) const;
  void requireThreads(const Extent &Required) const;
  /// Fails if the launch has an option that only the simulator takes.
  void refuseSimulatorOptions() const;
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
[[noreturn]] void fail(std::string_view Message);
[[noreturn]] void failForMemory();

} // namespace xwave

#endif // XWAVE_RUN_LAUNCHER_H
