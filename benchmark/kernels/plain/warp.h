//===- warp.h - The usual butterflies -------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_BENCHMARK_KERNELS_PLAIN_WARP_H
#define XWAVE_BENCHMARK_KERNELS_PLAIN_WARP_H

#include <cuda_fp16.h>

#define KERNEL extern "C" __global__ void
#define DEVICE static __device__ __forceinline__
#define UNROLL _Pragma("unroll")

constexpr unsigned Lanes = 32, Everyone = ~0U;

DEVICE unsigned lane() { return threadIdx.x % Lanes; }

template <unsigned Threads> DEVICE unsigned globalWarp() {
  return blockIdx.x * (Threads / Lanes) + threadIdx.x / Lanes;
}

DEVICE float warpSum(float X) {
  UNROLL for (int Offset = Lanes / 2; Offset > 0; Offset /= 2) X +=
      __shfl_xor_sync(Everyone, X, Offset);
  return X;
}

DEVICE float warpMax(float X) {
  UNROLL for (int Offset = Lanes / 2; Offset > 0; Offset /= 2) X =
      fmaxf(X, __shfl_xor_sync(Everyone, X, Offset));
  return X;
}

#endif // XWAVE_BENCHMARK_KERNELS_PLAIN_WARP_H
