//===- XWaveDialect.cpp - The xwave dialect -------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The verifiers of the ops, and the call that each of them stands for.
///
//===----------------------------------------------------------------------===//

#include "xwave/mlir/XWaveDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::xwave;

#include "xwave/mlir/XWaveDialect.cpp.inc"
#include "xwave/mlir/XWaveEnums.cpp.inc"
#include "xwave/mlir/XWaveInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "xwave/mlir/XWaveOps.cpp.inc"

namespace {

struct Inlining final : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

} // namespace

void XWaveDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "xwave/mlir/XWaveOps.cpp.inc"
      >();
  addInterfaces<Inlining>();
}

/// Check that the operation \p name applies to the elements of \p type.
static LogicalResult verifyKind(Operation *op, StringRef name, Type type) {
  bool needsFloats = name.starts_with('f');
  if (needsFloats == isa<FloatType>(getElementTypeOrSelf(type)))
    return success();
  return op->emitOpError() << name << " needs "
                           << (needsFloats ? "floats" : "integers")
                           << ", but the type is " << type;
}

static LogicalResult verifyGroups(Operation *op, int cluster, int stride) {
  auto fits = [](unsigned n) {
    return llvm::isPowerOf2_32(n) && n <= maxWaveSize;
  };
  if (cluster && !fits(cluster))
    return op->emitOpError("cluster is ")
           << cluster << ", but must be 0 or a power of two up to "
           << maxWaveSize;
  if (!fits(stride))
    return op->emitOpError("stride is ")
           << stride << ", but must be a power of two up to " << maxWaveSize;
  if (cluster && !fits(cluster * stride))
    return op->emitOpError("cluster and stride are ")
           << cluster << " and " << stride
           << ", but their product must be at most " << maxWaveSize;
  return success();
}

//===----------------------------------------------------------------------===//
// ReduceOp and ScanOp
//===----------------------------------------------------------------------===//

template <typename Collective>
static LogicalResult verifyCollective(Collective op) {
  if (failed(verifyKind(op, stringifyEnum(op.getKind()), op.getType())))
    return failure();
  if (op.getFastmath() != LLVM::FastmathFlags::none &&
      failed(verifyKind(op, "fastmath", op.getType())))
    return failure();
  return verifyGroups(op, op.getCluster(), op.getStride());
}

template <typename Collective>
static SmallVector<IntegerAttr> getCollectiveImmediates(Collective op) {
  return {op.getClusterAttr(), op.getStrideAttr(), op.getStrategyAttr()};
}

LogicalResult ReduceOp::verify() { return verifyCollective(*this); }

std::string ReduceOp::getIntrinsicName() {
  return llvm::formatv("llvm.xwave.reduce.{0}", stringifyEnum(getKind()));
}

SmallVector<IntegerAttr> ReduceOp::getImmediates() {
  return getCollectiveImmediates(*this);
}

LLVM::FastmathFlags ReduceOp::getCallFlags() { return getFastmath(); }

LogicalResult ScanOp::verify() { return verifyCollective(*this); }

std::string ScanOp::getIntrinsicName() {
  return llvm::formatv("llvm.xwave.{0}.{1}", getExclusive() ? "exscan" : "scan",
                       stringifyEnum(getKind()));
}

SmallVector<IntegerAttr> ScanOp::getImmediates() {
  return getCollectiveImmediates(*this);
}

LLVM::FastmathFlags ScanOp::getCallFlags() { return getFastmath(); }

//===----------------------------------------------------------------------===//
// ShuffleOp
//===----------------------------------------------------------------------===//

LogicalResult ShuffleOp::verify() {
  return verifyGroups(*this, getCluster(), /*stride=*/1);
}

std::string ShuffleOp::getIntrinsicName() {
  return llvm::formatv("llvm.xwave.shuffle.{0}", stringifyEnum(getMode()));
}

SmallVector<IntegerAttr> ShuffleOp::getImmediates() {
  return {getClusterAttr()};
}

//===----------------------------------------------------------------------===//
// ReducingLoadOp
//===----------------------------------------------------------------------===//

LogicalResult ReducingLoadOp::verify() {
  constexpr int64_t maxCount = 128;
  VectorType type = getData().getType();
  int64_t count = type.getNumElements();
  if (count < 2 || count > maxCount || !llvm::isPowerOf2_64(count))
    return emitOpError("element count is ")
           << count << ", but must be a power of two from 2 to " << maxCount;

  bool isSplit = getShape() == LoadShape::SHAPE_16X32BX2;
  if (isSplit != getOffset().has_value())
    return emitOpError() << stringifyEnum(getShape())
                         << (isSplit ? " needs an" : " takes no") << " offset";

  if ((getAbs() || getNan()) && !type.getElementType().isF32())
    return emitOpError() << (getAbs() ? "abs" : "nan")
                         << " needs floats, but the type is " << type;
  return verifyKind(*this, stringifyEnum(getKind()), type);
}

std::string ReducingLoadOp::getIntrinsicName() {
  VectorType type = getData().getType();
  return llvm::formatv("llvm.xwave.tcgen05.ld.red.{0}.x{1}.{2}",
                       stringifyEnum(getShape()).split('_').second,
                       type.getNumElements(), type.getElementType());
}

SmallVector<IntegerAttr> ReducingLoadOp::getImmediates() {
  Builder builder(getContext());
  SmallVector<IntegerAttr> immediates;
  if (IntegerAttr offset = getOffsetAttr())
    immediates.push_back(builder.getI64IntegerAttr(offset.getInt()));
  if (getExtremum().getType().isF32())
    immediates.append({builder.getI32IntegerAttr(getKind() == Extremum::FMAX),
                       builder.getBoolAttr(getAbs()),
                       builder.getBoolAttr(getNan())});
  else
    immediates.push_back(getKindAttr());
  return immediates;
}
