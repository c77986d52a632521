//===- NVPTXXWaveAssembly.cpp - Shuffles in inline PTX --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveAssembly.h"
#include "NVPTXXWave.h"
#include "NVPTXXWaveModel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::xwave;

namespace {

/// Translates one piece of assembly. A function that fails returns null or
/// false.
class Lifter {
public:
  explicit Lifter(LaneBuilder &Builder) : Builder(Builder), B(Builder.B) {}

  /// The result of \p Call, computed before it.
  Value *lift(CallInst &Call);

private:
  using Names = ArrayRef<StringRef>;

  bool bindOperands(CallInst &Call);
  bool liftStatement(StringRef Text);
  bool liftMove(Type *Ty, Names Operands);
  bool liftShuffle(StringRef Mode, Names Operands);
  bool liftArithmetic(StringRef Opcode, Names Modifiers, Type *Ty,
                      Names Operands);
  Type *parseType(StringRef Name);
  Value *read(StringRef Name, Type *Ty);
  bool write(StringRef Name, Value *V);

  LaneBuilder &Builder;
  IRBuilderBase &B;
  /// Each is null until it is written.
  StringMap<Value *> Registers;
  /// The inputs, which nothing may write.
  StringMap<Value *> Inputs;
  /// The predicate of the current statement, if it has one.
  Value *Guard = nullptr;
};

} // namespace

Type *Lifter::parseType(StringRef Name) {
  return StringSwitch<Type *>(Name)
      .Cases({"b16", "u16", "s16"}, B.getInt16Ty())
      .Cases({"b32", "u32", "s32"}, B.getInt32Ty())
      .Cases({"b64", "u64", "s64"}, B.getInt64Ty())
      .Case("f16", B.getHalfTy())
      .Case("bf16", B.getBFloatTy())
      .Case("f16x2", FixedVectorType::get(B.getHalfTy(), 2))
      .Case("bf16x2", FixedVectorType::get(B.getBFloatTy(), 2))
      .Case("f32", B.getFloatTy())
      .Case("f64", B.getDoubleTy())
      .Default(nullptr);
}

Value *Lifter::read(StringRef Name, Type *Ty) {
  Value *V =
      Registers.contains(Name) ? Registers.at(Name) : Inputs.lookup(Name);
  if (int64_t Number; Ty->isIntegerTy() && !Name.getAsInteger(0, Number))
    return ConstantInt::get(Ty, Number, /*IsSigned=*/true,
                            /*ImplicitTrunc=*/true);
  if (Name == "WARP_SZ")
    V = B.getInt32(NVPTX::WarpSize);
  else if (Name == "%laneid")
    V = B.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_laneid, {});
  return V && CastInst::isBitCastable(V->getType(), Ty) ? B.CreateBitCast(V, Ty)
                                                        : nullptr;
}

bool Lifter::write(StringRef Name, Value *V) {
  if (!V || !Registers.contains(Name))
    return false;
  if (Guard) {
    Value *Old = read(Name, V->getType());
    if (!Old)
      return false;
    V = B.CreateSelect(Guard, V, Old);
  }
  Registers[Name] = V;
  return true;
}

bool Lifter::liftMove(Type *Ty, Names Operands) {
  if (Operands.size() == 2)
    return write(Operands[0], read(Operands[1], Ty));
  if (Operands.size() != 3 || !Ty->isIntegerTy())
    return false;

  // One side is a pair of registers, in braces.
  unsigned Bits = Ty->getIntegerBitWidth() / 2;
  Type *Part = B.getIntNTy(Bits);
  bool Splits = Operands[0].starts_with("{");
  StringRef Low = Operands[Splits ? 0 : 1], High = Operands[Splits ? 1 : 2];
  if (!Low.consume_front("{") || !High.consume_back("}"))
    return false;
  if (Splits) {
    Value *Whole = read(Operands[2], Ty);
    return Whole && write(Low.trim(), B.CreateTrunc(Whole, Part)) &&
           write(High.trim(), B.CreateTrunc(B.CreateLShr(Whole, Bits), Part));
  }
  Value *Lower = read(Low.trim(), Part), *Upper = read(High.trim(), Part);
  if (!Lower || !Upper)
    return false;
  Lower = B.CreateZExt(Lower, Ty);
  return write(Operands[0],
               B.CreateOr(Lower, B.CreateShl(B.CreateZExt(Upper, Ty), Bits)));
}

bool Lifter::liftShuffle(StringRef Mode, Names Operands) {
  if (Guard || Operands.size() != 5)
    return false;
  auto [Result, Predicate] = Operands[0].split('|');
  Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(
      ("llvm.nvvm.shfl.sync." + Mode + (Predicate.empty() ? ".i32" : ".i32p"))
          .str());
  SmallVector<Value *, 4> Arguments;
  for (unsigned Index : {4, 1, 2, 3})
    Arguments.push_back(read(Operands[Index], B.getInt32Ty()));
  if (!ID || is_contained(Arguments, nullptr))
    return false;
  Value *Moved = Builder.callConvergent(ID, {}, Arguments);
  if (Predicate.empty())
    return write(Result, Moved);
  return write(Result.trim(), B.CreateExtractValue(Moved, 0)) &&
         write(Predicate.trim(), B.CreateExtractValue(Moved, 1));
}

bool Lifter::liftArithmetic(StringRef Opcode, Names Modifiers, Type *Ty,
                            Names Operands) {
  if (Operands.size() != 3)
    return false;
  Value *Left = read(Operands[1], Ty), *Right = read(Operands[2], Ty);
  if (!Left || !Right)
    return false;
  bool IsSigned = Modifiers.back().starts_with("s");
  Modifiers = Modifiers.drop_back();

  if (Ty->isIntegerTy()) {
    std::optional<Op> Operation =
        StringSwitch<std::optional<Op>>(Opcode)
            .Case("add", Op::Add)
            .Case("and", Op::And)
            .Case("or", Op::Or)
            .Case("xor", Op::Xor)
            .Case("min", IsSigned ? Op::SMin : Op::UMin)
            .Case("max", IsSigned ? Op::SMax : Op::UMax)
            .Default(std::nullopt);
    if (!Operation || !Modifiers.empty())
      return false;
    const OpInfo &Info = getOpInfo(*Operation);
    return write(
        Operands[0],
        Info.ScalarOpcode
            ? B.CreateNAryOp(Info.ScalarOpcode, {Left, Right})
            : B.CreateBinaryIntrinsic(Info.ScalarIntrinsic, Left, Right));
  }

  // The IR has to select the instruction that was written.
  bool Rounds = Opcode == "add" && is_contained(Modifiers, "rn");
  bool Flushes = is_contained(Modifiers, "ftz");
  if (Modifiers.size() != size_t(Rounds + Flushes) ||
      Flushes != NVPTX::flushesDenormals(Builder.F, Ty->getScalarType()) ||
      Builder.F.hasFnAttribute(Attribute::StrictFP))
    return false;
  if (Opcode == "add") {
    // Without a rounding mode, ptxas may fuse it.
    FastMathFlags Flags;
    Flags.setAllowContract(!Rounds);
    return write(Operands[0], B.CreateFAddFMF(Left, Right, Flags));
  }
  return (Opcode == "min" || Opcode == "max") &&
         write(Operands[0],
               B.CreateBinaryIntrinsic(Opcode == "min" ? Intrinsic::minimumnum
                                                       : Intrinsic::maximumnum,
                                       Left, Right));
}

bool Lifter::liftStatement(StringRef Text) {
  auto TakeWord = [&] {
    auto [Word, Rest] = getToken(Text);
    Text = Rest;
    return Word;
  };
  StringRef Head = TakeWord();
  Guard = nullptr;
  if (Head.consume_front("@")) {
    if (!(Guard = read(Head, B.getInt1Ty())))
      return false;
    Head = TakeWord();
  }
  bool Declares = Head.starts_with(".reg");
  if (Head == ".reg")
    TakeWord();
  SmallVector<StringRef, 5> Operands, Parts;
  for (StringRef Operand : split(Text, ','))
    Operands.push_back(Operand.trim());
  if (Declares)
    return all_of(Operands, [&](StringRef Name) {
      return Registers.try_emplace(Name, nullptr).second;
    });

  Head.split(Parts, '.');
  Type *Ty = Parts.size() > 1 ? parseType(Parts.back()) : nullptr;
  if (!Ty)
    return Head.empty() && !Guard;
  if (Parts[0] == "mov")
    return Parts.size() == 2 && liftMove(Ty, Operands);
  if (Parts[0] == "shfl")
    return Parts.size() == 4 && Parts[1] == "sync" &&
           liftShuffle(Parts[2], Operands);
  return liftArithmetic(Parts[0], ArrayRef(Parts).drop_front(), Ty, Operands);
}

/// Name the one output, $0, and the inputs.
bool Lifter::bindOperands(CallInst &Call) {
  InlineAsm::ConstraintInfoVector Constraints =
      cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints();
  // A clobber of memory orders the accesses around it.
  if (!Call.getType()->getPrimitiveSizeInBits() ||
      Constraints.size() != Call.arg_size() + 1)
    return false;
  Registers["$0"] = nullptr;
  for (auto [Index, Argument] : enumerate(Call.args())) {
    if (Constraints[Index + 1].isIndirect)
      return false;
    if (Constraints[0].MatchingInput == int(Index + 1))
      Registers["$0"] = Argument;
    else
      Inputs[("$" + Twine(Index + 1)).str()] = Argument;
  }
  return true;
}

static StringRef getText(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  return Call && Call->isInlineAsm()
             ? cast<InlineAsm>(Call->getCalledOperand())->getAsmString()
             : StringRef();
}

Value *Lifter::lift(CallInst &Call) {
  StringRef Text = getText(Call).trim();
  if (Text.starts_with("{") && Text.ends_with("}"))
    Text = Text.drop_front().drop_back();
  // Without braces, other assembly may use what this declares.
  else if (Text.contains(".reg"))
    return nullptr;
  if (!bindOperands(Call))
    return nullptr;
  for (StringRef Statement : split(Text, ';'))
    if (!liftStatement(Statement))
      return nullptr;
  return read("$0", Call.getType());
}

/// Replace \p Call. Returns whether it could.
static bool replaceAssembly(CallInst &Call, LaneBuilder &Builder) {
  Builder.setInsertPoint(Call);
  Instruction *Before = Call.getPrevNode();
  Value *Result = Lifter(Builder).lift(Call);
  if (!Result) {
    while (Call.getPrevNode() != Before)
      Call.getPrevNode()->eraseFromParent();
    return false;
  }
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
  return true;
}

static bool isShuffle(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  return Call &&
         (NVPTX::getShuffleFamily(*Call) || getText(V).contains("shfl.sync"));
}

/// Whether \p V is assembly with nothing but declarations and moves.
static bool onlyPacks(const Value &V) {
  return !getText(V).empty() &&
         all_of(split(getText(V), ';'), [](StringRef Statement) {
           Statement = Statement.ltrim(" \t\r\n{}");
           return Statement.empty() || Statement.starts_with(".reg") ||
                  Statement.starts_with("mov.");
         });
}

/// Add the assembly that \p V leads to, or with \p Backwards comes from,
/// through casts and packing.
static void findNeighbours(Value &V, bool Backwards,
                           SmallSetVector<CallInst *, 16> &Found,
                           unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  auto Visit = [&](Value *Next) {
    bool Packs = onlyPacks(*Next);
    if (Packs || (!Backwards && !getText(*Next).empty()))
      Found.insert(cast<CallInst>(Next));
    if (Depth < MaxDepth &&
        (Packs || isa<BitCastInst, TruncInst, ZExtInst>(Next)))
      findNeighbours(*Next, Backwards, Found, Depth + 1);
  };
  if (Backwards)
    for_each(cast<User>(V).operand_values(), Visit);
  else
    for_each(V.users(), Visit);
}

bool NVPTX::liftShuffleAssembly(LaneBuilder &Builder) {
  SmallSetVector<CallInst *, 16> Found;
  SmallVector<CallInst *> Queries;
  bool HasShuffle = false;
  for (Instruction &I : instructions(Builder.F)) {
    StringRef Text = getText(I);
    if (isShuffle(I)) {
      HasShuffle = true;
      if (!Text.empty())
        Found.insert(cast<CallInst>(&I));
      findNeighbours(I, /*Backwards=*/true, Found);
      findNeighbours(I, /*Backwards=*/false, Found);
    } else if (Text.contains("%laneid") || Text.contains("WARP_SZ")) {
      Queries.push_back(cast<CallInst>(&I));
    }
  }
  if (HasShuffle)
    Found.insert_range(Queries);

  bool Changed = false;
  for (CallInst *Call : Found)
    Changed |= replaceAssembly(*Call, Builder);
  return Changed;
}

bool NVPTX::keepsToOperands(const CallInst &Call) {
  auto [Head, Operands] = getToken(getText(Call).trim(" \t\r\n{};"));
  return !cast<InlineAsm>(Call.getCalledOperand())
              ->getConstraintString()
              .contains('~') &&
         !Head.contains(".cc") &&
         Operands.find_first_not_of(" \t,$0123456789") == StringRef::npos;
}
