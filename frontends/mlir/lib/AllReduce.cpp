//===- AllReduce.cpp - Reductions of a workgroup --------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each wave reduces its own lanes and stores the total. After a barrier, every
/// thread combines all totals in the same order, so all get the same bits. A
/// body always gets the value of the earlier threads first.
///
//===----------------------------------------------------------------------===//

#include "AllReduce.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::xwave;

/// The address space of a workgroup's memory, on all three targets.
constexpr unsigned workgroupMemory = 3;
constexpr uint64_t maxSlots = 64;
/// Up to this many totals, a loop is no longer than a second reduction.
constexpr uint64_t maxLoopWaves = 4;

namespace {

class AllReduceBuilder {
public:
  AllReduceBuilder(Site &site, gpu::AllReduceOp op,
                   std::optional<CombiningKind> kind)
      : site(site), op(op), kind(kind) {}

  Value build();

private:
  Value combine(Value earlier, Value later);
  Value reduceWave();
  Value allocate(StringRef name, Type type);
  void probeWaves();
  void share(Value value, Value address, Value condition);
  Value getAddress(Value slot);
  Value load(Value slot);
  void publish(Value total, Value slot, Value isWriter);
  Value accumulate(Value start, Value firstSlot, Value endSlot);
  Value exchange(Value total);
  Value exchangeInRounds(Value total);

  Site &site;
  gpu::AllReduceOp op;
  std::optional<CombiningKind> kind;
  Value lanes;
  Value scratch;
  /// The number of this wave, and how many there are.
  Value wave;
  Value count;
};

} // namespace

static Value createFloatExtremum(Site &site, CombiningKind kind, Value left,
                                 Value right) {
  Type type = left.getType();
  if (site.getChip().hasFixedWaves()) {
    StringAttr name =
        site.getStringAttr("llvm." + stringifyEnum(kind).drop_front());
    return LLVM::CallIntrinsicOp::create(site, type, name,
                                         ValueRange{left, right})
        .getResult(0);
  }

  // SPIR-V's own minimum orders neither zeros nor NaNs as these kinds do.
  bool isLeast =
      kind == CombiningKind::FMINIMUMNUM || kind == CombiningKind::FMINIMUM;
  bool nanWins =
      kind == CombiningKind::FMINIMUM || kind == CombiningKind::FMAXIMUM;
  using Predicate = arith::CmpFPredicate;
  auto rightIf = [&](Value condition, Value otherwise) -> Value {
    return arith::SelectOp::create(site, condition, right, otherwise);
  };
  Value best =
      rightIf(arith::CmpFOp::create(
                  site, isLeast ? Predicate::OLT : Predicate::OGT, right, left),
              left);

  // Equal numbers differ at most in the sign of a zero.
  Type bits = site.getIntegerType(type.getIntOrFloatBitWidth());
  Value first = site.createCast(bits, left),
        second = site.createCast(bits, right);
  Value tie = isLeast ? Value(arith::OrIOp::create(site, first, second))
                      : Value(arith::AndIOp::create(site, first, second));
  tie = site.createCast(type, tie);
  best = arith::SelectOp::create(
      site, arith::CmpFOp::create(site, Predicate::OEQ, left, right), tie,
      best);

  Value tested = nanWins ? right : left;
  return rightIf(arith::CmpFOp::create(site, Predicate::UNO, tested, tested),
                 best);
}

static Value createScalarOp(Site &site, CombiningKind kind, Value left,
                            Value right) {
  switch (kind) {
  case CombiningKind::ADD:
    return arith::AddIOp::create(site, left, right);
  case CombiningKind::MUL:
    return arith::MulIOp::create(site, left, right);
  case CombiningKind::AND:
    return arith::AndIOp::create(site, left, right);
  case CombiningKind::OR:
    return arith::OrIOp::create(site, left, right);
  case CombiningKind::XOR:
    return arith::XOrIOp::create(site, left, right);
  case CombiningKind::UMIN:
    return arith::MinUIOp::create(site, left, right);
  case CombiningKind::UMAX:
    return arith::MaxUIOp::create(site, left, right);
  case CombiningKind::SMIN:
    return arith::MinSIOp::create(site, left, right);
  case CombiningKind::SMAX:
    return arith::MaxSIOp::create(site, left, right);
  case CombiningKind::FADD:
    return arith::AddFOp::create(site, left, right);
  case CombiningKind::FMUL:
    return arith::MulFOp::create(site, left, right);
  case CombiningKind::FMINIMUMNUM:
  case CombiningKind::FMAXIMUMNUM:
  case CombiningKind::FMINIMUM:
  case CombiningKind::FMAXIMUM:
    return createFloatExtremum(site, kind, left, right);
  case CombiningKind::SUB:
  case CombiningKind::FSUB:
    break;
  }
  llvm_unreachable("not a reduction of the gpu dialect");
}

/// \p then() if \p condition holds, and else \p otherwise.
static Value createChoice(Site &site, Value condition,
                          function_ref<Value()> then, Value otherwise) {
  auto choice = scf::IfOp::create(site, otherwise.getType(), condition,
                                  /*withElseRegion=*/true);
  OpBuilder::InsertionGuard guard(site);
  site.setInsertionPointToStart(choice.thenBlock());
  scf::YieldOp::create(site, then());
  site.setInsertionPointToStart(choice.elseBlock());
  scf::YieldOp::create(site, otherwise);
  return choice.getResult(0);
}

static LLVM::LoopAnnotationAttr getNoUnrolling(Builder &builder) {
  MLIRContext *context = builder.getContext();
  auto unroll = LLVM::LoopUnrollAttr::get(
      context, /*disable=*/builder.getBoolAttr(true), {}, {}, {}, {}, {}, {});
  return LLVM::LoopAnnotationAttr::get(context, {}, {}, {}, unroll, {}, {}, {},
                                       {}, {}, {}, {}, {}, {}, {}, {});
}

/// A loop that replaces \p start with \p next(counter, value) in each round.
static Value createLoop(Site &site, Value first, Value end, uint64_t step,
                        Value start, function_ref<Value(Value, Value)> next) {
  auto loop =
      scf::ForOp::create(site, first, end, site.createNumber(step), start);
  // There are few rounds, so an unrolled copy for any number would seldom run.
  if (!matchPattern(end, m_Constant()))
    loop->setAttr("loop_annotation", getNoUnrolling(site));
  OpBuilder::InsertionGuard guard(site);
  site.setInsertionPointToStart(loop.getBody());
  scf::YieldOp::create(site,
                       next(loop.getInductionVar(), loop.getRegionIterArg(0)));
  return loop.getResult(0);
}

Value AllReduceBuilder::combine(Value earlier, Value later) {
  if (kind)
    return createScalarOp(site, *kind, earlier, later);

  // A body may have several blocks.
  auto copy = scf::ExecuteRegionOp::create(site, op.getType());
  IRMapping arguments;
  arguments.map(op.getBody().getArguments(), std::array{earlier, later});
  op.getBody().cloneInto(&copy.getRegion(), arguments);
  OpBuilder::InsertionGuard guard(site);
  for (auto yield :
       llvm::make_early_inc_range(copy.getRegion().getOps<gpu::YieldOp>())) {
    site.setInsertionPoint(yield);
    scf::YieldOp::create(site, yield.getValues());
    yield.erase();
  }
  return copy.getResult(0);
}

/// The wave's total. With a body, only the first lane has it.
Value AllReduceBuilder::reduceWave() {
  Value total = op.getValue();
  if (kind)
    return ReduceOp::create(site, *kind, total, lanes);

  // A short wave lacks its last lanes, which the body must never see.
  Value partners;
  if (site.knowsWaves() && site.hasFullWaves()) {
    partners = SizeOp::create(site);
  } else {
    Value present = BallotOp::create(
        site, arith::ConstantIntOp::create(site, 1, /*width=*/1), lanes);
    partners = arith::TruncIOp::create(site, site.getI32Type(),
                                       LLVM::CtPopOp::create(site, present));
    partners = arith::SubIOp::create(site, partners, LaneIdOp::create(site));
  }
  for (unsigned step = 1; step < site.getChip().maxLanes; step *= 2) {
    Value distance = site.createNumber(step);
    Value later = site.createShuffle(ShuffleMode::DOWN, total, lanes, distance);
    total = createChoice(
        site, site.createIsBelow(distance, partners),
        [&] { return combine(total, later); }, total);
  }
  return total;
}

/// The address of a new variable that the workgroup shares.
Value AllReduceBuilder::allocate(StringRef name, Type type) {
  OpBuilder detached(site.getContext());
  auto global = LLVM::GlobalOp::create(
      detached, site.getLoc(), type, /*isConstant=*/false,
      LLVM::Linkage::Internal, name, /*value=*/Attribute(), /*alignment=*/16,
      workgroupMemory);
  Operation *table = SymbolTable::getNearestSymbolTable(op);
  SymbolTable(table).insert(global, table->getRegion(0).front().begin());
  return LLVM::AddressOfOp::create(site, global);
}

/// Number the waves of a device that may start a new one with each row. It does
/// if the second row's first thread is a first lane.
void AllReduceBuilder::probeWaves() {
  Value probe = allocate("xwave_row_lane", site.getI32Type());
  Value thread = site.createThreadId(), threads = site.createThreadCount();
  Value row = site.createExtent(0);
  Value second = arith::RemUIOp::create(site, row, threads);
  share(LaneIdOp::create(site), probe,
        arith::CmpIOp::create(site, arith::CmpIPredicate::eq, thread, second));

  Value lane = LLVM::LoadOp::create(site, site.getI32Type(), probe);
  Value run = arith::SelectOp::create(
      site, site.createIsBelow(lane, site.createNumber(1)), row, threads);
  Value wavesPerRun = site.createWavesFor(run);
  auto countWaves = [&](Value limit) -> Value {
    return arith::MulIOp::create(site, arith::DivUIOp::create(site, limit, run),
                                 wavesPerRun);
  };
  Value within = arith::RemUIOp::create(site, thread, run);
  within = arith::DivUIOp::create(site, within, SizeOp::create(site));
  wave = arith::AddIOp::create(site, countWaves(thread), within);
  count = countWaves(threads);
}

/// The threads for which \p condition holds store \p value for all to read.
void AllReduceBuilder::share(Value value, Value address, Value condition) {
  auto branch = scf::IfOp::create(site, condition);
  site.setInsertionPointToStart(branch.thenBlock());
  LLVM::StoreOp::create(site, value, address);
  site.setInsertionPointAfter(branch);
  gpu::BarrierOp::create(site);
}

Value AllReduceBuilder::getAddress(Value slot) {
  return LLVM::GEPOp::create(site, scratch.getType(),
                             Site::getMovedType(op.getType()), scratch,
                             ValueRange(slot));
}

Value AllReduceBuilder::load(Value slot) {
  Type type = op.getType();
  return site.createCast(
      type,
      LLVM::LoadOp::create(site, Site::getMovedType(type), getAddress(slot)));
}

/// The first lane of each wave that \p isWriter shares its total.
void AllReduceBuilder::publish(Value total, Value slot, Value isWriter) {
  Value lane = LaneIdOp::create(site);
  Value isFirst = site.createIsBelow(lane, site.createNumber(1));
  Value bits = site.createCast(Site::getMovedType(op.getType()), total);
  Value address = getAddress(slot);
  share(bits, address, site.createOrFold<arith::AndIOp>(isFirst, isWriter));
}

Value AllReduceBuilder::accumulate(Value start, Value firstSlot,
                                   Value endSlot) {
  return createLoop(
      site, firstSlot, endSlot, /*step=*/1, start,
      [&](Value slot, Value earlier) { return combine(earlier, load(slot)); });
}

/// Combine the waves' totals, where each has a slot.
Value AllReduceBuilder::exchange(Value total) {
  Value always = arith::ConstantIntOp::create(site, 1, /*width=*/1);
  publish(total, wave, always);

  Value result;
  uint64_t waves = site.getKnownWaves().value_or(0);
  if (kind && site.hasFullWaves() && waves > maxLoopWaves &&
      waves <= site.getChip().maxLanes && llvm::isPowerOf2_64(waves)) {
    Value slot = arith::RemUIOp::create(site, LaneIdOp::create(site), count);
    result = ReduceOp::create(site, *kind, load(slot), lanes, waves);
  } else {
    Value first = load(site.createNumber(0));
    result = accumulate(first, site.createNumber(1), count);
  }
  // If the op runs again, no wave may write before all have read.
  if (!site.isAtKernelEntry())
    gpu::BarrierOp::create(site);
  return result;
}

/// The same for any number of waves, which take turns at the slots.
Value AllReduceBuilder::exchangeInRounds(Value total) {
  Value zero = site.createNumber(0), slots = site.createNumber(maxSlots);
  return createLoop(
      site, zero, count, maxSlots, total, [&](Value done, Value earlier) {
        Value slot = arith::SubIOp::create(site, wave, done);
        publish(total, slot, site.createIsBelow(slot, slots));
        Value first = load(zero);
        first = createChoice(
            site, site.createIsBelow(zero, done),
            [&] { return combine(earlier, first); }, first);
        Value used = arith::MinUIOp::create(
            site, arith::SubIOp::create(site, count, done), slots);
        Value result = accumulate(first, site.createNumber(1), used);
        gpu::BarrierOp::create(site);
        return result;
      });
}

Value AllReduceBuilder::build() {
  if (site.knowsWaves()) {
    wave = site.createWaveId();
    count = site.createWaveCount();
    lanes = site.createCallers(/*isUniform=*/true);
  } else {
    probeWaves();
    lanes = ActiveLanesOp::create(site);
  }

  Value total = reduceWave();
  std::optional<uint64_t> waves = site.getMaxWaves();
  if (waves == 1)
    return kind ? total
                : site.createShuffle(ShuffleMode::IDX, total, lanes,
                                     site.createNumber(0));
  bool fits = waves && *waves <= maxSlots;
  scratch = allocate("xwave_totals",
                     LLVM::LLVMArrayType::get(Site::getMovedType(op.getType()),
                                              fits ? *waves : maxSlots));
  return fits ? exchange(total) : exchangeInRounds(total);
}

Value xwave::createAllReduce(Site &site, gpu::AllReduceOp op,
                             std::optional<CombiningKind> kind) {
  return AllReduceBuilder(site, op, kind).build();
}
