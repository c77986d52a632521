//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns machine code into Instructions, each when it first runs.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_RUN_AMDGPU_DECODER_H
#define XWAVE_RUN_AMDGPU_DECODER_H

#include "CodeObject.h"
#include "Wave.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <memory>

namespace xwave {

class Decoder {
public:
  Decoder(const LoadedKernel &Kernel, bool Strict);
  ~Decoder();

  const Chip &chip() const { return Target; }

  /// The instruction at \p Address, or null if there is no code there.
  Instruction *fetch(uint64_t Address);

  /// How often each mnemonic has run.
  std::map<std::string, uint64_t> countExecutions() const;

private:
  struct Disassembler;

  void decode(Instruction &Inst, llvm::ArrayRef<uint8_t> Code);

  const LoadedKernel &Kernel;
  std::unique_ptr<Disassembler> MC;
  Chip Target;
  llvm::DenseMap<uint64_t, std::unique_ptr<Instruction>> Decoded;
};

} // namespace xwave

#endif // XWAVE_RUN_AMDGPU_DECODER_H
