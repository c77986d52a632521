//===- NVPTXXWaveLegalize.cpp - Legalize the wave intrinsics --------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses how a wave intrinsic is computed. A reduction goes to redux if some
/// rewrite gets it there. Otherwise a full warp may use tensor cores or
/// transpose a vector, and what remains is left as calls that select to the
/// pseudos of NVPTXXWave.td. Shuffles and votes become NVVM intrinsics.
///
//===----------------------------------------------------------------------===//

#include "NVPTXTargetMachine.h"
#include "NVPTXXWave.h"
#include "NVPTXXWaveMaskTests.h"
#include "NVPTXXWaveModel.h"
#include "NVPTXXWaveTensorCores.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/XWaveControlFlow.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveRewrites.h"
#include "llvm/CodeGen/XWaveShuffleRewrites.h"
#include "llvm/CodeGen/XWaveTransposing.h"
#include "llvm/CodeGen/XWaveWordRewrites.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/IntrinsicsXWave.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::xwave;
using NVPTX::WarpSize;

#define DEBUG_TYPE "nvptx-xwave-legalize"

namespace {

class NVPTXLegalizer final : public Legalizer {
public:
  NVPTXLegalizer(Function &F, const NVPTXSubtarget &ST)
      : Legalizer(NVPTX::createExecutionModel(F)), ST(ST) {}

  Value *laneId() override;
  Value *vote(Value *Predicate, Value *Lanes) override;
  Value *combine(const Collective &C, Value *Left, Value *Right) override;
  bool canCombine(const Collective &C, Type *Ty) const override;

protected:
  void prepare() override;
  void awaitWrites(IntrinsicInst &Call) override;
  Value *activeLanes() override;
  Value *countEarlier(Value *Mask) override {
    return NVPTX::countEarlierLanes(B, Mask);
  }
  Elements expand(const Shuffle &S, ArrayRef<Value *> Words,
                  bool UniformAmount) override;
  Elements expand(const Collective &C, ArrayRef<Value *> Values) override;
  Value *matchWords(ArrayRef<Value *> Words, Value *Lanes) override;
  Type *getComputeType(const Collective &C, Type *Ty, unsigned) override {
    return C.Peers && Ty->is16bitFPTy() && C.info().is(OpInfo::Rounds)
               ? B.getFloatTy()
               : Ty;
  }
  bool prefersTransposing(const Collective &C, Type *Ty,
                          unsigned Count) const override;

private:
  bool hasPseudo(Op Operation, Type *Ty) const;
  bool suitsRedux(const Collective &C, ArrayRef<Value *> Values) const;

  Elements byRedux(const Collective &C, ArrayRef<Value *> Values);
  Elements bySteps(const Collective &C, ArrayRef<Value *> Values);
  Elements inPairs(const Collective &C, ArrayRef<Value *> Values);
  Elements byPseudos(const Collective &C, ArrayRef<Value *> Values);

  const NVPTXSubtarget &ST;
  /// Masks that have failed the test for a full warp.
  SmallPtrSet<Value *, 4> PartialMasks;
};

class NVPTXXWaveLegalizeLegacy : public FunctionPass {
public:
  static char ID;

  NVPTXXWaveLegalizeLegacy() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
};

} // namespace

Value *NVPTXLegalizer::laneId() {
  return B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_laneid, {});
}

Value *NVPTXLegalizer::activeLanes() {
  // Before activemask, PTX had a vote that does not wait for other lanes.
  if (ST.getPTXVersion() < 62)
    return callConvergent(Intrinsic::nvvm_vote_ballot, {}, B.getTrue());
  return callConvergent(Intrinsic::nvvm_activemask, {}, {});
}

Value *NVPTX::countEarlierLanes(IRBuilderBase &B, Value *Mask) {
  Value *Earlier =
      B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_lanemask_lt, {});
  return B.CreateUnaryIntrinsic(Intrinsic::ctpop, B.CreateAnd(Earlier, Mask));
}

Value *NVPTXLegalizer::vote(Value *Predicate, Value *Lanes) {
  Value *Callers = callers(Lanes);
  Value *Votes = callConvergent(Intrinsic::nvvm_vote_ballot_sync, {},
                                {Callers, Predicate});
  // Lanes that vote at the same time with other masks may show.
  return maySplitGroups() ? B.CreateAnd(Votes, Callers) : Votes;
}

Elements NVPTXLegalizer::expand(const Shuffle &S, ArrayRef<Value *> Words,
                                bool UniformAmount) {
  // shfl takes its amount modulo the warp's size.
  auto OrStay = [&] {
    Value *InReach = B.CreateICmpULT(S.Amount, B.getInt32(S.Cluster));
    return B.CreateSelect(InReach, S.Amount, B.getInt32(0));
  };
  unsigned Last = S.Cluster - 1;
  unsigned Control = NVPTX::getShuffleControl(Last);
  Intrinsic::ID Move = Intrinsic::nvvm_shfl_sync_idx_i32;
  Value *Amount = S.Amount;
  switch (S.Mode) {
  case ShuffleMode::Idx:
    break;
  case ShuffleMode::Rotate:
    Amount = B.CreateAdd(laneId(), Amount);
    break;
  case ShuffleMode::Xor:
    Move = Intrinsic::nvvm_shfl_sync_bfly_i32;
    if (S.Cluster < WarpSize)
      Amount = B.CreateAnd(Amount, Last);
    break;
  case ShuffleMode::Up:
    Move = Intrinsic::nvvm_shfl_sync_up_i32;
    Amount = OrStay();
    Control &= ~(WarpSize - 1);
    break;
  case ShuffleMode::Down:
    Move = Intrinsic::nvvm_shfl_sync_down_i32;
    Amount = OrStay();
    break;
  }
  // ptxas wants an immediate to be in range.
  if (isa<ConstantInt>(Amount))
    Amount = B.CreateAnd(Amount, Last);

  Value *Callers = callers(S.Lanes);
  return map_to_vector<4>(Words, [&](Value *Word) {
    return callConvergent(Move, {},
                          {Callers, Word, Amount, B.getInt32(Control)});
  });
}

Value *NVPTXLegalizer::matchWords(ArrayRef<Value *> Words, Value *Lanes) {
  Value *Callers = callers(Lanes), *Peers = nullptr;
  for (size_t I = 0; I < Words.size(); I += 2) {
    ArrayRef<Value *> Part = Words.drop_front(I).take_front(2);
    Value *Key =
        unpackWords(B, Part, B.getIntNTy(Part.size() * WordBits), 1).front();
    Value *Same =
        callConvergent(Part.size() == 1 ? Intrinsic::nvvm_match_any_sync_i32
                                        : Intrinsic::nvvm_match_any_sync_i64,
                       {}, {Callers, Key});
    Peers = Peers ? B.CreateAnd(Peers, Same) : Same;
  }
  return Peers;
}

bool NVPTXLegalizer::hasPseudo(Op Operation, Type *Ty) const {
  if (Ty->is16bitFPTy())
    Ty = FixedVectorType::get(Ty, 2);
  return NVPTX::findXWavePseudo(Operation, Ty, ST);
}

static bool isFloatExtremum(const Collective &C) {
  return C.info().is(OpInfo::Float) && C.info().isExtremum();
}

static bool hasRedux(Op Operation, Type *Ty, const NVPTXSubtarget &ST) {
  const NVPTX::XWavePseudo *Row = NVPTX::findXWavePseudo(Operation, Ty, ST);
  return Row && Row->getRedux(ST);
}

bool NVPTX::hasReduxOnWords(const Collective &C, LLVMContext &Context,
                            const NVPTXSubtarget &ST) {
  return C.Form == Kind::Reduce &&
         hasRedux(isFloatExtremum(C) ? Op::SMax : C.Operation,
                  Type::getInt32Ty(Context), ST);
}

static bool needsLoop(const Collective &C) {
  return C.isOrdered() && C.Order == Strategy::Iterative;
}

/// The test for a full warp takes as long as a step, and tiles never pass it.
/// The loop is the same for every mask.
static bool gainsFromTest(const Collective &C) {
  return !isa<Constant>(C.Lanes) && C.Shape.Cluster == WarpSize &&
         !needsLoop(C);
}

void NVPTXLegalizer::prepare() {
  // CUDA's fabsf is no llvm.fabs, since it may leave the sign of a NaN.
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Call && (Call->getIntrinsicID() == Intrinsic::nvvm_fabs ||
                 Call->getIntrinsicID() == Intrinsic::nvvm_fabs_ftz))
      Call->addRetAttr(Attribute::getWithNoFPClass(
          F.getContext(), Call->getRetNoFPClass() | fcNegative));
  }

  PartialMasks = NVPTX::shareMaskTests(F, [&](Collective C, Type *Ty) {
    C.Shape = C.Shape.fitTo(WarpSize);
    C.Operation = C.info().Negates.value_or(C.Operation);
    return gainsFromTest(C) && !Ty->isIntegerTy(1) &&
           !NVPTX::hasReduxOnWords(C, F.getContext(), ST);
  });
}

void NVPTXLegalizer::awaitWrites(IntrinsicInst &Call) {
  // ptxas moves even an atomic store past the wait of a redux.sync. Only this
  // barrier orders memory.
  callConvergent(Intrinsic::nvvm_bar_warp_sync, {},
                 callers(*getLanesOperand(Call)));

  // ptxas also takes a load in a critical section for uniform if its address
  // is, and drops shuffles of it. So mix in a zero that depends on the lane.
  // That keeps the pseudos behind the barrier too, since they have no chain.
  InlineAsm *OwnLane = InlineAsm::get(
      FunctionType::get(B.getInt32Ty(), /*isVarArg=*/false),
      "mov.u32 $0, %lanemask_eq;", "=r", /*hasSideEffects=*/true);
  Value *Own = B.CreateCall(OwnLane);
  Value *Zero = B.CreateAnd(
      Own, B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_lanemask_lt, {}));
  Value *Input = Call.getArgOperand(0);
  Elements Values = splitElements(B, Input);
  Elements Words = map_to_vector<4>(packWords(B, Values), [&](Value *Word) {
    return B.CreateXor(Word, Zero);
  });
  Values = unpackWords(B, Words, Values.front()->getType(), Values.size());
  Call.setArgOperand(0, joinElements(B, Values, Input->getType()));
}

bool NVPTXLegalizer::suitsRedux(const Collective &C,
                                ArrayRef<Value *> Values) const {
  if (!NVPTX::hasReduxOnWords(C, F.getContext(), ST))
    return false;
  if (C.Shape.Cluster == WarpSize)
    return true;
  // A redux takes the room of two shuffles, and serves one group at a time.
  // With the keys that a float needs, two of them are longer than the tree.
  return C.Shape.Cluster == WarpSize / 2 && isFull(C.Lanes) &&
         Values.size() == 1 && Values.front()->getType()->isIntegerTy(WordBits);
}

Elements NVPTXLegalizer::expand(const Collective &C, ArrayRef<Value *> Values) {
  Type *Ty = Values.front()->getType();
  if (Ty->isIntegerTy() && C.info().survivesWidening()) {
    unsigned Bits = std::max(WordBits, bit_ceil(Ty->getIntegerBitWidth()));
    if (!Ty->isIntegerTy(Bits))
      return byWidening(*this, C, Values, B.getIntNTy(Bits));
  }

  if (C.Form == Kind::ExScan && C.info().Inverse)
    return byUndoingOwnValue(*this, C, Values);
  if (suitsRedux(C, Values))
    return byRedux(C, Values);
  if (Ty->isFloatingPointTy() && !hasPseudo(C.Operation, Ty))
    return C.info().isExtremum() ? byOrderedKeys(*this, C, Values)
                                 : byScalarOps(*this, C, Values);

  auto Emit = [&](const Collective &Side) { return bySteps(Side, Values); };
  if (!gainsFromTest(C) || PartialMasks.contains(C.Lanes))
    return Emit(C);
  return byTestingForFullWave(*this, C, Emit);
}

Elements NVPTXLegalizer::byRedux(const Collective &C,
                                 ArrayRef<Value *> Values) {
  if (hasRedux(C.Operation, Values.front()->getType(), ST))
    return C.Shape.Cluster == WarpSize ? byPseudos(C, Values)
                                       : byPaddingEachHalf(*this, C, Values);
  if (isFloatExtremum(C))
    return byOrderedKeys(*this, C, Values);
  if (C.info().isExtremum())
    return byHighThenLow(*this, C, Values);
  return C.Operation == Op::Add ? byWordSums(*this, C, Values)
                                : bySteps(C, Values);
}

Elements NVPTXLegalizer::bySteps(const Collective &C,
                                 ArrayRef<Value *> Values) {
  Type *Ty = Values.front()->getType();
  if (Values.size() == 1 && !mayHaveEndedLanes() &&
      NVPTX::suitsTensorCores(*this, C, Ty, isInLoop(), ST))
    return {NVPTX::sumOnTensorCores(*this, C, Values.front())};
  if (Ty->is16bitFPTy())
    return inPairs(C, Values);

  Elements Results;
  bool Combines = hasWholeGroups(C) && !needsLoop(C) && canCombine(C, Ty);
  while (Combines && C.Form == Kind::Reduce && !Values.empty()) {
    unsigned Count = getTransposedCount(C.Shape, Values.size());
    if (Count == 1)
      break;
    append_range(Results, byTransposing(*this, C, Values.take_front(Count)));
    Values = Values.drop_front(Count);
  }
  // A pseudo cannot tell a tile's mask from any other.
  bool IsTile = Combines && !isFull(C.Lanes);
  if (!Values.empty())
    append_range(Results, hasPseudo(C.Operation, Ty) && !IsTile
                              ? byPseudos(C, Values)
                              : byShuffles(*this, C, Values));
  return Results;
}

/// Halves and bfloats, two to a register.
Elements NVPTXLegalizer::inPairs(const Collective &C,
                                 ArrayRef<Value *> Values) {
  Type *Ty = Values.front()->getType();
  Elements Pairs = packWords(B, Values);
  for (Value *&Pair : Pairs)
    Pair = B.CreateBitCast(Pair, FixedVectorType::get(Ty, 2));
  Elements Results;
  for (Value *Pair : bySteps(C, Pairs))
    append_range(Results, splitElements(B, Pair));
  Results.truncate(Values.size());
  return Results;
}

Elements NVPTXLegalizer::byPseudos(const Collective &C,
                                   ArrayRef<Value *> Values) {
  Intrinsic::ID ID = C.getIntrinsicID();
  Value *Lanes =
      isFull(C.Lanes) ? Constant::getAllOnesValue(B.getInt64Ty()) : C.Lanes;
  // In an open order, a scan takes its predicates from shfl.up. A tree's own
  // have less latency where a loop or the two words of a value share them.
  bool SharesPredicates =
      isInLoop() ||
      Values.front()->getType()->getPrimitiveSizeInBits() > WordBits;
  Strategy Order = C.isOrdered() ? C.Order
                   : C.Form != Kind::Reduce && SharesPredicates
                       ? Strategy::Tree
                       : Strategy::Default;
  return map_to_vector<4>(Values, [&](Value *V) {
    return callConvergent(ID, V->getType(),
                          {V, Lanes, B.getInt32(C.Shape.Cluster),
                           B.getInt32(C.Shape.Stride),
                           B.getInt32(to_underlying(Order))});
  });
}

bool NVPTXLegalizer::canCombine(const Collective &C, Type *Ty) const {
  if (Ty->isIntegerTy())
    return Ty->getIntegerBitWidth() >= WordBits &&
           isPowerOf2_32(Ty->getIntegerBitWidth());
  if (!Ty->isVectorTy())
    return !Ty->is16bitFPTy() && hasPseudo(C.Operation, Ty);
  // The generic operations on pairs follow the denormal mode of float, so they
  // are left to the pseudos.
  return C.info().is(OpInfo::Rounds) &&
         (Ty->getScalarType()->isHalfTy() || ST.hasBF16Math());
}

bool NVPTXLegalizer::prefersTransposing(const Collective &C, Type *Ty,
                                        unsigned Count) const {
  // A redux takes the room of two shuffles, and has no chain of steps.
  constexpr unsigned MaxReduxes = 4;
  bool ByRedux = C.Shape.Cluster == WarpSize && Count <= MaxReduxes &&
                 hasRedux(C.Operation, Ty, ST);
  return canCombine(C, Ty) && !ByRedux;
}

static Intrinsic::ID getFMA(Type *Element, bool Flush) {
  if (Element->isHalfTy())
    return Flush ? Intrinsic::nvvm_fma_rn_ftz_f16x2
                 : Intrinsic::nvvm_fma_rn_f16x2;
  if (Element->isFloatTy())
    return Flush ? Intrinsic::nvvm_fma_rn_ftz_f : Intrinsic::nvvm_fma_rn_f;
  return Element->isBFloatTy() ? Intrinsic::nvvm_fma_rn_bf16x2
                               : Intrinsic::nvvm_fma_rn_d;
}

Value *NVPTXLegalizer::combine(const Collective &C, Value *Left, Value *Right) {
  Op Operation = C.Operation;
  if (Operation != Op::FAdd && Operation != Op::FMul)
    return createScalarOp(B, Operation, Left, Right);

  // Nothing fuses with an explicit fma, and every type has one.
  Type *Ty = Left->getType();
  DenormalMode Mode = F.getDenormalMode(Ty->getScalarType()->getFltSemantics());
  Intrinsic::ID FMA =
      getFMA(Ty->getScalarType(), Mode.Output == DenormalMode::PreserveSign);
  if (Operation == Op::FAdd)
    return B.CreateIntrinsic(FMA,
                             {Left, getOpInfo(Op::FMul).Padding(Ty), Right});
  return B.CreateIntrinsic(FMA, {Left, Right, getOpInfo(Op::FAdd).Padding(Ty)});
}

bool NVPTX::isUniformXWaveCall(const Value &V) {
  if (getUniformity(V, WarpSize) != InstructionUniformity::AlwaysUniform)
    return false;
  // Lanes on one path need not run together, so their active.lanes may differ,
  // and with it the result of any call whose mask is no constant.
  if (std::optional<MaskedCall> Masked = MaskedCall::decode(V))
    return isa<Constant>(Masked->lanes());
  return cast<CallBase>(V).getIntrinsicID() == Intrinsic::xwave_size;
}

/// Report and remove the wave intrinsics. Returns whether there were any.
static bool rejectAll(Function &F, StringRef Need) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isWaveCall(I))
      continue;
    rejectCall(cast<CallInst>(I), Need);
    Changed = true;
  }
  return Changed;
}

static bool legalize(Function &F, const NVPTXTargetMachine &TM) {
  const NVPTXSubtarget &ST = *TM.getSubtargetImpl(F);
  if (ST.getSmVersion() < NVPTX::MinWaveSM)
    return rejectAll(F, "sm_70 or newer");
  return NVPTXLegalizer(F, ST).run();
}

PreservedAnalyses NVPTXXWaveLegalizePass::run(Function &F,
                                              FunctionAnalysisManager &) {
  return legalize(F, TM) ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

bool NVPTXXWaveLegalizeLegacy::runOnFunction(Function &F) {
  return legalize(F,
                  getAnalysis<TargetPassConfig>().getTM<NVPTXTargetMachine>());
}

char NVPTXXWaveLegalizeLegacy::ID = 0;

INITIALIZE_PASS_BEGIN(NVPTXXWaveLegalizeLegacy, DEBUG_TYPE,
                      "NVPTX legalize wave intrinsics", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(NVPTXXWaveLegalizeLegacy, DEBUG_TYPE,
                    "NVPTX legalize wave intrinsics", false, false)

FunctionPass *llvm::createNVPTXXWaveLegalizeLegacyPass() {
  return new NVPTXXWaveLegalizeLegacy();
}
