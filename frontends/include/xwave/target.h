//===- xwave/target.h - What differs between targets ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The size of a wave, the shape of a workgroup, and its barrier.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_TARGET_H
#define XWAVE_TARGET_H

#include "compiler.h"

#if XWAVE_HAS_INTRINSICS
#include "intrinsics.h"
#endif

// XWAVE_SIZE is defined where the target fixes the size of a wave.
// XWAVE_DETAIL_SIZE is that size in a form that is constant early enough for
// loops to unroll, and XWAVE_DETAIL_WIDEST is a limit for it.
#if defined(XWAVE_DETAIL_NVCC) || defined(__NVPTX__)

#define XWAVE_DETAIL_NVIDIA
#define XWAVE_MIN_SIZE 32
#define XWAVE_SIZE XWAVE_MIN_SIZE
#define XWAVE_DETAIL_SIZE XWAVE_SIZE
#define XWAVE_DETAIL_IS_SHARED(POINTER) 1
#ifdef XWAVE_DETAIL_NVCC
#define XWAVE_DETAIL_THREAD(AXIS, NUMBER) threadIdx.AXIS
#define XWAVE_DETAIL_EXTENT(AXIS, NUMBER) blockDim.AXIS
#define XWAVE_DETAIL_BARRIER(ONLY_SHARED) __syncthreads()
#else
#define XWAVE_DETAIL_THREAD(AXIS, NUMBER) __nvvm_read_ptx_sreg_tid_##AXIS()
#define XWAVE_DETAIL_EXTENT(AXIS, NUMBER) __nvvm_read_ptx_sreg_ntid_##AXIS()
#define XWAVE_DETAIL_BARRIER(ONLY_SHARED) __nvvm_bar_sync(0)
#endif

#elif defined(__AMDGPU__)

#define XWAVE_MIN_SIZE 32
#if defined(__GFX6__) || defined(__GFX7__) || defined(__GFX8__) ||             \
    defined(__GFX9__)
#define XWAVE_SIZE 64
#elif defined(__gfx1250__) || defined(__gfx1251__)
#define XWAVE_SIZE 32
#endif
#define XWAVE_DETAIL_SIZE __builtin_amdgcn_wavefrontsize()
#define XWAVE_DETAIL_THREAD(AXIS, NUMBER) __builtin_amdgcn_workitem_id_##AXIS()
#define XWAVE_DETAIL_EXTENT(AXIS, NUMBER)                                      \
  __builtin_amdgcn_workgroup_size_##AXIS()
#define XWAVE_DETAIL_IS_SHARED(POINTER)                                        \
  __builtin_amdgcn_is_shared(                                                  \
      (const __attribute__((address_space(0))) void *)(POINTER))
#define XWAVE_DETAIL_FENCE(ORDER, ONLY_SHARED)                                 \
  if (ONLY_SHARED)                                                             \
    __builtin_amdgcn_fence(ORDER, "workgroup", "local");                       \
  else                                                                         \
    __builtin_amdgcn_fence(ORDER, "workgroup")
#define XWAVE_DETAIL_BARRIER(ONLY_SHARED)                                      \
  XWAVE_DETAIL_FENCE(__ATOMIC_RELEASE, ONLY_SHARED);                           \
  __builtin_amdgcn_s_barrier();                                                \
  XWAVE_DETAIL_FENCE(__ATOMIC_ACQUIRE, ONLY_SHARED)

#else

#define XWAVE_MIN_SIZE 1
#define XWAVE_DETAIL_SIZE xwave_size()
#define XWAVE_DETAIL_THREAD(AXIS, NUMBER)                                      \
  __builtin_spirv_local_invocation_id(NUMBER)
#define XWAVE_DETAIL_EXTENT(AXIS, NUMBER) __builtin_spirv_workgroup_size(NUMBER)
#define XWAVE_DETAIL_IS_SHARED(POINTER) 0

// __builtin_spirv_group_barrier names no storage class, so it orders no memory.
XWAVE_DETAIL_DEVICE __attribute__((convergent, nothrow)) void
xwave_detail_barrier(int, int, int) __asm__("_Z22__spirv_ControlBarrieriii");
#define XWAVE_DETAIL_ORDER(MEMORY)                                             \
  xwave_detail_barrier(/*Workgroup*/ 2, /*Workgroup*/ 2,                       \
                       /*AcquireRelease*/ 0x8 | /*WorkgroupMemory*/ 0x100 |    \
                           (MEMORY))
#define XWAVE_DETAIL_BARRIER(ONLY_SHARED)                                      \
  if (ONLY_SHARED)                                                             \
    XWAVE_DETAIL_ORDER(0);                                                     \
  else                                                                         \
    XWAVE_DETAIL_ORDER(/*CrossWorkgroupMemory*/ 0x200)

#endif

#ifdef XWAVE_SIZE
#define XWAVE_DETAIL_WIDEST XWAVE_SIZE
#else
#define XWAVE_DETAIL_WIDEST XWAVE_MAX_SIZE
#endif

// Up to this many integers, a loop beats a reduction. From sm_80 on, the latter
// is one instruction.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define XWAVE_DETAIL_LOOP_WAVES 2
#else
#define XWAVE_DETAIL_LOOP_WAVES 8
#endif

/// Declares a variable that a workgroup shares, aligned for the widest loads.
#if defined(XWAVE_DETAIL_NVCC)
#define XWAVE_SHARED __shared__ __align__(16)
#elif defined(__CUDA__) || defined(__HIP__)
#define XWAVE_SHARED static __attribute__((shared, aligned(16)))
#elif defined(__OPENCL_C_VERSION__)
#define XWAVE_SHARED __local __attribute__((aligned(16)))
#else
#define XWAVE_SHARED                                                           \
  static __attribute__((address_space(3), loader_uninitialized, aligned(16)))
#endif

/// How many elements the scratch of a workgroup operation needs.
#define XWAVE_SCRATCH_SIZE(THREADS)                                            \
  (((THREADS) + XWAVE_MIN_SIZE - 1) / XWAVE_MIN_SIZE)

/// The caller's place in its workgroup, along x.
static XWAVE_DETAIL_INLINE unsigned xwave_thread_id(void) {
  return (unsigned)XWAVE_DETAIL_THREAD(x, 0);
}

/// Its place among all of the workgroup's threads, x first.
static XWAVE_DETAIL_INLINE unsigned xwave_flat_thread_id(void) {
  unsigned Row = (unsigned)XWAVE_DETAIL_THREAD(z, 2) *
                     (unsigned)XWAVE_DETAIL_EXTENT(y, 1) +
                 (unsigned)XWAVE_DETAIL_THREAD(y, 1);
  return Row * (unsigned)XWAVE_DETAIL_EXTENT(x, 0) + xwave_thread_id();
}

/// How many threads the workgroup has.
static XWAVE_DETAIL_INLINE unsigned xwave_workgroup_size(void) {
  return (unsigned)XWAVE_DETAIL_EXTENT(x, 0) *
         (unsigned)XWAVE_DETAIL_EXTENT(y, 1) *
         (unsigned)XWAVE_DETAIL_EXTENT(z, 2);
}

/// Waits for the workgroup, and orders its accesses to shared variables.
static XWAVE_DETAIL_INLINE void xwave_workgroup_barrier(void) {
  XWAVE_DETAIL_BARRIER(1);
}

// The same for the memory that a pointer's type, or else its value, names.
#ifdef __OPENCL_C_VERSION__
#define XWAVE_DETAIL_LOCAL __local
#define XWAVE_DETAIL_GLOBAL __global
#else
#define XWAVE_DETAIL_LOCAL __attribute__((address_space(3)))
#define XWAVE_DETAIL_GLOBAL __attribute__((address_space(1)))
#endif
#ifdef __cplusplus
#define XWAVE_DETAIL_OVERLOAD static XWAVE_DETAIL_INLINE
#else
#define XWAVE_DETAIL_OVERLOAD                                                  \
  static __attribute__((overloadable)) XWAVE_DETAIL_INLINE
#endif
#define XWAVE_DETAIL_SYNC(SPACE, ONLY_SHARED)                                  \
  XWAVE_DETAIL_OVERLOAD void xwave_detail_sync(                                \
      SPACE const volatile void *Scratch) {                                    \
    (void)Scratch;                                                             \
    XWAVE_DETAIL_BARRIER(ONLY_SHARED);                                         \
  }
#ifndef XWAVE_DETAIL_NVCC
XWAVE_DETAIL_SYNC(XWAVE_DETAIL_LOCAL, 1)
XWAVE_DETAIL_SYNC(XWAVE_DETAIL_GLOBAL, 0)
#endif
#ifdef __OPENCL_C_VERSION__
XWAVE_DETAIL_SYNC(, 0)
#else
XWAVE_DETAIL_SYNC(, XWAVE_DETAIL_IS_SHARED(Scratch))
#endif

#endif // XWAVE_TARGET_H
