//===- xwave/cxx/native.h - The back end on the intrinsics ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Cuts a pack into the vectors that intrinsics.h has overloads for.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_NATIVE_H
#define XWAVE_CXX_NATIVE_H

#include "../intrinsics.h"
#include "ops.h"
#include "trees.h"

namespace xwave::detail {

/// The intrinsics of one op, by what divides a group.
template <kind Kind, op Op> struct intrinsic;

#define XWAVE_DETAIL_KIND_OF(KIND, OP)                                         \
  template <> struct intrinsic<kind::KIND, op::OP> {                           \
    template <strategy Order, typename T, unsigned Cluster, unsigned Stride>   \
    static XWAVE_DETAIL_INLINE T call(T Value, decltype(nullptr),              \
                                      group<Cluster, Stride> Group) {          \
      return xwave_detail_##KIND##_##OP(Value, Group.lanes, Cluster, Stride,   \
                                        unsigned(Order));                      \
    }                                                                          \
    template <strategy, typename T, unsigned Cluster, unsigned Stride>         \
    static XWAVE_DETAIL_INLINE T call(T Value, bool Head,                      \
                                      group<Cluster, Stride> Group) {          \
      return xwave_detail_segmented_##KIND##_##OP(Value, Group.lanes, Head,    \
                                                  Cluster, Stride);            \
    }                                                                          \
    template <strategy, typename T, unsigned Cluster, unsigned Stride>         \
    static XWAVE_DETAIL_INLINE T call(T Value, lane_mask Peers,                \
                                      group<Cluster, Stride> Group) {          \
      return xwave_detail_keyed_##KIND##_##OP(Value, Group.lanes, Peers,       \
                                              Cluster, Stride);                \
    }                                                                          \
    template <strategy Order, typename T, unsigned Cluster, unsigned Stride>   \
    static XWAVE_DETAIL_INLINE auto scatter(T Values,                          \
                                            group<Cluster, Stride> Group) {    \
      return xwave_detail_scatter_##OP(Values, Group.lanes, Cluster, Stride,   \
                                       unsigned(Order));                       \
    }                                                                          \
  };
#define XWAVE_DETAIL_KINDS_OF(OP)                                              \
  XWAVE_DETAIL_KIND_OF(reduce, OP)                                             \
  XWAVE_DETAIL_KIND_OF(scan, OP)                                               \
  XWAVE_DETAIL_KIND_OF(exscan, OP)

XWAVE_DETAIL_KINDS_OF(add)
XWAVE_DETAIL_KINDS_OF(sub)
XWAVE_DETAIL_KINDS_OF(mul)
XWAVE_DETAIL_KINDS_OF(bit_and)
XWAVE_DETAIL_KINDS_OF(bit_or)
XWAVE_DETAIL_KINDS_OF(bit_xor)
XWAVE_DETAIL_KINDS_OF(min)
XWAVE_DETAIL_KINDS_OF(max)
XWAVE_DETAIL_KINDS_OF(minimum)
XWAVE_DETAIL_KINDS_OF(maximum)

template <typename E>
constexpr bool HasVectors = !Same<E, bool> && sizeof(E) <= sizeof(double);

/// A reduction or scan. \p Divider is null, a segment's head, or a lane's
/// peers.
template <kind Kind, op Op, strategy Order, unsigned First = 0, typename E,
          unsigned N, typename D, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, N> fold(pack<E, N> Values, D Divider,
                                    group<Cluster, Stride> Group) {
  constexpr unsigned Left = HasVectors<E> ? N - First : 1;
  constexpr unsigned Count = Left >= 16  ? 16
                             : Left >= 8 ? 8
                             : Left >= 4 ? 4
                                         : Left;
  if constexpr (Count == 1) {
    Values.at[First] = intrinsic<Kind, Op>::template call<Order>(
        Values.at[First], Divider, Group);
  } else {
    vector<E, Count> Part = {};
    unpack(Part, Values, First);
    Part = intrinsic<Kind, Op>::template call<Order>(Part, Divider, Group);
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < Count; ++I)
        Values.at[First + I] = Part[I];
  }
  if constexpr (First + Count < N)
    return fold<Kind, Op, Order, First + Count>(Values, Divider, Group);
  else
    return Values;
}

template <op Op, strategy Order, typename E, unsigned N, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE E scatter(pack<E, N> Values, group<Cluster, Stride> Group) {
  if constexpr (N > 1 && HasVectors<E>)
    return intrinsic<kind::reduce, Op>::template scatter<Order>(
        from_pack<vector<E, N>>(Values), Group);
  else
    return pick(fold<kind::reduce, Op, Order>(Values, nullptr, Group), Group);
}

/// The least index of the lanes whose value is \p Best, the result of the op.
template <op Op, typename E, typename Index, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE Index index_of(E /*Best*/, E Value, Index Own,
                                   group<Cluster, Stride> Group) {
  constexpr bool Signed = Lowest<Index> != 0;
  choose<
      sizeof Own <= sizeof(unsigned), unsigned,
      choose<sizeof Own <= sizeof(lane_mask), lane_mask, xwave_detail_widest>>
      Wide = Own;
  if constexpr (Op == op::min)
    return Index(xwave_detail_arg_min(Value, Wide, Group.lanes, Cluster, Stride,
                                      Signed));
  else if constexpr (Op == op::max)
    return Index(xwave_detail_arg_max(Value, Wide, Group.lanes, Cluster, Stride,
                                      Signed));
  else if constexpr (Op == op::minimum)
    return Index(xwave_detail_arg_minimum(Value, Wide, Group.lanes, Cluster,
                                          Stride, Signed));
  else
    return Index(xwave_detail_arg_maximum(Value, Wide, Group.lanes, Cluster,
                                          Stride, Signed));
}

template <typename Key, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE lane_mask match_bits(Key Bits,
                                         group<Cluster, Stride> Group) {
  return xwave_detail_match(Bits, Group.lanes, Cluster, Stride);
}

} // namespace xwave::detail

#endif // XWAVE_CXX_NATIVE_H
