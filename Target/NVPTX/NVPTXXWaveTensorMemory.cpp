//===- NVPTXXWaveTensorMemory.cpp - Lower the reducing loads --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A chip with tcgen05.ld.red selects it from the table in
/// NVPTXXWaveTensorMemory.td. Before that, an IR pass removes the calls on the
/// others: where there is tensor memory they become a plain load, a wait and a
/// reduction in registers, and elsewhere a diagnostic.
///
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveTensorMemory.h"
#include "NVPTX.h"
#include "NVPTXTargetMachine.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveLegalizer.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/XWaveTensorMemory.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::xwave;

#define DEBUG_TYPE "nvptx-xwave-expand-loads"

namespace llvm::NVPTX {
namespace {

struct XWaveReducingLoad {
  unsigned ID;
  uint8_t Operation;
  bool Abs;
  bool NaN;
  unsigned Opcode;
};

#define GET_XWaveReducingLoads_IMPL
#include "NVPTXGenSearchableTables.inc"

} // namespace
} // namespace llvm::NVPTX

bool NVPTX::lowerReducingLoad(SDNode *N, SelectionDAG &DAG,
                              SmallVectorImpl<SDValue> &Results) {
  Intrinsic::ID ID = N->getConstantOperandVal(1);
  if (!Intrinsic::getBaseName(ID).starts_with(ReducingLoadPrefix))
    return false;

  SDLoc DL(N);
  SmallVector<SDValue, 3> Operands{N->getOperand(2)};
  ArrayRef<SDUse> Constants = N->ops().drop_front(3);
  if (Constants.front().getValueType() == MVT::i64)
    Operands.push_back(Constants.consume_front());
  Operands.push_back(N->getOperand(0));
  auto Choice = [&](unsigned Index) {
    return Index < Constants.size() ? Constants[Index].get()->getAsZExtVal()
                                    : 0;
  };
  unsigned Opcode =
      getXWaveReducingLoad(ID, Choice(0), Choice(1), Choice(2))->Opcode;

  EVT Data = N->getValueType(0);
  unsigned Count = Data.getVectorNumElements();
  SmallVector<EVT> Types(Count + 1, Data.getVectorElementType());
  Types.push_back(MVT::Other);
  SDNode *Load = DAG.getMachineNode(Opcode, DL, Types, Operands);

  SmallVector<SDValue> Loaded;
  for (unsigned Index : seq(Count))
    Loaded.emplace_back(Load, Index);
  Results.append({DAG.getBuildVector(Data, DL, Loaded), SDValue(Load, Count),
                  SDValue(Load, Count + 1)});
  return true;
}

/// Floats use NVVM's intrinsics: like tcgen05.ld.red, and unlike the generic
/// ones, they have no .ftz in a function that flushes denormals.
static Value *combine(IRBuilderBase &B, Op Operation, Value *Left,
                      Value *Right) {
  auto With = [&](Intrinsic::ID ID) {
    return B.CreateIntrinsic(Left->getType(), ID, {Left, Right});
  };
  switch (Operation) {
  case Op::FMinimumNum:
    return With(Intrinsic::nvvm_fmin_f);
  case Op::FMaximumNum:
    return With(Intrinsic::nvvm_fmax_f);
  case Op::FMinimum:
    return With(Intrinsic::nvvm_fmin_nan_f);
  case Op::FMaximum:
    return With(Intrinsic::nvvm_fmax_nan_f);
  default:
    return With(getOpInfo(Operation).ScalarIntrinsic);
  }
}

/// A tree with three branches at a node, which ptxas makes one instruction.
static Value *reduce(IRBuilderBase &B, Op Operation, Elements Queue) {
  size_t Next = 0;
  while (Queue.size() - Next > 1) {
    size_t End = std::min(Next + 3, Queue.size());
    Value *Partial = Queue[Next++];
    while (Next < End)
      Partial = combine(B, Operation, Partial, Queue[Next++]);
    Queue.push_back(Partial);
  }
  return Queue.back();
}

static void expand(CallInst &Call, const ReducingLoad &Load) {
  IRBuilder<> B(&Call);
  B.setIsFPConstrained(Call.isStrictFP());
  SmallVector<OperandBundleDef, 1> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  auto CallConvergent = [&](Intrinsic::ID ID, ArrayRef<Value *> Operands) {
    return B.CreateCall(Intrinsic::getOrInsertDeclaration(Call.getModule(), ID),
                        Operands, Bundles);
  };

  Intrinsic::ID Plain =
      Intrinsic::lookupIntrinsicID(formatv("llvm.nvvm.tcgen05.ld.{0}.x{1}",
                                           Load.Offset ? "16x32bx2" : "32x32b",
                                           Load.DataType->getNumElements())
                                       .str());
  SmallVector<Value *, 3> Operands{Load.Address};
  if (Load.Offset)
    Operands.push_back(Load.Offset);
  Operands.push_back(/*Pack=*/B.getFalse());
  Value *Words = CallConvergent(Plain, Operands);
  CallConvergent(Intrinsic::nvvm_tcgen05_wait_ld, {});

  Value *Data = B.CreateBitCast(Words, Load.DataType);
  Elements Values = splitElements(B, Data);
  if (Load.Abs)
    for (Value *&V : Values)
      V = B.CreateUnaryIntrinsic(Intrinsic::nvvm_fabs, V);
  Value *Reduced = reduce(B, Load.operation(), std::move(Values));

  Value *Pair = B.CreateInsertValue(PoisonValue::get(Call.getType()), Data, 0);
  Call.replaceAllUsesWith(B.CreateInsertValue(Pair, Reduced, 1));
  Call.eraseFromParent();
}

namespace {

class NVPTXXWaveExpandLoads : public FunctionPass {
public:
  static char ID;

  NVPTXXWaveExpandLoads() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }
};

} // namespace

bool NVPTXXWaveExpandLoads::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<NVPTXTargetMachine>();
  const NVPTXSubtarget &ST = *TM.getSubtargetImpl(F);
  // PTX 9.0 renamed sm_101 to sm_110.
  if (ST.hasPTXWithFamilySMs(88, {101, 103}) ||
      ST.hasPTXWithFamilySMs(90, {110}))
    return false;

  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    std::optional<ReducingLoad> Load =
        Call ? ReducingLoad::decode(*Call) : std::nullopt;
    if (!Load)
      continue;
    if (ST.hasTcgen05InstSupport())
      expand(*Call, *Load);
    else
      rejectCall(*Call, "tensor memory: sm_100, sm_103 or sm_110, with the "
                        "suffix a or f");
    Changed = true;
  }
  return Changed;
}

char NVPTXXWaveExpandLoads::ID = 0;

INITIALIZE_PASS_BEGIN(NVPTXXWaveExpandLoads, DEBUG_TYPE,
                      "NVPTX expand reducing loads", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(NVPTXXWaveExpandLoads, DEBUG_TYPE,
                    "NVPTX expand reducing loads", false, false)

FunctionPass *llvm::createNVPTXXWaveExpandLoadsPass() {
  return new NVPTXXWaveExpandLoads();
}
