//===- rows.cpp - Softmax, layer norm and prefix sums ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Kernels on the rows of a matrix, from one source for AMDGPU, NVPTX and
/// SPIR-V. A kernel's name has its rows' length and the threads that share a
/// row. Up to 32 threads are a cluster of a wave, which must be that wide, in a
/// workgroup of 256. More are a workgroup of their own.
///
//===----------------------------------------------------------------------===//

#include <gpuintrin.h>
#include <xwave.h>

using xwave::op;

/// A thread loads and stores four elements at once.
template <typename T> using Quad = T __attribute__((ext_vector_type(4)));
using Floats = __gpu_global Quad<float> *__restrict;
using Counts = __gpu_global Quad<unsigned> *__restrict;

constexpr unsigned MaxCluster = 32, ClusteredThreads = 256;

/// The caller's first quad. Its later ones follow \p Threads apart.
template <unsigned Columns, unsigned Threads> static uint64_t firstQuad() {
  unsigned Row = __gpu_block_id_x(), Thread = xwave::thread_id();
  if constexpr (Threads <= MaxCluster) {
    Row = Row * (ClusteredThreads / Threads) + Thread / Threads;
    Thread %= Threads;
  }
  return uint64_t(Row) * (Columns / 4) + Thread;
}

/// Each \p Step of a kernel has scratch of its own, which spares a barrier.
template <op Op, unsigned Threads, unsigned Step>
static float reduceRow(float Partial) {
  if constexpr (Threads <= MaxCluster) {
    return xwave::reduce<Op>(Partial, xwave::full_wave<Threads>());
  } else {
    XWAVE_SHARED float Scratch[XWAVE_SCRATCH_SIZE(Threads)];
    return xwave::workgroup_reduce<Op, Threads>(Partial, Scratch);
  }
}

static float sum(Quad<float> Q) { return (Q.x + Q.y) + (Q.z + Q.w); }

static float largest(Quad<float> Q) {
  return __builtin_fmaxf(__builtin_fmaxf(Q.x, Q.y), __builtin_fmaxf(Q.z, Q.w));
}

template <unsigned Columns, unsigned Threads>
static void softmax(Floats In, Floats Out) {
  constexpr unsigned Quads = Columns / 4 / Threads;
  constexpr float Log2E = 1.44269504F;
  uint64_t First = firstQuad<Columns, Threads>();

  Quad<float> Row[Quads];
  for (unsigned I = 0; I < Quads; ++I)
    Row[I] = In[First + I * Threads];

  float Max = largest(Row[0]);
  for (unsigned I = 1; I < Quads; ++I)
    Max = __builtin_fmaxf(Max, largest(Row[I]));
  Max = reduceRow<op::max, Threads, 0>(Max);

  for (Quad<float> &Each : Row)
    Each = __builtin_elementwise_exp2((Each - Max) * Log2E);
  float Sum = sum(Row[0]);
  for (unsigned I = 1; I < Quads; ++I)
    Sum += sum(Row[I]);
  float Scale = 1 / reduceRow<op::add, Threads, 1>(Sum);

  for (unsigned I = 0; I < Quads; ++I)
    Out[First + I * Threads] = Row[I] * Scale;
}

template <unsigned Columns, unsigned Threads>
static void layerNorm(Floats In, Floats Out, Floats Gains, Floats Biases) {
  constexpr unsigned Quads = Columns / 4 / Threads;
  constexpr float Epsilon = 1e-5F;
  uint64_t First = firstQuad<Columns, Threads>();

  Quad<float> Row[Quads];
  for (unsigned I = 0; I < Quads; ++I)
    Row[I] = In[First + I * Threads];

  float Sum = sum(Row[0]);
  for (unsigned I = 1; I < Quads; ++I)
    Sum += sum(Row[I]);
  float Mean = reduceRow<op::add, Threads, 0>(Sum) / Columns;

  for (Quad<float> &Each : Row)
    Each -= Mean;
  float Squares = sum(Row[0] * Row[0]);
  for (unsigned I = 1; I < Quads; ++I)
    Squares += sum(Row[I] * Row[I]);
  float Variance = reduceRow<op::add, Threads, 1>(Squares) / Columns;
  float Scale = 1 / __builtin_sqrtf(Variance + Epsilon);

  for (unsigned I = 0; I < Quads; ++I) {
    unsigned Column = I * Threads + xwave::thread_id() % Threads;
    Out[First + I * Threads] = Row[I] * Scale * Gains[Column] + Biases[Column];
  }
}

/// Inclusive sums, a quad for each thread at a time.
template <unsigned Columns, unsigned Threads>
static void prefixSum(Counts In, Counts Out) {
  // Each scan's barrier frees the scratch of the one before it.
  XWAVE_SHARED unsigned Scratch[2][XWAVE_SCRATCH_SIZE(Threads)];
  uint64_t First = firstQuad<Columns, Threads>();
  unsigned Carry = 0;
#pragma nounroll
  for (unsigned I = 0; I < Columns / 4 / Threads; ++I) {
    Quad<unsigned> Sums = In[First + I * Threads];
    Sums.y += Sums.x;
    Sums.z += Sums.y;
    Sums.w += Sums.z;
    unsigned Before =
        xwave::workgroup_exscan<op::add, Threads>(Sums.w, Scratch[I % 2]);
    Out[First + I * Threads] = Sums + (Carry + Before);
    Carry += xwave::workgroup_total<op::add, Threads>(Scratch[I % 2]);
  }
}

#define KERNEL(NAME, COLUMNS, THREADS)                                         \
  extern "C" __gpu_kernel void NAME##_##COLUMNS##_##THREADS

#define NORMALIZE(COLUMNS, THREADS)                                            \
  KERNEL(softmax, COLUMNS, THREADS)(Floats In, Floats Out) {                   \
    softmax<COLUMNS, THREADS>(In, Out);                                        \
  }                                                                            \
  KERNEL(layer_norm, COLUMNS, THREADS)(Floats In, Floats Out, Floats Gains,    \
                                       Floats Biases) {                        \
    layerNorm<COLUMNS, THREADS>(In, Out, Gains, Biases);                       \
  }

#define SCAN(COLUMNS, THREADS)                                                 \
  KERNEL(prefix_sum, COLUMNS, THREADS)(Counts In, Counts Out) {                \
    prefixSum<COLUMNS, THREADS>(In, Out);                                      \
  }

NORMALIZE(32, 8)
NORMALIZE(128, 32)
NORMALIZE(256, 32)
NORMALIZE(1024, 128)
NORMALIZE(4096, 256)
NORMALIZE(16384, 1024)

SCAN(512, 128)
SCAN(1024, 256)
SCAN(65536, 256)
SCAN(65536, 1024)
