//===- xwave/cxx/sorting.h - Sort, and find the best few ------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Both compare integers that have the order of the values, which is quicker
/// than to handle NaNs in each comparison. All lanes of a group must call.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_SORTING_H
#define XWAVE_CXX_SORTING_H

#include "operations.h"

namespace xwave {

namespace detail {

/// The signed integer that holds the bits of a float.
template <typename E>
using signed_bits = choose<sizeof(E) == sizeof(short), short,
                           choose<sizeof(E) == sizeof(int), int, long long>>;
template <typename E>
using key_of = decltype(+choose<IsFloat<E>, signed_bits<E>, E>());

/// From sign and magnitude to an integer of the same order, and back.
template <typename Bits> XWAVE_DETAIL_INLINE Bits flip_negative(Bits Value) {
  return Bits(Value ^ (Value >> (8 * sizeof Value - 1) & Highest<Bits>));
}

/// A different key for each value. The difference wraps the negative NaNs round
/// to the end, where the others are.
template <typename E> XWAVE_DETAIL_INLINE key_of<E> to_sort_key(E Value) {
  if constexpr (IsFloat<E>)
    return signed_bits<E>(flip_negative(bits_as<signed_bits<E>>(Value)) -
                          (scalar<E>::Fractions + 0U));
  else
    return Value;
}

template <typename E> XWAVE_DETAIL_INLINE E from_sort_key(key_of<E> Key) {
  if constexpr (IsFloat<E>)
    return bits_as<E>(
        flip_negative(signed_bits<E>(Key + (scalar<E>::Fractions + 0U))));
  else
    return E(Key);
}

/// The zeros have one key, and all NaNs have the lowest.
template <typename E> XWAVE_DETAIL_INLINE key_of<E> to_rank(E Value) {
  if constexpr (IsFloat<E>) {
    key_of<E> Bits = bits_as<signed_bits<E>>(Value),
              Size = Bits & Highest<signed_bits<E>>;
    return Size > key_of<E>(scalar<E>::Infinity) ? Lowest<key_of<E>>
           : Bits < 0                            ? -Size
                                                 : Size;
  } else {
    return Value;
  }
}

template <typename E> XWAVE_DETAIL_INLINE E from_rank(key_of<E> Rank) {
  using bits = typename scalar<E>::bits;
  if constexpr (IsFloat<E>)
    return bits_as<E>(bits(Rank == Lowest<key_of<E>> ? scalar<E>::Sign - 1
                           : Rank < 0 ? scalar<E>::Sign | bits(-Rank)
                                      : bits(Rank)));
  else
    return E(Rank);
}

/// What a network sorts: a key alone, a key that an item follows, or a rank
/// whose index breaks ties.
template <typename Key> struct bare {
  Key key;
};
template <typename Key, typename Item> struct loaded {
  Key key;
  words<Item> item;
};
template <typename Key, typename Index> struct ranked {
  Key key;
  Index index;
  XWAVE_DETAIL_INLINE bool precedes(const ranked &Other) const {
    return (key > Other.key) | ((key == Other.key) & (index < Other.index));
  }
};

/// Of two entries, the first, or the \p Second. \p Own if they tie.
template <typename Entry>
XWAVE_DETAIL_INLINE Entry keep(Entry Own, Entry Other, bool Second) {
  bool Leads = Own.precedes(Other), Follows = Other.precedes(Own);
  return select(Second ? Leads : Follows, Other, Own);
}
template <typename Key>
XWAVE_DETAIL_INLINE bare<Key> keep(bare<Key> Own, bare<Key> Other,
                                   bool Second) {
  return {Second ? combine<op::max>(Own.key, Other.key)
                 : combine<op::min>(Own.key, Other.key)};
}

template <typename Key, typename Item>
XWAVE_DETAIL_INLINE loaded<Key, Item>
keep(loaded<Key, Item> Own, loaded<Key, Item> Other, bool Second) {
  Key Kept = keep(bare<Key>{Own.key}, bare<Key>{Other.key}, Second).key;
  return {Kept, select(Kept == Own.key, Own.item, Other.item)};
}

template <typename Entry>
XWAVE_DETAIL_INLINE void order(Entry &Lower, Entry &Upper) {
  Entry First = keep(Lower, Upper, false);
  Upper = keep(Upper, Lower, true);
  Lower = First;
}

/// Batcher's network, which merges runs of doubling length.
template <typename Entry, unsigned N>
XWAVE_DETAIL_INLINE void sort_in_lane(Entry (&Entries)[N]) {
  constexpr unsigned Levels = Log2<2 * N - 1>;
  XWAVE_DETAIL_UNROLL for (unsigned Pass = 0; Pass != Levels * Levels; ++Pass) {
    unsigned Level = Pass / (Levels + !Levels), Run = 1U << Level,
             Gap = Run >> (Pass - Level * Levels);
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N;
                             ++I) if (Gap && I + Gap < N &&
                                      I / (2 * Run) == (I + Gap) / (2 * Run) &&
                                      bool(I & Gap) == (Gap < Run))
        order(Entries[I], Entries[I + Gap]);
  }
}

/// Sort entries that rise and then fall, or are a rotation of such.
template <typename Entry, unsigned N>
XWAVE_DETAIL_INLINE void merge_in_lane(Entry (&Entries)[N]) {
  if constexpr ((N & (N - 1)) != 0) {
    sort_in_lane(Entries);
  } else {
    XWAVE_DETAIL_UNROLL for (unsigned Level = Log2<N>; Level > 0; --Level) {
      XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N;
                               ++I) if (unsigned Gap = 1U << (Level - 1);
                                        !(I & Gap))
          order(Entries[I], Entries[I | Gap]);
    }
  }
}

/// A bitonic network. A merge starts by comparing each entry with its mirror
/// image, so that all runs ascend.
template <typename Entry, unsigned N, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE void sort_in_group(Entry (&Entries)[N],
                                       group<Cluster, Stride> Group) {
  constexpr unsigned Levels = Log2<Positions<Cluster, Stride>>;
  sort_in_lane(Entries);
  XWAVE_DETAIL_UNROLL for (unsigned Level = 0; Level != Levels; ++Level) {
    unsigned Half = Stride << Level;
    if (Half >= XWAVE_DETAIL_SIZE)
      continue;
    XWAVE_DETAIL_UNROLL for (unsigned Step = 0; Step != Levels; ++Step) {
      if (Step > Level)
        continue;
      Entry Others[N];
      XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) Others[I] =
          Step ? exchange(Entries[I], Half >> Step, Group)
               : exchange(Entries[N - 1 - I], 2 * Half - Stride, Group);
      XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) Entries[I] =
          keep(Entries[I], Others[I], (lane_id() & Half >> Step) != 0);
    }
    merge_in_lane(Entries);
  }
}

template <typename T> struct check_sortable {
  static constexpr bool Takes = IsNumber<T>;
  static_assert(Takes, "xwave: sort and top_k compare integers, halves, "
                       "bfloats, floats or doubles");
};

} // namespace detail

/// Position P ends with the ranks P * N to P * N + N - 1, in ascending order.
/// NaNs come last.
template <typename T, unsigned N, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE void sort(T (&Keys)[N],
                              group<Cluster, Stride> Group = active()) {
  if constexpr (detail::check_sortable<T>::Takes) {
    using scalar = detail::element_of<T>;
    detail::pack<scalar, N> Own = detail::to_pack(Keys);
    detail::bare<detail::key_of<scalar>> Entries[N];
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) Entries[I].key =
        detail::to_sort_key(Own.at[I]);
    detail::sort_in_group(Entries, Group);
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) Own.at[I] =
        detail::from_sort_key<scalar>(Entries[I].key);
    detail::unpack(Keys, Own);
  }
}

/// Each item moves with its key. Those of equal keys end in any order.
template <typename T, typename Item, unsigned N, unsigned Cluster = 0,
          unsigned Stride = 1>
XWAVE_DETAIL_INLINE void sort(T (&Keys)[N], Item (&Items)[N],
                              group<Cluster, Stride> Group = active()) {
  static_assert(detail::IsPlainData<Item>,
                "xwave: sort takes items of a trivially copyable type");
  if constexpr (detail::check_sortable<T>::Takes) {
    using scalar = detail::element_of<T>;
    detail::pack<scalar, N> Own = detail::to_pack(Keys);
    detail::loaded<detail::key_of<scalar>, Item> Entries[N];
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) Entries[I] = {
        detail::to_sort_key(Own.at[I]), detail::to_words(Items[I])};
    detail::sort_in_group(Entries, Group);
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) {
      Own.at[I] = detail::from_sort_key<scalar>(Entries[I].key);
      detail::copy_bits(Items[I], Entries[I].item);
    }
    detail::unpack(Keys, Own);
  }
}

/// The value whose rank is the caller's position.
template <typename T, unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE T sort(T Value, group<Cluster, Stride> Group = active()) {
  T Keys[] = {Value};
  xwave::sort(Keys, Group);
  return Keys[0];
}

namespace detail {

/// Each lane sorts its entries, and a round takes the best of their heads.
template <unsigned K, typename Key, typename Index, unsigned N,
          unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE ranked<Key, Index>
select_best(ranked<Key, Index> (&Entries)[N], group<Cluster, Stride> Group) {
  sort_in_lane(Entries);
  ranked<Key, Index> Result = Entries[0];
  unsigned Filled = 0;
  XWAVE_DETAIL_UNROLL for (unsigned Round = 0; Round < K; ++Round) {
    ranked<Key, Index> Head = Entries[0], Best;
    Best.key = xwave::reduce<op::max>(Head.key, Group);
    Best.index = xwave::reduce<op::min>(
        Head.key == Best.key ? Head.index : Highest<Index>, Group);
    if (position(Group) >= Filled)
      Result = Best;
    // Lanes with the very same entry each fill a position.
    bool Won = (Head.key == Best.key) & (Head.index == Best.index);
    Filled += xwave::count(Won, Group);
    XWAVE_DETAIL_UNROLL for (unsigned I = 1; I < N; ++I) Entries[I - 1] =
        Won ? Entries[I] : Entries[I - 1];
    if (Won)
      Entries[N - 1] = {Lowest<Key>, Highest<Index>};
  }
  return Result;
}

template <typename E> XWAVE_DETAIL_INLINE bool is_minus_zero(E Score) {
  return bits_as<typename scalar<E>::bits>(Score) == scalar<E>::Sign;
}

/// Give \p Value the sign of its score, if that is -0.0. Few inputs have one.
template <unsigned K, typename E, typename Index, unsigned N, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE E restore_zero(E Value, Index Own, pack<E, N> Scores,
                                   const Index (&Indices)[N],
                                   group<Cluster, Stride> Group) {
  bool HasOne = false;
  XWAVE_DETAIL_UNROLL for (E Score : Scores.at) HasOne |= is_minus_zero(Score);
  if (!xwave::ballot(HasOne, Group).lanes)
    return Value;
  _Pragma("unroll 1") for (unsigned Position = 0; Position < K; ++Position) {
    Index Wanted =
        read_lane(Own, Position * Stride + lane_id() % Stride, Group);
    bool IsOwn = false;
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) IsOwn |=
        is_minus_zero(Scores.at[I]) && Indices[I] == Wanted;
    if (xwave::any(IsOwn, Group) && position(Group) == Position &&
        !to_rank(Value))
      Value = bits_as<E>(scalar<E>::Sign);
  }
  return Value;
}

} // namespace detail

/// Position P < K gets the P-th best of the group's scores, ranked as by
/// argmax.
template <unsigned K, typename T, typename Index, unsigned N,
          unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE extremum<T, Index>
top_k(const T (&Scores)[N], const Index (&Indices)[N],
      group<Cluster, Stride> Group = active()) {
  static_assert(K > 0 && K <= detail::Positions<Cluster, Stride>,
                "xwave: top_k needs a K from 1 to the group's size");
  static_assert(detail::IsInteger<Index>, "xwave: top_k takes integer indices");
  extremum<T, Index> Result = {Scores[0], Indices[0]};
  if constexpr (detail::check_sortable<T>::Takes && detail::IsInteger<Index>) {
    using scalar = detail::element_of<T>;
    detail::pack<scalar, N> Own = detail::to_pack(Scores);
    detail::ranked<detail::key_of<scalar>, Index> Entries[N];
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I)
        Entries[I] = {detail::to_rank(Own.at[I]), Indices[I]};
    auto Best = detail::select_best<K>(Entries, Group);
    scalar Value = detail::from_rank<scalar>(Best.key);
    if constexpr (detail::IsFloat<scalar>)
      Value = detail::restore_zero<K>(Value, Best.index, Own, Indices, Group);
    detail::unpack(Result.value, detail::splat<1>(Value));
    Result.index = Best.index;
  }
  return Result;
}

} // namespace xwave

#endif // XWAVE_CXX_SORTING_H
