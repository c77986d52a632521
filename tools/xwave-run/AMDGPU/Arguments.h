//===- Arguments.h - What a launch puts in memory -------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_ARGUMENTS_H
#define XWAVE_RUN_AMDGPU_ARGUMENTS_H

#include "CodeObject.h"
#include "Wave.h"

namespace xwave {

constexpr uint64_t KernargAddress = uint64_t(2) << 32;
constexpr uint64_t PacketAddress = uint64_t(3) << 32;
constexpr uint64_t QueueAddress = uint64_t(4) << 32;

/// The kernarg segment, the dispatch packet and the queue, as the HSA runtime
/// would fill them in.
class LaunchMemory {
public:
  /// Fails unless \p Request has the arguments that \p Kernel takes.
  LaunchMemory(const LoadedKernel &Kernel, Launch &Request);

  /// Those three, and the buffers.
  std::vector<Region> regions();

  Bytes Kernarg;
  /// What the kernel declares, and what the launch adds.
  uint64_t LDSSize;

private:
  void writeExplicit(const KernelArgument &Parameter, unsigned Index);
  void writeHidden(const KernelArgument &Parameter, uint64_t AddedLDS);
  void writePacket(const LoadedKernel &Kernel);

  Launch &Request;
  Bytes Packet, Queue;
};

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_ARGUMENTS_H
