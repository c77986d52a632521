//===- xwave/cxx/operations.h - Reductions and scans of a wave ------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each takes a scalar or a vector and returns its result, or takes an array
/// and updates it.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_OPERATIONS_H
#define XWAVE_CXX_OPERATIONS_H

#include "../compiler.h"

#if XWAVE_HAS_INTRINSICS
#include "native.h"
#else
#include "portable.h"
#endif

namespace xwave {

namespace detail {

template <kind Kind, op Op, strategy Order, typename T, typename D,
          unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE void apply(T &Value, D Divider,
                               group<Cluster, Stride> Group) {
  XWAVE_DETAIL_CHECK_STRATEGY(Order);
  if constexpr (check<Op, T>::Takes && Order <= strategy::halving)
    unpack(Value, fold<Kind, Op, Order>(to_pack(Value), Divider, Group));
}

template <kind Kind, op Op, typename T, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE void apply_backward(T &Value,
                                        group<Cluster, Stride> Group) {
  if constexpr (check<Op, T>::Takes) {
    using scalar = element_of<T>;
    constexpr unsigned Count = pack_of<T>::Count;
    bool IsLast = !(members(Group) & lanes_above(lane_id()));
    combiner<Op> Combine;
    pack_of<T> Exclusive =
        splat<Count>(IsLast ? identity<Op, scalar>() : padding<Op, scalar>());
    pack_of<T> Inclusive = scan_group<direction::backward>(
        to_pack(Value), Kind == kind::exscan ? &Exclusive : nullptr, Combine,
        Group);
    unpack(Value, finish<Op>(Kind == kind::exscan ? Exclusive : Inclusive));
  }
}

} // namespace detail

/// The group's calling lanes whose \p Key has the same bits as the caller's.
template <typename T, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE lane_mask match(T Key,
                                    group<Cluster, Stride> Group = active()) {
  using scalar = detail::element_of<T>;
  if constexpr (detail::scalar<scalar>::Kind != detail::family::none) {
    lane_mask Peers = XWAVE_FULL_WAVE;
    detail::pack_of<T> Parts = detail::to_pack(Key);
    XWAVE_DETAIL_UNROLL for (scalar Part : Parts.at) Peers &=
        detail::match_bits(Part, Group);
    return Peers;
  } else {
    static_assert(__has_unique_object_representations(T),
                  "xwave: a key is a number, a vector, a pointer, or a struct "
                  "with no floats and no padding");
    lane_mask Peers = XWAVE_FULL_WAVE;
    detail::words<T> Words = detail::to_words(Key);
    XWAVE_DETAIL_UNROLL for (unsigned Word : Words.all) Peers &=
        detail::match_bits(Word, Group);
    return Peers;
  }
}

// Defines NAME for values and for arrays. UPDATE changes Value.
#define XWAVE_DETAIL_LIST(...) __VA_ARGS__
#define XWAVE_DETAIL_OPERATION(NAME, TEMPLATE, OPERAND, ...)                   \
  template <op Op, XWAVE_DETAIL_LIST TEMPLATE, unsigned Cluster = 0,           \
            unsigned Stride = 1>                                               \
  XWAVE_DETAIL_INLINE T NAME(                                                  \
      T Value,                                                                 \
      XWAVE_DETAIL_LIST OPERAND group<Cluster, Stride> Group = active()) {     \
    __VA_ARGS__;                                                               \
    return Value;                                                              \
  }                                                                            \
  template <op Op, XWAVE_DETAIL_LIST TEMPLATE, unsigned N,                     \
            unsigned Cluster = 0, unsigned Stride = 1>                         \
  XWAVE_DETAIL_INLINE void NAME(                                               \
      T(&Value)[N],                                                            \
      XWAVE_DETAIL_LIST OPERAND group<Cluster, Stride> Group = active()) {     \
    __VA_ARGS__;                                                               \
  }

#define XWAVE_DETAIL_OPERATIONS(KIND)                                          \
  XWAVE_DETAIL_OPERATION(                                                      \
      KIND, (strategy Order = strategy::fastest, typename T), (),              \
      detail::apply<detail::kind::KIND, Op, Order>(Value, nullptr, Group))     \
  XWAVE_DETAIL_OPERATION(                                                      \
      segmented_##KIND, (typename T), (bool Head, ),                           \
      detail::apply<detail::kind::KIND, Op, strategy::fastest>(Value, Head,    \
                                                               Group))         \
  XWAVE_DETAIL_OPERATION(                                                      \
      KIND##_among, (typename T), (lane_mask Peers, ),                         \
      detail::apply<detail::kind::KIND, Op, strategy::fastest>(Value, Peers,   \
                                                               Group))         \
  XWAVE_DETAIL_OPERATION(                                                      \
      KIND##_by_key, (typename T, typename K), (K Key, ),                      \
      detail::apply<detail::kind::KIND, Op, strategy::fastest>(                \
          Value, xwave::match(Key, Group), Group))

/// reduce<Op, Strategy>(Value, Group) gives each lane the result of its group.
/// segmented_reduce<Op>(Value, Head, Group) gives it that of its segment,
/// reduce_by_key<Op>(Value, Key, Group) that of the lanes with its key, and
/// reduce_among<Op>(Value, Peers, Group) that of the lanes that match() gave.
XWAVE_DETAIL_OPERATIONS(reduce)
/// The same, of the lanes up to and including the caller.
XWAVE_DETAIL_OPERATIONS(scan)
/// The same, of the lanes before the caller, or else the op's identity.
XWAVE_DETAIL_OPERATIONS(exscan)

/// Of the caller and the lanes after it.
XWAVE_DETAIL_OPERATION(suffix_scan, (typename T), (),
                       detail::apply_backward<detail::kind::scan, Op>(Value,
                                                                      Group))
/// Of the lanes after the caller, or else the op's identity.
XWAVE_DETAIL_OPERATION(suffix_exscan, (typename T), (),
                       detail::apply_backward<detail::kind::exscan, Op>(Value,
                                                                        Group))

namespace detail {

/// What an array or a vector holds, under the name that its user knows.
template <typename T, typename Void = void> struct item {
  using type = element_of<T>;
};
template <typename T, unsigned N> struct item<T[N]> {
  using type = T;
};
template <typename T>
struct item<T, choose<__is_class(T) && (pack_of<T>::Count > 1), void, int>> {
  using type = decltype(T::x);
};

} // namespace detail

/// Position P gets the reduction of element P mod N of \p Values, an array or a
/// vector of N.
template <op Op, strategy Order = strategy::fastest, typename T,
          unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE typename detail::item<T>::type
reduce_scatter(const T &Values, group<Cluster, Stride> Group = active()) {
  using result = typename detail::item<T>::type;
  using scalar = detail::element_of<T>;
  constexpr unsigned Width = detail::pack_of<result>::Count,
                     Count = detail::pack_of<T>::Count / Width;
  XWAVE_DETAIL_CHECK_STRATEGY(Order);
  XWAVE_DETAIL_CHECK_SCATTER(Count, Cluster, Stride);
  static_assert(Count * Stride <= XWAVE_DETAIL_WIDEST || Count == 1,
                "xwave: reduce_scatter has more values than this target's "
                "groups have lanes");
  detail::pack_of<result> Result = {};
  if constexpr (detail::check<Op, result>::Takes && !(Count & (Count - 1)) &&
                Count <= detail::Positions<Cluster, Stride>) {
    detail::pack_of<T> All = detail::to_pack(Values);
    XWAVE_DETAIL_UNROLL for (unsigned Part = 0; Part < Width; ++Part) {
      detail::pack<scalar, Count> Column;
      XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < Count; ++I) Column.at[I] =
          All.at[I * Width + Part];
      Result.at[Part] = detail::scatter<Op, Order>(Column, Group);
    }
  }
  return detail::from_pack<result>(Result);
}

template <typename T, typename Key> struct extremum {
  T value;
  Key index;
};

namespace detail {

template <typename T>
constexpr bool IsNumber = pack_of<T>::Count == 1 && !IsArray<T> &&
                          (IsFloat<element_of<T>> || IsInteger<element_of<T>>);

template <op Op, typename T, typename Key, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE extremum<T, Key> arg(T Value, Key Index,
                                         group<Cluster, Stride> Group) {
  static_assert(IsNumber<T> && IsInteger<Key>,
                "xwave: argmin and argmax take a scalar and an integer index");
  if constexpr (IsNumber<T> && IsInteger<Key>) {
    if constexpr (check<Op, T>::Takes) {
      pack_of<T> Own = to_pack(Value),
                 Best = fold<kind::reduce, Op, strategy::fastest>(Own, nullptr,
                                                                  Group);
      Index = index_of<Op>(Best.at[0], Own.at[0], Index, Group);
      unpack(Value, Best);
    }
  }
  return {Value, Index};
}

} // namespace detail

#define XWAVE_DETAIL_ARG_OF(OP)                                                \
  template <typename T, typename Key, unsigned Cluster = 0,                    \
            unsigned Stride = 1>                                               \
  XWAVE_DETAIL_INLINE extremum<T, Key> arg##OP(                                \
      T Value, Key Index, group<Cluster, Stride> Group = active()) {           \
    return detail::arg<op::OP>(Value, Index, Group);                           \
  }

/// The smallest or the largest value, and the least \p Index of the lanes that
/// have it. A NaN loses in the first two, and wins in the others.
XWAVE_DETAIL_ARG_OF(min)
XWAVE_DETAIL_ARG_OF(max)
XWAVE_DETAIL_ARG_OF(minimum)
XWAVE_DETAIL_ARG_OF(maximum)

/// These take any trivially copyable type, and any associative
/// \p Combine(Earlier, Later).
template <typename T, typename F, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE T reduce(T Value, F Combine,
                             group<Cluster, Stride> Group = active()) {
  return detail::reduce_group(Value, Combine, Group);
}

template <typename T, typename F, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE T scan(T Value, F Combine,
                           group<Cluster, Stride> Group = active()) {
  return detail::scan_group<detail::direction::forward, T>(Value, nullptr,
                                                           Combine, Group);
}

/// The group's first calling lane gets \p First, and the others start from it.
template <typename T, typename F, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE T exscan(T Value, detail::choose<true, T, void> First,
                             F Combine,
                             group<Cluster, Stride> Group = active()) {
  return detail::exscan_group(Value, First, Combine, Group);
}

} // namespace xwave

#endif // XWAVE_CXX_OPERATIONS_H
