// The barrier of a workgroup operation orders the memory that its scratch is
// in.

// RUN: %clang-amdgpu -mcpu=gfx1100 -O2 -S %s -o - | FileCheck %s

#include <gpuintrin.h>
#include <xwave.h>

// CHECK-LABEL: inGlobalMemory:
// CHECK: global_store_b32
// CHECK: s_waitcnt_vscnt null, 0x0
// CHECK: s_barrier
// CHECK: buffer_gl0_inv
__gpu_kernel void inGlobalMemory(__gpu_global int *Out) {
  int Thread = (int)xwave_thread_id();
  Out[Thread] = xwave_workgroup_reduce(add, Thread, 128, Out + 128);
}

// CHECK-LABEL: inSharedMemory:
// CHECK: s_barrier
// CHECK-NOT: buffer_gl0_inv
// CHECK: s_endpgm
__gpu_kernel void inSharedMemory(__gpu_global int *Out) {
  XWAVE_SHARED int Scratch[XWAVE_SCRATCH_SIZE(128)];
  int Thread = (int)xwave_thread_id();
  Out[Thread] = xwave_workgroup_reduce(add, Thread, 128, Scratch);
}
