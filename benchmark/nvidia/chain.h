//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The timed kernel around a warp operation, in CUDA.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_BENCHMARK_NVIDIA_CHAIN_H
#define XWAVE_BENCHMARK_NVIDIA_CHAIN_H

#include <cstdint>
#include <type_traits>

constexpr unsigned WarpSize = 32;

template <typename T, int N> struct alignas(sizeof(T) * N) Vector {
  T Elements[N];

  __device__ Vector operator+(Vector Other) const {
    for (int I = 0; I < N; ++I)
      Other.Elements[I] = Elements[I] + Other.Elements[I];
    return Other;
  }
};

/// \p Kept, but not before \p Awaited is known.
template <typename T>
static __device__ T after(T Kept, T Awaited, unsigned Zero) {
  using Word = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  Word Result[sizeof(T) / sizeof(Word)], Other[sizeof(T) / sizeof(Word)];
  memcpy(Result, &Kept, sizeof(T));
  memcpy(Other, &Awaited, sizeof(T));
  for (size_t I = 0; I < sizeof(T) / sizeof(Word); ++I)
    Result[I] ^= Other[I] & Zero;
  memcpy(&Kept, Result, sizeof(T));
  return Kept;
}

/// A dependent chain of steps, each the operation and an add. Every round
/// starts again from the input, so its first result can be checked.
template <int Steps, typename Peer, typename T = typename Peer::Value>
static __device__ void chain(const void *In, void *Out, long long *Cycles,
                             unsigned Rounds, unsigned Callers, unsigned Zero) {
  if (Peer::Masked && !(Callers >> threadIdx.x % WarpSize & 1))
    return;
  Peer Operation;
  T Own = static_cast<const T *>(In)[threadIdx.x], Last = Own, First;
  long long Start = clock64();
#pragma unroll 1
  do {
    First = Operation(after(Own, Last, Zero));
    Last = First + Own;
#pragma unroll
    for (int Step = 1; Step < Steps; ++Step)
      Last = Operation(Last) + Own;
  } while (--Rounds);
  *Cycles = clock64() - Start;
  static_cast<T *>(Out)[blockIdx.x * blockDim.x + threadIdx.x] =
      after(First, Last, Zero);
}

// Unless one block is enough, ptxas saves registers at the cost of latency.
#define KERNEL(NAME, ...)                                                      \
  extern "C" __global__ __launch_bounds__(BlockThreads, 1) void NAME(          \
      const void *In, void *Out, long long *Cycles, unsigned Rounds,           \
      unsigned Callers, unsigned Zero) {                                       \
    chain<ChainSteps, __VA_ARGS__>(In, Out, Cycles, Rounds, Callers, Zero);    \
  }

#endif // XWAVE_BENCHMARK_NVIDIA_CHAIN_H
