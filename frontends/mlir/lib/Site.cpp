//===- Site.cpp - The threads around a cross-lane op ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the gpu dialect leaves implicit, and xwave needs, is the mask of the
/// calling lanes, and where a wave is in its workgroup.
///
//===----------------------------------------------------------------------===//

#include "Site.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::xwave;

constexpr unsigned numAxes = 3;

/// The size of a workgroup of the kernel around \p op, if that is known.
static std::optional<std::array<uint64_t, numAxes>> getExtents(Operation *op) {
  std::array<uint64_t, numAxes> extents;
  if (auto launch = op->getParentOfType<gpu::LaunchOp>()) {
    gpu::KernelDim3 sizes = launch.getBlockSizeOperandValues();
    for (auto [extent, size] :
         llvm::zip_equal(extents, std::array{sizes.x, sizes.y, sizes.z})) {
      APInt known;
      if (!matchPattern(size, m_ConstantInt(&known)))
        return std::nullopt;
      extent = known.getZExtValue();
    }
    return extents;
  }

  auto function = op->getParentOfType<FunctionOpInterface>();
  if (!function)
    return std::nullopt;
  auto sizes = function->getAttrOfType<DenseI32ArrayAttr>(
      isa<gpu::GPUFuncOp>(function) ? "known_block_size"
                                    : "gpu.known_block_size");
  if (!sizes || sizes.size() != numAxes)
    return std::nullopt;
  llvm::copy(sizes.asArrayRef(), extents.begin());
  return extents;
}

Site::Site(Operation *op, Chip chip, bool assumeFull)
    : ImplicitLocOpBuilder(op->getLoc(), op), chip(chip),
      assumeFull(assumeFull), extents(getExtents(op)) {
  auto function = dyn_cast<gpu::GPUFuncOp>(op->getParentOp());
  atKernelEntry =
      op->getBlock()->isEntryBlock() &&
      (function ? function.isKernel() : isa<gpu::LaunchOp>(op->getParentOp()));
}

//===----------------------------------------------------------------------===//
// Threads and waves
//===----------------------------------------------------------------------===//

bool Site::hasFullWaves() const {
  if (!extents)
    return assumeFull;
  // An OpenCL device may start a new subgroup with each row.
  uint64_t run = chip.family == Chip::SPIRV ? extents->front()
                                            : llvm::product_of(*extents);
  return run % chip.maxLanes == 0;
}

bool Site::knowsWaves() const {
  if (chip.family != Chip::Unknown)
    return true;
  return extents && (extents->front() % chip.maxLanes == 0 ||
                     extents->front() == llvm::product_of(*extents));
}

std::optional<uint64_t> Site::getKnownWaves() const {
  if (!extents || !chip.hasFixedWaves())
    return std::nullopt;
  return llvm::divideCeil(llvm::product_of(*extents), chip.maxLanes);
}

std::optional<uint64_t> Site::getMaxWaves() const {
  constexpr unsigned maxThreads = 1024, minLanes = 4;
  if (chip.hasFixedWaves())
    return getKnownWaves().value_or(maxThreads / chip.maxLanes);
  if (!extents)
    return std::nullopt;
  auto [x, y, z] = *extents;
  return llvm::divideCeil(x, std::min(minLanes, chip.maxLanes)) * y * z;
}

Value Site::createNumber(uint64_t number) {
  return arith::ConstantIntOp::create(*this, number, /*width=*/32);
}

Value Site::createIsBelow(Value left, Value right) {
  return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::ult, left, right);
}

Value Site::createFromIndex(Value index) {
  return arith::IndexCastUIOp::create(*this, getI32Type(), index);
}

Value Site::createExtent(unsigned axis) {
  if (extents)
    return createNumber((*extents)[axis]);
  if (chip.family != Chip::AMDGPU)
    return createFromIndex(
        gpu::BlockDimOp::create(*this, gpu::Dimension(axis)));

  // There gpu.block_dim needs ROCm's device library, so read the dispatch
  // packet. Its 16-bit sizes follow two other fields of that width.
  constexpr unsigned constantMemory = 4;
  constexpr int32_t firstSize = 2;
  auto pointer = LLVM::LLVMPointerType::get(getContext(), constantMemory);
  Value packet = LLVM::CallIntrinsicOp::create(
                     *this, pointer, getStringAttr("llvm.amdgcn.dispatch.ptr"),
                     ValueRange())
                     .getResult(0);
  Value field =
      LLVM::GEPOp::create(*this, pointer, getI16Type(), packet,
                          ArrayRef<LLVM::GEPArg>{firstSize + int32_t(axis)});
  return arith::ExtUIOp::create(
      *this, getI32Type(), LLVM::LoadOp::create(*this, getI16Type(), field));
}

Value Site::createThreadCount() {
  Value count = createExtent(0);
  for (unsigned axis = 1; axis != numAxes; ++axis)
    count = createOrFold<arith::MulIOp>(count, createExtent(axis));
  return count;
}

Value Site::createThreadId() {
  Value id = createNumber(0);
  for (unsigned axis : llvm::reverse(llvm::seq(numAxes))) {
    if (extents && (*extents)[axis] == 1)
      continue;
    id = createOrFold<arith::MulIOp>(id, createExtent(axis));
    id = createOrFold<arith::AddIOp>(
        id,
        createFromIndex(gpu::ThreadIdOp::create(*this, gpu::Dimension(axis))));
  }
  return id;
}

Value Site::createWavesFor(Value threads) {
  Value last = createOrFold<arith::SubIOp>(threads, createNumber(1));
  last = arith::DivUIOp::create(*this, last, SizeOp::create(*this));
  return arith::AddIOp::create(*this, last, createNumber(1));
}

Value Site::createWaveCount() {
  if (std::optional<uint64_t> waves = getKnownWaves())
    return createNumber(*waves);
  if (chip.family == Chip::SPIRV)
    return createFromIndex(
        gpu::NumSubgroupsOp::create(*this, /*upper_bound=*/IntegerAttr()));
  return createWavesFor(createThreadCount());
}

Value Site::createWaveId() {
  if (chip.family == Chip::SPIRV)
    return createFromIndex(
        gpu::SubgroupIdOp::create(*this, /*upper_bound=*/IntegerAttr()));
  Value thread = createThreadId();
  return arith::DivUIOp::create(*this, thread, SizeOp::create(*this));
}

//===----------------------------------------------------------------------===//
// Masks
//===----------------------------------------------------------------------===//

Value Site::createFullMask() {
  return arith::ConstantIntOp::create(*this, getI64Type(),
                                      APInt::getAllOnes(maxWaveSize));
}

/// The first \p count lanes, where that is at least one.
Value Site::createFirstLanes(Value count) {
  Value limit = createNumber(maxWaveSize);
  Value unused = createOrFold<arith::SubIOp>(
      limit, createOrFold<arith::MinUIOp>(count, limit));
  unused = createOrFold<arith::ExtUIOp>(getI64Type(), unused);
  return createOrFold<arith::ShRUIOp>(createFullMask(), unused);
}

Value Site::createCallers(bool isUniform) {
  if (!isUniform && !atKernelEntry)
    return ActiveLanesOp::create(*this);
  if (hasFullWaves())
    return createFullMask();
  if (chip.family != Chip::NVPTX)
    return ActiveLanesOp::create(*this);

  // The active lanes may leave out some that lag behind.
  Value wave = createWaveId();
  Value before =
      arith::MulIOp::create(*this, wave, createNumber(chip.maxLanes));
  return createFirstLanes(
      arith::SubIOp::create(*this, createThreadCount(), before));
}

Value Site::createCallersWithin(Value width) {
  APInt known;
  if ((matchPattern(width, m_ConstantInt(&known)) &&
       known.uge(chip.maxLanes)) ||
      (atKernelEntry && hasFullWaves()))
    return createFullMask();
  Value active = ActiveLanesOp::create(*this);
  if (chip.hasLockstep())
    return active;

  // The first lanes name each other even if some lag behind. They cannot know
  // which others call, so those get a mask of their own.
  Value first = createFirstLanes(width);
  Value later = createOrFold<arith::XOrIOp>(first, createFullMask());
  Value others = arith::AndIOp::create(*this, active, later);
  return arith::SelectOp::create(
      *this, createIsBelow(LaneIdOp::create(*this), width), first, others);
}

//===----------------------------------------------------------------------===//
// Moves
//===----------------------------------------------------------------------===//

Type Site::getMovedType(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (!isa<FloatType, IndexType>(element) ||
      isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(element))
    return type;
  Type bits = IntegerType::get(
      type.getContext(), element.isIndex() ? IndexType::kInternalStorageBitWidth
                                           : element.getIntOrFloatBitWidth());
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.clone(bits);
  return type == element ? bits : type;
}

Value Site::createCast(Type type, Value value) {
  if (type == value.getType())
    return value;
  if (getElementTypeOrSelf(type).isIndex() ||
      getElementTypeOrSelf(value).isIndex())
    return arith::IndexCastOp::create(*this, type, value);
  return arith::BitcastOp::create(*this, type, value);
}

Value Site::createShuffle(ShuffleMode mode, Value value, Value lanes,
                          Value amount, unsigned cluster) {
  Type type = value.getType();
  return createCast(type,
                    ShuffleOp::create(*this, mode,
                                      createCast(getMovedType(type), value),
                                      lanes, amount, cluster));
}
