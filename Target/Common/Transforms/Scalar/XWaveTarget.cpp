//===- XWaveTarget.cpp - What the wave optimizer asks a target ------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Scalar/XWaveTarget.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::xwave;

std::optional<Route> Route::get(Use &Data, unsigned WaveSize, size_t Threads,
                                function_ref<int(unsigned)> SourceOf) {
  Route Path = {&Data, {}};
  for (unsigned Lane : seq(WaveSize))
    Path.Sources.push_back(SourceOf(Lane));
  for (size_t Thread = WaveSize; Thread < Threads; ++Thread)
    if (SourceOf(Thread) != Path.Sources[Thread % WaveSize])
      return std::nullopt;
  return Path;
}

uint64_t Route::getReaders() const {
  uint64_t Readers = 0;
  for (auto [Lane, Source] : enumerate(Sources))
    Readers |= uint64_t(Source >= 0 && Source != int(Lane)) << Lane;
  return Readers;
}

Value *WaveTarget::testRows() {
  Value *Agrees = B.getTrue();
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || !Model->isThreadNumber(*Call))
      continue;
    Value *Position = B.CreateAnd(B.Insert(Call->clone()), WaveSize - 1);
    Agrees = B.CreateICmpEQ(Position, laneId());
    break;
  }
  Value *Votes =
      vote(Agrees, callConvergent(Intrinsic::xwave_active_lanes, {}, {}));
  return B.CreateICmpEQ(Votes, allLanes());
}
