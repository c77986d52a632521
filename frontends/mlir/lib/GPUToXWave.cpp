//===- GPUToXWave.cpp - From the gpu dialect to xwave ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces each cross-lane op of the gpu dialect, or says why it cannot.
///
//===----------------------------------------------------------------------===//

#include "AllReduce.h"
#include "Convergence.h"
#include "Site.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "xwave/mlir/XWaveDialect.h"
#include "xwave/mlir/XWavePasses.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::xwave {
#define GEN_PASS_DEF_CONVERTGPUTOXWAVEPASS
#include "xwave/mlir/XWavePasses.h.inc"
} // namespace mlir::xwave

using namespace mlir;
using namespace mlir::xwave;

static CombiningKind convertKind(gpu::AllReduceOperation kind, Type type) {
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(type));
  using Kind = gpu::AllReduceOperation;
  switch (kind) {
  case Kind::ADD:
    return isFloat ? CombiningKind::FADD : CombiningKind::ADD;
  case Kind::MUL:
    return isFloat ? CombiningKind::FMUL : CombiningKind::MUL;
  case Kind::AND:
    return CombiningKind::AND;
  case Kind::OR:
    return CombiningKind::OR;
  case Kind::XOR:
    return CombiningKind::XOR;
  case Kind::MINUI:
    return CombiningKind::UMIN;
  case Kind::MAXUI:
    return CombiningKind::UMAX;
  case Kind::MINSI:
    return CombiningKind::SMIN;
  case Kind::MAXSI:
    return CombiningKind::SMAX;
  case Kind::MINNUMF:
    return CombiningKind::FMINIMUMNUM;
  case Kind::MAXNUMF:
    return CombiningKind::FMAXIMUMNUM;
  case Kind::MINIMUMF:
    return CombiningKind::FMINIMUM;
  case Kind::MAXIMUMF:
    return CombiningKind::FMAXIMUM;
  }
  llvm_unreachable("unknown reduction");
}

static ShuffleMode convertMode(gpu::ShuffleMode mode) {
  return *symbolizeShuffleMode(gpu::stringifyEnum(mode));
}

/// Whether this lane and the one that it reads are among those of \p op.
static Value createValidity(ImplicitLocOpBuilder &builder, gpu::ShuffleOp op) {
  auto isInside = [&](Value lane) -> Value {
    return arith::CmpIOp::create(builder, arith::CmpIPredicate::ult, lane,
                                 op.getWidth());
  };
  auto both = [&](Value left, Value right) -> Value {
    return arith::AndIOp::create(builder, left, right);
  };
  Value lane = LaneIdOp::create(builder);
  Value offset = op.getOffset();
  Value takesPart = isInside(lane);
  switch (op.getMode()) {
  case gpu::ShuffleMode::IDX:
    return both(takesPart, isInside(offset));
  case gpu::ShuffleMode::XOR:
    return both(takesPart,
                isInside(arith::XOrIOp::create(builder, lane, offset)));
  case gpu::ShuffleMode::UP:
    return both(takesPart,
                arith::CmpIOp::create(builder, arith::CmpIPredicate::ule,
                                      offset, lane));
  case gpu::ShuffleMode::DOWN:
    // Unlike lane + offset, this cannot wrap in a lane that takes part.
    Value room = arith::SubIOp::create(builder, op.getWidth(), lane);
    return both(takesPart,
                arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                      offset, room));
  }
  llvm_unreachable("unknown shuffle mode");
}

namespace {

struct ConvertGPUToXWave final
    : xwave::impl::ConvertGPUToXWavePassBase<ConvertGPUToXWave> {
  using Base::Base;

protected:
  void runOnOperation() final;

private:
  LogicalResult convert(Site &site, gpu::AllReduceOp op);
  LogicalResult convert(Site &site, gpu::SubgroupReduceOp op) const;
  LogicalResult convert(Site &site, gpu::ShuffleOp op) const;
  LogicalResult convert(Site &site, gpu::RotateOp op) const;
  LogicalResult convert(Site &site, gpu::SubgroupBroadcastOp op) const;
  LogicalResult convert(Operation *op, Chip chip);
};

} // namespace

LogicalResult ConvertGPUToXWave::convert(Site &site, gpu::AllReduceOp op) {
  if (!op.getUniform() && !assumeUniform && !site.isAtKernelEntry())
    return op.emitOpError(
        "needs a barrier, so it must be uniform or in a kernel's entry block");
  Operation *table = SymbolTable::getNearestSymbolTable(op);
  if (!table || !getOperation()->isAncestor(table))
    return op.emitOpError("needs a global, so the pass must run on a module");

  std::optional<CombiningKind> kind;
  if (op.getOp())
    kind = convertKind(*op.getOp(), op.getType());
  op.replaceAllUsesWith(createAllReduce(site, op, kind));
  return success();
}

LogicalResult ConvertGPUToXWave::convert(Site &site,
                                         gpu::SubgroupReduceOp op) const {
  Value lanes = site.createCallers(op.getUniform() || assumeUniform);
  op.replaceAllUsesWith(
      ReduceOp::create(site, convertKind(op.getOp(), op.getType()),
                       op.getValue(), lanes, op.getClusterSize().value_or(0),
                       op.getClusterStride())
          .getResult());
  return success();
}

LogicalResult ConvertGPUToXWave::convert(Site &site, gpu::ShuffleOp op) const {
  op.getShuffleResult().replaceAllUsesWith(site.createShuffle(
      convertMode(op.getMode()), op.getValue(),
      site.createCallersWithin(op.getWidth()), op.getOffset()));
  if (!op.getValid().use_empty())
    op.getValid().replaceAllUsesWith(createValidity(site, op));
  return success();
}

LogicalResult ConvertGPUToXWave::convert(Site &site, gpu::RotateOp op) const {
  Value width = site.createNumber(op.getWidth());
  Value lanes = site.createCallersWithin(width);
  op.getRotateResult().replaceAllUsesWith(
      site.createShuffle(ShuffleMode::ROTATE, op.getValue(), lanes,
                         site.createNumber(op.getOffset()), op.getWidth()));
  if (!op.getValid().use_empty())
    op.getValid().replaceAllUsesWith(
        site.createIsBelow(LaneIdOp::create(site), width));
  return success();
}

LogicalResult ConvertGPUToXWave::convert(Site &site,
                                         gpu::SubgroupBroadcastOp op) const {
  Value source = op.getLane();
  // AMDGPU finds the lane and reads it in one instruction.
  Type type = op.getType();
  if (!source && site.getChip().family == Chip::AMDGPU &&
      (type.isSignlessInteger(32) || type.isSignlessInteger(64) ||
       isa<Float16Type, Float32Type, Float64Type>(type))) {
    op.replaceAllUsesWith(LLVM::CallIntrinsicOp::create(
                              site, type,
                              site.getStringAttr("llvm.amdgcn.readfirstlane"),
                              op.getSrc())
                              .getResult(0));
    return success();
  }

  Value lanes = site.createCallers(/*isUniform=*/false);
  if (!source) {
    Value first = LLVM::CountTrailingZerosOp::create(
        site, lanes.getType(), lanes, /*is_zero_poison=*/true);
    source = arith::TruncIOp::create(site, site.getI32Type(), first);
  }
  op.replaceAllUsesWith(
      site.createShuffle(ShuffleMode::IDX, op.getSrc(), lanes, source));
  return success();
}

/// Replace \p op if it is a cross-lane op of the gpu dialect.
LogicalResult ConvertGPUToXWave::convert(Operation *op, Chip chip) {
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case<gpu::AllReduceOp, gpu::SubgroupReduceOp, gpu::ShuffleOp,
            gpu::RotateOp, gpu::SubgroupBroadcastOp>([&](auto crossLane) {
        Site site(op, chip, assumeUniform);
        Operation *before = op->getPrevNode();
        if (failed(convert(site, crossLane)))
          return failure();
        // The verifiers report a type or a cluster that xwave lacks.
        for (Operation *added = before ? before->getNextNode()
                                       : &op->getBlock()->front();
             added != op; added = added->getNextNode())
          if (failed(verify(added, /*verifyRecursively=*/false)))
            return failure();
        op->erase();
        return success();
      })
      .Case([](gpu::WarpExecuteOnLane0Op region) -> LogicalResult {
        return region.emitOpError(
            "has no counterpart in xwave; distribute it over the lanes first");
      })
      .Case<gpu::SubgroupMmaLoadMatrixOp, gpu::SubgroupMmaStoreMatrixOp,
            gpu::SubgroupMmaComputeOp, gpu::SubgroupMmaConstantMatrixOp>(
          [&](auto) -> LogicalResult {
            if (chip.family == Chip::Unknown || chip.family == Chip::NVPTX)
              return success();
            return op->emitOpError("has no lowering for ")
                   << chipName.getValue();
          })
      .Default([](Operation *) { return success(); });
}

void ConvertGPUToXWave::runOnOperation() {
  llvm::Expected<Chip> chip = Chip::get(chipName, subgroupSize);
  if (!chip) {
    emitError(getOperation()->getLoc(), toString(chip.takeError()));
    return signalPassFailure();
  }
  markConvergentFunctions(getOperation());
  getOperation()->walk([&](Operation *op) {
    if (failed(convert(op, *chip)))
      signalPassFailure();
  });
}
