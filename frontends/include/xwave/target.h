//===- xwave/target.h - What differs between targets ----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a workgroup operation needs and the intrinsics do not give.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_TARGET_H
#define XWAVE_TARGET_H

#include "intrinsics.h"

// XWAVE_DETAIL_SIZE is xwave_size() in a form that is constant early enough for
// loops to unroll.
#if defined(__AMDGPU__)

#define XWAVE_MIN_SIZE 32
#define XWAVE_DETAIL_SIZE __builtin_amdgcn_wavefrontsize()
#define XWAVE_DETAIL_THREAD __builtin_amdgcn_workitem_id_x()
#define XWAVE_DETAIL_BARRIER                                                   \
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");              \
  __builtin_amdgcn_s_barrier();                                                \
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local")

#elif defined(__NVPTX__)

#define XWAVE_MIN_SIZE 32
#define XWAVE_DETAIL_SIZE XWAVE_MIN_SIZE
#define XWAVE_DETAIL_THREAD __nvvm_read_ptx_sreg_tid_x()
#define XWAVE_DETAIL_BARRIER __nvvm_bar_sync(0)

#else

#define XWAVE_MIN_SIZE 1
#define XWAVE_DETAIL_SIZE xwave_size()
#define XWAVE_DETAIL_THREAD __builtin_spirv_local_invocation_id(0)

// __builtin_spirv_group_barrier names no storage class, so it orders no memory.
XWAVE_DETAIL_DEVICE __attribute__((convergent, nothrow)) void
xwave_detail_barrier(int, int, int) __asm__("_Z22__spirv_ControlBarrieriii");
#define XWAVE_DETAIL_BARRIER                                                   \
  xwave_detail_barrier(/*Workgroup*/ 2, /*Workgroup*/ 2,                       \
                       /*AcquireRelease*/ 0x8 | /*WorkgroupMemory*/ 0x100)

#endif

// Up to this many integers, a loop beats a reduction. From sm_80 on, the latter
// is one instruction.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define XWAVE_DETAIL_LOOP_WAVES 2
#else
#define XWAVE_DETAIL_LOOP_WAVES 8
#endif

/// Declares a variable that a workgroup shares, aligned for the widest loads.
#if defined(__CUDA__) || defined(__HIP__)
#define XWAVE_SHARED static __attribute__((shared, aligned(16)))
#elif defined(__OPENCL_C_VERSION__)
#define XWAVE_SHARED __local __attribute__((aligned(16)))
#else
#define XWAVE_SHARED                                                           \
  static __attribute__((address_space(3), loader_uninitialized, aligned(16)))
#endif

/// The caller's place in its workgroup, along x.
static XWAVE_DETAIL_INLINE unsigned xwave_thread_id(void) {
  return (unsigned)XWAVE_DETAIL_THREAD;
}

/// Waits for the workgroup, and orders its accesses to shared variables.
static XWAVE_DETAIL_INLINE void xwave_workgroup_barrier(void) {
  XWAVE_DETAIL_BARRIER;
}

#endif // XWAVE_TARGET_H
