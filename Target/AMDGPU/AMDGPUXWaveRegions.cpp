//===- AMDGPUXWaveRegions.cpp - Bound the scheduler's regions -------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUXWaveRegions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/XWave.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

// The first load of a region cannot overlap the code before it. After this many
// wave operations, that hardly counts.
static cl::opt<unsigned> MinRegionCalls(
    "amdgpu-xwave-region-calls", cl::Hidden, cl::init(128),
    cl::desc("Wave operations after which a scheduling region may end"));

void AMDGPU::boundXWaveRegions(Function &F) {
  for (BasicBlock &BB : F) {
    unsigned Calls = 0;
    bool Stored = false;
    for (Instruction &I : BB) {
      if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
        Calls += xwave::hasXWaveName(*Call->getCalledFunction());
      Stored |= isa<StoreInst>(I);
      if (!isa<LoadInst>(I))
        continue;
      // Loads that all come first stay free to sink to their uses.
      if (Stored && Calls >= MinRegionCalls) {
        IRBuilder<> B(&I);
        B.CreateIntrinsic(Intrinsic::amdgcn_sched_barrier, B.getInt32(0));
        Calls = 0;
      }
      Stored = false;
    }
  }
}
