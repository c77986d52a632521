//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// xwave-run launches one workgroup of a GPU kernel on buffers held in files.
/// Each launcher is compiled in by its XWAVE_RUN_* macro.
///
//===----------------------------------------------------------------------===//

#include "Files.h"
#include "Isolation.h"
#include "Launcher.h"
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <limits>

using namespace xwave;

constexpr unsigned MaxThreads = 1024;
constexpr unsigned MaxSubgroupSize = 64;

static const Launcher *const Launchers[] = {
#ifdef XWAVE_RUN_AMDGPU
    &AMDGPUSimulator,
#endif
#ifdef XWAVE_RUN_CUDA
    &CUDADriver,
#endif
#ifdef XWAVE_RUN_OPENCL
    &OpenCLDriver,
#endif
#ifdef XWAVE_RUN_VULKAN
    &VulkanDriver,
#endif
};

static const char Usage[] =
    R"(usage: xwave-run [OPTION...] MODULE KERNEL THREADS BUFFER...

Runs one workgroup of THREADS threads. Each BUFFER is a file of raw bytes,
passed in order as a global pointer and written back on success.

  --subgroup-size N  require waves of N lanes
  --stats            print how often each mnemonic was executed (AMDGPU)
  --step-limit N     fail if a wave executes over N instructions (AMDGPU)
  --time-limit N     fail if a driver takes over N seconds (PTX, SPIR-V)
  --help             print this text)";

void xwave::fail(const std::string &Message) {
  std::fprintf(stderr, "xwave-run: error: %s\n", Message.c_str());
  std::exit(EXIT_FAILURE);
}

static uint64_t parseCount(const std::string &Name, const std::string &Text,
                           uint64_t Max) {
  uint64_t Count = 0;
  const char *End = Text.data() + Text.size();
  auto [Stop, EC] = std::from_chars(Text.data(), End, Count);
  if (EC != std::errc() || Stop != End || Count == 0 || Count > Max)
    fail(Name + " must be a number from 1 to " + std::to_string(Max) +
         ", not '" + Text + "'");
  return Count;
}

/// Stores the options in \p Request and returns the other arguments.
static std::vector<std::string> parseOptions(int Argc, char **Argv,
                                             Launch &Request) {
  std::vector<std::string> Positional;
  for (int I = 1; I < Argc; ++I) {
    std::string Argument = Argv[I];
    size_t Equals = Argument.find('=');
    std::string Name = Argument.substr(0, Equals);
    auto TakeCount = [&](uint64_t Max) {
      if (Equals != std::string::npos)
        return parseCount(Name, Argument.substr(Equals + 1), Max);
      if (++I == Argc)
        fail(Name + " needs a value");
      return parseCount(Name, Argv[I], Max);
    };

    if (Name == "--subgroup-size") {
      Request.SubgroupSize = TakeCount(MaxSubgroupSize);
    } else if (Name == "--step-limit") {
      Request.StepLimit = TakeCount(std::numeric_limits<uint64_t>::max());
    } else if (Name == "--time-limit") {
      Request.TimeLimit = TakeCount(std::numeric_limits<int>::max());
    } else if (Argument == "--stats") {
      Request.PrintStats = true;
    } else if (Argument == "--help") {
      std::puts(Usage);
      std::exit(EXIT_SUCCESS);
    } else if (Argument.rfind("--", 0) == 0) {
      fail("unknown option '" + Argument + "'\n" + Usage);
    } else {
      Positional.push_back(Argument);
    }
  }
  return Positional;
}

static const Launcher &findLauncher(const std::string &Path,
                                    std::string_view Module) {
  std::string Known;
  for (const Launcher *Candidate : Launchers) {
    if (Candidate->Accepts(Module))
      return *Candidate;
    Known += Known.empty() ? "" : " or ";
    Known += Candidate->Description;
  }
  fail("'" + Path + "' is not " + Known);
}

int main(int Argc, char **Argv) {
  Launch Request;
  std::vector<std::string> Arguments = parseOptions(Argc, Argv, Request);
  if (Arguments.size() < 3)
    fail(std::string("expected a module, a kernel and a thread count\n") +
         Usage);
  Request.Kernel = Arguments[1];
  Request.Threads = parseCount("THREADS", Arguments[2], MaxThreads);
  Bytes Module = readFile(Arguments[0]);
  Request.Module.assign(Module.begin(), Module.end());

  std::vector<std::string> Paths(Arguments.begin() + 3, Arguments.end());
  std::vector<Bytes> Before = readBuffers(Paths);
  Request.Buffers = Before;
  const Launcher &Chosen = findLauncher(Arguments[0], Request.Module);
  if (Chosen.UsesDriver)
    runInChild(Chosen.Run, Request);
  else
    Chosen.Run(Request);
  if (std::fflush(stdout) != 0)
    fail("cannot write to standard output");
  writeBuffers(Paths, Before, Request.Buffers);
  return EXIT_SUCCESS;
}
