//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Places a module's sections in memory, relocates them as a linker or the HSA
/// loader would, and reads a kernel's descriptor and metadata.
///
//===----------------------------------------------------------------------===//

#include "CodeObject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace xwave;

using File = object::ELF64LEFile;
using Section = File::Elf_Shdr;
using Symbol = File::Elf_Sym;

constexpr uint64_t LoadAddress = uint64_t(1) << 32;
constexpr uint64_t MaxImageSize = 1 << 28;

[[noreturn]] static void malformed(const Twine &Reason) {
  fail(("malformed module: " + Reason).str());
}

template <typename T> static T check(Expected<T> Result) {
  if (!Result)
    malformed(toString(Result.takeError()));
  return std::move(*Result);
}

bool xwave::isAMDGPUObject(std::string_view Module) {
  size_t Machine = offsetof(Elf64_Ehdr, e_machine);
  return Module.size() >= Machine + 2 &&
         StringRef(Module).starts_with(ElfMagic) &&
         support::endian::read16le(&Module[Machine]) == EM_AMDGPU;
}

static StringRef getProcessor(unsigned Flags) {
  static const std::pair<unsigned, StringLiteral> Processors[] = {
      {EF_AMDGPU_MACH_AMDGCN_GFX600, "gfx600"},
      {EF_AMDGPU_MACH_AMDGCN_GFX601, "gfx601"},
      {EF_AMDGPU_MACH_AMDGCN_GFX700, "gfx700"},
      {EF_AMDGPU_MACH_AMDGCN_GFX701, "gfx701"},
      {EF_AMDGPU_MACH_AMDGCN_GFX801, "gfx801"},
      {EF_AMDGPU_MACH_AMDGCN_GFX803, "gfx803"},
      {EF_AMDGPU_MACH_AMDGCN_GFX900, "gfx900"},
      {EF_AMDGPU_MACH_AMDGCN_GFX906, "gfx906"},
      {EF_AMDGPU_MACH_AMDGCN_GFX908, "gfx908"},
      {EF_AMDGPU_MACH_AMDGCN_GFX90A, "gfx90a"},
      {EF_AMDGPU_MACH_AMDGCN_GFX942, "gfx942"},
      {EF_AMDGPU_MACH_AMDGCN_GFX950, "gfx950"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1010, "gfx1010"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1030, "gfx1030"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1100, "gfx1100"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1101, "gfx1101"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1150, "gfx1150"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1151, "gfx1151"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1200, "gfx1200"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1201, "gfx1201"},
      {EF_AMDGPU_MACH_AMDGCN_GFX1250, "gfx1250"},
  };
  for (auto [Machine, Name] : Processors)
    if (Machine == (Flags & EF_AMDGPU_MACH))
      return Name;
  fail("unsupported processor; the simulator has " +
       join(make_second_range(Processors), ", "));
}

namespace {
class Loader {
public:
  Loader(const File &Object, LoadedKernel &Kernel)
      : Object(Object), Headers(check(Object.sections())),
        IsLinked(Object.getHeader().e_type != ET_REL), Kernel(Kernel) {}

  void placeSections();
  void relocate();
  /// Reads the descriptor that the symbol \p Name points to.
  void readDescriptor(StringRef Name);
  /// A linked module has a note from each of its files.
  SmallVector<StringRef> findMetadata() const;

private:
  StringRef getName(const Symbol &Sym, const Section &Table) const;
  uint64_t getAddress(const Symbol &Sym, const Section &Table) const;
  uint8_t *locate(uint64_t Address, size_t Size);
  uint64_t addGOTEntry(uint64_t Value);
  void apply(const File::Elf_Rela &Relocation, const Section &Header);

  const File &Object;
  ArrayRef<Section> Headers;
  bool IsLinked;
  /// Its Sections has one element for each header, and then the GOT.
  LoadedKernel &Kernel;
};
} // namespace

void Loader::placeSections() {
  uint64_t End = 0, Total = 0;
  for (const Section &Header : Headers) {
    LoadedSection &Loaded = Kernel.Sections.emplace_back();
    if (!(Header.sh_flags & SHF_ALLOC))
      continue;
    if (Header.sh_size > MaxImageSize || Header.sh_addr > MaxImageSize ||
        Header.sh_addralign > MaxImageSize ||
        (Total += Header.sh_size) > MaxImageSize)
      malformed("the sections need more than 256 MiB");
    uint64_t Start =
        IsLinked ? uint64_t(Header.sh_addr)
                 : alignTo(End, std::max<uint64_t>(Header.sh_addralign, 256));
    End = std::max(End, Start + Header.sh_size);
    Loaded.Address = LoadAddress + Start;
    Loaded.IsWritable = Header.sh_flags & SHF_WRITE;
    Loaded.IsCode = Header.sh_flags & SHF_EXECINSTR;
    if (Header.sh_type == SHT_NOBITS)
      Loaded.Contents.resize(Header.sh_size);
    else
      Loaded.Contents = check(Object.getSectionContents(Header));
  }
  Kernel.Sections.emplace_back().Address = LoadAddress + alignTo(End, 256);
}

StringRef Loader::getName(const Symbol &Sym, const Section &Table) const {
  return check(Sym.getName(check(Object.getStringTableForSymtab(Table))));
}

uint64_t Loader::getAddress(const Symbol &Sym, const Section &Table) const {
  if (Sym.isAbsolute())
    return Sym.st_value;
  if (Sym.isUndefined() || Sym.st_shndx >= Headers.size())
    fail(("undefined symbol '" + getName(Sym, Table) + "'").str());
  return Sym.st_value +
         (IsLinked ? LoadAddress : Kernel.Sections[Sym.st_shndx].Address);
}

uint8_t *Loader::locate(uint64_t Address, size_t Size) {
  for (LoadedSection &Loaded : Kernel.Sections) {
    uint64_t Offset = Address - Loaded.Address;
    if (Offset < Loaded.Contents.size() &&
        Offset + Size <= Loaded.Contents.size())
      return &Loaded.Contents[Offset];
  }
  malformed("a relocation or kernel descriptor is outside the sections");
}

uint64_t Loader::addGOTEntry(uint64_t Value) {
  LoadedSection &GOT = Kernel.Sections.back();
  size_t Offset = GOT.Contents.size();
  GOT.Contents.resize(Offset + sizeof(Value));
  support::endian::write64le(&GOT.Contents[Offset], Value);
  return GOT.Address + Offset;
}

void Loader::apply(const File::Elf_Rela &Relocation, const Section &Header) {
  enum Origin { Absolute, Relative, ThroughGOT, FromImage };
  static const struct Rule {
    unsigned Kind;
    Origin From;
    unsigned Shift, Size;
  } Rules[] = {{R_AMDGPU_ABS32_LO, Absolute, 0, 4},
               {R_AMDGPU_ABS32_HI, Absolute, 32, 4},
               {R_AMDGPU_ABS32, Absolute, 0, 4},
               {R_AMDGPU_ABS64, Absolute, 0, 8},
               {R_AMDGPU_REL32_LO, Relative, 0, 4},
               {R_AMDGPU_REL32_HI, Relative, 32, 4},
               {R_AMDGPU_REL32, Relative, 0, 4},
               {R_AMDGPU_REL64, Relative, 0, 8},
               {R_AMDGPU_GOTPCREL32_LO, ThroughGOT, 0, 4},
               {R_AMDGPU_GOTPCREL32_HI, ThroughGOT, 32, 4},
               {R_AMDGPU_GOTPCREL, ThroughGOT, 0, 4},
               {R_AMDGPU_RELATIVE64, FromImage, 0, 8}};
  unsigned Kind = Relocation.getType(/*isMips64EL=*/false);
  const Rule *Found = find_if(Rules, [&](Rule R) { return R.Kind == Kind; });
  if (Found == std::end(Rules))
    fail(
        ("unsupported relocation " + Object.getRelocationTypeName(Kind)).str());

  const Section *Table = check(Object.getSection(Header.sh_link));
  const Symbol *Sym = check(Object.getRelocationSymbol(Relocation, Table));
  uint64_t Value = Found->From == FromImage ? LoadAddress
                   : Sym                    ? getAddress(*Sym, *Table)
                                            : 0;
  uint64_t Place =
      Relocation.r_offset +
      (IsLinked ? LoadAddress : Kernel.Sections[Header.sh_info].Address);
  if (Found->From == ThroughGOT)
    Value = addGOTEntry(Value);
  if (Found->From == ThroughGOT || Found->From == Relative)
    Value -= Place;
  Value = (Value + Relocation.r_addend) >> Found->Shift;
  std::memcpy(locate(Place, Found->Size), &Value, Found->Size);
}

void Loader::relocate() {
  for (const Section &Header : Headers) {
    if (Header.sh_type != SHT_RELA)
      continue;
    const Section &Patched =
        IsLinked ? Header : *check(Object.getSection(Header.sh_info));
    if (Patched.sh_flags & SHF_ALLOC)
      for (const File::Elf_Rela &Relocation : check(Object.relas(Header)))
        apply(Relocation, Header);
  }
}

void Loader::readDescriptor(StringRef Name) {
  for (const Section &Table : Headers) {
    if (Table.sh_type != SHT_SYMTAB && Table.sh_type != SHT_DYNSYM)
      continue;
    for (const Symbol &Sym : check(Object.symbols(&Table))) {
      if (getName(Sym, Table) != Name)
        continue;
      uint64_t Address = getAddress(Sym, Table);
      size_t Size = sizeof(Kernel.Descriptor);
      std::memcpy(&Kernel.Descriptor, locate(Address, Size), Size);
      Kernel.Entry = Address + Kernel.Descriptor.kernel_code_entry_byte_offset;
      return;
    }
  }
  malformed("no kernel descriptor '" + Name + "'");
}

SmallVector<StringRef> Loader::findMetadata() const {
  SmallVector<StringRef> Found;
  for (const Section &Header : Headers) {
    if (Header.sh_type != SHT_NOTE)
      continue;
    // ELFFile::notes does not notice if a section's end wraps around.
    (void)check(Object.getSectionContents(Header));
    Error Err = Error::success();
    for (const File::Elf_Note &Note : Object.notes(Header, Err))
      if (Note.getType() == NT_AMDGPU_METADATA)
        Found.push_back(Note.getDescAsStringRef(/*Align=*/4));
    if (Err)
      malformed(toString(std::move(Err)));
  }
  if (Found.empty())
    malformed("no AMDGPU metadata");
  return Found;
}

static msgpack::DocNode getField(msgpack::DocNode Map, StringRef Key,
                                 msgpack::Type Kind) {
  if (Map.isEmpty() || !Map.isMap())
    malformed("the metadata has no map to hold '" + Key + "'");
  msgpack::DocNode Field = Map.getMap()[Key];
  if (Field.isEmpty() && Kind == msgpack::Type::Array)
    return Map.getDocument()->getArrayNode();
  if (Field.isEmpty() || Field.getKind() != Kind)
    malformed("the metadata has no valid '" + Key + "'");
  return Field;
}

static KernelArgument readArgument(msgpack::DocNode Entry) {
  auto Number = [&](StringRef Key) {
    return getField(Entry, Key, msgpack::Type::UInt).getUInt();
  };
  StringRef Kind =
      getField(Entry, ".value_kind", msgpack::Type::String).getString();
  uint64_t Align =
      Kind == "dynamic_shared_pointer" ? Number(".pointee_align") : 1;
  if (!isPowerOf2_64(Align) || Align > MaxImageSize)
    malformed("the metadata has no valid '.pointee_align'");
  return {Kind.str(), Number(".offset"), Number(".size"), Align};
}

static std::optional<Extent> readRequiredThreads(msgpack::DocNode Kernel) {
  msgpack::DocNode Field =
      getField(Kernel, ".reqd_workgroup_size", msgpack::Type::Array);
  msgpack::ArrayDocNode &Sizes = Field.getArray();
  if (Sizes.empty())
    return std::nullopt;
  Extent Required;
  for (auto [Axis, Size] : enumerate(Required)) {
    if (Sizes[Axis].isEmpty() || Sizes[Axis].getKind() != msgpack::Type::UInt)
      malformed("the metadata has no valid '.reqd_workgroup_size'");
    Size = Sizes[Axis].getUInt();
  }
  return Required;
}

/// Fills in what a note says about the kernel \p Name, and returns its
/// descriptor's symbol. The kernels that come before it are added to \p Names.
static std::optional<StringRef> readNote(StringRef Blob, StringRef Name,
                                         LoadedKernel &Kernel,
                                         SmallVectorImpl<StringRef> &Names) {
  using msgpack::Type;
  msgpack::Document Metadata;
  bool IsValid = false;
  // The reader trusts that no key is a map or an array.
  CrashRecoveryContext().RunSafely(
      [&] { IsValid = Metadata.readFromBlob(Blob, /*Multi=*/false); });
  if (!IsValid)
    malformed("the metadata is not MessagePack");

  msgpack::DocNode Kernels =
      getField(Metadata.getRoot(), "amdhsa.kernels", Type::Array);
  for (msgpack::DocNode Entry : Kernels.getArray()) {
    Names.push_back(getField(Entry, ".name", Type::String).getString());
    if (Names.back() != Name)
      continue;
    msgpack::DocNode Arguments = getField(Entry, ".args", Type::Array);
    for (msgpack::DocNode Argument : Arguments.getArray())
      Kernel.Arguments.push_back(readArgument(Argument));
    Kernel.RequiredThreads = readRequiredThreads(Entry);
    Kernel.MaxThreads =
        getField(Entry, ".max_flat_workgroup_size", Type::UInt).getUInt();
    return getField(Entry, ".symbol", Type::String).getString();
  }
  return std::nullopt;
}

static StringRef readMetadata(ArrayRef<StringRef> Notes, StringRef Name,
                              LoadedKernel &Kernel) {
  SmallVector<StringRef> Names;
  for (StringRef Note : Notes)
    if (std::optional<StringRef> Descriptor =
            readNote(Note, Name, Kernel, Names))
      return *Descriptor;
  fail("no kernel '" + Name.str() + "'; the module has " +
       (Names.empty() ? "none" : join(Names, ", ")));
}

LoadedKernel xwave::loadKernel(StringRef Module, StringRef Name) {
  File Object = check(File::create(Module));
  const File::Elf_Ehdr &Header = Object.getHeader();
  if (Header.getFileClass() != ELFCLASS64 ||
      Header.e_ident[EI_OSABI] != ELFOSABI_AMDGPU_HSA)
    fail("the module was not compiled for amdgcn-amd-amdhsa");

  LoadedKernel Kernel;
  Kernel.Processor = getProcessor(Header.e_flags);
  Loader Image(Object, Kernel);
  StringRef Descriptor = readMetadata(Image.findMetadata(), Name, Kernel);
  Image.placeSections();
  Image.relocate();
  Image.readDescriptor(Descriptor);
  return Kernel;
}
