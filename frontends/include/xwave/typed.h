//===- xwave/typed.h - The C++ interface ----------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Templates over the macros of wave.h and workgroup.h. They use no standard
/// library, because GPU targets may have none.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_TYPED_H
#define XWAVE_TYPED_H

#include "wave.h"
#include "workgroup.h"

namespace xwave {

/// On floats, a NaN loses to a number in min and max, and wins in minimum and
/// maximum.
enum class op {
  add,
  sub,
  mul,
  bit_and,
  bit_or,
  bit_xor,
  min,
  max,
  minimum,
  maximum
};

/// The order of a floating-point add, sub or mul.
enum class strategy {
  fastest = XWAVE_FASTEST,
  iterative = XWAVE_ITERATIVE,
  tree = XWAVE_TREE
};

using lane_mask = xwave_lanes;

XWAVE_DETAIL_INLINE unsigned lane_id() { return xwave_lane_id(); }
XWAVE_DETAIL_INLINE unsigned size() { return xwave_size(); }
XWAVE_DETAIL_INLINE unsigned thread_id() { return xwave_thread_id(); }

//===----------------------------------------------------------------------===//
// Who takes part
//===----------------------------------------------------------------------===//

/// The lanes that make a call. Each gets the result of its group: \p Cluster
/// lanes, \p Stride apart. A cluster of 0 is as many as the wave holds.
template <unsigned Cluster = 0, unsigned Stride = 1> struct group {
  XWAVE_DETAIL_CHECK_GROUPS(Cluster, Stride);
  lane_mask lanes;
};

/// Whichever lanes run here together. This is right in divergent code.
template <unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE group<Cluster, Stride> active() {
  return {xwave_active_lanes()};
}

/// The promise that every lane of the wave makes the call.
template <unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE group<Cluster, Stride> full_wave() {
  return {XWAVE_FULL_WAVE};
}

/// The promise that all \p Size consecutive lanes of this tile make the call.
template <unsigned Size> XWAVE_DETAIL_INLINE group<Size> tile() {
  static_assert(Size, "xwave: a tile has 1, 2, 4, 8, 16, 32 or 64 lanes");
  return {xwave_tile_lanes(Size)};
}

/// Those of the calling lanes whose predicate is true, whatever their group.
template <unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE group<Cluster, Stride>
ballot(bool Predicate, group<Cluster, Stride> Group = active()) {
  return {xwave_ballot(Predicate, Group.lanes)};
}

namespace detail {

/// The macros for one op.
template <op> struct operation;

#define XWAVE_DETAIL_KIND_OF(OP, KIND)                                         \
  template <strategy Order, typename T, unsigned Cluster, unsigned Stride>     \
  static XWAVE_DETAIL_INLINE T KIND(T Value, group<Cluster, Stride> Group) {   \
    return xwave_##KIND##_in(OP, Value, Group.lanes, Cluster, Stride,          \
                             unsigned(Order));                                 \
  }                                                                            \
  template <typename T, typename Shared>                                       \
  static XWAVE_DETAIL_INLINE T workgroup_##KIND(T Value, unsigned Threads,     \
                                                Shared *Scratch) {             \
    return xwave_workgroup_##KIND(OP, Value, Threads, Scratch);                \
  }

#define XWAVE_DETAIL_OPERATION(OP)                                             \
  template <> struct operation<op::OP> {                                       \
    template <typename T>                                                      \
    static XWAVE_DETAIL_DEVICE auto overload_for(T Value)                      \
        -> decltype(xwave_detail_reduce_##OP(Value, 0, 0, 0, 0));              \
    XWAVE_DETAIL_KIND_OF(OP, reduce)                                           \
    XWAVE_DETAIL_KIND_OF(OP, scan)                                             \
    XWAVE_DETAIL_KIND_OF(OP, exscan)                                           \
    template <typename Shared>                                                 \
    static XWAVE_DETAIL_INLINE auto workgroup_total(unsigned Threads,          \
                                                    Shared *Scratch) {         \
      return xwave_workgroup_total(OP, Threads, Scratch);                      \
    }                                                                          \
  };

XWAVE_DETAIL_OPERATION(add)
XWAVE_DETAIL_OPERATION(sub)
XWAVE_DETAIL_OPERATION(mul)
XWAVE_DETAIL_OPERATION(bit_and)
XWAVE_DETAIL_OPERATION(bit_or)
XWAVE_DETAIL_OPERATION(bit_xor)
XWAVE_DETAIL_OPERATION(min)
XWAVE_DETAIL_OPERATION(max)
XWAVE_DETAIL_OPERATION(minimum)
XWAVE_DETAIL_OPERATION(maximum)

/// Whether the op has an overload for the very type, with no conversion.
template <op Op, typename T, typename Result = T> constexpr bool Takes = false;
template <op Op, typename T>
constexpr bool Takes<Op, T, decltype(operation<Op>::overload_for(T()))> = true;

template <op Op, typename T> struct checked : operation<Op> {
  static constexpr bool Bitwise = Op >= op::bit_and && Op <= op::bit_xor;
  static constexpr bool OnFloats = Op == op::minimum || Op == op::maximum;
  static_assert(Takes<Op, T> || !Bitwise,
                "xwave: bit_and, bit_or and bit_xor take bool, an integer or "
                "an ext_vector_type of 2, 3, 4, 8 or 16 integers");
  static_assert(Takes<Op, T> || !OnFloats,
                "xwave: minimum and maximum take _Float16, __bf16, float, "
                "double or an ext_vector_type of 2, 3, 4, 8 or 16 of them");
  static_assert(Takes<Op, T> || Bitwise || OnFloats,
                "xwave: add, sub, mul, min and max take an integer, _Float16, "
                "__bf16, float, double or an ext_vector_type of 2, 3, 4, 8 or "
                "16 of them");
};

template <op Op, typename T, unsigned Threads, unsigned Length>
struct checked_workgroup : checked<Op, T> {
  static_assert(Op != op::sub, "xwave: a workgroup takes every op but sub");
  static_assert(Threads, "xwave: a workgroup has at least one thread");
  static_assert(Length >= XWAVE_SCRATCH_SIZE(Threads),
                "xwave: the scratch needs XWAVE_SCRATCH_SIZE(threads) "
                "elements");
};

/// Any object, as the words that a shuffle moves.
template <typename T> struct words {
  static_assert(__is_trivially_copyable(T),
                "xwave: a shuffle takes a trivially copyable type");
  unsigned all[(sizeof(T) - 1) / sizeof(unsigned) + 1];
};

} // namespace detail

//===----------------------------------------------------------------------===//
// Reductions and scans of a wave
//===----------------------------------------------------------------------===//

template <op Op, strategy Order = strategy::fastest, typename T,
          unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE T reduce(T Value, group<Cluster, Stride> Group = active()) {
  return detail::checked<Op, T>::template reduce<Order>(Value, Group);
}

/// The reduction of the group's lanes up to and including the caller.
template <op Op, strategy Order = strategy::fastest, typename T,
          unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE T scan(T Value, group<Cluster, Stride> Group = active()) {
  return detail::checked<Op, T>::template scan<Order>(Value, Group);
}

/// The reduction of the group's lanes before the caller, or the op's identity.
template <op Op, strategy Order = strategy::fastest, typename T,
          unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE T exscan(T Value, group<Cluster, Stride> Group = active()) {
  return detail::checked<Op, T>::template exscan<Order>(Value, Group);
}

template <typename T, typename Key> struct extremum {
  T value;
  Key index;
};

namespace detail {

template <op Op, typename T, typename Key, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE extremum<T, Key> arg(T Value, Key Index,
                                         group<Cluster, Stride> Group) {
  static_assert(__is_arithmetic(T) && __is_integral(Key),
                "xwave: argmin and argmax take a scalar and an integer index");
  T Best = xwave::reduce<Op>(Value, Group);
  return {Best, XWAVE_DETAIL_INDEX_OF(Best, Value, Index, Group.lanes, Cluster,
                                      Stride)};
}

} // namespace detail

/// The smallest value, and the least \p Index of the lanes that have it.
template <typename T, typename Key, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE extremum<T, Key>
argmin(T Value, Key Index, group<Cluster, Stride> Group = active()) {
  return detail::arg<op::min>(Value, Index, Group);
}

/// The largest value, and the least \p Index of the lanes that have it.
template <typename T, typename Key, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE extremum<T, Key>
argmax(T Value, Key Index, group<Cluster, Stride> Group = active()) {
  return detail::arg<op::max>(Value, Index, Group);
}

//===----------------------------------------------------------------------===//
// Shuffles
//===----------------------------------------------------------------------===//

#define XWAVE_DETAIL_SHUFFLE(NAME, MODE)                                       \
  template <typename T, unsigned Cluster = 0, unsigned Stride = 1>             \
  XWAVE_DETAIL_INLINE T NAME(T Value XWAVE_DETAIL_MAYBE_UNSET,                 \
                             unsigned Amount,                                  \
                             group<Cluster, Stride> Group = active()) {        \
    static_assert(Stride == 1, "xwave: a shuffle's group has a stride of 1");  \
    detail::words<T> Words = {};                                               \
    __builtin_memcpy(&Words, &Value, sizeof(T));                               \
    _Pragma("unroll") for (unsigned &Word : Words.all) Word =                  \
        xwave_shuffle_in(MODE, Word, Amount, Group.lanes, Cluster);            \
    __builtin_memcpy(static_cast<void *>(&Value), &Words, sizeof(T));          \
    return Value;                                                              \
  }

/// In a cluster of N lanes, position P reads position Amount mod N.
XWAVE_DETAIL_SHUFFLE(shuffle, idx)
/// P reads P ^ (Amount mod N).
XWAVE_DETAIL_SHUFFLE(shuffle_xor, xor)
/// P reads P - Amount, or itself if that is outside the cluster.
XWAVE_DETAIL_SHUFFLE(shuffle_up, up)
/// P reads P + Amount, or itself if that is outside the cluster.
XWAVE_DETAIL_SHUFFLE(shuffle_down, down)
/// P reads (P + Amount) mod N.
XWAVE_DETAIL_SHUFFLE(rotate, rotate)

/// The value of the first calling lane of the cluster.
template <typename T, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE T broadcast(T Value XWAVE_DETAIL_MAYBE_UNSET,
                                group<Cluster, Stride> Group = active()) {
  return xwave::shuffle(Value, xwave_detail_first(Group.lanes, Cluster), Group);
}

//===----------------------------------------------------------------------===//
// Reductions and scans of a workgroup, under the rules of workgroup.h
//===----------------------------------------------------------------------===//

template <op Op, unsigned Threads, typename T, typename Shared, unsigned Length>
XWAVE_DETAIL_INLINE T workgroup_reduce(T Value, Shared (&Scratch)[Length]) {
  using Checked = detail::checked_workgroup<Op, T, Threads, Length>;
  return Checked::workgroup_reduce(Value, Threads, Scratch);
}

template <op Op, unsigned Threads, typename T, typename Shared, unsigned Length>
XWAVE_DETAIL_INLINE T workgroup_scan(T Value, Shared (&Scratch)[Length]) {
  using Checked = detail::checked_workgroup<Op, T, Threads, Length>;
  return Checked::workgroup_scan(Value, Threads, Scratch);
}

template <op Op, unsigned Threads, typename T, typename Shared, unsigned Length>
XWAVE_DETAIL_INLINE T workgroup_exscan(T Value, Shared (&Scratch)[Length]) {
  using Checked = detail::checked_workgroup<Op, T, Threads, Length>;
  return Checked::workgroup_exscan(Value, Threads, Scratch);
}

/// The reduction of the values of the scan that last wrote \p Scratch.
template <op Op, unsigned Threads, typename Shared, unsigned Length>
XWAVE_DETAIL_INLINE auto workgroup_total(Shared (&Scratch)[Length]) {
  auto First = Scratch[0];
  using Checked =
      detail::checked_workgroup<Op, decltype(First), Threads, Length>;
  return Checked::workgroup_total(Threads, Scratch);
}

XWAVE_DETAIL_INLINE void workgroup_barrier() { xwave_workgroup_barrier(); }

} // namespace xwave

#endif // XWAVE_TYPED_H
