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
// Reductions and scans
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

template <typename Collective>
static std::string getReductionName(Collective op) {
  return llvm::formatv("llvm.{0}.{1}", op.getOperationName(),
                       stringifyEnum(op.getKind()));
}

/// \p family is the part of the name before "scan" or "exscan".
template <typename Scan>
static std::string getScanName(Scan op, StringRef family = "") {
  return llvm::formatv("llvm.xwave.{0}{1}.{2}", family,
                       op.getExclusive() ? "exscan" : "scan",
                       stringifyEnum(op.getKind()));
}

LogicalResult ReduceOp::verify() { return verifyCollective(*this); }

std::string ReduceOp::getIntrinsicName() { return getReductionName(*this); }

SmallVector<IntegerAttr> ReduceOp::getImmediates() {
  return getCollectiveImmediates(*this);
}

LLVM::FastmathFlags ReduceOp::getCallFlags() { return getFastmath(); }

LogicalResult ScanOp::verify() { return verifyCollective(*this); }

std::string ScanOp::getIntrinsicName() { return getScanName(*this); }

SmallVector<IntegerAttr> ScanOp::getImmediates() {
  return getCollectiveImmediates(*this);
}

LLVM::FastmathFlags ScanOp::getCallFlags() { return getFastmath(); }

LogicalResult ScatterOp::verify() {
  if (failed(verifyCollective(*this)))
    return failure();
  int64_t count = getValue().getType().getNumElements();
  unsigned size = getCluster() ? getCluster() : maxWaveSize / getStride();
  if (llvm::isPowerOf2_64(count) && count <= size)
    return success();
  return emitOpError("element count is ")
         << count << ", but must be a power of two up to the group's size, "
         << size;
}

std::string ScatterOp::getIntrinsicName() { return getReductionName(*this); }

SmallVector<IntegerAttr> ScatterOp::getImmediates() {
  return getCollectiveImmediates(*this);
}

LLVM::FastmathFlags ScatterOp::getCallFlags() { return getFastmath(); }

//===----------------------------------------------------------------------===//
// Segments and keys
//===----------------------------------------------------------------------===//

LogicalResult SegmentedReduceOp::verify() { return verifyCollective(*this); }

std::string SegmentedReduceOp::getIntrinsicName() {
  return getReductionName(*this);
}

SmallVector<IntegerAttr> SegmentedReduceOp::getImmediates() {
  return {getClusterAttr(), getStrideAttr()};
}

LLVM::FastmathFlags SegmentedReduceOp::getCallFlags() { return getFastmath(); }

LogicalResult SegmentedScanOp::verify() { return verifyCollective(*this); }

std::string SegmentedScanOp::getIntrinsicName() {
  return getScanName(*this, "segmented.");
}

SmallVector<IntegerAttr> SegmentedScanOp::getImmediates() {
  return {getClusterAttr(), getStrideAttr()};
}

LLVM::FastmathFlags SegmentedScanOp::getCallFlags() { return getFastmath(); }

LogicalResult KeyedReduceOp::verify() { return verifyCollective(*this); }

std::string KeyedReduceOp::getIntrinsicName() {
  return getReductionName(*this);
}

SmallVector<IntegerAttr> KeyedReduceOp::getImmediates() {
  return {getClusterAttr(), getStrideAttr()};
}

LLVM::FastmathFlags KeyedReduceOp::getCallFlags() { return getFastmath(); }

LogicalResult KeyedScanOp::verify() { return verifyCollective(*this); }

std::string KeyedScanOp::getIntrinsicName() {
  return getScanName(*this, "keyed.");
}

SmallVector<IntegerAttr> KeyedScanOp::getImmediates() {
  return {getClusterAttr(), getStrideAttr()};
}

LLVM::FastmathFlags KeyedScanOp::getCallFlags() { return getFastmath(); }

LogicalResult MatchOp::verify() {
  return verifyGroups(*this, getCluster(), getStride());
}

SmallVector<IntegerAttr> MatchOp::getImmediates() {
  return {getClusterAttr(), getStrideAttr()};
}

//===----------------------------------------------------------------------===//
// ArgOp
//===----------------------------------------------------------------------===//

LogicalResult ArgOp::verify() {
  StringRef name = stringifyEnum(getKind());
  if (!name.contains("min") && !name.contains("max"))
    return emitOpError("operation is ")
           << name << ", but must be a minimum or maximum";
  if (failed(verifyKind(*this, name, getValue().getType())))
    return failure();
  return verifyGroups(*this, getCluster(), getStride());
}

std::string ArgOp::getIntrinsicName() { return getReductionName(*this); }

SmallVector<IntegerAttr> ArgOp::getImmediates() {
  return {getClusterAttr(), getStrideAttr(),
          BoolAttr::get(getContext(), getSignedIndex())};
}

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
