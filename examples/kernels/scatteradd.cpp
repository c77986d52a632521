//===- scatteradd.cpp - Add values into bins, by key ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The lanes with one key sum their values, so that only the first of them
/// needs an atomic.
///
//===----------------------------------------------------------------------===//

#include "device.h"

KERNEL scatteradd(const GLOBAL int *__restrict Keys,
                  const GLOBAL float *__restrict Values,
                  GLOBAL float *__restrict Bins) {
  unsigned At = globalThread<256>();
  int Key = Keys[At];
  xwave::lane_mask Peers = xwave::match(Key, team());
  float Sum = xwave::reduce_among<op::add>(Values[At], Peers, team());
  if (!(Peers & ~(XWAVE_FULL_WAVE << xwave::lane_id())))
    addAtomically(Bins + Key, Sum);
}
