//===- operations.cu - Scatters, sorts, keys and combiners ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A step takes N floats and a key in each lane, and gives the lane one float.
/// operations.py lists the kernels in operations.inc.
///
//===----------------------------------------------------------------------===//

#include <xwave.h>

#ifdef __NVCC__
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#endif

#define DEVICE static __device__ __forceinline__
#define UNROLL _Pragma("unroll")

using xwave::full_wave;
using xwave::op;

constexpr unsigned Lanes = 32, Threads = 256, Chosen = 8;

DEVICE unsigned lane() { return threadIdx.x % Lanes; }

/// Each step starts from the same inputs, but not before the last has ended.
template <unsigned N, float (*Step)(float (&)[N], unsigned)>
DEVICE void chain(const float *In, const unsigned *Keys, float *Out,
                  long long *Cycles, unsigned Steps, unsigned Zero) {
  float Own[N], Result = 0;
  UNROLL for (unsigned I = 0; I < N; ++I) Own[I] = In[threadIdx.x * N + I];
  unsigned Key = Keys[threadIdx.x];
  long long Start = clock64();
  _Pragma("unroll 1") for (unsigned Done = 0; Done < Steps; Done += 2) {
    UNROLL for (unsigned Twice = 0; Twice < 2; ++Twice) {
      unsigned None = __float_as_uint(Result) & Zero;
      float Values[N];
      UNROLL for (unsigned I = 0; I < N; ++I) Values[I] =
          __uint_as_float(__float_as_uint(Own[I]) ^ None);
      Result = Step(Values, Key ^ None);
    }
  }
  Out[blockIdx.x * Threads + threadIdx.x] = Result;
  if (blockIdx.x + threadIdx.x == 0)
    *Cycles = clock64() - Start;
}

#define KERNEL(NAME, N, ...)                                                   \
  extern "C" __global__ void NAME(const float *In, const unsigned *Keys,       \
                                  float *Out, long long *Cycles,               \
                                  unsigned Steps, unsigned Zero) {             \
    chain<N, __VA_ARGS__>(In, Keys, Out, Cycles, Steps, Zero);                 \
  }

template <unsigned N> DEVICE float weigh(const float (&Values)[N]) {
  float Sum = 0;
  UNROLL for (unsigned I = 0; I < N; ++I) Sum += Values[I] * float(I + 1);
  return Sum;
}

/// X * Scale + Offset.
struct Affine {
  float Scale, Offset;
};
struct Compose {
  __device__ Affine operator()(Affine Earlier, Affine Later) const {
    return {Earlier.Scale * Later.Scale,
            Earlier.Offset * Later.Scale + Later.Offset};
  }
};

namespace ours {

template <unsigned N> DEVICE float scatter(float (&Values)[N], unsigned) {
  return xwave::reduce_scatter<op::add>(Values, full_wave());
}

DEVICE float argmax(float (&Values)[1], unsigned) {
  auto Best = xwave::argmax(Values[0], int(lane()), full_wave());
  return Best.value + float(Best.index);
}

template <unsigned N> DEVICE float top(float (&Values)[N], unsigned) {
  int Indices[N];
  UNROLL for (unsigned I = 0; I < N; ++I) Indices[I] = I * Lanes + lane();
  auto Best = xwave::top_k<Chosen>(Values, Indices, full_wave());
  return lane() < Chosen ? Best.value + float(Best.index) : 0;
}

template <unsigned N> DEVICE float sort(float (&Values)[N], unsigned) {
  xwave::sort(Values, full_wave());
  return weigh(Values);
}

DEVICE float keyed(float (&Values)[1], unsigned Key) {
  return xwave::reduce_by_key<op::add>(Values[0], Key, full_wave());
}

DEVICE float segmented(float (&Values)[1], unsigned Key) {
  float Sum = xwave::segmented_reduce<op::add>(Values[0], !Key, full_wave());
  return Key ? 0 : Sum;
}

DEVICE float composed(float (&Values)[2], unsigned) {
  Affine All =
      xwave::reduce(Affine{Values[0], Values[1]}, Compose(), full_wave());
  return All.Scale + All.Offset;
}

DEVICE float recurrence(float (&Values)[2], unsigned) {
  Affine Here =
      xwave::scan(Affine{Values[0], Values[1]}, Compose(), full_wave());
  return Here.Scale + Here.Offset;
}

} // namespace ours

#ifdef __NVCC__
namespace peer {

namespace cg = cooperative_groups;
constexpr unsigned Everyone = ~0U;

template <typename Algorithm> DEVICE Algorithm inWarp() {
  __shared__ typename Algorithm::TempStorage Storage[Threads / Lanes];
  return Algorithm(Storage[threadIdx.x / Lanes]);
}

template <unsigned N> DEVICE float scatter(float (&Values)[N], unsigned) {
  UNROLL for (int Offset = Lanes / 2; Offset > 0; Offset /= 2) {
    UNROLL for (float &Value : Values) Value +=
        __shfl_xor_sync(Everyone, Value, Offset);
  }
  // Tests of the lane's number would become branches.
  unsigned Own = 0;
  UNROLL for (unsigned I = 0; I < N; ++I) Own |=
      __float_as_uint(Values[I]) & -(1U << lane() % N >> I & 1);
  return __uint_as_float(Own);
}

DEVICE void findBest(float &Value, int &Index) {
  UNROLL for (int Offset = Lanes / 2; Offset > 0; Offset /= 2) {
    float Rival = __shfl_xor_sync(Everyone, Value, Offset);
    int Other = __shfl_xor_sync(Everyone, Index, Offset);
    if (Rival > Value || (Rival == Value && Other < Index)) {
      Value = Rival;
      Index = Other;
    }
  }
}

DEVICE float argmax(float (&Values)[1], unsigned) {
  int Index = lane();
  findBest(Values[0], Index);
  return Values[0] + float(Index);
}

DEVICE float argmaxByCUB(float (&Values)[1], unsigned) {
  using Pair = cub::KeyValuePair<int, float>;
  Pair Best = inWarp<cub::WarpReduce<Pair>>().Reduce(Pair(lane(), Values[0]),
                                                     cub::ArgMax());
  return __shfl_sync(Everyone, Best.value + float(Best.key), 0);
}

template <unsigned N> DEVICE float top(float (&Values)[N], unsigned) {
  float Own = 0;
  UNROLL for (unsigned Round = 0; Round < Chosen; ++Round) {
    float Best = Values[0];
    int Index = lane();
    UNROLL for (unsigned I = 1; I < N; ++I) {
      Index = Values[I] > Best ? I * Lanes + lane() : Index;
      Best = Values[I] > Best ? Values[I] : Best;
    }
    findBest(Best, Index);
    UNROLL for (unsigned I = 0; I < N; ++I) Values[I] =
        Index == int(I * Lanes + lane()) ? -INFINITY : Values[I];
    Own = lane() == Round ? Best + float(Index) : Own;
  }
  return Own;
}

template <unsigned N> DEVICE float sort(float (&Values)[N], unsigned) {
  inWarp<cub::WarpMergeSort<float, N, Lanes>>().Sort(Values,
                                                     cuda::std::less<>());
  return weigh(Values);
}

DEVICE float keyed(float (&Values)[1], unsigned Key) {
  auto Warp = cg::tiled_partition<Lanes>(cg::this_thread_block());
  return cg::reduce(cg::labeled_partition(Warp, Key), Values[0],
                    cg::plus<float>());
}

DEVICE float segmented(float (&Values)[1], unsigned Key) {
  float Sum =
      inWarp<cub::WarpReduce<float>>().HeadSegmentedSum(Values[0], int(!Key));
  return Key ? 0 : Sum;
}

DEVICE float composed(float (&Values)[2], unsigned) {
  Affine All = inWarp<cub::WarpReduce<Affine>>().Reduce(
      Affine{Values[0], Values[1]}, Compose());
  return __shfl_sync(Everyone, All.Scale, 0) +
         __shfl_sync(Everyone, All.Offset, 0);
}

DEVICE float recurrence(float (&Values)[2], unsigned) {
  Affine Here = {Values[0], Values[1]};
  inWarp<cub::WarpScan<Affine>>().InclusiveScan(Here, Here, Compose());
  return Here.Scale + Here.Offset;
}

} // namespace peer
#endif

#include "operations.inc"
