//===- peers.cu - The example's kernels on CUB ----------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// examples/header/rows.cpp with the same accesses and arithmetic, and with CUB
/// for the reductions and scans. RAKING selects CUB's other block algorithms.
/// peers.inc lists the kernels.
///
//===----------------------------------------------------------------------===//

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>

constexpr unsigned WarpSize = 32, ClusteredThreads = 256;
constexpr auto Reduction = RAKING ? cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY
                                  : cub::BLOCK_REDUCE_WARP_REDUCTIONS;
constexpr auto Scan =
    RAKING ? cub::BLOCK_SCAN_RAKING_MEMOIZE : cub::BLOCK_SCAN_WARP_SCANS;

using Floats = float4 *__restrict__;
using Counts = uint4 *__restrict__;
using Plus = cuda::std::plus<>;

struct Larger {
  __device__ float operator()(float A, float B) const { return fmaxf(A, B); }
};

template <unsigned Columns, unsigned Threads>
static __device__ uint64_t firstQuad() {
  unsigned Row = blockIdx.x, Thread = threadIdx.x;
  if constexpr (Threads <= WarpSize) {
    Row = Row * (ClusteredThreads / Threads) + Thread / Threads;
    Thread %= Threads;
  }
  return uint64_t(Row) * (Columns / 4) + Thread;
}

/// CUB gives a reduction to the first thread alone, which passes it on.
template <typename Op, unsigned Threads, unsigned Step>
static __device__ float reduceRow(float Partial) {
  if constexpr (Threads <= WarpSize) {
    using Warp = cub::WarpReduce<float, Threads>;
    __shared__ typename Warp::TempStorage Unused;
    return __shfl_sync(~0U, Warp(Unused).Reduce(Partial, Op()), 0, Threads);
  } else {
    using Block = cub::BlockReduce<float, Threads, Reduction>;
    __shared__ typename Block::TempStorage Scratch;
    __shared__ float Total;
    Partial = Block(Scratch).Reduce(Partial, Op());
    if (threadIdx.x == 0)
      Total = Partial;
    __syncthreads();
    return Total;
  }
}

template <typename Op> static __device__ float fold(float4 Q) {
  return Op()(Op()(Q.x, Q.y), Op()(Q.z, Q.w));
}

template <typename Function>
static __device__ float4 map(float4 Q, Function Apply) {
  return {Apply(Q.x), Apply(Q.y), Apply(Q.z), Apply(Q.w)};
}

template <unsigned Columns, unsigned Threads>
static __device__ void softmax(Floats In, Floats Out) {
  constexpr unsigned Quads = Columns / 4 / Threads;
  constexpr float Log2E = 1.44269504F;
  uint64_t First = firstQuad<Columns, Threads>();

  float4 Row[Quads];
  for (unsigned I = 0; I < Quads; ++I)
    Row[I] = In[First + I * Threads];

  float Max = fold<Larger>(Row[0]);
  for (unsigned I = 1; I < Quads; ++I)
    Max = fmaxf(Max, fold<Larger>(Row[I]));
  Max = reduceRow<Larger, Threads, 0>(Max);

  for (float4 &Each : Row)
    Each = map(Each, [=](float X) { return exp2f((X - Max) * Log2E); });
  float Sum = fold<Plus>(Row[0]);
  for (unsigned I = 1; I < Quads; ++I)
    Sum += fold<Plus>(Row[I]);
  float Scale = 1 / reduceRow<Plus, Threads, 1>(Sum);

  for (unsigned I = 0; I < Quads; ++I)
    Out[First + I * Threads] = map(Row[I], [=](float X) { return X * Scale; });
}

template <unsigned Columns, unsigned Threads>
static __device__ void layerNorm(Floats In, Floats Out, Floats Gains,
                                 Floats Biases) {
  constexpr unsigned Quads = Columns / 4 / Threads;
  constexpr float Epsilon = 1e-5F;
  uint64_t First = firstQuad<Columns, Threads>();

  float4 Row[Quads];
  for (unsigned I = 0; I < Quads; ++I)
    Row[I] = In[First + I * Threads];

  float Sum = fold<Plus>(Row[0]);
  for (unsigned I = 1; I < Quads; ++I)
    Sum += fold<Plus>(Row[I]);
  float Mean = reduceRow<Plus, Threads, 0>(Sum) / Columns;

  for (float4 &Each : Row)
    Each = map(Each, [=](float X) { return X - Mean; });
  auto Square = [](float X) { return X * X; };
  float Squares = fold<Plus>(map(Row[0], Square));
  for (unsigned I = 1; I < Quads; ++I)
    Squares += fold<Plus>(map(Row[I], Square));
  float Variance = reduceRow<Plus, Threads, 1>(Squares) / Columns;
  float Scale = 1 / sqrtf(Variance + Epsilon);

  for (unsigned I = 0; I < Quads; ++I) {
    unsigned Column = I * Threads + threadIdx.x % Threads;
    float4 Q = map(Row[I], [=](float X) { return X * Scale; });
    float4 Gain = Gains[Column], Bias = Biases[Column];
    Out[First + I * Threads] = {Q.x * Gain.x + Bias.x, Q.y * Gain.y + Bias.y,
                                Q.z * Gain.z + Bias.z, Q.w * Gain.w + Bias.w};
  }
}

template <unsigned Columns, unsigned Threads>
static __device__ void prefixSum(Counts In, Counts Out) {
  using Block = cub::BlockScan<unsigned, Threads, Scan>;
  __shared__ typename Block::TempStorage Scratch[2];
  uint64_t First = firstQuad<Columns, Threads>();
  unsigned Carry = 0;
#pragma unroll 1
  for (unsigned I = 0; I < Columns / 4 / Threads; ++I) {
    uint4 Sums = In[First + I * Threads];
    Sums.y += Sums.x;
    Sums.z += Sums.y;
    Sums.w += Sums.z;
    unsigned Before, Total;
    Block(Scratch[I % 2]).ExclusiveSum(Sums.w, Before, Total);
    Before += Carry;
    Out[First + I * Threads] = {Sums.x + Before, Sums.y + Before,
                                Sums.z + Before, Sums.w + Before};
    Carry += Total;
  }
}

#define KERNEL(NAME, COLUMNS, THREADS)                                         \
  extern "C" __global__ void NAME##_##COLUMNS##_##THREADS

#define SOFTMAX(COLUMNS, THREADS)                                              \
  KERNEL(softmax, COLUMNS, THREADS)(Floats In, Floats Out) {                   \
    softmax<COLUMNS, THREADS>(In, Out);                                        \
  }
#define LAYER_NORM(COLUMNS, THREADS)                                           \
  KERNEL(layer_norm, COLUMNS, THREADS)(Floats In, Floats Out, Floats Gains,    \
                                       Floats Biases) {                        \
    layerNorm<COLUMNS, THREADS>(In, Out, Gains, Biases);                       \
  }
#define PREFIX_SUM(COLUMNS, THREADS)                                           \
  KERNEL(prefix_sum, COLUMNS, THREADS)(Counts In, Counts Out) {                \
    prefixSum<COLUMNS, THREADS>(In, Out);                                      \
  }
#include "peers.inc"
