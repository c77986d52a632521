//===- sparse.cu - A sparse matrix with short rows ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm of CUSP's COO product: a thread for each entry, and a scan by
/// shfl.up that compares rows.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

KERNEL sparse(const int *__restrict Rows, const int *__restrict Columns,
              const float *__restrict Entries, const float *__restrict Vector,
              float *__restrict Product) {
  unsigned At = blockIdx.x * 256 + threadIdx.x;
  int Row = Rows[At];
  float Sum = Entries[At] * Vector[Columns[At]];
  UNROLL for (unsigned Offset = 1; Offset < Lanes; Offset *= 2) {
    float Earlier = __shfl_up_sync(Everyone, Sum, Offset);
    if (__shfl_up_sync(Everyone, Row, Offset) == Row && lane() >= Offset)
      Sum += Earlier;
  }
  if (__shfl_down_sync(Everyone, Row, 1) != Row || lane() == Lanes - 1)
    atomicAdd(Product + Row, Sum);
}
