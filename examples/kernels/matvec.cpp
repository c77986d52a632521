//===- matvec.cpp - A quantized matrix times 8 vectors --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Blocks of 32 bytes share a scale. A workgroup of two teams computes 2 rows
/// for 8 vectors, and reduce_scatter gives each of the 16 sums to a lane.
///
//===----------------------------------------------------------------------===//

#include "device.h"

KERNEL matvec(const GLOBAL long long *__restrict Matrix,
              const GLOBAL float *__restrict MatrixScales,
              const GLOBAL long long *__restrict Vectors,
              const GLOBAL float *__restrict VectorScales,
              GLOBAL float *__restrict Products, unsigned Columns) {
  constexpr unsigned Rows = 2, Batch = 8, Threads = 64, WordsPerBlock = 4;
  unsigned Words = Columns / 8, Blocks = Words / WordsPerBlock,
           Row = blockId() * Rows;

  float Sums[Batch * Rows] = {};
  for (unsigned At = xwave::thread_id(); At < Words; At += Threads) {
    UNROLL for (unsigned I = 0; I < Batch * Rows; ++I) {
      long long Left = Matrix[(Row + I % Rows) * Words + At],
                Right = Vectors[I / Rows * Words + At];
      int Dot = dotBytes(int(Left), int(Right),
                         dotBytes(int(Left >> 32), int(Right >> 32), 0));
      Sums[I] += MatrixScales[(Row + I % Rows) * Blocks + At / WordsPerBlock] *
                 VectorScales[I / Rows * Blocks + At / WordsPerBlock] *
                 float(Dot);
    }
  }

  XWAVE_SHARED float Second[Lanes];
  float Sum = xwave::reduce_scatter<op::add>(Sums, team());
  if (xwave::thread_id() >= Lanes)
    Second[lane()] = Sum;
  xwave::workgroup_barrier();
  if (xwave::thread_id() < Batch * Rows)
    Products[(Row + lane() % Rows) * Batch + lane() / Rows] =
        Sum + Second[lane()];
}
