// Each kernel applies one function, under a mask that the compiler cannot know.

#include <gpuintrin.h>

#define KERNEL(NAME, T, RESULT)                                                \
  __gpu_kernel void NAME(__gpu_global T *Values, uint64_t Mask) {              \
    (void)Mask;                                                                \
    T X = Values[__gpu_thread_id_x()];                                         \
    Values[__gpu_thread_id_x()] = RESULT;                                      \
  }

// What the others are counted against. Its operation is one instruction.
KERNEL(increment, uint32_t, X + 1)

KERNEL(lane_sum_u32, uint32_t, __gpu_lane_sum_u32(Mask, X))
KERNEL(lane_sum_u64, uint64_t, __gpu_lane_sum_u64(Mask, X))
KERNEL(lane_sum_f32, float, __gpu_lane_sum_f32(Mask, X))
KERNEL(lane_sum_f64, double, __gpu_lane_sum_f64(Mask, X))
KERNEL(lane_scan_u32, uint32_t, __gpu_lane_scan_u32(Mask, X))
KERNEL(lane_scan_f32, uint32_t, __gpu_lane_scan_f32(Mask, X))
KERNEL(shuffle_idx_u32, uint32_t,
       __gpu_shuffle_idx_u32(Mask, X >> 27, X, __gpu_num_lanes()))
KERNEL(match_any_u32, uint64_t, __gpu_match_any_u32(Mask, X))
