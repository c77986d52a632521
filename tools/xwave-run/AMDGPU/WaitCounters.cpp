//===- WaitCounters.cpp - The loads that have not returned ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WaitCounters.h"

using namespace xwave;

void WaitCounters::await(Queue Q, uint64_t Left) {
  if (Issued[Q] - Completed[Q] > Left)
    Completed[Q] = Issued[Q] - Left;
}

void WaitCounters::setWriter(Queue Q, unsigned VGPR, Halves Part,
                             uint64_t Number) {
  for (unsigned Half : {0, 1})
    if (Part >> Half & 1)
      Writers[2 * VGPR + Half][Q] = Number;
}

void WaitCounters::expect(Queue Q, unsigned VGPR, Halves Part) {
  setWriter(Q, VGPR, Part, Issued[Q]);
}

void WaitCounters::forget(Queue Q, unsigned VGPR, Halves Part) {
  setWriter(Q, VGPR, Part, 0);
}

bool WaitCounters::isPending(unsigned VGPR, Halves Part) const {
  for (unsigned Half : {0, 1})
    for (Queue Q : {VectorMemory, LDS})
      if (Part >> Half & 1 && Writers[2 * VGPR + Half][Q] > Completed[Q])
        return true;
  return false;
}
