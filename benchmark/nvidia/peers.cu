//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The benchmark's kernels for CUB, cooperative groups and xwave.h. kernels.py
/// lists them in peers.inc, and writes the same chain in IR for xwave.
///
//===----------------------------------------------------------------------===//

#include "chain.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <xwave.h>

namespace cg = cooperative_groups;

enum class Kind { Reduce, Scan, Exscan };

/// __half2 or __nv_bfloat162, which cooperative groups cannot copy as they are.
template <typename T> struct Pair {
  uint32_t Bits;

  __device__ Pair operator+(Pair Other) const {
    T Sum =
        reinterpret_cast<const T &>(Bits) + reinterpret_cast<T &>(Other.Bits);
    return {reinterpret_cast<uint32_t &>(Sum)};
  }
};

struct MaximumNumber {
  template <typename T> __device__ T operator()(T Left, T Right) const {
    if constexpr (sizeof(T) == 2)
      return __hmax(Left, Right);
    else
      return fmax(Left, Right);
  }
};

template <Kind Form, typename T, typename Op, int Lanes> struct CUB {
  using Value = T;
  static constexpr bool Masked = false;

  // Groups of a power of two lanes use shuffles, and leave the storage alone.
  __device__ T operator()(T Own) const {
    if constexpr (Form == Kind::Reduce) {
      __shared__ typename cub::WarpReduce<T, Lanes>::TempStorage Storage;
      return cub::WarpReduce<T, Lanes>(Storage).Reduce(Own, Op());
    } else {
      __shared__ typename cub::WarpScan<T, Lanes>::TempStorage Storage;
      cub::WarpScan<T, Lanes> Scan(Storage);
      if constexpr (Form == Kind::Scan)
        Scan.InclusiveSum(Own, Own);
      else
        Scan.ExclusiveSum(Own, Own);
      return Own;
    }
  }
};

template <Kind Form, typename Op, typename Group, typename T>
static __device__ T inGroup(const Group &Lanes, T Own) {
  if constexpr (Form == Kind::Reduce)
    return cg::reduce(Lanes, Own, Op());
  else if constexpr (Form == Kind::Scan)
    return cg::inclusive_scan(Lanes, Own, Op());
  else
    return cg::exclusive_scan(Lanes, Own, Op());
}

template <Kind Form, typename T, typename Op, int Lanes> struct Tile {
  using Value = T;
  static constexpr bool Masked = false;

  __device__ T operator()(T Own) const {
    return inGroup<Form, Op>(
        cg::tiled_partition<Lanes>(cg::this_thread_block()), Own);
  }
};

template <Kind Form, typename T, typename Op, int Lanes> struct Coalesced {
  using Value = T;
  static constexpr bool Masked = true;
  cg::coalesced_group Callers = cg::coalesced_threads();

  __device__ T operator()(T Own) const {
    return inGroup<Form, Op>(Callers, Own);
  }
};

/// Without the intrinsics. \p Scalar is the type of the elements of a T.
template <Kind Form, typename T, typename Scalar, xwave::op Op, typename Group,
          Group (*Who)(), bool IsMasked>
struct Header {
  using Value = T;
  static constexpr bool Masked = IsMasked;
  Group Callers = Who();

  __device__ T operator()(T Own) const {
    Scalar Elements[sizeof(T) / sizeof(Scalar)];
    memcpy(Elements, &Own, sizeof(T));
    if constexpr (Form == Kind::Reduce)
      xwave::reduce<Op>(Elements, Callers);
    else if constexpr (Form == Kind::Scan)
      xwave::scan<Op>(Elements, Callers);
    else
      xwave::exscan<Op>(Elements, Callers);
    memcpy(&Own, Elements, sizeof(T));
    return Own;
  }
};

#include "peers.inc"
