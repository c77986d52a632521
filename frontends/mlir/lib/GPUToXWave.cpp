//===- GPUToXWave.cpp - From the gpu dialect to xwave ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces gpu.subgroup_reduce and gpu.shuffle. What they leave implicit, and
/// this pass has to work out, is the mask of the calling lanes.
///
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "xwave/mlir/XWaveDialect.h"
#include "xwave/mlir/XWavePasses.h"

namespace mlir::xwave {
#define GEN_PASS_DEF_CONVERTGPUTOXWAVEPASS
#include "xwave/mlir/XWavePasses.h.inc"
} // namespace mlir::xwave

using namespace mlir;
using namespace mlir::xwave;

static CombiningKind convertKind(gpu::AllReduceOperation kind, bool isFloat) {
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

/// The threads in a workgroup of the kernel around \p op, if that is known.
static std::optional<uint64_t> getWorkgroupSize(Operation *op) {
  if (auto launch = op->getParentOfType<gpu::LaunchOp>()) {
    gpu::KernelDim3 sizes = launch.getBlockSizeOperandValues();
    uint64_t threads = 1;
    for (Value size : {sizes.x, sizes.y, sizes.z}) {
      APInt known;
      if (!matchPattern(size, m_ConstantInt(&known)))
        return std::nullopt;
      threads *= known.getZExtValue();
    }
    return threads;
  }

  auto function = op->getParentOfType<FunctionOpInterface>();
  if (!function)
    return std::nullopt;
  auto sizes = function->getAttrOfType<DenseI32ArrayAttr>(
      isa<gpu::GPUFuncOp>(function) ? "known_block_size"
                                    : "gpu.known_block_size");
  if (!sizes)
    return std::nullopt;
  return llvm::product_of(sizes.asArrayRef(), uint64_t(1));
}

/// Whether \p op comes before any branch of a kernel.
static bool isAtKernelEntry(Operation *op) {
  auto function = dyn_cast<gpu::GPUFuncOp>(op->getParentOp());
  return op->getBlock()->isEntryBlock() &&
         (function ? function.isKernel()
                   : isa<gpu::LaunchOp>(op->getParentOp()));
}

static Value createFullMask(ImplicitLocOpBuilder &builder) {
  return arith::ConstantIntOp::create(builder, builder.getI64Type(),
                                      APInt::getAllOnes(maxWaveSize));
}

/// The first \p width lanes, and any others that are active. The former are
/// named even if they lag behind, so that on NVPTX they wait for each other.
static Value createShuffleMask(ImplicitLocOpBuilder &builder, Value width) {
  Value unused = builder.createOrFold<arith::SubIOp>(
      arith::ConstantIntOp::create(builder, maxWaveSize, /*width=*/64),
      builder.createOrFold<arith::ExtUIOp>(builder.getI64Type(), width));
  Value first =
      builder.createOrFold<arith::ShRUIOp>(createFullMask(builder), unused);
  return arith::OrIOp::create(builder, ActiveLanesOp::create(builder), first);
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

/// The type in which a shuffle moves \p type: floats that xwave lacks, such as
/// those of 8 bits, go as integers.
static Type getMovedType(Type type) {
  auto element = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  if (!element ||
      isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(element))
    return type;
  Type bits = IntegerType::get(type.getContext(), element.getWidth());
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.clone(bits) : bits;
}

namespace {

struct ConvertGPUToXWave final
    : xwave::impl::ConvertGPUToXWavePassBase<ConvertGPUToXWave> {
  using Base::Base;

protected:
  void runOnOperation() final;

private:
  bool hasFullWaves(gpu::SubgroupReduceOp op) const;
  void convert(gpu::SubgroupReduceOp op) const;
  void convert(gpu::ShuffleOp op) const;
};

} // namespace

bool ConvertGPUToXWave::hasFullWaves(gpu::SubgroupReduceOp op) const {
  bool isUniform = op.getUniform() || assumeUniform;
  // Canonicalization marks an op uniform even if the last subgroup is short.
  if (std::optional<uint64_t> threads = getWorkgroupSize(op))
    return *threads % subgroupSize == 0 && (isUniform || isAtKernelEntry(op));
  return isUniform;
}

void ConvertGPUToXWave::convert(gpu::SubgroupReduceOp op) const {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value lanes = hasFullWaves(op) ? createFullMask(builder)
                                 : ActiveLanesOp::create(builder);
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(op.getType()));
  op.replaceAllUsesWith(
      ReduceOp::create(builder, convertKind(op.getOp(), isFloat), op.getValue(),
                       lanes, op.getClusterSize().value_or(0),
                       op.getClusterStride())
          .getResult());
  op.erase();
}

void ConvertGPUToXWave::convert(gpu::ShuffleOp op) const {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  APInt width;
  bool isFull = matchPattern(op.getWidth(), m_ConstantInt(&width)) &&
                width.uge(subgroupSize);
  Value lanes = isFull ? createFullMask(builder)
                       : createShuffleMask(builder, op.getWidth());

  auto castTo = [&](Type type, Value value) -> Value {
    return type == value.getType()
               ? value
               : arith::BitcastOp::create(builder, type, value);
  };
  Type type = op.getValue().getType();
  Value moved = ShuffleOp::create(builder, convertMode(op.getMode()),
                                  castTo(getMovedType(type), op.getValue()),
                                  lanes, op.getOffset());
  op.getShuffleResult().replaceAllUsesWith(castTo(type, moved));
  if (!op.getValid().use_empty())
    op.getValid().replaceAllUsesWith(createValidity(builder, op));
  op.erase();
}

void ConvertGPUToXWave::runOnOperation() {
  if (!llvm::isPowerOf2_32(subgroupSize) || subgroupSize > maxWaveSize) {
    emitError(getOperation()->getLoc(), "subgroup-size is ")
        << subgroupSize.getValue() << ", but must be a power of two up to "
        << maxWaveSize;
    return signalPassFailure();
  }
  // The verifiers of the new ops report a type or a cluster that xwave lacks.
  getOperation()->walk([&](Operation *op) {
    if (auto reduce = dyn_cast<gpu::SubgroupReduceOp>(op))
      convert(reduce);
    else if (auto shuffle = dyn_cast<gpu::ShuffleOp>(op))
      convert(shuffle);
  });
}
