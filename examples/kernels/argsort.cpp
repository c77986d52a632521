//===- argsort.cpp - The order of rows of 128 -----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A team sorts a row in its registers, with the columns as items.
///
//===----------------------------------------------------------------------===//

#include "device.h"

KERNEL argsort(const GLOBAL float *__restrict Rows,
               GLOBAL int *__restrict Orders) {
  constexpr unsigned Columns = 128, Each = Columns / Lanes;
  unsigned First = globalTeam<128>() * Columns;
  float Keys[Each];
  int Items[Each];
  UNROLL for (unsigned I = 0; I < Each; ++I) {
    Items[I] = int(I * Lanes + lane());
    Keys[I] = Rows[First + Items[I]];
  }
  xwave::sort(Keys, Items, team());
  UNROLL for (unsigned I = 0; I < Each; ++I) Orders[First + lane() * Each + I] =
      Items[I];
}
