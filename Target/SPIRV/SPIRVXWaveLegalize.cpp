//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses how a wave intrinsic is computed. What a group instruction gives
/// exactly stays a call, which selects to it. A float minimum or maximum
/// becomes one of integers. The rest is built from shuffles and ballots.
///
/// The driver chooses the subgroup's size unless the function requires one, so
/// in general the code asks for it, and the driver folds the answer.
///
//===----------------------------------------------------------------------===//

#include "SPIRVNarrowTypes.h"
#include "SPIRVTargetMachine.h"
#include "SPIRVXWave.h"
#include "SPIRVXWaveModel.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/XWaveControlFlow.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/CodeGen/XWaveShuffleRewrites.h"
#include "llvm/CodeGen/XWaveWordRewrites.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::xwave;
using SPIRV::SizeRange;

#define DEBUG_TYPE "spirv-xwave-legalize"

constexpr unsigned MaxNativeBits = 64;

namespace {

class SPIRVLegalizer final : public xwave::Legalizer {
public:
  SPIRVLegalizer(Function &F, SizeRange Sizes, bool Vulkan)
      : Legalizer(SPIRV::createExecutionModel(F, Sizes)), Vulkan(Vulkan) {}

  Value *laneId() override;
  Value *size() override;
  Value *vote(Value *Predicate, Value *Lanes) override;
  Value *countLanes(Value *Mask) override {
    return SPIRV::countLanesByWords(B, Mask);
  }
  Value *lastLane(Value *Mask) override;

protected:
  Value *activeLanes() override { return vote(B.getTrue(), nullptr); }
  bool keepsConvergenceTokens() const override { return Vulkan; }
  bool hasTrap() const override { return false; }
  Type *getComputeType(const Collective &C, Type *Ty, unsigned Count) override;
  Elements expand(const Shuffle &S, ArrayRef<Value *> Words,
                  bool UniformAmount) override;
  Elements expand(const Collective &C, ArrayRef<Value *> Values) override;

private:
  Value *readBuiltIn(Intrinsic::ID ID);
  bool trustsGroupInstruction(const Collective &C, Type *Ty) const;
  Elements byGroupInstructions(const Collective &C, ArrayRef<Value *> Values);

  const bool Vulkan;
  SmallDenseMap<Intrinsic::ID, Value *, 2> BuiltIns;
};

class SPIRVXWaveLegalizeLegacy : public ModulePass {
public:
  static char ID;

  SPIRVXWaveLegalizeLegacy() : ModulePass(ID) {}

  bool runOnModule(Module &M) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
};

} // namespace

/// Each call would be a load, so the function makes one.
Value *SPIRVLegalizer::readBuiltIn(Intrinsic::ID ID) {
  Value *&Read = BuiltIns[ID];
  if (!Read) {
    BasicBlock &Entry = F.getEntryBlock();
    Read = IRBuilder<>(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca())
               .CreateIntrinsic(ID, {});
  }
  return Read;
}

Value *SPIRVLegalizer::laneId() {
  return readBuiltIn(Intrinsic::spv_subgroup_local_invocation_id);
}

Value *SPIRVLegalizer::size() {
  if (MinWaveSize == WaveSize)
    return Legalizer::size();
  // OpenCL's SubgroupSize is smaller in a last subgroup that is not full.
  return readBuiltIn(Vulkan ? Intrinsic::spv_subgroup_size
                            : Intrinsic::spv_subgroup_max_size);
}

Value *SPIRVLegalizer::vote(Value *Predicate, Value *) {
  Elements Words = splitElements(
      B, callConvergent(Intrinsic::spv_wave_ballot, {}, Predicate));
  return unpackWords(B, Words, maskType(), 1).front();
}

Value *SPIRV::countLanesByWords(IRBuilderBase &B, Value *Mask) {
  Value *Count = B.getInt32(0);
  for (Value *Word : packWords(B, Mask))
    Count = B.CreateAdd(B.CreateUnaryIntrinsic(Intrinsic::ctpop, Word), Count);
  return Count;
}

Value *SPIRVLegalizer::lastLane(Value *Mask) {
  if (!Vulkan)
    return Legalizer::lastLane(Mask);
  // A word with no bit set gives -1, whatever is or'ed into it.
  Value *Last = nullptr;
  for (auto [I, Word] : enumerate(packWords(B, Mask))) {
    Value *InWord =
        B.CreateIntrinsic(Intrinsic::spv_firstbituhigh, Word->getType(), Word);
    Last = I ? B.CreateBinaryIntrinsic(Intrinsic::smax, Last,
                                       B.CreateOr(InWord, I * WordBits))
             : InWord;
  }
  return Last;
}

Type *SPIRVLegalizer::getComputeType(const Collective &C, Type *Ty, unsigned) {
  return Ty->isBFloatTy() && SPIRV::usesFloatInstructions(C) ? B.getFloatTy()
                                                             : Ty;
}

Elements SPIRVLegalizer::expand(const Shuffle &S, ArrayRef<Value *> Words,
                                bool) {
  Value *Source = sourceLane(S);
  return map_to_vector<4>(Words, [&](Value *Word) {
    return callConvergent(Intrinsic::spv_wave_readlane, Word->getType(),
                          {Word, Source});
  });
}

/// None of Vulkan's float modes holds for a group's sum or product, which may
/// thus lose NaNs, infinities, denormals and the sign of a zero.
bool SPIRVLegalizer::trustsGroupInstruction(const Collective &C,
                                            Type *Ty) const {
  if (!Vulkan || !C.info().is(OpInfo::Rounds))
    return true;
  // In an open order, a zero sum has either sign.
  return C.Flags.noNaNs() && C.Flags.noInfs() &&
         (C.Flags.noSignedZeros() || C.Operation == Op::FAdd) &&
         F.getDenormalMode(Ty->getFltSemantics()) == DenormalMode::getDynamic();
}

Elements SPIRVLegalizer::expand(const Collective &C, ArrayRef<Value *> Values) {
  const OpInfo &Info = C.info();
  Type *Ty = Values.front()->getType();
  unsigned Bits = Ty->getPrimitiveSizeInBits();
  // Narrower group instructions are an optional feature of both APIs.
  unsigned WideBits = std::max(WordBits, bit_ceil(Bits));
  if (Ty->isIntegerTy() && Bits != WideBits)
    return Info.survivesWidening()
               ? byWidening(*this, C, Values, B.getIntNTy(WideBits))
               : byScalarOps(*this, C, Values);

  bool Native = SPIRV::hasGroupInstruction(C.Operation) && !C.isOrdered() &&
                C.Shape.Stride == 1 &&
                (C.Form == Kind::Reduce || C.Shape.Cluster == WaveSize) &&
                trustsGroupInstruction(C, Ty);
  if (Info.is(OpInfo::Float) && Info.isExtremum() &&
      !(Native && SPIRV::usesFloatInstructions(C)))
    return byOrderedKeys(*this, C, Values);
  if (Native && Bits <= MaxNativeBits)
    return byGroupInstructions(C, Values);
  if (Native && C.Operation == Op::Add)
    return byWordSums(*this, C, Values);
  if (Native && C.Form == Kind::Reduce && Info.isExtremum())
    return byHighThenLow(*this, C, Values);
  return byScalarOps(*this, C, Values);
}

Elements SPIRVLegalizer::byGroupInstructions(const Collective &C,
                                             ArrayRef<Value *> Values) {
  auto Emit = [&](unsigned Cluster) {
    return map_to_vector<4>(Values, [&](Value *V) {
      // The instruction takes no mask: it acts on the lanes that are active.
      return callConvergent(C.getIntrinsicID(), V->getType(),
                            {V, B.getInt64(0), B.getInt32(Cluster),
                             B.getInt32(1), B.getInt32(0)});
    });
  };
  unsigned Cluster = C.Shape.Cluster;
  if (Cluster == WaveSize) {
    Elements Results = Emit(0);
    // The identity of FAdd is a zero of no stated sign.
    if (C.Form == Kind::ExScan && C.Operation == Op::FAdd &&
        !C.Flags.noSignedZeros())
      return withIdentityFirst(*this, C, Results);
    return Results;
  }
  if (Cluster <= MinWaveSize)
    return Emit(Cluster);
  // A cluster larger than the subgroup is undefined behaviour.
  return byBranching(
      *this, B.CreateICmpUGT(size(), B.getInt32(Cluster)),
      [&] { return Emit(Cluster); }, [&] { return Emit(0); });
}

SizeRange SPIRV::getSizeRange(const Function &F) {
  if (MDNode *Required = F.getMetadata("intel_reqd_sub_group_size")) {
    auto *Size =
        Required->getNumOperands()
            ? mdconst::dyn_extract_or_null<ConstantInt>(Required->getOperand(0))
            : nullptr;
    unsigned Lanes = Size ? Size->getLimitedValue(MaxWaveSize + 1) : 0;
    return {Lanes, Lanes};
  }

  // The least, the greatest or zero, and the preferred size.
  Attribute Required = F.getFnAttribute("hlsl.wavesize");
  if (!Required.isValid())
    return {};
  auto [Least, Rest] = Required.getValueAsString().split(',');
  SizeRange Sizes = {0, 0};
  if (Least.getAsInteger(10, Sizes.Min) ||
      (!Rest.empty() && Rest.split(',').first.getAsInteger(10, Sizes.Max)))
    return {0, 0};
  return {Sizes.Min, Sizes.Max ? Sizes.Max : Sizes.Min};
}

/// What \p Call needs and does not have, if anything.
static std::optional<StringRef> findUnmetNeed(const CallInst &Call,
                                              const SPIRVSubtarget &ST) {
  // There, every intrinsic becomes a call for a later compiler to resolve.
  if (ST.getTargetTriple().getVendor() == Triple::AMD)
    return "a SPIR-V triple whose vendor is not amd";
  if (!ST.isAtLeastSPIRVVer(VersionTuple(1, 3)))
    return "SPIR-V 1.3 or newer";
  if (!SPIRV::getSizeRange(*Call.getFunction()).isSupported())
    return "a subgroup size of 4, 8, 16, 32 or 64";
  if (!SPIRV::isForVulkan(ST))
    return std::nullopt;
  if (!Call.arg_empty() &&
      Call.getArgOperand(0)->getType()->isPtrOrPtrVectorTy())
    return "physical addressing, as spirv32 and spirv64 have";
  if (!SPIRV::hasFloatControls(ST) && !SPIRV::getFloatModes(Call, ST).empty())
    return "SPIR-V 1.4 or SPV_KHR_float_controls";
  return std::nullopt;
}

static bool legalize(Function &F, const SPIRVTargetMachine &TM) {
  const SPIRVSubtarget &ST = *TM.getSubtargetImpl();
  bool Vulkan = SPIRV::isForVulkan(ST);
  bool Rejected = false;
  SPIRV::ExecutionModes Modes;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || !isWaveCall(*Call))
      continue;
    if (std::optional<StringRef> Need = findUnmetNeed(*Call, ST)) {
      rejectCall(*Call, *Need);
      Rejected = true;
      continue;
    }
    if (!Call->use_empty())
      Modes.insert_range(SPIRV::getFloatModes(*Call, ST));
  }

  // The operands of a rejected call may have types that SPIR-V lacks too.
  if (!SPIRVLegalizer(F, SPIRV::getSizeRange(F), Vulkan).run() && !Rejected)
    return false;
  F.addFnAttr(SPIRV::CoreTypesAttribute);
  SPIRV::requireModes(F, Modes, ST);
  if (Vulkan)
    SPIRV::completeConvergenceTokens(F);
  return true;
}

static bool legalize(Module &M, const SPIRVTargetMachine &TM) {
  bool Changed = false;
  for (Function &F : M)
    Changed |= legalize(F, TM);
  return Changed;
}

PreservedAnalyses SPIRVXWaveLegalizePass::run(Module &M,
                                              ModuleAnalysisManager &) {
  return legalize(M, TM) ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

bool SPIRVXWaveLegalizeLegacy::runOnModule(Module &M) {
  return legalize(M,
                  getAnalysis<TargetPassConfig>().getTM<SPIRVTargetMachine>());
}

char SPIRVXWaveLegalizeLegacy::ID = 0;

INITIALIZE_PASS_BEGIN(SPIRVXWaveLegalizeLegacy, DEBUG_TYPE,
                      "SPIRV legalize wave intrinsics", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(SPIRVXWaveLegalizeLegacy, DEBUG_TYPE,
                    "SPIRV legalize wave intrinsics", false, false)

ModulePass *llvm::createSPIRVXWaveLegalizeLegacyPass() {
  return new SPIRVXWaveLegalizeLegacy();
}
