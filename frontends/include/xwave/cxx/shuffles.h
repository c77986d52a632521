//===- xwave/cxx/shuffles.h - Move objects between lanes ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Shuffles of any trivially copyable type, word by word.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_SHUFFLES_H
#define XWAVE_CXX_SHUFFLES_H

#include "groups.h"
#include "values.h"

namespace xwave {

namespace detail {

/// Any object, as the words that a shuffle moves.
template <typename T> struct words {
  unsigned all[(sizeof(T) - 1) / sizeof(unsigned) + 1];
};

template <typename T> XWAVE_DETAIL_INLINE words<T> to_words(const T &Value) {
  words<T> Words = {};
  copy_bits(Words, Value);
  return Words;
}

/// Condition ? Then : Else. For a struct, a compiler would make that a branch.
template <typename T>
XWAVE_DETAIL_INLINE T select(bool Condition, const T &Then, T Else) {
  words<T> Taken = to_words(Then), Result = to_words(Else);
  XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < sizeof Result / sizeof(unsigned);
                           ++I) {
    unsigned Word = Taken.all[I], Other = Result.all[I];
    Result.all[I] = Condition ? Word : Other;
  }
  copy_bits(Else, Result);
  return Else;
}

} // namespace detail

#define XWAVE_DETAIL_SHUFFLE(NAME, MODE)                                       \
  template <typename T, unsigned Cluster = 0, unsigned Stride = 1>             \
  XWAVE_DETAIL_INLINE T NAME(T Value XWAVE_DETAIL_MAYBE_UNSET,                 \
                             unsigned Amount,                                  \
                             group<Cluster, Stride> Group = active()) {        \
    static_assert(Stride == 1, "xwave: a shuffle's group has a stride of 1");  \
    static_assert(detail::IsPlainData<T>,                                      \
                  "xwave: a shuffle takes a trivially copyable type");         \
    detail::words<T> Words = detail::to_words(Value);                          \
    XWAVE_DETAIL_UNROLL for (unsigned &Word : Words.all) Word =                \
        xwave_detail_shuffle_##MODE(Word, Group.lanes, Amount, Cluster);       \
    detail::copy_bits(Value, Words);                                           \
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
  // In this form, the position folds to 0 for a full wave.
  unsigned Start = lane_id() & ~(detail::Span<Cluster, 1> - 1);
  return xwave::shuffle(
      Value, detail::first_lane(detail::lane_bits(Group.lanes) >> Start),
      Group);
}

namespace detail {

/// \p Value of \p Lane, which is in the caller's group.
template <typename T, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE T read_lane(T Value, unsigned Lane,
                                group<Cluster, Stride> Group) {
  return xwave::shuffle(Value, Lane, group<Span<Cluster, Stride>>{Group.lanes});
}

/// \p Value of the lane whose number differs from the caller's in \p Bits.
template <typename T, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE T exchange(T Value, unsigned Bits,
                               group<Cluster, Stride> Group) {
  return xwave::shuffle_xor(Value, Bits,
                            group<Span<Cluster, Stride>>{Group.lanes});
}

/// Of \p Totals, the one whose number is the caller's position modulo N.
template <typename E, unsigned N, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE E pick(pack<E, N> Totals, group<Cluster, Stride> Group) {
  E Own = Totals.at[0];
  XWAVE_DETAIL_UNROLL for (unsigned I = 1; I < N;
                           ++I) if (position(Group) % N == I) Own =
      Totals.at[I];
  return Own;
}

} // namespace detail

} // namespace xwave

#endif // XWAVE_CXX_SHUFFLES_H
