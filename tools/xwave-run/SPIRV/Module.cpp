//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SPIRV/Module.h"
#include <algorithm>
#include <cstring>

using namespace xwave;

constexpr size_t HeaderWords = 5;

SPIRVModule::SPIRVModule(std::string_view Contents) {
  Words All(Contents.size() / sizeof(uint32_t));
  if (Contents.size() % sizeof(uint32_t) || All.size() < HeaderWords)
    fail("the SPIR-V module is cut short");
  std::memcpy(All.data(), Contents.data(), Contents.size());

  Header.assign(All.begin(), All.begin() + HeaderWords);
  for (auto At = All.begin() + HeaderWords; At != All.end();) {
    std::ptrdiff_t Count = *At >> spv::WordCountShift;
    if (Count == 0 || Count > All.end() - At)
      fail("the SPIR-V module has a broken instruction at word " +
           std::to_string(At - All.begin()));
    Instructions.push_back(
        {spv::Op(*At & spv::OpCodeMask), Words(At + 1, At + Count)});
    At += Count;
  }
}

bool SPIRVModule::declares(std::string_view Contents,
                           spv::Capability Capability) {
  if (Contents.size() < sizeof(spv::MagicNumber) ||
      std::memcmp(Contents.data(), &spv::MagicNumber, sizeof(spv::MagicNumber)))
    return false;
  std::vector<Words> Declared = SPIRVModule(Contents).find(spv::OpCapability);
  return std::count(Declared.begin(), Declared.end(), Words{Capability});
}

std::vector<SPIRVModule::Words> SPIRVModule::find(spv::Op Opcode) const {
  std::vector<Words> Found;
  for (const Instruction &I : Instructions)
    if (I.Opcode == Opcode)
      Found.push_back(I.Operands);
  return Found;
}

/// Whether \p Operands have \p Name, with its terminator, from \p First on.
static bool spells(const SPIRVModule::Words &Operands, size_t First,
                   const std::string &Name) {
  return Operands.size() > First + Name.size() / sizeof(uint32_t) &&
         !std::memcmp(&Operands[First], Name.c_str(), Name.size() + 1);
}

bool SPIRVModule::hasExtension(const std::string &Name) const {
  std::vector<Words> Declared = find(spv::OpExtension);
  return std::any_of(Declared.begin(), Declared.end(),
                     [&](const Words &Text) { return spells(Text, 0, Name); });
}

uint32_t SPIRVModule::findEntryPoint(const std::string &Name) const {
  // The execution model, the function, and the name.
  for (const Words &Entry : find(spv::OpEntryPoint))
    if (spells(Entry, 2, Name))
      return Entry[1];
  fail("the module has no kernel '" + Name + "'");
}

std::set<uint32_t> SPIRVModule::findPointers(uint32_t Function) const {
  std::set<uint32_t> Pointers;
  Words Reached = {Function};
  for (size_t I = 0; I < Reached.size(); ++I) {
    uint32_t Current = 0;
    // Each of these starts with its type and its result.
    for (const auto &[Opcode, Operands] : Instructions) {
      if (Operands.size() < 3)
        continue;
      if (Opcode == spv::OpFunction)
        Current = Operands[1];
      if (Current != Reached[I])
        continue;
      if (Opcode == spv::OpLoad || Opcode == spv::OpCopyObject ||
          Opcode == spv::OpAccessChain || Opcode == spv::OpInBoundsAccessChain)
        Pointers.insert(Operands[2]);
      if (Opcode == spv::OpFunctionCall &&
          !std::count(Reached.begin(), Reached.end(), Operands[2]))
        Reached.push_back(Operands[2]);
    }
  }
  return Pointers;
}

static bool isMode(const SPIRVModule::Words &Operands, uint32_t Entry,
                   spv::ExecutionMode Mode) {
  return Operands.size() >= 2 && Operands[0] == Entry && Operands[1] == Mode;
}

std::vector<SPIRVModule::Words>
SPIRVModule::findModes(uint32_t Entry, spv::ExecutionMode Mode) const {
  std::vector<Words> Found;
  for (const Words &Operands : find(spv::OpExecutionMode))
    if (isMode(Operands, Entry, Mode))
      Found.emplace_back(Operands.begin() + 2, Operands.end());
  return Found;
}

void SPIRVModule::setMode(uint32_t Entry, spv::ExecutionMode Mode,
                          const Words &Operands) {
  Instruction New = {spv::OpExecutionMode, {Entry, Mode}};
  New.Operands.insert(New.Operands.end(), Operands.begin(), Operands.end());
  for (Instruction &I : Instructions) {
    if (I.Opcode == spv::OpExecutionMode && isMode(I.Operands, Entry, Mode)) {
      I = New;
      return;
    }
  }
  auto LastEntry = std::find_if(
      Instructions.rbegin(), Instructions.rend(),
      [](const Instruction &I) { return I.Opcode == spv::OpEntryPoint; });
  Instructions.insert(LastEntry.base(), New);
}

void SPIRVModule::keepOnly(uint32_t Entry) {
  auto IsForAnother = [&](const Instruction &I) {
    bool Declares = I.Opcode == spv::OpEntryPoint;
    return (Declares || I.Opcode == spv::OpExecutionMode ||
            I.Opcode == spv::OpExecutionModeId) &&
           I.Operands.size() > 1 && I.Operands[Declares ? 1 : 0] != Entry;
  };
  Instructions.erase(
      std::remove_if(Instructions.begin(), Instructions.end(), IsForAnother),
      Instructions.end());
}

void SPIRVModule::addCapability(spv::Capability Capability) {
  Instructions.insert(Instructions.begin(), {spv::OpCapability, {Capability}});
}

SPIRVModule::Words SPIRVModule::encode() const {
  Words All = Header;
  for (const auto &[Opcode, Operands] : Instructions) {
    All.push_back((Operands.size() + 1) << spv::WordCountShift | Opcode);
    All.insert(All.end(), Operands.begin(), Operands.end());
  }
  return All;
}
