//===- XWaveExecutionModel.h - How a target runs its lanes ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The input that a target gives to LaneInfo. Each answer has to be something
/// that the target's vendor documents, and each default claims nothing.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_XWAVEEXECUTIONMODEL_H
#define LLVM_ANALYSIS_XWAVEEXECUTIONMODEL_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Uniformity.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Compiler.h"
#include <optional>

namespace llvm::xwave {

/// What an instruction means for lanes that are scheduled one by one.
enum class Rendezvous {
  None,
  /// An instruction of the whole wave, which pairs with any other of its
  /// family.
  Exchange,
  /// All lanes that have not ended run this very instruction.
  Barrier,
  /// Each lane may run any number of exchanges.
  Unknown
};

/// Instructions that may pair with each other.
enum class Family {
  /// The lane moves, by how they find their source.
  Xor,
  Up,
  Down,
  Indexed,
  /// Each gives one result to all lanes that pair in it.
  Votes
};

/// No target has more threads in a workgroup.
constexpr unsigned MaxThreads = 1024;

/// A target's waves, as one function sees them.
class LLVM_ABI ExecutionModel {
public:
  ExecutionModel(Function &F, unsigned MinWaveSize, unsigned WaveSize)
      : F(F), MinWaveSize(MinWaveSize), WaveSize(WaveSize) {}
  virtual ~ExecutionModel();

  /// Whether the lanes on a path run together, and a wave operation takes all
  /// of them. If not, it takes those of its mask, and waits for them.
  virtual bool runsInLockstep() const { return true; }

  /// Whether the function is a kernel whose launch fills every wave.
  virtual bool startsWithFullWaves() const = 0;

  /// Whether all lanes get the same \p Arg.
  virtual bool isUniformArgument(const Argument &Arg) const = 0;

  /// Whether lanes that pass one address to \p Load, which is neither atomic
  /// nor volatile, get one value.
  virtual bool isUniformLoad(const LoadInst &Load) const = 0;

  /// What is known about \p Call, an intrinsic of the target.
  virtual InstructionUniformity getUniformity(const IntrinsicInst &Call) const {
    return InstructionUniformity::NeverUniform;
  }

  /// Whether \p Call gives the thread's number along x.
  virtual bool isThreadNumber(const IntrinsicInst &Call) const { return false; }

  /// If no wave has threads of two rows of its workgroup, so that a lane's
  /// number follows from its thread's, a bound on a row's length. Otherwise 0.
  virtual unsigned getRowLength() const { return 0; }

  /// Whether \p V is the workgroup's size along x.
  virtual bool isRowLength(const Value &V) const { return false; }

  /// Whether the function says that this size is a multiple of the wave's, by
  /// the attribute "xwave-whole-rows" or by an assumption at its start.
  bool promisesWholeRows() const;

  /// What \p Lane gets from \p Call, an intrinsic of the target, if that
  /// follows from \p Operands.
  virtual std::optional<APInt> evaluate(const IntrinsicInst &Call,
                                        ArrayRef<APInt> Operands,
                                        unsigned Lane) const {
    return std::nullopt;
  }

  /// Without lockstep, whether all lanes start at the function's entry, and end
  /// when they return from it.
  virtual bool isKernel() const { return false; }

  /// Whether \p Call is a service of the driver's, which involves no other
  /// lane.
  virtual bool isSystemCall(const CallBase &Call) const { return false; }

  /// Whether \p I is inline assembly that only computes. It then ends, and
  /// involves no other lane, though frontends mark it convergent.
  virtual bool isPlainAssembly(const Instruction &I) const { return false; }

  /// Whether \p I is inline assembly that every lane comes back from.
  virtual bool isReturningAssembly(const Instruction &I) const { return false; }

  /// Without lockstep, what \p Call means for the instructions \p Of a family.
  virtual Rendezvous getRendezvous(const CallBase &Call,
                                   Family Of = Family::Xor) const {
    return Rendezvous::Unknown;
  }

  /// The family in which \p Call is an exchange, if any.
  std::optional<Family> getFamily(const CallBase &Call) const;

  Function &F;
  /// The size may be known only at run time.
  const unsigned MinWaveSize;
  const unsigned WaveSize;

private:
  mutable std::optional<bool> WholeRows;
};

} // namespace llvm::xwave

#endif // LLVM_ANALYSIS_XWAVEEXECUTIONMODEL_H
