//===- XWaveMachineLoops.cpp - Loops for custom inserters -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/XWaveMachineLoops.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;

/// Whether \p MBB is only entered from the loop before it, and so has no
/// identity that another block could not take over.
static bool followsLoop(const MachineBasicBlock &MBB) {
  const MachineBasicBlock *Pred = MBB.getSinglePredecessor();
  return Pred && Pred->isSuccessor(Pred) && Pred->isLayoutSuccessor(&MBB) &&
         MBB.livein_empty() && !MBB.hasAddressTaken();
}

MachineBasicBlock *xwave::insertLoopBefore(MachineInstr &MI) {
  MachineBasicBlock *Before = MI.getParent(), *After = Before;
  MachineFunction &MF = *Before->getParent();
  MachineBasicBlock *Half = MF.CreateMachineBasicBlock(Before->getBasicBlock());
  // Each instruction that moves costs time, so the rest of a block moves once.
  if (followsLoop(*After)) {
    Before = Half;
    MF.insert(After->getIterator(), Before);
    Before->splice(Before->end(), After, After->begin(), MI);
    Before->getPrevNode()->ReplaceUsesOfBlockWith(After, Before);
  } else {
    After = Half;
    MF.insert(std::next(Before->getIterator()), After);
    After->splice(After->end(), Before, MI, Before->end());
    After->transferSuccessorsAndUpdatePHIs(Before);
  }

  // With the IR block, it would get the metadata of a loop that ends there.
  MachineBasicBlock *Loop = MF.CreateMachineBasicBlock();
  MF.insert(After->getIterator(), Loop);
  Before->addSuccessor(Loop);
  Loop->addSuccessor(Loop);
  Loop->addSuccessor(After);
  return Loop;
}
