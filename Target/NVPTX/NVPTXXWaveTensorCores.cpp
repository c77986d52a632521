//===- NVPTXXWaveTensorCores.cpp - Sum a warp with mma --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In each shape used here, four consecutive lanes hold a column of B, or a row
/// of A. Lane 4g + t gets columns 2t and 2t + 1 of the product's row g. So ones
/// times B gives any four consecutive lanes the warp's eight sums of four, and
/// a second product adds those up.
///
//===----------------------------------------------------------------------===//

#include "NVPTXXWaveTensorCores.h"
#include "NVPTXSubtarget.h"
#include "NVPTXXWave.h"
#include "llvm/CodeGen/XWaveElements.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::xwave;

bool NVPTX::suitsTensorCores(const Legalizer &L, const Collective &C, Type *Ty,
                             const NVPTXSubtarget &ST) {
  // Many chips are slow at doubles, and PTX leaves open whether narrower floats
  // keep their denormals. This chip is fast, and keeps them.
  if (ST.getSmVersion() != 90)
    return false;
  // A float would be cut to tf32, or take longer as a double.
  return C.Form == Kind::Reduce && C.Operation == Op::FAdd && !C.isOrdered() &&
         C.Shape.Cluster == WarpSize && L.isFull(C.Lanes) &&
         (Ty->isDoubleTy() || Ty->is16bitFPTy()) &&
         L.F.getDenormalMode(Ty->getFltSemantics()) == DenormalMode::getIEEE();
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

Value *NVPTX::sumOnTensorCores(Legalizer &L, Value *V) {
  if (V->getType()->isDoubleTy())
    return sumDoubles(L, V);
  Value *Pair = joinElements(L.B, {V, Constant::getNullValue(V->getType())});
  return L.B.CreateExtractElement(sumColumns(L, sumColumns(L, Pair)),
                                  L.B.getInt32(0));
}
