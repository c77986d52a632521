//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Launches a workgroup as the HSA runtime and the hardware would: lays out the
/// kernel's arguments, starts each wave with the registers that the descriptor
/// asks for, and runs the waves in turn from one barrier to the next.
///
//===----------------------------------------------------------------------===//

#include "Decoder.h"
#include "Syntax.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/MathExtras.h"
#include <cinttypes>
#include <cstdio>
#include <cstring>

using namespace llvm;
using namespace llvm::amdhsa;
using namespace xwave;

constexpr uint64_t KernargAddress = uint64_t(2) << 32;
constexpr uint64_t PacketAddress = uint64_t(3) << 32;
constexpr uint64_t QueueAddress = uint64_t(4) << 32;
/// Buffer I is at (I + 1) times this, so that a fault's address names it.
constexpr uint64_t BufferSpacing = uint64_t(1) << 36;

constexpr uint64_t MaxSegmentSize = 1 << 19;
/// The bytes that each lane gets for recursion and dynamic allocas.
constexpr unsigned DynamicStackSize = 16384;

namespace {
class Dispatch {
public:
  explicit Dispatch(Launch &Request);
  void run();

private:
  void checkRequest() const;
  void writeArguments();
  void mapMemory();
  void setUpScalars(Wave &W) const;
  void startWave(unsigned Id);
  void runWave(Wave &W);

  Launch &Request;
  LoadedKernel Kernel;
  const kernel_descriptor_t &KD;
  Decoder Code;
  const Chip &Target;
  Bytes Kernarg, Packet, Queue;
  Workgroup Group;
  std::vector<Wave> Waves;
};
} // namespace

static void put(Bytes &Memory, uint64_t Offset, uint64_t Size, uint64_t Value) {
  if (Size > sizeof(Value) || Offset > Memory.size() ||
      Offset + Size > Memory.size())
    fail("malformed module: an argument is outside the kernarg segment");
  std::memcpy(Memory.data() + Offset, &Value, Size);
}

static bool isHidden(const KernelArgument &Argument) {
  return StringRef(Argument.Kind).starts_with("hidden_");
}

Dispatch::Dispatch(Launch &Request)
    : Request(Request), Kernel(loadKernel(Request.Module, Request.Kernel)),
      KD(Kernel.Descriptor), Code(Kernel), Target(Code.chip()) {
  checkRequest();
  writeArguments();
  mapMemory();
  for (unsigned Id = 0; Id * Target.WaveSize < Request.Threads; ++Id)
    startWave(Id);
}

void Dispatch::checkRequest() const {
  auto Reject = [&](const Twine &Reason) {
    fail(("kernel '" + Request.Kernel + "' " + Reason).str());
  };
  if (Request.SubgroupSize && *Request.SubgroupSize != Target.WaveSize)
    Reject("has waves of " + Twine(Target.WaveSize) + " lanes, not " +
           Twine(*Request.SubgroupSize));
  if (Request.Threads > Kernel.MaxThreads)
    Reject("allows at most " + Twine(Kernel.MaxThreads) + " threads");
  if (std::max({KD.kernarg_size, KD.group_segment_fixed_size,
                KD.private_segment_fixed_size}) > MaxSegmentSize)
    Reject("needs more than 512 KiB of arguments, LDS or scratch");

  size_t NumBuffers = 0;
  for (const KernelArgument &Argument : Kernel.Arguments) {
    if (isHidden(Argument))
      continue;
    ++NumBuffers;
    if (Argument.Kind != "global_buffer")
      Reject("has an argument that is no global pointer: number " +
             Twine(NumBuffers) + " is " + Argument.Kind);
  }
  if (NumBuffers != Request.Buffers.size())
    Reject("takes " + Twine(NumBuffers) +
           (NumBuffers == 1 ? " buffer" : " buffers") + ", not " +
           Twine(Request.Buffers.size()));
}

void Dispatch::writeArguments() {
  // Hidden arguments that are not listed here are zero.
  const struct {
    StringLiteral Pattern;
    uint64_t Value;
  } Hidden[] = {{"hidden_block_count_{x,y,z}", 1},
                {"hidden_group_size_x", Request.Threads},
                {"hidden_{group_size_y,group_size_z,grid_dims}", 1},
                {"hidden_private_base", PrivateAperture >> 32},
                {"hidden_shared_base", SharedAperture >> 32},
                {"hidden_queue_ptr", QueueAddress}};
  Kernarg.resize(alignTo(KD.kernarg_size, 64));
  uint64_t Buffer = 0;
  for (const KernelArgument &Argument : Kernel.Arguments) {
    if (!isHidden(Argument))
      put(Kernarg, Argument.Offset, Argument.Size, Buffer += BufferSpacing);
    else if (const auto *Row = findRow(Hidden, Argument.Kind))
      put(Kernarg, Argument.Offset, Argument.Size, Row->Value);
  }

  // hsa_kernel_dispatch_packet_t: dimensions, workgroup, grid and segments.
  Packet.resize(64);
  put(Packet, 2, 2, 1);
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    put(Packet, 4 + 2 * Axis, 2, Axis == 0 ? Request.Threads : 1);
    put(Packet, 12 + 4 * Axis, 4, Axis == 0 ? Request.Threads : 1);
  }
  put(Packet, 24, 4, KD.private_segment_fixed_size);
  put(Packet, 28, 4, KD.group_segment_fixed_size);
  put(Packet, 40, 8, KernargAddress);

  // amd_queue_t: the apertures.
  Queue.resize(256);
  put(Queue, 64, 4, SharedAperture >> 32);
  put(Queue, 68, 4, PrivateAperture >> 32);
}

void Dispatch::mapMemory() {
  Group.Global = {{KernargAddress, Kernarg, false},
                  {PacketAddress, Packet, false},
                  {QueueAddress, Queue, false}};
  for (LoadedSection &Section : Kernel.Sections)
    if (!Section.Contents.empty())
      Group.Global.push_back(
          {Section.Address, Section.Contents, Section.IsWritable});
  for (auto [I, Buffer] : enumerate(Request.Buffers))
    Group.Global.push_back({(I + 1) * BufferSpacing, Buffer, true});
  Group.LDS = Group.Junk.bytes(KD.group_segment_fixed_size);
}

void Dispatch::setUpScalars(Wave &W) const {
  unsigned Next = 0;
  auto Add = [&](bool IsEnabled, uint8_t Dwords, uint64_t Value) {
    if (!IsEnabled)
      return;
    W.writeScalar(Operand::scalar(Next, Dwords), Value);
    Next += Dwords;
  };

  // Each wave has a scratch segment of its own, at address 0.
  unsigned User = KD.kernel_code_properties;
  if (User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER)
    for (uint32_t Dword : {0u, 0u, ~0u, AddThreadId})
      Add(true, 1, Dword);
  Add(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, 2, PacketAddress);
  Add(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, 2, QueueAddress);
  Add(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR, 2,
      KernargAddress);
  Add(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, 2, 0);
  Add(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, 2, 0);
  Add(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE, 1,
      W.scratch(0).size());

  size_t First =
      AMDHSA_BITS_GET(KD.kernarg_preload, KERNARG_PRELOAD_SPEC_OFFSET);
  size_t Count =
      AMDHSA_BITS_GET(KD.kernarg_preload, KERNARG_PRELOAD_SPEC_LENGTH);
  if (Count != 0) {
    if (Next + Count > VCC || 4 * (First + Count) > Kernarg.size())
      fail("malformed module: too many arguments are preloaded");
    std::memcpy(&W.Scalars[Next], &Kernarg[4 * First], 4 * Count);
  }

  unsigned System = KD.compute_pgm_rsrc2;
  Next = Target.IsGFX1250
             ? AMDHSA_BITS_GET(System, COMPUTE_PGM_RSRC2_GFX125_USER_SGPR_COUNT)
             : AMDHSA_BITS_GET(System,
                               COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  Add(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X, 1, 0);
  Add(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Y, 1, 0);
  Add(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z, 1, 0);
  if (System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO)
    fail("unsupported workgroup info SGPR");
  Add(System & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT, 1, 0);

  // gfx12 has the workgroup's and the wave's ids in trap registers.
  if (Target.Generation >= 12) {
    W.Scalars[TTMP0 + 6] = W.Scalars[TTMP0 + 7] = W.Scalars[TTMP0 + 9] = 0;
    W.Scalars[TTMP0 + 8] = W.Id << 25;
  }
}

void Dispatch::startWave(unsigned Id) {
  unsigned ScratchSize = alignTo(KD.private_segment_fixed_size, 4);
  if (KD.kernel_code_properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK)
    ScratchSize += DynamicStackSize;
  Wave &W = Waves.emplace_back(Target, Group, Id, ScratchSize);
  W.PC = Kernel.Entry;
  setUpScalars(W);

  // gfx12 has no bits for these two modes.
  unsigned Modes = KD.compute_pgm_rsrc1;
  bool HasModes = Target.Generation < 12;
  W.Mode = Modes >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT &
           (RoundModes | DenormModes);
  if (!HasModes || Modes & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
    W.Mode |= DX10Clamp;
  if (HasModes && Modes & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
    W.Mode |= IEEEMode;

  unsigned NumLanes = std::min(W.Size, Request.Threads - Id * W.Size);
  W.writeScalar(Operand::scalar(EXEC, 2), maskTrailingOnes<uint64_t>(NumLanes));
  unsigned LastAxis =
      Target.HasPackedThreadIds
          ? 0
          : AMDHSA_BITS_GET(KD.compute_pgm_rsrc2,
                            COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  for (unsigned Axis = 0; Axis <= LastAxis; ++Axis)
    for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
      W.lanes({Operand::Vector}, Axis)[Lane] = Axis ? 0 : Id * W.Size + Lane;
}

void Dispatch::runWave(Wave &W) {
  W.State = Wave::Running;
  while (W.State == Wave::Running) {
    Instruction *Next = Code.fetch(W.PC);
    if (!Next && !W.Current)
      fail("malformed module: the kernel's entry is outside the code");
    if (!Next)
      W.fault("execution leaves the code");
    W.Current = Next;
    if (W.Steps++ == Request.StepLimit)
      W.fault("the step limit of " + Twine(Request.StepLimit) +
              " instructions is reached");
    ++Next->Executions;
    ++W.Clock;
    W.PC += Next->Size;
    Next->Run(W);
  }
}

void Dispatch::run() {
  // When a round ends, every wave has ended or waits at the barrier.
  auto IsLive = [](const Wave &W) { return W.State != Wave::Ended; };
  for (uint64_t Round = 1; any_of(Waves, IsLive); ++Round)
    for (Wave &W : make_filter_range(Waves, IsLive)) {
      runWave(W);
      if (IsLive(W) && W.BarriersSignaled != Round)
        W.fault("the wave did not signal this barrier exactly once");
    }

  if (Request.PrintStats)
    for (const auto &[Mnemonic, Count] : Code.countExecutions())
      std::printf("%s %" PRIu64 "\n", Mnemonic.c_str(), Count);
}

static void simulate(Launch &Request) {
  CrashRecoveryContext::Enable();
  Dispatch(Request).run();
}

const Launcher xwave::AMDGPUSimulator = {"an AMDGPU object or code object",
                                         isAMDGPUObject, simulate,
                                         /*UsesDriver=*/false};
