//===- SPIRVNarrowTypes.cpp - Rewrite types that SPIR-V lacks -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM has types that SPIR-V lacks, and that the backend has no legalizer for:
/// vectors of any length, integers of up to 128 bits, bfloat.
///
/// Such vectors are scalarized. Then each such scalar is computed a second
/// time, as its bits in two i64, and the users that have a core type read
/// those. The first computation dies unless it has a user of another kind, as
/// a call is.
///
//===----------------------------------------------------------------------===//

#include "SPIRVNarrowTypes.h"
#include "SPIRVTargetMachine.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::xwave;
using SPIRV::isCoreType;

#define DEBUG_TYPE "spirv-narrow-types"

constexpr unsigned HalfBits = 64;

static unsigned getBits(const Value *V) {
  return V->getType()->getPrimitiveSizeInBits();
}

static bool needsSplitting(const Type *Ty) {
  if (!Ty->isIntegerTy())
    return Ty->isBFloatTy();
  unsigned Bits = Ty->getIntegerBitWidth();
  return Bits <= 2 * HalfBits && !is_contained({1U, 8U, 16U, 32U, 64U}, Bits);
}

bool SPIRV::isForVulkan(const SPIRVSubtarget &ST) {
  return ST.isShader() || ST.isLogicalSPIRV();
}

static bool hasCoreLength(Type *Vector, const SPIRVSubtarget &ST) {
  unsigned Count =
      cast<VectorType>(Vector)->getElementCount().getKnownMinValue();
  return is_contained({2U, 3U, 4U}, Count) ||
         (!SPIRV::isForVulkan(ST) && is_contained({8U, 16U}, Count));
}

bool SPIRV::isCoreType(Type *Ty, const SPIRVSubtarget &ST) {
  if (needsSplitting(Ty->getScalarType()))
    return false;
  return !Ty->isVectorTy() ||
         (!Ty->isPtrOrPtrVectorTy() && hasCoreLength(Ty, ST));
}

namespace {

/// The bits of a value, extended with zeros.
struct Halves {
  Value *Low;
  Value *High;
};

class Splitter {
public:
  explicit Splitter(Function &F)
      : F(F), B(F.getContext(), TargetFolder(F.getDataLayout())) {}

  void run();

private:
  Halves split(Value *V);
  Value *join(Halves X, Type *Ty);
  Halves truncate(Halves X, unsigned Bits);
  Halves splitSigned(Value *V);
  Halves select(Value *Condition, Halves X, Halves Y);
  Value *compare(CmpInst::Predicate Predicate, Value *Left, Value *Right);
  Value *multiplyHigh(Value *X, Value *Y);
  Halves shift(Instruction::BinaryOps Opcode, Halves X, unsigned Amount);
  std::optional<Halves> computeBinary(BinaryOperator &I);
  std::optional<Halves> compute(Instruction &I);
  Type *getStorageType(Type *Ty);
  void visit(Instruction &I);

  Function &F;
  IRBuilder<TargetFolder> B;
  DenseMap<Value *, Halves> Known;
  SmallVector<PHINode *> Phis;
};

} // namespace

Halves Splitter::truncate(Halves X, unsigned Bits) {
  APInt Mask = APInt::getLowBitsSet(2 * HalfBits, Bits);
  auto Clear = [&](Value *Half, unsigned First) {
    APInt Kept = Mask.extractBits(HalfBits, First);
    return MaskedValueIsZero(Half, ~Kept, F.getDataLayout())
               ? Half
               : B.CreateAnd(Half, Kept);
  };
  return {Clear(X.Low, 0), Clear(X.High, HalfBits)};
}

Halves Splitter::split(Value *V) {
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;

  Halves X = {B.getInt64(0), B.getInt64(0)};
  if (V->getType()->isVectorTy()) {
    for (auto [I, Element] : enumerate(splitElements(B, V))) {
      if (Value *Inserted = findScalarElement(V, I))
        Element = Inserted;
      Halves Part =
          shift(Instruction::Shl, split(Element), I * getBits(Element));
      X = {B.CreateOr(X.Low, Part.Low), B.CreateOr(X.High, Part.High)};
    }
    return X;
  }
  Value *Integer = B.CreateBitCast(V, B.getIntNTy(getBits(V)));
  X.Low = B.CreateZExtOrTrunc(Integer, B.getInt64Ty());
  if (getBits(V) > HalfBits)
    X.High = B.CreateTrunc(B.CreateLShr(Integer, HalfBits), B.getInt64Ty());
  if (!needsSplitting(Integer->getType()))
    return X;
  // The backend widens an odd integer without clearing what it adds.
  Value *&Top = getBits(V) > HalfBits ? X.High : X.Low;
  if (unsigned Rest = getBits(V) % HalfBits)
    Top = B.CreateAnd(Top, maskTrailingOnes<uint64_t>(Rest));
  return X;
}

Value *Splitter::join(Halves X, Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  unsigned Bits = Ty->getScalarSizeInBits();
  Elements Values;
  for (unsigned I : seq(Vector ? Vector->getNumElements() : 1)) {
    Value *Low = shift(Instruction::LShr, X, I * Bits).Low;
    Values.push_back(B.CreateBitCast(B.CreateTrunc(Low, B.getIntNTy(Bits)),
                                     Ty->getScalarType()));
  }
  return joinElements(B, Values, Ty);
}

Halves Splitter::splitSigned(Value *V) {
  unsigned Spare = 2 * HalfBits - getBits(V);
  return shift(Instruction::AShr, shift(Instruction::Shl, split(V), Spare),
               Spare);
}

Halves Splitter::shift(Instruction::BinaryOps Opcode, Halves X,
                       unsigned Amount) {
  if (!Amount)
    return X;
  if (Opcode == Instruction::Shl) {
    if (Amount >= HalfBits)
      return {B.getInt64(0), B.CreateShl(X.Low, Amount - HalfBits)};
    Value *Crossing = B.CreateLShr(X.Low, HalfBits - Amount);
    return {B.CreateShl(X.Low, Amount),
            B.CreateOr(B.CreateShl(X.High, Amount), Crossing)};
  }
  Value *High = B.CreateBinOp(Opcode, X.High, B.getInt64(Amount % HalfBits));
  if (Amount >= HalfBits)
    return {High, Opcode == Instruction::AShr
                      ? B.CreateAShr(X.High, HalfBits - 1)
                      : B.getInt64(0)};
  Value *Crossing = B.CreateShl(X.High, HalfBits - Amount);
  return {B.CreateOr(B.CreateLShr(X.Low, Amount), Crossing), High};
}

Halves Splitter::select(Value *Condition, Halves X, Halves Y) {
  Value *Low = B.CreateSelect(Condition, X.Low, Y.Low);
  return {Low, B.CreateSelect(Condition, X.High, Y.High)};
}

Value *Splitter::compare(CmpInst::Predicate Predicate, Value *Left,
                         Value *Right) {
  bool Signed = CmpInst::isSigned(Predicate);
  Halves X = Signed ? splitSigned(Left) : split(Left);
  Halves Y = Signed ? splitSigned(Right) : split(Right);
  Value *ByLow =
      B.CreateICmp(ICmpInst::getUnsignedPredicate(Predicate), X.Low, Y.Low);
  Value *ByHigh = B.CreateICmp(Predicate, X.High, Y.High);
  return B.CreateSelect(B.CreateICmpEQ(X.High, Y.High), ByLow, ByHigh);
}

/// The upper half of a product of two i64, from the products of their words.
Value *Splitter::multiplyHigh(Value *X, Value *Y) {
  auto Lower = [&](Value *V) {
    return B.CreateAnd(V, maskTrailingOnes<uint64_t>(WordBits));
  };
  auto Upper = [&](Value *V) { return B.CreateLShr(V, WordBits); };
  Value *X0 = Lower(X), *X1 = Upper(X), *Y0 = Lower(Y), *Y1 = Upper(Y);
  auto MultiplyAdd = [&](Value *Left, Value *Right, Value *Carry) {
    return B.CreateAdd(B.CreateMul(Left, Right), Carry);
  };
  Value *First = MultiplyAdd(X1, Y0, Upper(B.CreateMul(X0, Y0)));
  Value *Carry = Upper(MultiplyAdd(X0, Y1, Lower(First)));
  return MultiplyAdd(X1, Y1, B.CreateAdd(Upper(First), Carry));
}

std::optional<Halves> Splitter::computeBinary(BinaryOperator &I) {
  Instruction::BinaryOps Opcode = I.getOpcode();
  if (I.isShift()) {
    auto *Amount = dyn_cast<ConstantInt>(I.getOperand(1));
    if (!Amount)
      return std::nullopt;
    Value *V = I.getOperand(0);
    return shift(Opcode,
                 Opcode == Instruction::AShr ? splitSigned(V) : split(V),
                 Amount->getLimitedValue(getBits(V) - 1));
  }
  if (I.isIntDivRem() || !I.getType()->isIntegerTy())
    return std::nullopt;

  Halves X = split(I.getOperand(0));
  Halves Y = split(I.getOperand(1));
  Value *Low = B.CreateBinOp(Opcode, X.Low, Y.Low);
  if (Opcode == Instruction::Mul) {
    Value *High = multiplyHigh(X.Low, Y.Low);
    High = B.CreateAdd(High, B.CreateMul(X.Low, Y.High));
    return Halves{Low, B.CreateAdd(High, B.CreateMul(X.High, Y.Low))};
  }
  Value *High = B.CreateBinOp(Opcode, X.High, Y.High);
  if (I.isBitwiseLogicOp())
    return Halves{Low, High};
  Value *Wraps = Opcode == Instruction::Add ? B.CreateICmpULT(Low, X.Low)
                                            : B.CreateICmpULT(X.Low, Y.Low);
  return Halves{
      Low, B.CreateBinOp(Opcode, High, B.CreateZExt(Wraps, B.getInt64Ty()))};
}

/// A core type as which \p Ty can be loaded and stored, if there is one.
Type *Splitter::getStorageType(Type *Ty) {
  unsigned Bits = F.getDataLayout().getTypeStoreSizeInBits(Ty);
  if (Bits == 2 * HalfBits)
    return FixedVectorType::get(B.getInt64Ty(), 2);
  return isPowerOf2_32(Bits) ? B.getIntNTy(Bits) : nullptr;
}

/// The bits of \p I, with anything above them.
std::optional<Halves> Splitter::compute(Instruction &I) {
  if (auto *Binary = dyn_cast<BinaryOperator>(&I))
    return computeBinary(*Binary);
  if (isa<TruncInst, ZExtInst, BitCastInst>(I))
    return split(I.getOperand(0));
  if (isa<SExtInst>(I))
    return splitSigned(I.getOperand(0));
  // What the scalarizer leaves of a cast to a vector.
  Value *Whole;
  uint64_t Index;
  if (match(&I,
            m_ExtractElt(m_BitCast(m_Value(Whole)), m_ConstantInt(Index))) &&
      Index < getBits(Whole) / getBits(&I))
    return shift(Instruction::LShr, split(Whole), Index * getBits(&I));
  if (isa<FreezeInst>(I)) {
    Halves X = split(I.getOperand(0));
    return Halves{B.CreateFreeze(X.Low), B.CreateFreeze(X.High)};
  }
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return split(
        compare(Compare->getPredicate(), I.getOperand(0), I.getOperand(1)));
  if (isa<SelectInst>(I)) {
    Halves X = split(I.getOperand(1));
    return select(I.getOperand(0), X, split(I.getOperand(2)));
  }
  if (auto *Extremum = dyn_cast<MinMaxIntrinsic>(&I)) {
    Value *Left = Extremum->getLHS(), *Right = Extremum->getRHS();
    Value *LeftWins = compare(Extremum->getPredicate(), Left, Right);
    Halves X = split(Left);
    return select(LeftWins, X, split(Right));
  }
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Type *Stored = getStorageType(I.getType());
    if (!Stored || Load->isAtomic())
      return std::nullopt;
    Halves X = split(B.CreateAlignedLoad(Stored, Load->getPointerOperand(),
                                         Load->getAlign(), Load->isVolatile()));
    Load->setVolatile(false);
    return X;
  }
  return std::nullopt;
}

void Splitter::visit(Instruction &I) {
  Type *Ty = I.getType();
  bool SplitsResult = needsSplitting(Ty);
  Type *From = I.getNumOperands() ? I.getOperand(0)->getType() : Ty;
  if (isa<BitCastInst>(I) && !Ty->isVectorTy())
    From = From->getScalarType();
  if (!SplitsResult && !needsSplitting(From))
    return;
  auto IsTooWide = [](const Value *V) { return getBits(V) > 2 * HalfBits; };
  if (IsTooWide(&I) || any_of(I.operand_values(), IsTooWide))
    return;

  B.SetInsertPoint(&I);
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    Known[Phi] = {B.CreatePHI(B.getInt64Ty(), Phi->getNumIncomingValues()),
                  B.CreatePHI(B.getInt64Ty(), Phi->getNumIncomingValues())};
    Phis.push_back(Phi);
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Value *V = Store->getValueOperand();
    if (Type *Stored = getStorageType(V->getType());
        Stored && !Store->isAtomic())
      Store->setOperand(0, join(split(V), Stored));
  } else if (std::optional<Halves> X = compute(I)) {
    if (SplitsResult)
      Known[&I] = truncate(*X, getBits(&I));
    else
      I.replaceAllUsesWith(join(*X, Ty));
  }
}

void Splitter::run() {
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *BB)
      visit(I);

  for (PHINode *Phi : Phis) {
    Halves Both = Known.lookup(Phi);
    SmallDenseMap<BasicBlock *, Halves> Incoming;
    for (BasicBlock *From : Phi->blocks()) {
      B.SetInsertPoint(From->getTerminator());
      if (!Incoming.contains(From))
        Incoming[From] = split(Phi->getIncomingValueForBlock(From));
      cast<PHINode>(Both.Low)->addIncoming(Incoming[From].Low, From);
      cast<PHINode>(Both.High)->addIncoming(Incoming[From].High, From);
    }
  }
}

static void scalarize(Function &F, const SPIRVTargetMachine &TM) {
  FunctionAnalysisManager FAM;
  FAM.registerPass([] { return PassInstrumentationAnalysis(); });
  FAM.registerPass([] { return DominatorTreeAnalysis(); });
  FAM.registerPass([&] { return TM.getTargetIRAnalysis(); });
  ScalarizerPassOptions Options;
  // A logical pointer cannot step from element to element.
  Options.ScalarizeLoadStore = !TM.getSubtargetImpl()->isLogicalSPIRV();
  ScalarizerPass(Options).run(F, FAM);
}

/// Replace \p I with integer arithmetic if it converts between bfloat and
/// float.
static void expandBFloatCast(Instruction &I) {
  if (!isa<FPExtInst, FPTruncInst>(I))
    return;
  IRBuilder<> B(&I);
  Value *V = I.getOperand(0);
  if (V->getType()->isBFloatTy() && I.getType()->isFloatTy()) {
    I.replaceAllUsesWith(widenFloat(B, V, I.getType(), /*BFloatCasts=*/false));
  } else if (V->getType()->isFloatTy() && I.getType()->isBFloatTy()) {
    // Rounding would carry out of some NaNs, such as the one NVIDIA's GPUs
    // make.
    V = B.CreateSelect(B.createIsFPClass(V, fcNan),
                       ConstantFP::getQNaN(V->getType()), V);
    I.replaceAllUsesWith(narrowFloat(B, V, I.getType(), /*BFloatCasts=*/false,
                                     /*Exact=*/false));
  }
}

/// Only OpenCL has an instruction for this, and only for its own integers.
static void expandSaturatingAdd(Instruction &I) {
  Value *Left, *Right;
  if (!match(&I,
             m_Intrinsic<Intrinsic::uadd_sat>(m_Value(Left), m_Value(Right))))
    return;
  IRBuilder<> B(&I);
  if (I.getType()->isIntOrIntVectorTy(1))
    return I.replaceAllUsesWith(B.CreateOr(Left, Right));
  Right = B.CreateFreeze(Right);
  Value *Room = B.CreateNot(Right);
  I.replaceAllUsesWith(
      B.CreateAdd(B.CreateBinaryIntrinsic(Intrinsic::umin, Left, Room), Right));
}

/// Only OpenCL has OpUnordered and OpOrdered.
static void expandUnordered(Instruction &I) {
  auto *Compare = dyn_cast<FCmpInst>(&I);
  if (!Compare || !is_contained({FCmpInst::FCMP_UNO, FCmpInst::FCMP_ORD},
                                Compare->getPredicate()))
    return;
  IRBuilder<> B(&I);
  Value *Left = B.createIsFPClass(I.getOperand(0), fcNan);
  Value *Either = B.CreateOr(Left, B.createIsFPClass(I.getOperand(1), fcNan));
  I.replaceAllUsesWith(Compare->getPredicate() == FCmpInst::FCMP_UNO
                           ? Either
                           : B.CreateNot(Either));
}

/// A pointer's type would name the type that \p Step goes over.
static void stepOverBytes(GetElementPtrInst &Step, const SPIRVSubtarget &ST) {
  Type *Ty = Step.getSourceElementType();
  while (Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  if (isCoreType(Ty, ST))
    return;
  IRBuilder<> B(&Step);
  Value *Offset = emitGEPOffset(&B, Step.getDataLayout(), &Step);
  Step.replaceAllUsesWith(B.CreatePtrAdd(Step.getPointerOperand(), Offset));
}

/// Nothing after this pass removes what is dead, and it would cost
/// capabilities.
static void simplify(Function &F) {
  for (BasicBlock &BB : F)
    for (Instruction &I : BB)
      if (!I.use_empty())
        if (Value *Simpler = simplifyInstruction(&I, F.getDataLayout()))
          I.replaceAllUsesWith(Simpler);

  SmallVector<Instruction *> Pending;
  for (Instruction &I : instructions(F))
    if (!wouldInstructionBeTriviallyDead(&I) || isa<ConvergenceControlInst>(I))
      Pending.push_back(&I);
  SmallPtrSet<Instruction *, 32> Live(from_range, Pending);
  while (!Pending.empty())
    for (Value *Operand : Pending.pop_back_val()->operand_values())
      if (auto *I = dyn_cast<Instruction>(Operand); I && Live.insert(I).second)
        Pending.push_back(I);

  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (Live.contains(&I))
      continue;
    I.replaceAllUsesWith(PoisonValue::get(I.getType()));
    I.eraseFromParent();
  }
}

/// Whether the rest of the backend refuses \p Ty.
static bool isRefused(const Type *Ty, const SPIRVSubtarget &ST) {
  using namespace SPIRV::Extension;
  const Type *Scalar = Ty->getScalarType();
  if (Scalar->isBFloatTy())
    return !ST.canUseExtension(SPV_KHR_bfloat16);
  return needsSplitting(Scalar) && Scalar->getIntegerBitWidth() > HalfBits &&
         !ST.canUseExtension(SPV_ALTERA_arbitrary_precision_integers);
}

static bool narrowTypes(Function &F, const SPIRVTargetMachine &TM) {
  const SPIRVSubtarget &ST = *TM.getSubtargetImpl();
  auto NeedsRewriting = [&](const Instruction &I) {
    // The legalizer splits a long vector, but only a shader's in memory.
    if (isa<LoadInst, StoreInst>(I) && !SPIRV::isForVulkan(ST))
      if (Type *Ty = getLoadStoreType(&I); Ty->isVectorTy() &&
                                           !Ty->isPtrOrPtrVectorTy() &&
                                           !hasCoreLength(Ty, ST))
        return true;
    return isRefused(I.getType(), ST) ||
           any_of(I.operand_values(),
                  [&](const Value *V) { return isRefused(V->getType(), ST); });
  };
  if (!F.hasFnAttribute(SPIRV::CoreTypesAttribute) &&
      none_of(instructions(F), NeedsRewriting))
    return false;

  if (any_of(instructions(F), [&](const Instruction &I) {
        return I.getType()->isVectorTy() && !isCoreType(I.getType(), ST);
      }))
    scalarize(F, TM);

  for (Instruction &I : instructions(F)) {
    for (Use &Operand : I.operands())
      if (auto *Expression = dyn_cast<ConstantExpr>(Operand))
        Operand = ConstantFoldConstant(Expression, F.getDataLayout());
    if (auto *Step = dyn_cast<GetElementPtrInst>(&I))
      stepOverBytes(*Step, ST);
    expandBFloatCast(I);
    expandSaturatingAdd(I);
    if (SPIRV::isForVulkan(ST))
      expandUnordered(I);
    // A boolean is no integer.
    if (I.getOpcode() == Instruction::Mul && I.getType()->isIntegerTy(1))
      I.replaceAllUsesWith(
          IRBuilder<>(&I).CreateAnd(I.getOperand(0), I.getOperand(1)));
  }
  Splitter(F).run();
  simplify(F);
  return true;
}

PreservedAnalyses SPIRVNarrowTypesPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  return narrowTypes(F, TM) ? PreservedAnalyses::none()
                            : PreservedAnalyses::all();
}

namespace {

class SPIRVNarrowTypesLegacy : public FunctionPass {
public:
  static char ID;

  SPIRVNarrowTypesLegacy() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override {
    return narrowTypes(
        F, getAnalysis<TargetPassConfig>().getTM<SPIRVTargetMachine>());
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
};

} // namespace

char SPIRVNarrowTypesLegacy::ID = 0;

INITIALIZE_PASS_BEGIN(SPIRVNarrowTypesLegacy, DEBUG_TYPE, "SPIRV narrow types",
                      false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(SPIRVNarrowTypesLegacy, DEBUG_TYPE, "SPIRV narrow types",
                    false, false)

FunctionPass *llvm::createSPIRVNarrowTypesLegacyPass() {
  return new SPIRVNarrowTypesLegacy();
}
