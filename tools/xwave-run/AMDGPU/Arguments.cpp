//===- Arguments.cpp - What a launch puts in memory -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arguments.h"
#include "Syntax.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace xwave;

/// The spacing lets the address of a fault name the argument.
static uint64_t getBufferAddress(unsigned Index) {
  return uint64_t(Index + 1) << 36;
}

static void put(Bytes &Memory, uint64_t Offset, ArrayRef<uint8_t> Contents) {
  if (Offset > Memory.size() || Offset + Contents.size() > Memory.size())
    fail("malformed module: an argument is outside the kernarg segment");
  copy(Contents, Memory.begin() + Offset);
}

static void put(Bytes &Memory, uint64_t Offset, uint64_t Size, uint64_t Value) {
  if (Size > sizeof(Value))
    fail("malformed module: an argument is too large for its kind");
  put(Memory, Offset, {reinterpret_cast<uint8_t *>(&Value), size_t(Size)});
}

static bool isHidden(const KernelArgument &Parameter) {
  return StringRef(Parameter.Kind).starts_with("hidden_");
}

LaunchMemory::LaunchMemory(const LoadedKernel &Kernel, Launch &Request)
    : Kernarg(alignTo(Kernel.Descriptor.kernarg_size, 64)),
      LDSSize(Kernel.Descriptor.group_segment_fixed_size + Request.SharedBytes),
      Request(Request), Packet(64), Queue(256) {
  Request.requireArguments(Kernel.Arguments.size() -
                           count_if(Kernel.Arguments, isHidden));
  unsigned Index = 0;
  // The hidden arguments come last.
  for (const KernelArgument &Parameter : Kernel.Arguments) {
    if (isHidden(Parameter))
      writeHidden(Parameter,
                  LDSSize - Kernel.Descriptor.group_segment_fixed_size);
    else
      writeExplicit(Parameter, Index++);
  }
  writePacket(Kernel);

  // amd_queue_t: the apertures.
  put(Queue, 64, 4, SharedAperture >> 32);
  put(Queue, 68, 4, PrivateAperture >> 32);
}

void LaunchMemory::writeExplicit(const KernelArgument &Parameter,
                                 unsigned Index) {
  const auto &[Kind, Offset, Size, PointeeAlign] = Parameter;
  const Argument &Given = Request.Arguments[Index];
  auto Require = [&](bool Suits, const Twine &What) {
    if (!Suits)
      fail(("argument " + Twine(Index + 1) + " of kernel '" + Request.Kernel +
            "' is " + What)
               .str());
  };

  if (Kind == "by_value") {
    Require(Given.Kind == Argument::Value && Given.Contents.size() == Size,
            "a value of " + Twine(Size) + " bytes");
    put(Kernarg, Offset, Given.Contents);
  } else if (Kind == "dynamic_shared_pointer") {
    Require(Given.Kind == Argument::Local,
            "a pointer to shared memory: use --local");
    LDSSize = alignTo(LDSSize, PointeeAlign);
    put(Kernarg, Offset, Size, LDSSize);
    LDSSize += Given.LocalSize;
  } else {
    Require(Kind == "global_buffer", "of the unsupported kind " + Kind);
    Require(Given.Kind == Argument::Buffer || Given.Kind == Argument::Null,
            "a global pointer: name a file, or use --null");
    put(Kernarg, Offset, Size,
        Given.Kind == Argument::Buffer ? getBufferAddress(Index) : 0);
  }
}

void LaunchMemory::writeHidden(const KernelArgument &Parameter,
                               uint64_t AddedLDS) {
  // Those that are not listed here are zero.
  const struct {
    StringLiteral Pattern;
    uint64_t Value;
  } Rows[] = {{"hidden_block_count_x", Request.Grid[0]},
              {"hidden_block_count_y", Request.Grid[1]},
              {"hidden_block_count_z", Request.Grid[2]},
              {"hidden_group_size_x", Request.Threads[0]},
              {"hidden_group_size_y", Request.Threads[1]},
              {"hidden_group_size_z", Request.Threads[2]},
              {"hidden_grid_dims", Request.dimensions()},
              {"hidden_dynamic_lds_size", AddedLDS},
              {"hidden_private_base", PrivateAperture >> 32},
              {"hidden_shared_base", SharedAperture >> 32},
              {"hidden_queue_ptr", QueueAddress}};
  if (const auto *Row = findRow(Rows, Parameter.Kind))
    put(Kernarg, Parameter.Offset, Parameter.Size, Row->Value);
}

/// hsa_kernel_dispatch_packet_t: dimensions, workgroup, grid and segments.
void LaunchMemory::writePacket(const LoadedKernel &Kernel) {
  put(Packet, 2, 2, Request.dimensions());
  for (auto [Axis, Threads] : enumerate(Request.Threads)) {
    put(Packet, 4 + 2 * Axis, 2, Threads);
    put(Packet, 12 + 4 * Axis, 4, Threads * Request.Grid[Axis]);
  }
  put(Packet, 24, 4, Kernel.Descriptor.private_segment_fixed_size);
  put(Packet, 28, 4, LDSSize);
  put(Packet, 40, 8, KernargAddress);
}

std::vector<Region> LaunchMemory::regions() {
  std::vector<Region> All = {{KernargAddress, Kernarg, false},
                             {PacketAddress, Packet, false},
                             {QueueAddress, Queue, false}};
  for (auto [Index, Given] : enumerate(Request.Arguments))
    if (Given.Kind == Argument::Buffer)
      All.push_back({getBufferAddress(Index), Given.Contents, true});
  return All;
}
