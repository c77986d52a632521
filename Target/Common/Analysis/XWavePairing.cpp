//===- XWavePairing.cpp - Which exchanges can meet ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/XWavePairing.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include <map>

using namespace llvm;
using namespace llvm::xwave;

namespace {

class PairingFinder {
public:
  PairingFinder(const ExecutionModel &Model, const Divergence &Known,
                const CycleInfo &CI, Family Of);

  SmallPtrSet<const Instruction *, 8> find() const;

private:
  using Blocks = SmallVector<const BasicBlock *>;

  Rendezvous getRendezvous(const Instruction &I) const;
  const Cycle *getQuietCycle(const BasicBlock &BB) const;
  Blocks getWaysOut(const BasicBlock &BB) const;
  bool breaksStep(const BasicBlock &Start) const;

  const ExecutionModel &Model;
  const Divergence &Known;
  const CycleInfo &CI;
  const Family Of;
  ReversePostOrderTraversal<const Function *> Order;
  DenseMap<const BasicBlock *, unsigned> Numbers;
  /// The first rendezvous of each block that has one.
  DenseMap<const BasicBlock *, Rendezvous> First;
  /// The blocks from whose start an exchange may come before any barrier.
  SmallPtrSet<const BasicBlock *, 16> LeadToExchange;
  SmallPtrSet<const Cycle *, 4> CyclesWithExchange;
};

} // namespace

static bool mayExchange(Rendezvous Kind) {
  return Kind == Rendezvous::Exchange || Kind == Rendezvous::Unknown;
}

PairingFinder::PairingFinder(const ExecutionModel &Model,
                             const Divergence &Known, const CycleInfo &CI,
                             Family Of)
    : Model(Model), Known(Known), CI(CI), Of(Of), Order(&Model.F) {
  Blocks Worklist;
  for (auto [Number, BB] : enumerate(Order)) {
    Numbers[BB] = Number;
    for (const Instruction &I : *BB) {
      Rendezvous Kind = getRendezvous(I);
      if (Kind != Rendezvous::None)
        First.try_emplace(BB, Kind);
      const Cycle *C = mayExchange(Kind) ? CI.getCycle(BB) : nullptr;
      while (C && CyclesWithExchange.insert(C).second)
        C = C->getParentCycle();
    }
    if (mayExchange(First.lookup(BB)))
      Worklist.push_back(BB);
  }

  while (!Worklist.empty()) {
    const BasicBlock *BB = Worklist.pop_back_val();
    if (First.lookup(BB) != Rendezvous::Barrier &&
        LeadToExchange.insert(BB).second)
      append_range(Worklist, predecessors(BB));
  }
}

Rendezvous PairingFinder::getRendezvous(const Instruction &I) const {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return Model.getRendezvous(*Call, Of);
  // The caller may go on to anything.
  return isa<ReturnInst, ResumeInst>(I) && !Model.isKernel()
             ? Rendezvous::Unknown
             : Rendezvous::None;
}

/// The outermost cycle around \p BB that has no exchange. Its rounds do not
/// matter, so it counts as one block, its header.
const Cycle *PairingFinder::getQuietCycle(const BasicBlock &BB) const {
  const Cycle *Quiet = nullptr;
  for (const Cycle *C = CI.getCycle(&BB); C && !CyclesWithExchange.contains(C);
       C = C->getParentCycle())
    Quiet = C;
  return Quiet;
}

PairingFinder::Blocks PairingFinder::getWaysOut(const BasicBlock &BB) const {
  const Cycle *Quiet = getQuietCycle(BB);
  if (!Quiet)
    return Blocks(successors(&BB));
  SmallVector<BasicBlock *> Exits;
  Quiet->getExitBlocks(Exits);
  return Blocks(Exits.begin(), Exits.end());
}

/// Whether lanes that part after \p Start may come to different exchanges.
bool PairingFinder::breaksStep(const BasicBlock &Start) const {
  // Where the ways have got to: in this round, in order, and in the next one.
  std::map<unsigned, const BasicBlock *> Ahead;
  SmallPtrSet<const BasicBlock *, 2> Around;
  auto Leave = [&](const BasicBlock &BB) {
    for (const BasicBlock *Next : getWaysOut(BB)) {
      if (!LeadToExchange.contains(Next))
        continue;
      if (const Cycle *Quiet = getQuietCycle(*Next))
        Next = Quiet->getHeader();
      unsigned Number = Numbers.at(Next);
      if (Number > Numbers.at(&BB))
        Ahead.try_emplace(Number, Next);
      else
        Around.insert(Next);
    }
  };

  Leave(Start);
  while (Ahead.size() + Around.size() > 1) {
    if (Ahead.empty())
      return true;
    const BasicBlock *BB = Ahead.extract(Ahead.begin()).mapped();
    if (mayExchange(First.lookup(BB)))
      return true;
    Leave(*BB);
  }
  return false;
}

SmallPtrSet<const Instruction *, 8> PairingFinder::find() const {
  SmallPtrSet<const Instruction *, 8> Paired;
  // Whether lanes are in step after BB, and the exchanges at which they are.
  auto Run = [&](const BasicBlock &BB, bool InStep, bool Record) {
    for (const Instruction &I : BB) {
      Rendezvous Kind = getRendezvous(I);
      if (Kind == Rendezvous::Barrier || Kind == Rendezvous::Unknown)
        InStep = Kind == Rendezvous::Barrier;
      if (Kind == Rendezvous::Exchange && InStep && Record)
        Paired.insert(&I);
    }
    return InStep;
  };

  Blocks Worklist;
  if (!Model.isKernel())
    Worklist.push_back(&Model.F.getEntryBlock());
  for (const BasicBlock *BB : Order) {
    const Cycle *Quiet = getQuietCycle(*BB);
    bool Parts = Quiet ? Quiet->getHeader() == BB && Known.isDivergent(*Quiet)
                       : Known.hasDivergentBranch(*BB);
    if ((Parts && breaksStep(*BB)) ||
        !Run(*BB, /*InStep=*/true, /*Record=*/false))
      append_range(Worklist, getWaysOut(*BB));
  }

  SmallPtrSet<const BasicBlock *, 16> OutOfStep;
  while (!Worklist.empty()) {
    const BasicBlock *BB = Worklist.pop_back_val();
    if (OutOfStep.insert(BB).second &&
        !Run(*BB, /*InStep=*/false, /*Record=*/false))
      append_range(Worklist, successors(BB));
  }

  for (const BasicBlock *BB : Order)
    Run(*BB, !OutOfStep.contains(BB), /*Record=*/true);
  return Paired;
}

SmallPtrSet<const Instruction *, 8>
xwave::findPairedExchanges(const ExecutionModel &Model, const Divergence &Known,
                           const CycleInfo &CI, Family Of) {
  return PairingFinder(Model, Known, CI, Of).find();
}
