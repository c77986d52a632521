//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects the reductions and scans that legalization leaves. Their cluster is
/// zero for the whole subgroup, and their other operands no longer matter.
///
//===----------------------------------------------------------------------===//

#include "SPIRVGlobalRegistry.h"
#include "SPIRVSubtarget.h"
#include "SPIRVXWave.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::xwave;

static constexpr std::pair<Op, unsigned> GroupInstructions[] = {
    {Op::Add, SPIRV::OpGroupNonUniformIAdd},
    {Op::Mul, SPIRV::OpGroupNonUniformIMul},
    {Op::And, SPIRV::OpGroupNonUniformBitwiseAnd},
    {Op::Or, SPIRV::OpGroupNonUniformBitwiseOr},
    {Op::Xor, SPIRV::OpGroupNonUniformBitwiseXor},
    {Op::UMin, SPIRV::OpGroupNonUniformUMin},
    {Op::UMax, SPIRV::OpGroupNonUniformUMax},
    {Op::SMin, SPIRV::OpGroupNonUniformSMin},
    {Op::SMax, SPIRV::OpGroupNonUniformSMax},
    {Op::FAdd, SPIRV::OpGroupNonUniformFAdd},
    {Op::FMul, SPIRV::OpGroupNonUniformFMul},
    {Op::FMinimumNum, SPIRV::OpGroupNonUniformFMin},
    {Op::FMaximumNum, SPIRV::OpGroupNonUniformFMax},
    {Op::FMinimum, SPIRV::OpGroupNonUniformFMin},
    {Op::FMaximum, SPIRV::OpGroupNonUniformFMax}};

/// Indexed by Kind.
static constexpr unsigned GroupOperations[] = {
    SPIRV::GroupOperation::Reduce, SPIRV::GroupOperation::InclusiveScan,
    SPIRV::GroupOperation::ExclusiveScan};

static void emitGroupInstruction(MachineInstr &Call, unsigned Opcode,
                                 unsigned Operation) {
  // They follow the result and the intrinsic's ID.
  enum { ValueOperand = 2, ClusterOperand = 4 };

  const auto &ST = Call.getMF()->getSubtarget<SPIRVSubtarget>();
  const SPIRVInstrInfo &TII = *ST.getInstrInfo();
  SPIRVGlobalRegistry &GR = *ST.getSPIRVGlobalRegistry();
  auto GetWord = [&](unsigned Number) {
    return GR.getOrCreateConstInt(
        Number, Call, GR.getOrCreateSPIRVIntegerType(32, Call, TII), TII);
  };

  Register Result = Call.getOperand(0).getReg();
  Register Scope = GetWord(SPIRV::Scope::Subgroup);
  unsigned Cluster = Call.getOperand(ClusterOperand).getImm();
  auto Group =
      BuildMI(*Call.getParent(), Call, Call.getDebugLoc(), TII.get(Opcode))
          .addDef(Result)
          .addUse(GR.getSPIRVTypeID(GR.getSPIRVTypeForVReg(Result)))
          .addUse(Scope)
          .addImm(Cluster ? SPIRV::GroupOperation::ClusteredReduce : Operation)
          .addUse(Call.getOperand(ValueOperand).getReg());
  if (Cluster)
    Group.addUse(GetWord(Cluster));
  Group.constrainAllUses(TII, *ST.getRegisterInfo(), *ST.getRegBankInfo());
}

bool SPIRV::hasGroupInstruction(Op Operation) {
  return is_contained(make_first_range(GroupInstructions), Operation);
}

bool SPIRV::selectXWave(MachineInstr &Call) {
  Intrinsic::ID ID = cast<GIntrinsic>(Call).getIntrinsicID();
  for (auto [Operation, Opcode] : GroupInstructions) {
    ArrayRef<Intrinsic::ID> Forms = getOpInfo(Operation).Intrinsics;
    const Intrinsic::ID *Found = find(Forms, ID);
    if (Found == Forms.end())
      continue;
    emitGroupInstruction(Call, Opcode, GroupOperations[Found - Forms.begin()]);
    return true;
  }
  return false;
}
