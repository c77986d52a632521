// Each kernel calls every lane operation of gpuintrin.h, with one kind of mask.

#include <gpuintrin.h>

// As Lane in cases.py.
typedef struct {
  uint64_t Mask, Integer, Key;
  double Double;
  float Float;
  uint32_t Index;
} Operands;

typedef __gpu_global const Operands *Input;
typedef __gpu_global uint64_t *Output;

#define BITS32(X) __builtin_bit_cast(uint32_t, X)
#define BITS64(X) __builtin_bit_cast(uint64_t, X)

// In the order of FUNCTIONS in model.py.
__attribute__((always_inline)) static void callAll(uint64_t Mask, Operands In,
                                                   Output Out) {
  uint32_t Word = In.Integer, Lanes = __gpu_num_lanes();
  // The sum of these is exact in a float.
  uint32_t Small = Word & 0xffff;
  uint64_t Results[] = {
      __gpu_lane_sum_u32(Mask, Word),
      __gpu_lane_sum_u64(Mask, In.Integer),
      BITS32(__gpu_lane_sum_f32(Mask, In.Float)),
      BITS64(__gpu_lane_sum_f64(Mask, In.Double)),
      __gpu_lane_scan_u32(Mask, Word),
      __gpu_lane_scan_u64(Mask, Word),
      __gpu_lane_scan_f32(Mask, Small),
      __gpu_lane_scan_f64(Mask, Small),
      __gpu_shuffle_idx_u32(Mask, In.Index, Word, Lanes),
      __gpu_shuffle_idx_u64(Mask, In.Index, In.Integer, Lanes),
      BITS32(__gpu_shuffle_idx_f32(Mask, In.Index, In.Float, Lanes)),
      BITS64(__gpu_shuffle_idx_f64(Mask, In.Index, In.Double, Lanes)),
      __gpu_shuffle_idx_u32(Mask, 3, Word, Lanes),
      __gpu_shuffle_idx_u32(Mask, In.Index % 8, Word, 8),
      __gpu_match_any_u32(Mask, In.Key),
      __gpu_match_any_u64(Mask, In.Key),
      __gpu_match_all_u32(Mask, In.Key),
      __gpu_match_all_u64(Mask, In.Key),
  };
  enum { Count = sizeof Results / sizeof *Results };
#pragma unroll
  for (int I = 0; I < Count; ++I)
    Out[__gpu_thread_id_x() * Count + I] = Results[I];
}

__gpu_kernel void constant(Input In, Output Out) {
  callAll(-1, In[__gpu_thread_id_x()], Out);
}

__gpu_kernel void loaded(Input In, Output Out) {
  Operands Own = In[__gpu_thread_id_x()];
  if (Own.Mask)
    callAll(Own.Mask, Own, Out);
}

__gpu_kernel void active(Input In, Output Out) {
  Operands Own = In[__gpu_thread_id_x()];
  if (Own.Mask)
    callAll(__gpu_lane_mask(), Own, Out);
}
