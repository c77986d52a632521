//===- argsort.cu - The order of rows of 128 ------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm and launch shape of ggml's k_argsort_f32_i32: a block for each
/// row, and a bitonic sort of indices in shared memory.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

KERNEL argsort(const float *__restrict Rows, int *__restrict Orders) {
  constexpr unsigned Columns = 128;
  __shared__ int Order[Columns];
  const float *Row = Rows + blockIdx.x * Columns;
  unsigned Own = threadIdx.x;
  Order[Own] = Own;
  __syncthreads();
  for (unsigned Run = 2; Run <= Columns; Run *= 2) {
    for (unsigned Gap = Run / 2; Gap > 0; Gap /= 2) {
      unsigned Other = Own ^ Gap;
      if (Other > Own) {
        int Lower = Order[Own], Upper = Order[Other];
        if (Own & Run ? Row[Lower] < Row[Upper] : Row[Lower] > Row[Upper]) {
          Order[Own] = Upper;
          Order[Other] = Lower;
        }
      }
      __syncthreads();
    }
  }
  Orders[blockIdx.x * Columns + Own] = Order[Own];
}
