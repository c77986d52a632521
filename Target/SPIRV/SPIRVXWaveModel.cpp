//===- SPIRVXWaveModel.cpp - How SPIR-V runs its lanes --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A group instruction takes all invocations that are active in it, which is
/// what lockstep means to the analysis. Which threads share a subgroup is up to
/// the driver.
///
//===----------------------------------------------------------------------===//

#include "SPIRVXWaveModel.h"
#include "SPIRVUtils.h"

using namespace llvm;
using namespace llvm::xwave;

namespace {

class SPIRVExecutionModel final : public ExecutionModel {
public:
  using ExecutionModel::ExecutionModel;

  bool startsWithFullWaves() const override;
  bool isUniformArgument(const Argument &) const override {
    return F.getCallingConv() == CallingConv::SPIR_KERNEL;
  }
  bool isUniformLoad(const LoadInst &Load) const override {
    // Other storage may have a copy for each invocation.
    return Load.getPointerAddressSpace() ==
           storageClassToAddressSpace(SPIRV::StorageClass::CrossWorkgroup);
  }
};

} // namespace

bool SPIRVExecutionModel::startsWithFullWaves() const {
  // A driver may give each row of a workgroup subgroups of its own. On Vulkan,
  // it is the host that asks for full ones.
  MDNode *Required = F.getMetadata("reqd_work_group_size");
  if (F.getCallingConv() != CallingConv::SPIR_KERNEL || !Required ||
      !Required->getNumOperands() ||
      !F.getFnAttribute("uniform-work-group-size").getValueAsBool())
    return false;
  auto *Width =
      mdconst::dyn_extract_or_null<ConstantInt>(Required->getOperand(0));
  return Width && Width->getValue().urem(WaveSize) == 0;
}

std::unique_ptr<ExecutionModel> SPIRV::createExecutionModel(Function &F,
                                                            SizeRange Sizes) {
  return std::make_unique<SPIRVExecutionModel>(F, Sizes.Min, Sizes.Max);
}
