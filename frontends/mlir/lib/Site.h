//===- Site.h - The threads around a cross-lane op ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_MLIR_LIB_SITE_H
#define XWAVE_MLIR_LIB_SITE_H

#include "Chip.h"
#include "mlir/IR/Builders.h"
#include "xwave/mlir/XWaveDialect.h"
#include <array>
#include <optional>

namespace mlir::xwave {

/// A builder for the code that replaces an op of the gpu dialect. It knows the
/// workgroup around the op. Numbers of threads, lanes and waves are i32.
class Site : public ImplicitLocOpBuilder {
public:
  /// \p assumeFull promises that a workgroup of unknown size has no short wave.
  Site(Operation *op, Chip chip, bool assumeFull);

  const Chip &getChip() const { return chip; }

  /// Whether the op comes before any branch of a kernel, so that every thread
  /// runs it once.
  bool isAtKernelEntry() const { return atKernelEntry; }

  /// Whether no wave of the workgroup is short.
  bool hasFullWaves() const;

  /// Whether createWaveId() and createWaveCount() are right. An unknown chip
  /// may start a new wave with each row of threads, or not.
  bool knowsWaves() const;

  /// The most waves that the workgroup can have, if there is a limit.
  std::optional<uint64_t> getMaxWaves() const;

  /// The number of waves in the workgroup, if it is a constant.
  std::optional<uint64_t> getKnownWaves() const;

  Value createNumber(uint64_t number);
  Value createIsBelow(Value left, Value right);
  Value createExtent(unsigned axis);
  Value createThreadCount();

  /// The place in the workgroup's flat order, x first.
  Value createThreadId();

  /// How many waves \p threads in a row fill.
  Value createWavesFor(Value threads);

  Value createWaveCount();
  Value createWaveId();

  Value createFullMask();

  /// The lanes that run the op. \p isUniform promises that those are all that
  /// the wave has.
  Value createCallers(bool isUniform);

  /// The same for an op that the first \p width lanes are sure to run, and in
  /// which only those get a result.
  Value createCallersWithin(Value width);

  /// A shuffle that also takes indices, and floats that xwave lacks.
  Value createShuffle(ShuffleMode mode, Value value, Value lanes, Value amount,
                      unsigned cluster = 0);

  /// \p value as \p type, with the same bits.
  Value createCast(Type type, Value value);

  /// The type in which lanes exchange a \p type.
  static Type getMovedType(Type type);

private:
  Value createFirstLanes(Value count);
  Value createFromIndex(Value index);

  Chip chip;
  bool assumeFull;
  bool atKernelEntry;
  std::optional<std::array<uint64_t, 3>> extents;
};

} // namespace mlir::xwave

#endif // XWAVE_MLIR_LIB_SITE_H
