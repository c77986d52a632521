//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Launches a grid as the hardware would, one workgroup after another: starts
/// each wave with the registers that the descriptor asks for, and runs the
/// waves in turn from one barrier to the next.
///
//===----------------------------------------------------------------------===//

#include "Arguments.h"
#include "Decoder.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"
#include <cinttypes>
#include <cstdio>
#include <cstring>

using namespace llvm;
using namespace llvm::amdhsa;
using namespace xwave;

constexpr uint64_t MaxSegmentSize = 1 << 19;
/// The bytes that each lane gets for recursion and dynamic allocas.
constexpr unsigned DynamicStackSize = 16384;

namespace {
class Dispatch {
public:
  explicit Dispatch(Launch &Request);
  void run();

private:
  void setUpScalars(Wave &W) const;
  void setUpThreads(Wave &W) const;
  void startWave(unsigned Id);
  void runWave(Wave &W);
  void runWorkgroup(const Extent &Id);

  Launch &Request;
  LoadedKernel Kernel;
  const kernel_descriptor_t &KD;
  Decoder Code;
  const Chip &Target;
  LaunchMemory Memory;
  Workgroup Group;
  std::vector<Wave> Waves;
};
} // namespace

static LoadedKernel loadWithinLimits(const Launch &Request) {
  LoadedKernel Kernel = loadKernel(Request.Module, Request.Kernel);
  const kernel_descriptor_t &KD = Kernel.Descriptor;
  if (std::max({KD.kernarg_size, KD.group_segment_fixed_size,
                KD.private_segment_fixed_size}) > MaxSegmentSize)
    fail("kernel '" + Request.Kernel +
         "' needs more than 512 KiB of arguments, LDS or scratch");
  return Kernel;
}

Dispatch::Dispatch(Launch &Request)
    : Request(Request), Kernel(loadWithinLimits(Request)),
      KD(Kernel.Descriptor), Code(Kernel, Request.Strict), Target(Code.chip()),
      Memory(Kernel, Request) {
  auto Reject = [&](const Twine &Reason) {
    fail(("kernel '" + Request.Kernel + "' " + Reason).str());
  };
  if (Request.SubgroupSize && *Request.SubgroupSize != Target.WaveSize)
    Reject("has waves of " + Twine(Target.WaveSize) + " lanes, not " +
           Twine(*Request.SubgroupSize));
  if (Kernel.RequiredThreads)
    Request.requireThreads(*Kernel.RequiredThreads);
  if (volume(Request.Threads) > Kernel.MaxThreads)
    Reject("allows at most " + Twine(Kernel.MaxThreads) + " threads");
  if (Memory.LDSSize > Target.LDSSize)
    Reject("would have " + Twine(Memory.LDSSize) + " bytes of LDS, and " +
           Kernel.Processor + " has " + Twine(Target.LDSSize));

  Group.Global = Memory.regions();
  for (LoadedSection &Section : Kernel.Sections)
    if (!Section.Contents.empty())
      Group.Global.push_back(
          {Section.Address, Section.Contents, Section.IsWritable});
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
    if (Next + Count > VCC || 4 * (First + Count) > Memory.Kernarg.size())
      fail("malformed module: too many arguments are preloaded");
    std::memcpy(&W.Scalars[Next], &Memory.Kernarg[4 * First], 4 * Count);
  }

  unsigned System = KD.compute_pgm_rsrc2;
  Next = Target.IsGFX1250
             ? AMDHSA_BITS_GET(System, COMPUTE_PGM_RSRC2_GFX125_USER_SGPR_COUNT)
             : AMDHSA_BITS_GET(System,
                               COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  Add(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X, 1, Group.Id[0]);
  Add(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Y, 1, Group.Id[1]);
  Add(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z, 1, Group.Id[2]);
  if (System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO)
    fail("unsupported workgroup info SGPR");
  Add(System & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT, 1, 0);

  // gfx12 has the workgroup's and the wave's ids in trap registers.
  if (Target.Generation >= 12) {
    bool HasZ = System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z;
    W.Scalars[TTMP0 + 6] = 0;
    W.Scalars[TTMP0 + 7] = Group.Id[1] | (HasZ ? Group.Id[2] << 16 : 0);
    W.Scalars[TTMP0 + 8] = W.Id << 25;
    W.Scalars[TTMP0 + 9] = Group.Id[0];
  }
}

void Dispatch::setUpThreads(Wave &W) const {
  unsigned First = W.Id * W.Size;
  unsigned Count = std::min<unsigned>(W.Size, volume(Request.Threads) - First);
  W.writeScalar(Operand::scalar(EXEC, 2), maskTrailingOnes<uint64_t>(Count));

  constexpr unsigned PackedBits = 10;
  unsigned Axes = AMDHSA_BITS_GET(KD.compute_pgm_rsrc2,
                                  COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  Axes = std::min<unsigned>(Axes + 1, Request.Threads.size());
  for (unsigned Lane : seq(Count)) {
    unsigned Rest = First + Lane;
    for (unsigned Axis : seq(Axes)) {
      uint32_t Id = Rest % Request.Threads[Axis];
      Rest /= Request.Threads[Axis];
      if (Target.HasPackedThreadIds && Axis)
        W.lanes({Operand::Vector})[Lane] |= Id << PackedBits * Axis;
      else
        W.lanes({Operand::Vector}, Axis)[Lane] = Id;
    }
  }
}

void Dispatch::startWave(unsigned Id) {
  unsigned ScratchSize = alignTo(KD.private_segment_fixed_size, 4);
  if (KD.kernel_code_properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK)
    ScratchSize += DynamicStackSize;
  Wave &W = Waves.emplace_back(Target, Group, Id, ScratchSize);
  W.PC = Kernel.Entry;
  setUpScalars(W);
  setUpThreads(W);

  // gfx12 has no bits for these two modes.
  unsigned Modes = KD.compute_pgm_rsrc1;
  bool HasModes = Target.Generation < 12;
  W.Mode = Modes >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT &
           (RoundModes | DenormModes);
  if (!HasModes || Modes & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
    W.Mode |= DX10Clamp;
  if (HasModes && Modes & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
    W.Mode |= IEEEMode;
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
    if (Request.PrintTrace)
      std::puts(Next->Text.c_str());
    ++Next->Executions;
    ++W.Clock;
    W.PC += Next->Size;
    Next->Run(W);
  }
}

void Dispatch::runWorkgroup(const Extent &Id) {
  Group.Id = Id;
  Group.LDS = Group.Junk.bytes(Memory.LDSSize);
  Waves.clear();
  for (unsigned Index :
       seq(divideCeil(volume(Request.Threads), Target.WaveSize)))
    startWave(Index);

  // When a round ends, every wave has ended or waits at the barrier.
  auto IsLive = [](const Wave &W) { return W.State != Wave::Ended; };
  for (uint64_t Round = 1; any_of(Waves, IsLive); ++Round)
    for (Wave &W : make_filter_range(Waves, IsLive)) {
      runWave(W);
      if (IsLive(W) && W.BarriersSignaled != Round)
        W.fault("the wave did not signal this barrier exactly once");
    }
}

void Dispatch::run() {
  for (uint32_t Z : seq(Request.Grid[2]))
    for (uint32_t Y : seq(Request.Grid[1]))
      for (uint32_t X : seq(Request.Grid[0]))
        runWorkgroup({X, Y, Z});

  if (Request.PrintStats)
    for (const auto &[Mnemonic, Count] : Code.countExecutions())
      std::printf("%s %" PRIu64 "\n", Mnemonic.c_str(), Count);
}

static void simulate(Launch &Request) {
  CrashRecoveryContext::Enable();
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { failForMemory(); });
  Dispatch(Request).run();
}

const Launcher xwave::AMDGPUSimulator = {"an AMDGPU object or code object",
                                         isAMDGPUObject, simulate,
                                         /*UsesDriver=*/false};
