//===- AMDGPUXWaveLegalize.cpp - Legalize the wave intrinsics -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces the llvm.xwave intrinsics, and the older AMDGPU ones that mean the
/// same, with llvm.xwave.amdgcn intrinsics on up to four words. Those take
/// their lanes from EXEC. The shared legalizer passes on only masks that split
/// no group, and inside a group such a mask is the same as EXEC.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUXWave.h"
#include "AMDGPUXWaveChecks.h"
#include "AMDGPUXWaveCombiner.h"
#include "AMDGPUXWaveModel.h"
#include "AMDGPUXWaveOlder.h"
#include "AMDGPUXWaveRouter.h"
#include "GCNSubtarget.h"
#include "SIModeRegisterDefaults.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/CodeGen/XWaveShuffleRewrites.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/InitializePasses.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::xwave;
using AMDGPU::XWaveFormat;

#define DEBUG_TYPE "amdgpu-xwave-legalize"

// The first load of a scheduling region cannot overlap the code before it.
// After this many wave operations, that hardly counts.
static cl::opt<unsigned> MinRegionCalls(
    "amdgpu-xwave-region-calls", cl::Hidden, cl::init(128),
    cl::desc("Wave operations after which a scheduling region may end"));

namespace {

class AMDGPULegalizer final : public Legalizer {
public:
  AMDGPULegalizer(Function &F, const TargetMachine &TM)
      : AMDGPULegalizer(F, TM, TM.getSubtarget<GCNSubtarget>(F)) {}

  bool legalize() {
    bool Rejected = AMDGPU::rejectForeignXWaveCalls(F, ST);
    AMDGPU::replaceOlderWaveIntrinsics(F, ST);
    return run() || Rejected;
  }

  Value *laneId() override {
    return countEarlier(Constant::getAllOnesValue(maskType()));
  }
  Value *callers(Value *Lanes) override;
  void trap() override;
  Value *vote(Value *Predicate, Value *) override {
    return callConvergent(Intrinsic::amdgcn_ballot, maskType(), Predicate);
  }
  Value *callConvergent(Intrinsic::ID ID, ArrayRef<Type *> Types,
                        ArrayRef<Value *> Operands) override;
  Value *combine(const Collective &C, Value *Left, Value *Right) override;
  bool prefersConstantShuffles() const override { return ST.hasDPP(); }

protected:
  void prepare() override;
  Value *activeLanes() override {
    return B.CreateTrunc(callConvergent(Intrinsic::xwave_active_lanes, {}, {}),
                         maskType());
  }
  bool hasBFloatCasts() const override {
    return ST.hasBF16ConversionInsts() && !TM.Options.EnableGlobalISel;
  }
  Value *countEarlier(Value *Mask) override {
    return AMDGPU::countEarlierLanes(B, Mask);
  }
  Type *getComputeType(const Collective &C, Type *Ty, unsigned Count) override;
  Elements expand(const Collective &C, ArrayRef<Value *> Values) override;
  Elements expand(const Shuffle &S, ArrayRef<Value *> Words,
                  bool UniformAmount) override;

private:
  AMDGPULegalizer(Function &F, const TargetMachine &TM, const GCNSubtarget &ST)
      : Legalizer(AMDGPU::createExecutionModel(F, ST, ST.getWavefrontSize(),
                                               ST.getWavefrontSize())),
        TM(TM), ST(ST) {}

  Elements withoutMinimumInsts(const Collective &C, ArrayRef<Value *> Values);
  Elements withoutFormat(const Collective &C, ArrayRef<Value *> Values);
  std::optional<XWaveFormat> getFormat(const Collective &C, Type *Ty,
                                       unsigned Count) const;
  Elements callOnWords(Intrinsic::ID ID, ArrayRef<Value *> Words,
                       ArrayRef<Value *> Operands);

  const TargetMachine &TM;
  const GCNSubtarget &ST;
};

} // namespace

Value *AMDGPULegalizer::callConvergent(Intrinsic::ID ID, ArrayRef<Type *> Types,
                                       ArrayRef<Value *> Operands) {
  Value *Result = Legalizer::callConvergent(ID, Types, Operands);
  if (F.getCallingConv() != CallingConv::AMDGPU_PS)
    return Result;
  // If the shader has helper lanes, let every operation count them, and let
  // them compute its input. Otherwise that would depend on the code around the
  // call.
  return B.CreateUnaryIntrinsic(Intrinsic::amdgcn_softwqm, Result);
}

void AMDGPULegalizer::trap() {
  if (ST.supportsGetDoorbellID())
    return Legalizer::trap();
  // These chips pass the queue to the trap handler, and the function's callers
  // may not provide it. A memory fault stops the kernel too.
  B.CreateStore(B.getInt32(0),
                Constant::getNullValue(B.getPtrTy(AMDGPUAS::GLOBAL_ADDRESS)),
                /*isVolatile=*/true);
}

Value *AMDGPULegalizer::callers(Value *Lanes) {
  using namespace PatternMatch;
  // Any other mask may differ between lanes, and so be in VGPRs.
  Value *Ballot = Lanes;
  match(Lanes, m_ZExt(m_Value(Ballot)));
  if (match(Ballot, m_Intrinsic<Intrinsic::amdgcn_ballot>()) &&
      Ballot->getType() == maskType())
    return Ballot;
  return isa<ConstantInt>(Lanes) ? Legalizer::callers(Lanes) : activeLanes();
}

Value *AMDGPULegalizer::combine(const Collective &C, Value *Left,
                                Value *Right) {
  // This option lets even a sum without flags fuse with a product.
  if (C.info().is(OpInfo::Rounds) &&
      TM.Options.AllowFPOpFusion == FPOpFusion::Fast)
    for (Value **Operand : {&Left, &Right}) {
      Type *Ty = (*Operand)->getType();
      *Operand = B.CreateCall(
          InlineAsm::get(FunctionType::get(Ty, Ty, /*isVarArg=*/false), "",
                         "=v,0",
                         /*hasSideEffects=*/false),
          *Operand);
    }
  return Legalizer::combine(C, Left, Right);
}

Value *AMDGPU::countEarlierLanes(IRBuilderBase &B, Value *Mask) {
  Value *Count = B.getInt32(0);
  for (auto [Word, ID] :
       zip_first(packWords(B, Mask), std::array{Intrinsic::amdgcn_mbcnt_lo,
                                                Intrinsic::amdgcn_mbcnt_hi}))
    Count = B.CreateIntrinsic(ID, {Word, Count});
  return Count;
}

std::optional<XWaveFormat> AMDGPULegalizer::getFormat(const Collective &C,
                                                      Type *Ty,
                                                      unsigned Count) const {
  auto IfPresent = [&](XWaveFormat Format) -> std::optional<XWaveFormat> {
    if (AMDGPU::getXWaveOpcode(ST, C.Operation, Format))
      return Format;
    return std::nullopt;
  };
  // A packed instruction takes no DPP, so it only pays for two elements.
  bool Packs = ST.hasVOP3PInsts() && Count > 1;
  if (Ty->isHalfTy()) {
    if (Packs || ST.hasTrue16BitInsts())
      return IfPresent(XWaveFormat::V2F16);
    return IfPresent(XWaveFormat::F16);
  }
  if (C.StepType)
    return IfPresent(C.StepType->isHalfTy() ? XWaveFormat::RoundedF16
                                            : XWaveFormat::RoundedBF16);
  if (Ty->isFloatingPointTy())
    return IfPresent(Ty->isFloatTy() ? XWaveFormat::F32 : XWaveFormat::F64);
  if (Ty->isIntegerTy(16) && Packs)
    return IfPresent(XWaveFormat::V2I16);
  if (Ty->isIntegerTy(32))
    return IfPresent(XWaveFormat::I32);
  if (Ty->isIntegerTy(64))
    return IfPresent(XWaveFormat::I64);
  if (Ty->isIntegerTy(128))
    return IfPresent(XWaveFormat::I128);
  return std::nullopt;
}

Type *AMDGPULegalizer::getComputeType(const Collective &C, Type *Ty,
                                      unsigned Count) {
  // From gfx11 on a lone half has only packed instructions here, and those take
  // a move more for each step, where a float takes two conversions in all.
  bool SlowAsHalf = ST.hasTrue16BitInsts() && Count == 1 && !C.isOrdered() &&
                    !(C.Operation == Op::FAdd && C.Shape.Cluster == 2);
  if (Ty->isBFloatTy() ||
      (Ty->isHalfTy() && (!ST.has16BitInsts() || SlowAsHalf)))
    return B.getFloatTy();
  return Ty;
}

Elements AMDGPULegalizer::callOnWords(Intrinsic::ID ID, ArrayRef<Value *> Words,
                                      ArrayRef<Value *> Operands) {
  Elements Results;
  for (size_t I = 0; I < Words.size(); I += AMDGPU::MaxCallWords) {
    SmallVector<Value *, 8> All = {
        joinElements(B, Words.drop_front(I).take_front(AMDGPU::MaxCallWords))};
    append_range(All, Operands);
    append_range(Results,
                 splitElements(B, callConvergent(ID, All[0]->getType(), All)));
  }
  return Results;
}

/// fminimum and fmaximum, on a chip that has no instruction for them.
Elements AMDGPULegalizer::withoutMinimumInsts(const Collective &C,
                                              ArrayRef<Value *> Values) {
  // In a small group, testing for NaNs in each step is shorter than finding the
  // group's bits in a vote, above all in a vote of 64. GlobalISel's new
  // register bank selection has no rules for such a step.
  bool LongVote = ST.isWave64() && ST.hasPermLaneX16() && C.Shape.Stride == 1;
  unsigned SmallGroup = LongVote ? AMDGPU::RowLanes : 4;
  if (C.Form != Kind::Reduce || !isFull(C.Lanes) || C.Flags.noNaNs() ||
      C.Shape.Cluster > SmallGroup || TM.Options.EnableGlobalISel)
    return byIgnoringNaNs(*this, C, Values);
  return byScalarOps(*this, C, Values);
}

/// \p C for a type that the chip has no instruction for.
Elements AMDGPULegalizer::withoutFormat(const Collective &C,
                                        ArrayRef<Value *> Values) {
  const OpInfo &Info = C.info();
  if (Info.is(OpInfo::NaNWins))
    return withoutMinimumInsts(C, Values);

  Type *Ty = Values.front()->getType();
  if (Ty->isIntegerTy(128) && Info.isExtremum() && Info.is(OpInfo::Signed))
    return byUnsignedOrder(*this, C, Values);
  // For one step, bytes move best as they are packed.
  if (Ty->isIntegerTy(8) && Values.size() > 2 && C.Form == Kind::Reduce &&
      C.Shape.Cluster == 2 && isFull(C.Lanes) && ST.hasSDWA())
    return byShuffles(*this, C, Values);
  if (Ty->isIntegerTy() && Info.survivesWidening()) {
    unsigned Bits = PowerOf2Ceil(Ty->getIntegerBitWidth());
    bool Packs = Bits <= 16 && getFormat(C, B.getInt16Ty(), Values.size());
    IntegerType *Wide = B.getIntNTy(Packs ? 16 : std::max(Bits, WordBits));
    if (Wide != Ty)
      return byWidening(*this, C, Values, Wide);
  }
  return byScalarOps(*this, C, Values);
}

/// Each tree is a long chain, and a block of thousands would take the scheduler
/// time and memory that grow with their square.
void AMDGPULegalizer::prepare() {
  // About what an operation has, with its load and its store.
  constexpr unsigned InstructionsPerCall = 10;
  if (any_of(F, [&](const BasicBlock &BB) {
        return count_if(BB, isWaveCall) > MinRegionCalls;
      }))
    F.addFnAttr("sched-region-size",
                utostr(uint64_t(MinRegionCalls) * InstructionsPerCall));
}

Elements AMDGPULegalizer::expand(const Collective &C,
                                 ArrayRef<Value *> Values) {
  Type *Ty = Values.front()->getType();
  const OpInfo &Info = C.info();
  std::optional<XWaveFormat> Format = getFormat(C, Ty, Values.size());
  if (!Format)
    return withoutFormat(C, Values);

  if (C.Form == Kind::ExScan && C.Order != Strategy::Iterative && Info.Inverse)
    return byUndoingOwnValue(*this, C, Values);

  // In IEEE mode a signalling NaN wins a minimum, and a quiet one loses.
  Elements Inputs(Values);
  if (Info.is(OpInfo::NaNLoses) && !C.Flags.noNaNs() && ST.hasIEEEMode() &&
      SIModeRegisterDefaults(F, ST).IEEE)
    for (Value *&V : Inputs)
      V = B.CreateUnaryIntrinsic(Intrinsic::canonicalize, V);

  Intrinsic::ID ID = C.Form == Kind::Scan     ? Intrinsic::xwave_amdgcn_scan
                     : C.Form == Kind::ExScan ? Intrinsic::xwave_amdgcn_exscan
                     : C.Shape.Cluster == WaveSize
                         ? Intrinsic::xwave_amdgcn_total
                         : Intrinsic::xwave_amdgcn_reduce;
  // Inside a row, no move of a tree passes through a lane of another group.
  bool NeedsNoPadding =
      isFull(C.Lanes) ||
      (hasWholeGroups(C) && ST.hasDPP() && C.Shape.Stride == 1 &&
       C.Shape.Cluster <= AMDGPU::RowLanes);
  Value *Operands[] = {B.getInt32(to_underlying(C.Operation)),
                       B.getInt32(to_underlying(*Format)),
                       B.getInt32(C.Shape.Cluster),
                       B.getInt32(C.Shape.Stride),
                       B.getInt32(to_underlying(C.Order)),
                       B.getInt32(NeedsNoPadding)};
  bool Shared = *Format != XWaveFormat::F16;
  Elements Results =
      unpackWords(B, callOnWords(ID, packWords(B, Inputs, Shared), Operands),
                  Ty, Values.size(), Shared);

  if (C.Form == Kind::ExScan &&
      getPadding(C.Operation, C.Order, Ty) != Info.Identity(Ty))
    return withIdentityFirst(*this, C, Results);
  return Results;
}

Elements AMDGPULegalizer::expand(const Shuffle &S, ArrayRef<Value *> Words,
                                 bool UniformAmount) {
  // ds_bpermute takes a lane's number modulo its reach. The manuals promise
  // that of readlane only for RDNA, and from gfx942 on.
  bool InWave = S.Mode == ShuffleMode::Idx && S.Cluster == WaveSize;
  if (InWave && UniformAmount) {
    bool Wraps =
        ST.getGeneration() >= AMDGPUSubtarget::GFX10 || ST.hasGFX940Insts();
    Value *Source =
        Wraps && !isa<Constant>(S.Amount) ? S.Amount : sourceLane(S);
    return map_to_vector<4>(Words, [&](Value *Word) {
      return callConvergent(Intrinsic::amdgcn_readlane, Word->getType(),
                            {Word, Source});
    });
  }

  bool Full = isFull(S.Lanes);
  AMDGPU::LaneRouter Router(ST);
  bool OneMove = Router.bpermuteReaches(S.Cluster);
  if (auto *Amount = dyn_cast<ConstantInt>(S.Amount)) {
    auto Map = AMDGPU::LaneMap::forShuffle(WaveSize, S.Mode, S.Cluster,
                                           Amount->getZExtValue());
    // A gather that is more than a ds_bpermute loses to a plan in whole-wave
    // mode, and one that is a loop loses to anything.
    if (Router.findPlan(Map, Full || !OneMove) ||
        (!OneMove && !Router.exchangesRows(AMDGPU::HalfLanes)))
      return callOnWords(Intrinsic::xwave_amdgcn_permute, Words,
                         {B.getInt32(to_underlying(S.Mode)), Amount,
                          B.getInt32(S.Cluster), B.getInt32(Full)});
  }
  Value *Source = InWave && OneMove ? S.Amount : sourceLane(S);
  return callOnWords(Intrinsic::xwave_amdgcn_gather, Words,
                     {Source, B.getInt32(S.Cluster), B.getInt32(Full)});
}

PreservedAnalyses AMDGPUXWaveLegalizePass::run(Function &F,
                                               FunctionAnalysisManager &) {
  if (!AMDGPULegalizer(F, TM).legalize())
    return PreservedAnalyses::all();
  return PreservedAnalyses::none();
}

namespace {

class AMDGPUXWaveLegalizeLegacy : public FunctionPass {
public:
  static char ID;

  AMDGPUXWaveLegalizeLegacy() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override {
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    return AMDGPULegalizer(F, TM).legalize();
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
};

} // namespace

char AMDGPUXWaveLegalizeLegacy::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPUXWaveLegalizeLegacy, DEBUG_TYPE,
                      "AMDGPU legalize wave intrinsics", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(AMDGPUXWaveLegalizeLegacy, DEBUG_TYPE,
                    "AMDGPU legalize wave intrinsics", false, false)

FunctionPass *llvm::createAMDGPUXWaveLegalizeLegacyPass() {
  return new AMDGPUXWaveLegalizeLegacy();
}
