//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// xwave-run launches a GPU kernel on buffers held in files.
/// Each launcher is compiled in by its XWAVE_RUN_* macro.
///
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "Files.h"
#include "Isolation.h"
#include <cstdio>
#include <cstdlib>
#include <new>

using namespace xwave;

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
  std::set_new_handler(failForMemory);
  auto [Request, ModulePath, BufferPaths] =
      parseCommandLine({Argv + 1, Argv + Argc});
  Bytes Module = readFile(ModulePath);
  Request.Module.assign(Module.begin(), Module.end());

  std::vector<Bytes> Before = readBuffers(BufferPaths);
  std::vector<Bytes *> Buffers = Request.buffers();
  for (size_t I = 0; I != Buffers.size(); ++I)
    *Buffers[I] = Before[I];
  const Launcher &Chosen = findLauncher(ModulePath, Request.Module);
  if (Chosen.UsesDriver)
    runInChild(Chosen.Run, Request);
  else
    Chosen.Run(Request);
  if (std::fflush(stdout) != 0)
    fail("cannot write to standard output");
  writeBuffers(BufferPaths, Before, Buffers);
  return EXIT_SUCCESS;
}
