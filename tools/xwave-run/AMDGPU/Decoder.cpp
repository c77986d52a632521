//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints each instruction with LLVM's MC layer, and offers the text to the
/// families of instructions.
///
//===----------------------------------------------------------------------===//

#include "Decoder.h"
#include "Syntax.h"
#include "llvm-c/Target.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Endian.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace xwave;

static const Target &findTarget(const Triple &TT) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  std::string Error;
  const Target *Found = TargetRegistry::lookupTarget(TT, Error);
  if (!Found)
    fail(Error);
  return *Found;
}

struct Decoder::Disassembler {
  Triple TT{"amdgcn-amd-amdhsa"};
  const llvm::Target &Backend = findTarget(TT);
  std::unique_ptr<MCRegisterInfo> MRI{Backend.createMCRegInfo(TT)};
  std::unique_ptr<MCAsmInfo> MAI{
      Backend.createMCAsmInfo(*MRI, TT, MCTargetOptions())};
  std::unique_ptr<MCInstrInfo> MII{Backend.createMCInstrInfo()};
  std::unique_ptr<MCSubtargetInfo> STI;
  MCContext Context{TT, MAI.get(), MRI.get(), STI.get()};
  std::unique_ptr<MCDisassembler> Reader{
      Backend.createMCDisassembler(*STI, Context)};
  std::unique_ptr<MCInstPrinter> Printer{
      Backend.createMCInstPrinter(TT, 0, *MAI, *MII, *MRI)};

  Disassembler(StringRef Processor, StringRef Features)
      : STI(Backend.createMCSubtargetInfo(TT, Processor, Features)) {}
};

Decoder::Decoder(const LoadedKernel &Kernel, bool Strict) : Kernel(Kernel) {
  AMDGPU::IsaVersion Version = AMDGPU::getIsaVersion(Kernel.Processor);
  const kernel_descriptor_t &KD = Kernel.Descriptor;
  Target.IsStrict = Strict;
  Target.Generation = Version.Major;
  Target.IsGFX1250 = Version.Major == 12 && Version.Minor == 5;
  bool IsWave32 =
      Target.IsGFX1250 ||
      (Version.Major >= 10 && KD.kernel_code_properties &
                                  KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32);
  Target.WaveSize = IsWave32 ? 32 : 64;

  std::string Features = "+wavefrontsize" + std::to_string(Target.WaveSize);
  if (Version.Major >= 11)
    Features += ",+real-true16";
  MC = std::make_unique<Disassembler>(Kernel.Processor, Features);
  Target.HasPackedThreadIds = MC->STI->checkFeatures("+packed-tid");
  Target.WrapsLaneNumbers =
      Version.Major >= 10 || MC->STI->checkFeatures("+gfx940-insts");
  for (unsigned KiB : {32, 64, 160, 320})
    if (MC->STI->checkFeatures("+addressablelocalmemorysize" +
                               std::to_string(KiB << 10)))
      Target.LDSSize = KiB << 10;

  bool SharesFile = MC->STI->checkFeatures("+gfx90a-insts");
  unsigned Granule = Target.IsGFX1250 ? 16 : IsWave32 || SharesFile ? 8 : 4;
  unsigned Granules = AMDHSA_BITS_GET(
      KD.compute_pgm_rsrc1, COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT);
  unsigned Quads = AMDHSA_BITS_GET(KD.compute_pgm_rsrc3,
                                   COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET);
  Target.NumVGPRs = (Granules + 1) * Granule;
  Target.FirstAGPR = SharesFile ? (Quads + 1) * 4 : Target.NumVGPRs;
  // gfx908 has a file of AGPRs, and gives a kernel as many as it has VGPRs.
  if (!SharesFile && MC->STI->checkFeatures("+mai-insts"))
    Target.NumVGPRs *= 2;
}

Decoder::~Decoder() = default;

static Action bind(Syntax &S) {
  for (auto Family : {bindControl, bindCrossLane, bindMemory, bindALU})
    if (Action Bound = Family(S))
      return Bound;
  S.refuse("instruction '" + S.Mnemonic + "'");
}

void Decoder::decode(Instruction &Inst, ArrayRef<uint8_t> Code) {
  std::string Printed;
  uint64_t Size = 0;
  // The disassembler and the printer crash on some invalid encodings.
  bool Survived = CrashRecoveryContext().RunSafely([&] {
    MCInst Raw;
    raw_string_ostream OS(Printed);
    if (MC->Reader->getInstruction(Raw, Size, Code, Inst.Offset, nulls()) ==
        MCDisassembler::Success)
      MC->Printer->printInst(&Raw, Inst.Offset, "", *MC->STI, OS);
  });
  if (!Survived || Printed.empty())
    fail(("invalid " + Kernel.Processor + " instruction at offset 0x" +
          Twine::utohexstr(Inst.Offset))
             .str());
  Inst.Text = StringRef(Printed).trim();
  Inst.Size = Size;

  uint32_t Encoding = support::endian::read32le(Code.data());
  auto [First, Second] = StringRef(Inst.Text).split(" :: ");
  Syntax X(Target, Inst, First, Encoding), Y(Target, Inst, Second, Encoding);
  // A comment is how the printer marks an operand that the chip cannot have.
  if (StringRef(Inst.Text).contains("/*"))
    X.refuse("encoding of '" + X.Mnemonic + "'");
  Inst.Mnemonic = X.Mnemonic;
  if (!Second.empty())
    Inst.Mnemonic += "::" + Y.Mnemonic.str();
  Inst.Run = Second.empty() ? bind(X) : bindDualALU(X, Y);
  X.finish();
  Y.finish();
}

xwave::Instruction *Decoder::fetch(uint64_t Address) {
  // This also keeps out DenseMap's reserved keys.
  if (Address % 4 != 0)
    return nullptr;
  if (auto It = Decoded.find(Address); It != Decoded.end())
    return It->second.get();
  for (const LoadedSection &Section : Kernel.Sections) {
    uint64_t Offset = Address - Section.Address;
    if (!Section.IsCode || Offset >= Section.Contents.size())
      continue;
    auto &Inst = Decoded[Address] = std::make_unique<Instruction>();
    Inst->Offset = Offset;
    decode(*Inst, ArrayRef(Section.Contents).drop_front(Offset));
    return Inst.get();
  }
  return nullptr;
}

std::map<std::string, uint64_t> Decoder::countExecutions() const {
  std::map<std::string, uint64_t> Counts;
  for (const auto &[Address, Inst] : Decoded)
    Counts[Inst->Mnemonic] += Inst->Executions;
  return Counts;
}
