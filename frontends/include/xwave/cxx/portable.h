//===- xwave/cxx/portable.h - The back end on shuffles --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The functions of native.h for a compiler without the intrinsics. Strategies
/// 1 to 3 take the same steps as there, and so give the same bits.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_PORTABLE_H
#define XWAVE_CXX_PORTABLE_H

#include "ops.h"
#include "ptx.h"
#include "trees.h"

namespace xwave::detail {

/// In lane order, one lane at a time.
template <kind Kind, op Op, typename E, unsigned N, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, N> by_loop(pack<E, N> Own,
                                       group<Cluster, Stride> Group) {
  unsigned Lane = lane_id();
  lane_bits Sources =
      members(Group) & (Kind == kind::reduce ? ~lane_bits(0)
                        : Kind == kind::scan ? ~lanes_above(Lane)
                                             : lanes_below(Lane));
  pack<E, N> Result = splat<N>(padding<Op, E>());
  unsigned Source = first_lane(own_group(Group));
  // Unrolled, a few such loops have more predicates than ptxas can allocate.
  _Pragma("unroll 1") for (unsigned Position = 0;
                           Position < Positions<Cluster, Stride>;
                           ++Position, Source += Stride) {
    bool Counts = Sources >> Source & 1;
    pack<E, N> Other = read_lane(Own, Counts ? Source : Lane, Group);
    if (Counts)
      Result = combiner<Op>()(Result, Other);
  }
  return Result;
}

/// The distance between the partners in a step of a reduction.
template <strategy Order, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE unsigned distance(unsigned Step, group<Cluster, Stride>) {
  return Order == strategy::halving ? Span<Cluster, Stride> / 2 >> Step
                                    : Stride << Step;
}

/// The steps from \p First up to \p End of a reduction of \p Members. Each lane
/// of a block has that block's total.
template <op Op, strategy Order, typename T, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE T reduce_steps(
    T Total, bool Whole, lane_bits Members, group<Cluster, Stride> Group,
    unsigned First = 0, unsigned End = Log2<Positions<Cluster, Stride>>) {
  unsigned Lane = lane_id();
  XWAVE_DETAIL_UNROLL for (unsigned Step = First; Step < End; ++Step) {
    unsigned Bit = distance<Order>(Step, Group);
    if (Bit >= XWAVE_DETAIL_SIZE)
      continue;
    lane_bits Block =
        Members & (Order == strategy::halving
                       ? lanes_around(Lane ^ Bit, XWAVE_DETAIL_WIDEST, 2 * Bit)
                       : lanes_around(Lane ^ Bit, Bit, 1));
    T Other = Whole || Step == 0
                  ? exchange(Total, Bit, Group)
                  : read_lane(Total, Block ? last_lane(Block) : Lane, Group);
    Total = select(Whole || Block, combiner<Op>()(Other, Total), Total);
  }
  return Total;
}

#ifndef XWAVE_DETAIL_NVIDIA
constexpr unsigned RowLanes = 16;

/// The total of the \p Length positions that end at \p Last, less those outside
/// the caller's row.
template <op Op, unsigned Length, typename E, unsigned N, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, N> window(pack<E, N> Own, unsigned Last,
                                      group<Cluster, Stride> Group) {
  if constexpr (Length == 1) {
    bool Counts =
        Last / RowLanes == lane_id() / RowLanes && (members(Group) >> Last & 1);
    pack<E, N> Other = read_lane(Own, Counts ? Last : lane_id(), Group);
    return Counts ? Other : splat<N>(padding<Op, E>());
  } else {
    return combiner<Op>()(
        window<Op, Length / 2>(Own, Last - Length / 2 * Stride, Group),
        window<Op, Length / 2>(Own, Last, Group));
  }
}

/// AMDGPU's order of a scan: windows inside a row, and then whole rows.
template <kind Kind, op Op, typename E, unsigned N, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, N> scan_by_rows(pack<E, N> Own,
                                            group<Cluster, Stride> Group) {
  constexpr unsigned InRow = Stride >= RowLanes ? 1
                             : Span<Cluster, Stride> < RowLanes
                                 ? Cluster
                                 : RowLanes / Stride;
  pack<E, N> Result = window<Op, InRow>(
      Own, lane_id() - (Kind == kind::exscan) * Stride, Group);
  pack<E, N> Total = reduce_steps<Op, strategy::tree>(
      Own, false, members(Group), Group, 0, Log2<InRow>);
  for (unsigned Bit = InRow * Stride;
       Bit < Span<Cluster, Stride> && Bit < XWAVE_DETAIL_SIZE; Bit *= 2) {
    lane_bits Block = members(Group) & lanes_around(lane_id() ^ Bit, Bit, 1);
    pack<E, N> Other =
        read_lane(Total, Block ? last_lane(Block) : lane_id(), Group);
    if (Block)
      Total = combiner<Op>()(Other, Total);
    if (Block && (lane_id() & Bit))
      Result = combiner<Op>()(Other, Result);
  }
  return Result;
}
#endif

/// A tree over \p Members. The first of them gets padding from an exclusive
/// scan.
template <kind Kind, op Op, strategy Order, typename E, unsigned N,
          unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, N> by_tree(pack<E, N> Own, bool Whole,
                                       lane_bits Members,
                                       group<Cluster, Stride> Group) {
  if constexpr (Kind == kind::reduce) {
    return reduce_steps<Op, Order>(Own, Whole, Members, Group);
#ifndef XWAVE_DETAIL_NVIDIA
  } else if constexpr (Rounds<Op, E> && Order != strategy::fastest) {
    return scan_by_rows<Kind, Op>(Own, Group);
#endif
  } else {
    combiner<Op> Combine;
    pack<E, N> Exclusive = splat<N>(padding<Op, E>());
    scan_steps<direction::forward, Stride>(
        Own, Kind == kind::exscan ? &Exclusive : nullptr, Combine, Whole,
        Members, Group);
    return Kind == kind::exscan ? Exclusive : Own;
  }
}

/// The segments of a whole group. A lane has the total of its segment's lanes
/// in its block. It reads the nearest lane of the other block, unless one of
/// the
/// \p Heads comes between them.
template <kind Kind, op Op, typename T, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE T by_boundaries(T Total, lane_bits Heads,
                                    group<Cluster, Stride> Group) {
  unsigned Lane = lane_id();
  XWAVE_DETAIL_UNROLL for (unsigned Step = 0;
                           Step != Log2<Positions<Cluster, Stride>>; ++Step) {
    unsigned Bit = Stride << Step, Inside = Bit - Stride;
    if (Bit >= XWAVE_DETAIL_SIZE)
      continue;
    bool IsUpper = Lane & Bit;
    unsigned Source = IsUpper ? (Lane ^ Bit) | Inside : (Lane ^ Bit) & ~Inside;
    bool Counts = !(Heads & (lanes_above(Source) ^ lanes_above(Lane))) &&
                  (Kind == kind::reduce || IsUpper);
    Total = select(
        Counts, combiner<Op>()(read_lane(Total, Source, Group), Total), Total);
  }
  return Total;
}

/// In each of its first steps, a lane hands half of its values to its partner.
template <op Op, strategy Order, unsigned Step, typename E, unsigned N,
          unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, 1> transpose(pack<E, N> Values,
                                         group<Cluster, Stride> Group) {
  if constexpr (N == 1) {
    return reduce_steps<Op, Order>(Values, true, 0, Group, Step);
  } else {
    constexpr bool Halves = Order == strategy::halving;
    unsigned Bit = distance<Order>(Step, Group);
    pack<E, N / 2> Kept, Given;
    XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N / 2; ++I) {
      E Lower = Values.at[Halves ? I : 2 * I],
        Upper = Values.at[Halves ? I + N / 2 : 2 * I + 1];
      Kept.at[I] = lane_id() & Bit ? Upper : Lower;
      Given.at[I] = lane_id() & Bit ? Lower : Upper;
    }
    return transpose<Op, Order, Step + 1>(
        combiner<Op>()(exchange(Given, Bit, Group), Kept), Group);
  }
}

/// The result of the op, from that of a tree or loop over \p Members.
template <kind Kind, op Op, typename E, unsigned N>
XWAVE_DETAIL_INLINE pack<E, N> conclude(pack<E, N> Result, lane_bits Members) {
  if (Kind == kind::exscan && IsFloat<E> && !(Members & lanes_below(lane_id())))
    Result = splat<N>(identity<Op, E>());
  return finish<Op>(Result);
}

template <kind Kind, op Op, strategy Order, typename E, unsigned N,
          unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, N> fold(pack<E, N> Own, decltype(nullptr),
                                    group<Cluster, Stride> Group) {
  constexpr bool IsOpen =
      Stride == 1 && (Order == strategy::fastest || !Rounds<Op, E>);
  using whole = ptx<Kind, Op, ptx_element<Op, E>, N, Span<Cluster, Stride>>;
  using each = ptx<Kind, Op, ptx_element<Op, E>, 1, Span<Cluster, Stride>>;
  if constexpr (IsOpen && whole::Exists) {
    if (whole::TakesAnyMask || is_full(Group))
      return whole::run(Own, Group.lanes);
  } else if constexpr (IsOpen && each::Exists) {
    // Sums of floats do better together.
    if (each::TakesAnyMask || (Kind != kind::reduce && is_full(Group))) {
      XWAVE_DETAIL_UNROLL for (E &Element : Own.at) Element =
          each::run(Element, Group.lanes);
      return Own;
    }
  }

  // Where that saves a quarter of the shuffles, scatter and then broadcast.
  if constexpr (Kind == kind::reduce && Order != strategy::iterative &&
                N >= 4 && !(N & (N - 1)) && N <= Positions<Cluster, Stride> &&
                Positions<Cluster, Stride> >= 8 &&
                Span<Cluster, Stride> <= XWAVE_MIN_SIZE &&
                sizeof(E) >= sizeof(float)) {
    if (is_whole(Group)) {
      constexpr unsigned Apart =
          Order == strategy::halving ? Span<Cluster, Stride> / N : Stride;
      pack<E, 1> Total = finish<Op>(transpose<Op, Order, 0>(Own, Group));
      XWAVE_DETAIL_UNROLL for (unsigned I = 0; I < N; ++I) Own.at[I] =
          read_lane(Total, I * Apart + lane_id() % Stride, Group).at[0];
      return Own;
    }
  }

  if constexpr (Rounds<Op, E> && Order == strategy::iterative)
    Own = by_loop<Kind, Op>(Own, Group);
  else if (is_whole(Group))
    Own = by_tree<Kind, Op, Order>(Own, true, 0, Group);
  else
    Own = by_tree<Kind, Op, Order>(Own, false, members(Group), Group);
  return conclude<Kind, Op>(Own, members(Group));
}

template <kind Kind, op Op, strategy Order, typename E, unsigned N,
          unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, N> fold(pack<E, N> Own, lane_mask Peers,
                                    group<Cluster, Stride> Group) {
  lane_bits Members = lane_bits(Peers) & own_group(Group);
  // One key in each group is common.
  if (!xwave_ballot(Members != members(Group), Group.lanes))
    return fold<Kind, Op, Order>(Own, nullptr, Group);
  return conclude<Kind, Op>(
      by_tree<Kind, Op, Order>(Own, false, Members, Group), Members);
}

template <kind Kind, op Op, strategy Order, typename E, unsigned N,
          unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE pack<E, N> fold(pack<E, N> Own, bool Head,
                                    group<Cluster, Stride> Group) {
  unsigned Lane = lane_id();
  lane_bits Heads = members(xwave::ballot(Head, Group)),
            Later = Heads & lanes_above(Lane);
  unsigned Start = last_lane((Heads ^ Later) | 1);
  lane_bits Members =
      members(Group) & ~lanes_below(Start) & ~Later & (Later - 1);
  if (Kind != kind::exscan && is_whole(Group))
    return finish<Op>(by_boundaries<Kind, Op>(Own, Heads, Group));
  return conclude<Kind, Op>(
      by_tree<Kind, Op, Order>(Own, false, Members, Group), Members);
}

template <op Op, strategy Order, typename E, unsigned N, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE E scatter(pack<E, N> Values, group<Cluster, Stride> Group) {
  constexpr bool Halves = Order == strategy::halving;
  if (Order == strategy::iterative || !is_whole(Group) ||
      (Halves ? Span<Cluster, Stride> : N * Stride) > XWAVE_DETAIL_SIZE)
    return pick(fold<kind::reduce, Op, Order>(Values, nullptr, Group), Group);
  pack<E, 1> Total = transpose<Op, Order, 0>(Values, Group);
  // Halving leaves an element's number in the upper bits of a position.
  if (Halves && N < Positions<Cluster, Stride>)
    Total = read_lane(Total,
                      position(Group) % N * (Span<Cluster, Stride> / N) +
                          lane_id() % Stride,
                      Group);
  return finish<Op>(Total).at[0];
}

template <op Op, typename E, typename Index, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE Index index_of(E Best, E Value, Index Own,
                                   group<Cluster, Stride> Group) {
  pack<Index, 1> Offer = {ties<Op>(Value, Best) ? Own : Highest<Index>};
  return fold<kind::reduce, op::min, strategy::fastest>(Offer, nullptr, Group)
      .at[0];
}

template <typename Key, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE lane_mask match_bits(Key Bits,
                                         group<Cluster, Stride> Group) {
  lane_bits Peers = members(Group);
  words<Key> Words = to_words(Bits);
  XWAVE_DETAIL_UNROLL for (unsigned Word : Words.all) Peers &=
      xwave_detail_match_word(Word, Group.lanes);
  return Peers;
}

} // namespace xwave::detail

#endif // XWAVE_CXX_PORTABLE_H
