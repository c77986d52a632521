//===- sparse.cpp - A sparse matrix with short rows -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each thread has one entry, in the order of the rows. A segmented reduction
/// sums each row, and its first lane adds that to the product.
///
//===----------------------------------------------------------------------===//

#include "device.h"

KERNEL sparse(const GLOBAL int *__restrict Rows,
              const GLOBAL int *__restrict Columns,
              const GLOBAL float *__restrict Entries,
              const GLOBAL float *__restrict Vector,
              GLOBAL float *__restrict Product) {
  unsigned At = globalThread<256>();
  int Row = Rows[At];
  float Sum = Entries[At] * Vector[Columns[At]];
  bool Head = xwave::shuffle_up(Row, 1, team()) != Row || lane() == 0;
  Sum = xwave::segmented_reduce<op::add>(Sum, Head, team());
  if (Head)
    addAtomically(Product + Row, Sum);
}
