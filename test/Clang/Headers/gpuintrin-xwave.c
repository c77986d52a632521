// REQUIRES: amdgpu-registered-target, nvptx-registered-target
// DEFINE: %{emit} = %clang -nogpulib -ffreestanding -O1 -S -emit-llvm %s -o -
// DEFINE: %{amdgpu} = %{emit} --target=amdgcn-amd-amdhsa
// DEFINE: %{nvptx} = %{emit} --target=nvptx64-nvidia-cuda
// RUN: %{amdgpu} -mcpu=gfx942 | FileCheck %s --check-prefixes=CHECK,PERMUTE
// RUN: %{amdgpu} -mcpu=gfx1100 -mwavefrontsize64 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SHUFFLE
// RUN: %{nvptx} -march=sm_70 | FileCheck %s --check-prefixes=CHECK,SHUFFLE
// RUN: %{nvptx} -march=sm_60 | FileCheck %s --check-prefix=OLD

// OLD-NOT: llvm.xwave

#include <gpuintrin.h>

// CHECK-LABEL: @sum(
// CHECK:       call i64 @llvm.xwave.reduce.add.i64(
uint64_t sum(uint64_t m, uint64_t x) { return __gpu_lane_sum_u64(m, x); }

// Floats ask for the tree, whose order is defined.
// CHECK-LABEL: @sum_of_floats(
// CHECK:       call {{.*}}@llvm.xwave.reduce.fadd.f32({{.*}} 2)
float sum_of_floats(uint64_t m, float x) { return __gpu_lane_sum_f32(m, x); }

// CHECK-LABEL: @scan(
// CHECK:       call i32 @llvm.xwave.scan.add.i32(
uint32_t scan(uint64_t m, uint32_t x) { return __gpu_lane_scan_u32(m, x); }

// CHECK-LABEL: @broadcast(
// CHECK:       call i32 @llvm.xwave.shuffle.idx.i32(
uint32_t broadcast(uint64_t m, uint32_t x) {
  return __gpu_shuffle_idx_u32(m, 3, x, __gpu_num_lanes());
}

// CHECK-LABEL: @gather(
// PERMUTE:     call {{.*}}@llvm.amdgcn.ds.bpermute(
// SHUFFLE:     call i32 @llvm.xwave.shuffle.idx.i32(
uint32_t gather(uint64_t m, uint32_t i, uint32_t x) {
  return __gpu_shuffle_idx_u32(m, i, x, __gpu_num_lanes());
}

// CHECK-LABEL: @match(
// CHECK:       call {{.*}}@llvm.xwave.match.i32(
uint64_t match(uint64_t m, uint32_t x) { return __gpu_match_any_u32(m, x); }
