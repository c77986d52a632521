//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The little that the OpenCL and Vulkan launchers read and change in a module.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_SPIRV_MODULE_H
#define XWAVE_RUN_SPIRV_MODULE_H

#include "Launcher.h"
#include <set>
#include <spirv/unified1/spirv.hpp>

namespace xwave {

class SPIRVModule {
public:
  using Words = std::vector<uint32_t>;

  /// Fails unless \p Contents is a header and whole instructions.
  explicit SPIRVModule(std::string_view Contents);

  /// Whether \p Contents is SPIR-V that declares \p Capability.
  static bool declares(std::string_view Contents, spv::Capability Capability);

  /// The operands of each instruction with \p Opcode.
  std::vector<Words> find(spv::Op Opcode) const;

  bool hasExtension(const std::string &Name) const;

  /// The ID of the entry point. Fails if there is none of that name.
  uint32_t findEntryPoint(const std::string &Name) const;

  /// The pointers that \p Function or its callees load, copy or index.
  std::set<uint32_t> findPointers(uint32_t Function) const;

  /// The operands that follow \p Mode, each time that \p Entry has it.
  std::vector<Words> findModes(uint32_t Entry, spv::ExecutionMode Mode) const;

  /// Adds \p Mode, or replaces it.
  void setMode(uint32_t Entry, spv::ExecutionMode Mode, const Words &Operands);

  /// Makes the other entry points plain functions.
  void keepOnly(uint32_t Entry);

  void addCapability(spv::Capability Capability);

  Words encode() const;

private:
  struct Instruction {
    spv::Op Opcode;
    Words Operands;
  };

  Words Header;
  std::vector<Instruction> Instructions;
};

} // namespace xwave

#endif // XWAVE_RUN_SPIRV_MODULE_H
