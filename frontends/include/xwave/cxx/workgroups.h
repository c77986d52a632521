//===- xwave/cxx/workgroups.h - Reductions and scans of a workgroup -------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The method and the rules are those of workgroup.h. Without Threads, the size
/// is the launch's. Scratch is an array or a pointer.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_WORKGROUPS_H
#define XWAVE_CXX_WORKGROUPS_H

#include "../waves.h"
#include "operations.h"

namespace xwave {

/// In place of a number of threads: as many as the launch gave the workgroup.
constexpr unsigned LaunchSize = ~0U;

XWAVE_DETAIL_INLINE unsigned flat_thread_id() { return xwave_flat_thread_id(); }
XWAVE_DETAIL_INLINE unsigned workgroup_size() { return xwave_workgroup_size(); }
XWAVE_DETAIL_INLINE void workgroup_barrier() { xwave_workgroup_barrier(); }

namespace detail {

template <typename T> constexpr unsigned Length = LaunchSize;
template <typename T, unsigned N>
inline constexpr unsigned Length<T (&)[N]> = N;

/// The type of an element of scratch, without its address space.
template <typename T> struct plain {
  using type = T;
};
#ifndef XWAVE_DETAIL_NVCC
template <typename T> struct plain<XWAVE_DETAIL_LOCAL T> : plain<T> {};
template <typename T> struct plain<XWAVE_DETAIL_GLOBAL T> : plain<T> {};
#endif
template <typename T> struct plain<const T> : plain<T> {};
template <typename T> XWAVE_DETAIL_DEVICE plain<T> plain_pointee(T *);
template <typename Scratch> XWAVE_DETAIL_DEVICE Scratch declared();
template <typename Scratch>
using scratch_element =
    typename decltype(plain_pointee(declared<Scratch>()))::type;

/// The waves of a workgroup, and the scratch through which they meet.
template <unsigned Threads, typename T, typename Scratch> struct workgroup {
  static_assert(Threads, "xwave: a workgroup has at least one thread");
  static_assert(
      Threads == LaunchSize ||
          Length<Scratch> >= XWAVE_SCRATCH_SIZE(Threads + 0ULL),
      "xwave: the scratch needs XWAVE_SCRATCH_SIZE(threads) elements");
  static_assert(Same<scratch_element<Scratch>, T>,
                "xwave: the scratch's elements must have the value's type");
  using element = T;

  static XWAVE_DETAIL_INLINE unsigned threads() {
    return Threads == LaunchSize ? workgroup_size() : Threads;
  }
  static XWAVE_DETAIL_INLINE unsigned waves() {
    return xwave_detail_waves(threads());
  }
  static XWAVE_DETAIL_INLINE group<> wave() {
    return {xwave_detail_present(threads())};
  }

  /// The wave's last thread writes its \p Total, and all wait for the others'.
  template <typename Shared>
  static XWAVE_DETAIL_INLINE void publish(Shared *Totals, T Total) {
    if (xwave_detail_is_last(threads())) {
      if constexpr (__is_class(T) && !Same<Shared, T>)
        XWAVE_DETAIL_COPY(Totals + xwave_detail_wave(), &Total, sizeof Total);
      else
        Totals[xwave_detail_wave()] = Total;
    }
    xwave_detail_sync(Totals);
  }

  /// \p Like is only there to be overwritten, as T may have no default.
  template <typename Shared>
  static XWAVE_DETAIL_INLINE T read(Shared *Totals, unsigned Wave, T Like) {
    if constexpr (__is_class(T) && !Same<const Shared, const T>)
      XWAVE_DETAIL_COPY(&Like, Totals + Wave, sizeof Like);
    else
      Like = Totals[Wave];
    return Like;
  }

  /// The total of the first \p Taken waves, or \p None. The loop does not end
  /// at Taken, so that it unrolls, and serves a scan and its total at once.
  template <typename Shared, typename F>
  static XWAVE_DETAIL_INLINE T prefix(Shared *Totals, unsigned Taken, T None,
                                      F Combine) {
    T Running = read(Totals, 0, None);
    for (unsigned Wave = 1;; ++Wave) {
      if (Wave <= Taken)
        None = Running;
      if (Wave >= waves())
        return None;
      Running = Combine(Running, read(Totals, Wave, None));
    }
  }
};

/// An op, on values as the user has them.
template <op Op, typename T> struct workgroup_op {
  static_assert(Op != op::sub, "xwave: a workgroup takes every op but sub");
  static constexpr bool Takes = check<Op, T>::Takes;
  static constexpr bool IsWhole = IsInteger<T>;

  XWAVE_DETAIL_INLINE T operator()(T A, T B) const {
    unpack(A, combiner<Op>()(to_pack(A), to_pack(B)));
    return A;
  }

  /// A and B combined. One that covers no thread is the identity, and a float's
  /// has to be left out.
  static XWAVE_DETAIL_INLINE T join(T A, bool ACovers, T B, bool BCovers) {
    return IsWhole || (ACovers && BCovers) ? workgroup_op()(A, B)
           : ACovers                       ? A
                                           : B;
  }

  template <typename Waves, typename Shared>
  static XWAVE_DETAIL_INLINE T prefix(Shared *Totals, unsigned Taken,
                                      bool IsTotal) {
    T Own =
        from_pack<T>(splat<pack_of<T>::Count>(identity<Op, element_of<T>>()));
    if (!xwave_detail_suits_lanes(Waves::threads(),
                                  IsWhole && sizeof(T) <= sizeof(int), IsTotal))
      return Waves::prefix(Totals, Taken, Own, workgroup_op());
    if (xwave_detail_position() < Taken)
      Own = Waves::read(Totals, xwave_detail_position(), Own);
    return xwave::reduce<Op>(Own, full_wave());
  }
};

template <kind Kind, op Op, typename Waves, typename T, typename Shared>
XWAVE_DETAIL_INLINE T in_workgroup(T Value, Shared *Totals) {
  using steps = workgroup_op<Op, T>;
  if constexpr (steps::Takes &&
                Same<typename plain<Shared>::type, typename Waves::element>) {
    T Result = Value;
    apply<Kind, Op, strategy::fastest>(Result, nullptr, Waves::wave());
    bool Covers = Kind != kind::exscan || xwave_detail_position() != 0;
    Waves::publish(Totals, Kind == kind::exscan
                               ? steps::join(Result, Covers, Value, true)
                               : Result);
    if (Kind == kind::reduce)
      return steps::template prefix<Waves>(Totals, Waves::waves(), true);
    unsigned Wave = xwave_detail_wave();
    Value = steps::join(steps::template prefix<Waves>(Totals, Wave, false),
                        Wave != 0, Result, Covers);
  }
  return Value;
}

/// The better of two results of argmin or argmax.
template <op Op> struct better {
  template <typename T, typename Key>
  XWAVE_DETAIL_INLINE extremum<T, Key> operator()(extremum<T, Key> A,
                                                  extremum<T, Key> B) const {
    auto Left = to_pack(A.value), Right = to_pack(B.value),
         Best = combiner<Op>()(Left, Right);
    A.index = combine<op::min>(
        ties<Op>(Left.at[0], Best.at[0]) ? A.index : Highest<Key>,
        ties<Op>(Right.at[0], Best.at[0]) ? B.index : Highest<Key>);
    unpack(A.value, Best);
    return A;
  }
};

} // namespace detail

#define XWAVE_DETAIL_WORKGROUP(KIND)                                           \
  template <op Op, unsigned Threads = LaunchSize, typename T, typename S>      \
  XWAVE_DETAIL_INLINE T workgroup_##KIND(T Value, S &&Scratch) {               \
    return detail::in_workgroup<detail::kind::KIND, Op,                        \
                                detail::workgroup<Threads, T, S>>(Value,       \
                                                                  Scratch);    \
  }
XWAVE_DETAIL_WORKGROUP(reduce)
XWAVE_DETAIL_WORKGROUP(scan)
XWAVE_DETAIL_WORKGROUP(exscan)

/// The reduction of the values of the scan that last wrote \p Scratch.
template <op Op, unsigned Threads = LaunchSize, typename S>
XWAVE_DETAIL_INLINE detail::scratch_element<S> workgroup_total(S &&Scratch) {
  using value = detail::scratch_element<S>;
  using waves = detail::workgroup<Threads, value, S>;
  return detail::workgroup_op<Op, value>::template prefix<waves>(
      Scratch, waves::waves(), true);
}

/// These take a combiner, as the operations of a wave do.
template <unsigned Threads = LaunchSize, typename T, typename F, typename S>
XWAVE_DETAIL_INLINE T workgroup_reduce(T Value, F Combine, S &&Scratch) {
  using waves = detail::workgroup<Threads, T, S>;
  waves::publish(Scratch, xwave::reduce(Value, Combine, waves::wave()));
  return waves::prefix(Scratch, waves::waves(), Value, Combine);
}

template <unsigned Threads = LaunchSize, typename T, typename F, typename S>
XWAVE_DETAIL_INLINE T workgroup_scan(T Value, F Combine, S &&Scratch) {
  using waves = detail::workgroup<Threads, T, S>;
  Value = xwave::scan(Value, Combine, waves::wave());
  waves::publish(Scratch, Value);
  T Before = waves::prefix(Scratch, xwave_detail_wave(), Value, Combine);
  return xwave_detail_wave() ? T(Combine(Before, Value)) : Value;
}

/// Thread 0 gets \p First, and the others start from it.
template <unsigned Threads = LaunchSize, typename T, typename F, typename S>
XWAVE_DETAIL_INLINE T workgroup_exscan(T Value,
                                       detail::choose<true, T, void> First,
                                       F Combine, S &&Scratch) {
  using waves = detail::workgroup<Threads, T, S>;
  if (flat_thread_id() == 0)
    Value = Combine(First, Value);
  Value = xwave::scan(Value, Combine, waves::wave());
  waves::publish(Scratch, Value);
  Value = xwave::shuffle_up(Value, 1, waves::wave());
  T Before = waves::prefix(Scratch, xwave_detail_wave(), First, Combine);
  return xwave_detail_position() == 0 ? Before
         : xwave_detail_wave()        ? T(Combine(Before, Value))
                                      : Value;
}

#define XWAVE_DETAIL_WORKGROUP_ARG(OP)                                         \
  template <unsigned Threads = LaunchSize, typename T, typename Key,           \
            typename S>                                                        \
  XWAVE_DETAIL_INLINE extremum<T, Key> workgroup_arg##OP(T Value, Key Index,   \
                                                         S &&Scratch) {        \
    using waves = detail::workgroup<Threads, extremum<T, Key>, S>;             \
    extremum<T, Key> Best = xwave::arg##OP(Value, Index, waves::wave());       \
    waves::publish(Scratch, Best);                                             \
    return waves::prefix(Scratch, waves::waves(), Best,                        \
                         detail::better<op::OP>());                            \
  }

/// The elements of \p Scratch are extremum<T, Key>.
XWAVE_DETAIL_WORKGROUP_ARG(min)
XWAVE_DETAIL_WORKGROUP_ARG(max)
XWAVE_DETAIL_WORKGROUP_ARG(minimum)
XWAVE_DETAIL_WORKGROUP_ARG(maximum)

} // namespace xwave

#endif // XWAVE_CXX_WORKGROUPS_H
