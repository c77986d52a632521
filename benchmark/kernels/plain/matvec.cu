//===- matvec.cu - A quantized matrix times 8 vectors ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm and launch shape of ggml's mul_mat_vec_q for 8 columns: two
/// warps share two rows, and the first one sums each of the 16 results.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

KERNEL matvec(const long long *__restrict Matrix,
              const float *__restrict MatrixScales,
              const long long *__restrict Vectors,
              const float *__restrict VectorScales, float *__restrict Products,
              unsigned Columns) {
  constexpr unsigned Rows = 2, Batch = 8, Threads = 64, WordsPerBlock = 4;
  unsigned Words = Columns / 8, Blocks = Words / WordsPerBlock,
           Row = blockIdx.x * Rows;

  float Sums[Batch * Rows] = {};
  for (unsigned At = threadIdx.x; At < Words; At += Threads) {
    UNROLL for (unsigned I = 0; I < Batch * Rows; ++I) {
      long long Left = Matrix[(Row + I % Rows) * Words + At],
                Right = Vectors[I / Rows * Words + At];
      int Dot = __dp4a(int(Left), int(Right),
                       __dp4a(int(Left >> 32), int(Right >> 32), 0));
      Sums[I] += MatrixScales[(Row + I % Rows) * Blocks + At / WordsPerBlock] *
                 VectorScales[I / Rows * Blocks + At / WordsPerBlock] *
                 float(Dot);
    }
  }

  __shared__ float Second[Batch * Rows][Lanes];
  if (threadIdx.x >= Lanes) {
    UNROLL for (unsigned I = 0; I < Batch * Rows; ++I) Second[I][lane()] =
        Sums[I];
  }
  __syncthreads();
  if (threadIdx.x >= Lanes)
    return;
  UNROLL for (unsigned Vector = 0; Vector < Batch; ++Vector) {
    float Upper = warpSum(Sums[Vector * Rows] + Second[Vector * Rows][lane()]);
    float Lower =
        warpSum(Sums[Vector * Rows + 1] + Second[Vector * Rows + 1][lane()]);
    if (lane() < Rows)
      Products[(Row + lane()) * Batch + Vector] = lane() ? Lower : Upper;
  }
}
