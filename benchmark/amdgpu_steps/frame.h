//===- frame.h - The kernel around a step ---------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A step turns some words of each lane into others. Its kernel has loaded all
/// of them before the step starts, and stores none before it ends.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_BENCHMARK_AMDGPU_STEPS_FRAME_H
#define XWAVE_BENCHMARK_AMDGPU_STEPS_FRAME_H

#include <gpuintrin.h>

#define DEVICE [[maybe_unused]] static __attribute__((always_inline))
#define UNROLL _Pragma("unroll")

constexpr unsigned Lanes = LANES, Chosen = 8;

DEVICE unsigned lane() { return __builtin_amdgcn_workitem_id_x() % Lanes; }
DEVICE int toInteger(float Word) { return __builtin_bit_cast(int, Word); }
DEVICE float toWord(int Integer) { return __builtin_bit_cast(float, Integer); }

template <unsigned N, unsigned M, void (*Step)(float (&)[N], float (&)[M])>
DEVICE void frame(const __gpu_global float *From, __gpu_global float *To) {
  float In[N], Out[M];
  UNROLL for (unsigned I = 0; I < N; ++I) In[I] = From[I * Lanes + lane()];
  UNROLL for (float &Word : In) asm volatile("" : "+v"(Word));
  __builtin_amdgcn_sched_barrier(0);
  Step(In, Out);
  UNROLL for (float &Word : Out) asm volatile("" : "+v"(Word));
  __builtin_amdgcn_sched_barrier(0);
  UNROLL for (unsigned I = 0; I < M; ++I) To[I * Lanes + lane()] = Out[I];
}

#define KERNEL(NAME, N, M, ...)                                                \
  extern "C" __gpu_kernel void NAME(const __gpu_global float *From,            \
                                    __gpu_global float *To) {                  \
    frame<N, M, __VA_ARGS__>(From, To);                                        \
  }

/// The step that takes no instruction.
template <unsigned N, unsigned M>
DEVICE void nothing(float (&)[N], float (&Out)[M]) {
  UNROLL for (float &Word : Out) asm volatile("" : "=v"(Word));
}

/// Welford's summary of some numbers. Squares is about their mean.
struct Moments {
  float Count, Mean, Squares;
};

DEVICE Moments merge(Moments A, Moments B) {
  float Count = A.Count + B.Count, Gap = B.Mean - A.Mean;
  float Step = Gap * B.Count * __builtin_amdgcn_rcpf(Count);
  return {Count, A.Mean + Step, A.Squares + B.Squares + Gap * Step * A.Count};
}

#endif // XWAVE_BENCHMARK_AMDGPU_STEPS_FRAME_H
