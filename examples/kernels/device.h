//===- device.h - What these kernels need beside xwave.h ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// With this file, one source compiles as CUDA, and as plain C++ for AMDGPU and
/// SPIR-V. The kernels need waves of at least 32 lanes.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_EXAMPLES_KERNELS_DEVICE_H
#define XWAVE_EXAMPLES_KERNELS_DEVICE_H

#include <xwave.h>

#ifdef __CUDACC__

#include <cuda_fp16.h>

#define KERNEL extern "C" __global__ void
#define DEVICE static __device__ __forceinline__
#define GLOBAL

using Half = __half;
DEVICE unsigned blockId() { return blockIdx.x; }
DEVICE float exponential(float X) { return __expf(X); }
DEVICE float inverseRoot(float X) { return rsqrtf(X); }
DEVICE float larger(float A, float B) { return fmaxf(A, B); }
DEVICE float magnitude(float X) { return fabsf(X); }
DEVICE float nearest(float X) { return rintf(X); }
DEVICE int dotBytes(int A, int B, int Sum) { return __dp4a(A, B, Sum); }
DEVICE void addAtomically(float *Target, float X) { atomicAdd(Target, X); }

#else

#include <gpuintrin.h>

#define KERNEL extern "C" __gpu_kernel void
#define DEVICE [[maybe_unused]] static __attribute__((always_inline))
#define GLOBAL __gpu_global

using Half = _Float16;
DEVICE unsigned blockId() { return __gpu_block_id_x(); }
DEVICE float exponential(float X) {
  return __builtin_elementwise_exp2(X * 1.44269504F);
}
DEVICE float inverseRoot(float X) { return 1 / __builtin_elementwise_sqrt(X); }
DEVICE float larger(float A, float B) { return __builtin_fmaxf(A, B); }
DEVICE float magnitude(float X) { return __builtin_fabsf(X); }
DEVICE float nearest(float X) { return __builtin_elementwise_rint(X); }
DEVICE int dotBytes(int A, int B, int Sum) {
  for (unsigned Shift = 0; Shift < 32; Shift += 8)
    Sum += static_cast<signed char>(A >> Shift) *
           static_cast<signed char>(B >> Shift);
  return Sum;
}
DEVICE void addAtomically(GLOBAL float *Target, float X) {
  auto *Word = reinterpret_cast<GLOBAL unsigned *>(Target);
  for (unsigned Seen = *Word, Old = ~Seen; Old != Seen;) {
    Old = Seen;
    Seen = __sync_val_compare_and_swap(
        Word, Old,
        __builtin_bit_cast(unsigned, __builtin_bit_cast(float, Old) + X));
  }
}

#endif

#define UNROLL _Pragma("unroll")

using xwave::op;

/// The lanes that share a job: a warp, or half of a wave of 64.
constexpr unsigned Lanes = 32;

DEVICE xwave::group<Lanes> team() { return xwave::full_wave<Lanes>(); }
DEVICE unsigned lane() { return xwave::thread_id() % Lanes; }

/// The number of the caller, or of its team, in a grid of such workgroups.
template <unsigned Threads> DEVICE unsigned globalThread() {
  return blockId() * Threads + xwave::thread_id();
}
template <unsigned Threads> DEVICE unsigned globalTeam() {
  return blockId() * (Threads / Lanes) + xwave::thread_id() / Lanes;
}

#endif // XWAVE_EXAMPLES_KERNELS_DEVICE_H
