//===- Chip.cpp - What the passes know about the target -------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Chip.h"
#include "xwave/mlir/XWaveDialect.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace mlir;
using namespace mlir::xwave;

/// \p sizes are those that the chip's waves can have, the default first.
static llvm::Expected<Chip> choose(Chip::Family family, StringRef name,
                                   unsigned wanted, ArrayRef<unsigned> sizes) {
  if (!wanted || llvm::is_contained(sizes, wanted))
    return Chip{family, wanted ? wanted : sizes.front()};
  std::string allowed;
  llvm::raw_string_ostream stream(allowed);
  llvm::interleave(sizes, stream, " or ");
  return llvm::createStringError("subgroup-size is " + Twine(wanted) +
                                 ", but " + name + " has " + allowed);
}

llvm::Expected<Chip> Chip::get(StringRef name, unsigned subgroupSize) {
  if (subgroupSize &&
      (!llvm::isPowerOf2_32(subgroupSize) || subgroupSize > maxWaveSize))
    return llvm::createStringError("subgroup-size is " + Twine(subgroupSize) +
                                   ", but must be a power of two up to " +
                                   Twine(maxWaveSize));
  if (name.empty())
    return Chip{Unknown, subgroupSize ? subgroupSize : maxWaveSize};
  if (name == "spirv64")
    return choose(SPIRV, name, subgroupSize, {64, 32, 16, 8, 4});
  if (llvm::Regex("^sm_[0-9]{2,3}[af]?$").match(name))
    return choose(NVPTX, name, subgroupSize, {32});

  if (llvm::AMDGPU::parseArchAMDGCN(name) == llvm::AMDGPU::GK_NONE)
    return llvm::createStringError(
        "chip is " + name +
        ", but must be spirv64, or a name such as gfx942 or sm_90");
  llvm::AMDGPU::IsaVersion version = llvm::AMDGPU::getIsaVersion(name);
  if (version.Major < 10)
    return choose(AMDGPU, name, subgroupSize, {64});
  if (version.Major == 12 && version.Minor == 5)
    return choose(AMDGPU, name, subgroupSize, {32});
  return choose(AMDGPU, name, subgroupSize, {32, 64});
}

llvm::Expected<Chip> Chip::getNamed(StringRef name, unsigned subgroupSize) {
  if (name.empty())
    return llvm::createStringError(
        "needs the option chip, such as chip=gfx942");
  return get(name, subgroupSize);
}
