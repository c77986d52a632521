//===- NVPTXXWaveModel.cpp - How NVPTX runs its lanes ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// From sm_70 on, the lanes of a warp are scheduled one by one. A shfl.sync
/// waits until each lane of its mask has ended, or has come to any shfl.sync
/// with the same mode and mask. An aligned barrier, as __syncthreads() is, has
/// to be the same instruction for the whole warp.
///
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveModel.h"
#include "NVPTXUtilities.h"
#include "NVPTXXWave.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::xwave;
using NVPTX::WarpSize;

namespace {

class NVPTXExecutionModel final : public ExecutionModel {
public:
  explicit NVPTXExecutionModel(Function &F)
      : ExecutionModel(F, WarpSize, WarpSize) {}

  bool runsInLockstep() const override { return false; }
  bool startsWithFullWaves() const override {
    std::optional<uint64_t> Threads = getOverallReqNTID(F);
    return isKernel() &&
           (Threads ? *Threads % WarpSize == 0 : promisesWholeRows());
  }
  bool isUniformArgument(const Argument &) const override { return isKernel(); }
  bool isUniformLoad(const LoadInst &Load) const override {
    return loadsUnchangingMemory(Load);
  }
  InstructionUniformity getUniformity(const IntrinsicInst &Call) const override;
  bool isThreadNumber(const IntrinsicInst &Call) const override {
    return Call.getIntrinsicID() == Intrinsic::nvvm_read_ptx_sreg_tid_x;
  }
  unsigned getRowLength() const override;
  bool isRowLength(const Value &V) const override {
    const auto *Call = dyn_cast<IntrinsicInst>(&V);
    return Call &&
           Call->getIntrinsicID() == Intrinsic::nvvm_read_ptx_sreg_ntid_x;
  }
  std::optional<APInt> evaluate(const IntrinsicInst &Call, ArrayRef<APInt>,
                                unsigned Lane) const override {
    if (Call.getIntrinsicID() == Intrinsic::nvvm_read_ptx_sreg_laneid)
      return APInt(32, Lane);
    return std::nullopt;
  }
  bool isKernel() const override { return isKernelFunction(F); }
  bool isSystemCall(const CallBase &Call) const override;
  bool isPlainAssembly(const Instruction &I) const override;
  bool isReturningAssembly(const Instruction &I) const override;
  Rendezvous getRendezvous(const CallBase &Call, Family Of) const override;
};

} // namespace

unsigned NVPTXExecutionModel::getRowLength() const {
  SmallVector<unsigned, 3> Sizes = getReqNTID(F);
  if (!isKernel() || Sizes.empty())
    return isKernel() && promisesWholeRows() ? MaxThreads : 0;
  if (Sizes.front() > MaxThreads)
    return 0;
  unsigned Length = Sizes.front();
  return Length % WarpSize == 0 || getOverallReqNTID(F) == Length ? Length : 0;
}

InstructionUniformity
NVPTXExecutionModel::getUniformity(const IntrinsicInst &Call) const {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_read_ptx_sreg_tid_y:
  case Intrinsic::nvvm_read_ptx_sreg_tid_z:
    return getRowLength() ? InstructionUniformity::AlwaysUniform
                          : InstructionUniformity::NeverUniform;
  case Intrinsic::nvvm_read_ptx_sreg_ntid_x:
  case Intrinsic::nvvm_read_ptx_sreg_ntid_y:
  case Intrinsic::nvvm_read_ptx_sreg_ntid_z:
  case Intrinsic::nvvm_read_ptx_sreg_ctaid_x:
  case Intrinsic::nvvm_read_ptx_sreg_ctaid_y:
  case Intrinsic::nvvm_read_ptx_sreg_ctaid_z:
  case Intrinsic::nvvm_read_ptx_sreg_nctaid_x:
  case Intrinsic::nvvm_read_ptx_sreg_nctaid_y:
  case Intrinsic::nvvm_read_ptx_sreg_nctaid_z:
  case Intrinsic::nvvm_read_ptx_sreg_warpsize:
    return InstructionUniformity::AlwaysUniform;
  default:
    return InstructionUniformity::NeverUniform;
  }
}

bool NVPTXExecutionModel::isSystemCall(const CallBase &Call) const {
  const Function *Callee = Call.getCalledFunction();
  return Callee && is_contained({"vprintf", "__assertfail"}, Callee->getName());
}

static bool isPlainStatement(StringRef Statement) {
  constexpr StringLiteral Arithmetic[] = {
      "abs",  "add", "and", "bfe",  "bfi",  "cvt", "dp2a", "dp4a",
      "ex2",  "fma", "lg2", "lop3", "mad",  "max", "min",  "mov",
      "mul",  "neg", "not", "or",   "prmt", "rcp", "selp", "set",
      "setp", "shl", "shr", "sub",  "tanh", "xor"};
  auto IsSpace = [](char C) { return isSpace(C); };
  Statement = Statement.ltrim(" \t\r\n{}");
  if (Statement.starts_with("@"))
    Statement = Statement.drop_until(IsSpace).ltrim();
  StringRef Opcode = Statement.take_until(IsSpace).split('.').first;
  return Statement.empty() || Statement.starts_with(".reg") ||
         is_contained(Arithmetic, Opcode);
}

bool NVPTXExecutionModel::isPlainAssembly(const Instruction &I) const {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isInlineAsm())
    return false;
  // A comment could hide where a statement starts.
  StringRef Text = cast<InlineAsm>(Call->getCalledOperand())->getAsmString();
  return !Text.contains('/') && all_of(split(Text, ';'), isPlainStatement);
}

bool NVPTXExecutionModel::isReturningAssembly(const Instruction &I) const {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isInlineAsm())
    return false;
  // PTX has no macros, so an instruction that is not named is not there.
  constexpr StringLiteral Jumps[] = {"bra",  "brkpt", "brx", "call",
                                     "exit", "ret",   "trap"};
  StringRef Text = cast<InlineAsm>(Call->getCalledOperand())->getAsmString();
  return isPlainAssembly(I) ||
         none_of(Jumps, [&](StringRef Jump) { return Text.contains(Jump); });
}

Rendezvous NVPTXExecutionModel::getRendezvous(const CallBase &Call,
                                              Family Of) const {
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    StringRef Text = Asm->getAsmString();
    return Text.contains(Of == Family::Votes ? "vote" : "shfl") ||
                   Text.contains("call")
               ? Rendezvous::Unknown
               : Rendezvous::None;
  }

  auto ByMask = [&](Family Own) {
    const auto *Mask = dyn_cast<ConstantInt>(Call.getArgOperand(0));
    if (Own != Of || (Mask && !Mask->isAllOnesValue()))
      return Rendezvous::None;
    return Mask ? Rendezvous::Exchange : Rendezvous::Unknown;
  };
  if (std::optional<Family> Own = NVPTX::getShuffleFamily(Call))
    return ByMask(*Own);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
    return Call.isConvergent() && !isSystemCall(Call) ? Rendezvous::Unknown
                                                      : Rendezvous::None;
  case Intrinsic::nvvm_vote_all_sync:
  case Intrinsic::nvvm_vote_any_sync:
  case Intrinsic::nvvm_vote_ballot_sync:
  case Intrinsic::nvvm_vote_uni_sync:
    return ByMask(Family::Votes);
  case Intrinsic::nvvm_barrier_cta_sync_aligned_all:
  case Intrinsic::nvvm_barrier_cta_red_and_aligned_all:
  case Intrinsic::nvvm_barrier_cta_red_or_aligned_all:
  case Intrinsic::nvvm_barrier_cta_red_popc_aligned_all:
    return Rendezvous::Barrier;
  default:
    // That includes the wave intrinsics, whose lanes are all at one call.
    return Rendezvous::None;
  }
}

std::unique_ptr<ExecutionModel> NVPTX::createExecutionModel(Function &F) {
  return std::make_unique<NVPTXExecutionModel>(F);
}

std::optional<Family> NVPTX::getShuffleFamily(const CallBase &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_shfl_sync_bfly_i32:
  case Intrinsic::nvvm_shfl_sync_bfly_i32p:
  case Intrinsic::nvvm_shfl_sync_bfly_f32:
  case Intrinsic::nvvm_shfl_sync_bfly_f32p:
    return Family::Xor;
  case Intrinsic::nvvm_shfl_sync_up_i32:
  case Intrinsic::nvvm_shfl_sync_up_i32p:
  case Intrinsic::nvvm_shfl_sync_up_f32:
  case Intrinsic::nvvm_shfl_sync_up_f32p:
    return Family::Up;
  case Intrinsic::nvvm_shfl_sync_down_i32:
  case Intrinsic::nvvm_shfl_sync_down_i32p:
  case Intrinsic::nvvm_shfl_sync_down_f32:
  case Intrinsic::nvvm_shfl_sync_down_f32p:
    return Family::Down;
  case Intrinsic::nvvm_shfl_sync_idx_i32:
  case Intrinsic::nvvm_shfl_sync_idx_i32p:
  case Intrinsic::nvvm_shfl_sync_idx_f32:
  case Intrinsic::nvvm_shfl_sync_idx_f32p:
    return Family::Indexed;
  default:
    return std::nullopt;
  }
}

bool NVPTX::flushesDenormals(const Function &F, const Type *Ty) {
  return (Ty->isFloatTy() || Ty->isHalfTy()) &&
         F.getDenormalMode(APFloat::IEEEsingle()).Output ==
             DenormalMode::PreserveSign;
}
