//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loads an AMDHSA object or code object, and finds a kernel in it.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_CODEOBJECT_H
#define XWAVE_RUN_AMDGPU_CODEOBJECT_H

#include "Launcher.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"

namespace xwave {

struct LoadedSection {
  uint64_t Address = 0;
  Bytes Contents;
  bool IsWritable = false;
  bool IsCode = false;
};

struct KernelArgument {
  std::string Kind; ///< The metadata's `.value_kind`.
  uint64_t Offset;
  uint64_t Size;
  uint64_t PointeeAlign; ///< Of a pointer into LDS.
};

/// A relocated module, and what it says about one of its kernels.
struct LoadedKernel {
  llvm::StringRef Processor;
  std::vector<LoadedSection> Sections;
  llvm::amdhsa::kernel_descriptor_t Descriptor = {};
  uint64_t Entry = 0;
  std::vector<KernelArgument> Arguments;
  uint64_t MaxThreads = 0;
  std::optional<Extent> RequiredThreads;
};

bool isAMDGPUObject(std::string_view Module);

LoadedKernel loadKernel(llvm::StringRef Module, llvm::StringRef Name);

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_CODEOBJECT_H
