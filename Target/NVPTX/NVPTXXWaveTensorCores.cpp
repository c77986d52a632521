//===- NVPTXXWaveTensorCores.cpp - Sum lanes with mma ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In each shape used here, quad g, the lanes 4g to 4g + 3, holds row g of A
/// and column g of B. Lane 4g + t gets columns 2t and 2t + 1 of the product's
/// row g.
///
/// Floats are B, and A is ones. That gives every quad the sums of all eight,
/// and a second product adds those up.
///
/// Integers are A, as bytes, and B picks the lanes and the byte of each column.
/// That reduces or scans each quad, and shuffles join the quads.
///
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveTensorCores.h"
#include "NVPTXSubtarget.h"
#include "NVPTXXWave.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/CodeGen/XWaveShuffleRewrites.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::xwave;

constexpr unsigned QuadLanes = 4;
constexpr unsigned ByteBits = 8;

bool NVPTX::suitsTensorCores(const LaneBuilder &L, const Collective &C,
                             Type *Ty, bool InLoop, const NVPTXSubtarget &ST) {
  // Many chips are slow at doubles, and PTX leaves open whether narrower floats
  // keep their denormals. This chip is fast, and keeps them.
  if (ST.getSmVersion() != 90 || !L.isFull(C.Lanes))
    return false;
  // For wider integers or a lone quad, shuffles have the better throughput.
  // Only a loop earns back what it takes to set up the weights.
  // Under another strategy, other groups may have ended.
  if (C.Operation == Op::Add)
    return InLoop && C.Order == Strategy::Default && C.Form != Kind::ExScan &&
           Ty->isIntegerTy(WordBits) && C.Shape.Cluster > QuadLanes &&
           C.Shape.Stride == 1;
  // A float would be cut to tf32, or take longer as a double.
  return C.Form == Kind::Reduce && C.Operation == Op::FAdd && !C.isOrdered() &&
         C.Shape.Cluster == WarpSize &&
         (Ty->isDoubleTy() || Ty->is16bitFPTy()) &&
         L.F.getDenormalMode(Ty->getFltSemantics()) == DenormalMode::getIEEE();
}

/// This lane's bytes of a B whose column 2t + j picks byte j of the lanes that
/// contribute to lane t of a quad.
static Value *getByteWeights(Legalizer &L, Kind Form) {
  IRBuilderBase &B = L.B;
  Value *Lane = L.laneId();
  Value *Column = B.CreateLShr(Lane, Log2_32(QuadLanes));
  Value *Byte = B.CreateAnd(Column, 1);
  Value *Weights =
      B.CreateShl(B.getInt32(1), B.CreateMul(Byte, B.getInt32(ByteBits)));
  if (Form == Kind::Reduce)
    return Weights;
  Value *Giver = B.CreateAnd(Lane, QuadLanes - 1);
  Value *Taker = B.CreateLShr(Column, 1);
  return B.CreateSelect(B.CreateICmpULE(Giver, Taker), Weights, B.getInt32(0));
}

static Value *sumWords(Legalizer &L, const Collective &C, Value *V) {
  IRBuilderBase &B = L.B;
  // A weight of zero would not keep one lane's poison from the others.
  Value *Word = B.CreateFreeze(V);
  // A second row for each quad brings the upper two bytes.
  Value *Upper = B.CreateLShr(Word, 2 * ByteBits);
  Value *Weights = getByteWeights(L, C.Form);
  Value *Zero = B.getInt32(0);
  Value *Sums =
      L.callConvergent(Intrinsic::nvvm_mma_m16n8k16_row_col_u8, {},
                       {Word, Upper, Weights, Zero, Zero, Zero, Zero});

  auto Add = [&](Value *Left, Value *Right) {
    return B.CreateAdd(Left, Right);
  };
  auto TwoBytes = [&](unsigned First) {
    Value *Low = B.CreateExtractValue(Sums, First);
    return Add(Low,
               B.CreateShl(B.CreateExtractValue(Sums, First + 1), ByteBits));
  };
  Value *Low = TwoBytes(0);
  Value *OfQuad = Add(Low, B.CreateShl(TwoBytes(2), 2 * ByteBits));
  return byShuffles(L, C, OfQuad, /*Done=*/QuadLanes).front();
}

static Value *sumDoubles(Legalizer &L, Value *V) {
  IRBuilderBase &B = L.B;
  Value *One = ConstantFP::get(V->getType(), 1.0);
  Value *Zero = Constant::getNullValue(V->getType());
  auto Multiply = [&](Value *Left, Value *Right) {
    return L.callConvergent(Intrinsic::nvvm_mma_m8n8k4_row_col_f64, {},
                            {Left, Right, Zero, Zero});
  };
  Value *Fours = Multiply(One, V);
  Value *Even = B.CreateExtractValue(Fours, 0);
  Value *Eight = B.CreateFAdd(Even, B.CreateExtractValue(Fours, 1));
  return B.CreateExtractValue(Multiply(Eight, One), 0);
}

/// Ones times \p Pair, which is a lane's two halves or bfloats of B.
static Value *sumColumns(Legalizer &L, Value *Pair) {
  IRBuilderBase &B = L.B;
  Type *Ty = Pair->getType();
  Value *Ones = ConstantFP::get(Ty, 1.0);
  if (Ty->getScalarType()->isHalfTy()) {
    Value *Zero = Constant::getNullValue(Ty);
    return B.CreateExtractValue(
        L.callConvergent(Intrinsic::nvvm_mma_m16n8k8_row_col_f16_f16, {},
                         {Ones, Ones, Pair, Zero, Zero}),
        0);
  }

  // Products of bfloats are summed as floats only.
  Ones = B.CreateBitCast(Ones, B.getInt32Ty());
  Value *Word = B.CreateBitCast(Pair, B.getInt32Ty());
  Value *Zero = Constant::getNullValue(B.getFloatTy());
  Value *Sums = L.callConvergent(Intrinsic::nvvm_mma_m16n8k8_row_col_bf16, {},
                                 {Ones, Ones, Word, Zero, Zero, Zero, Zero});
  return B.CreateIntrinsic(
      Intrinsic::nvvm_ff2bf16x2_rn,
      {B.CreateExtractValue(Sums, 1), B.CreateExtractValue(Sums, 0)});
}

Value *NVPTX::sumOnTensorCores(Legalizer &L, const Collective &C, Value *V) {
  if (V->getType()->isIntegerTy())
    return sumWords(L, C, V);
  if (V->getType()->isDoubleTy())
    return sumDoubles(L, V);
  Value *Pair = joinElements(L.B, {V, Constant::getNullValue(V->getType())});
  return L.B.CreateExtractElement(sumColumns(L, sumColumns(L, Pair)),
                                  L.B.getInt32(0));
}
