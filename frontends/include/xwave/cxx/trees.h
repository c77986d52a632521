//===- xwave/cxx/trees.h - Trees over any combiner ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A tree doubles a block of each group at every step. Before a step, the
/// block's last lane that takes part has its total. So a lane reads only lanes
/// that take part, and the combiner never sees an idle lane's value.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_TREES_H
#define XWAVE_CXX_TREES_H

#include "shuffles.h"

namespace xwave::detail {

enum class kind { reduce, scan, exscan };
enum class direction { forward, backward };

/// What a lane reads in a step, and whether that counts for it.
template <typename T> struct incoming {
  T value;
  bool counts;
};

/// The total of the block of \p Bit lanes before the caller's, if the two make
/// an aligned pair. In a \p Whole group, all lanes are members.
template <direction Way, unsigned Bit, typename T, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE incoming<T> read_earlier(T Partial, bool Whole,
                                             lane_bits Members,
                                             group<Cluster, Stride> Group) {
  constexpr bool Backward = Way == direction::backward;
  unsigned Lane = lane_id();
  bool Follows = bool(Lane & Bit) != Backward;
  if (Whole)
    return {xwave::shuffle(Partial,
                           (Backward ? Bit : Bit - Stride) + Lane % Stride,
                           group<2 * Bit>{Group.lanes}),
            Follows};
  lane_bits Block = Follows ? Members & lanes_around(Lane ^ Bit, Bit, 1) : 0;
  unsigned Source = !Block     ? Lane
                    : Backward ? first_lane(Block)
                               : last_lane(Block);
  return {read_lane(Partial, Source, Group), Block != 0};
}

/// The steps of a scan from \p Bit on. \p Combine gets the earlier value first.
/// If \p Exclusive is given, it takes in the same totals.
template <direction Way, unsigned Bit, typename T, typename F, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE void scan_steps(T &Inclusive, T *Exclusive, F &Combine,
                                    bool Whole, lane_bits Members,
                                    group<Cluster, Stride> Group) {
  if constexpr (Bit < Span<Cluster, Stride>) {
    if (Bit >= XWAVE_DETAIL_SIZE)
      return;
    incoming<T> Earlier =
        read_earlier<Way, Bit>(Inclusive, Whole, Members, Group);
    if (Earlier.counts) {
      Inclusive = Combine(Earlier.value, Inclusive);
      if (Exclusive)
        *Exclusive = Combine(Earlier.value, *Exclusive);
    }
    scan_steps<Way, 2 * Bit>(Inclusive, Exclusive, Combine, Whole, Members,
                             Group);
  }
}

/// Scan the calling lanes of the group.
template <direction Way, typename T, typename F, unsigned Cluster,
          unsigned Stride>
XWAVE_DETAIL_INLINE T scan_group(T Value, T *Exclusive, F &Combine,
                                 group<Cluster, Stride> Group) {
  if (is_whole(Group))
    scan_steps<Way, Stride>(Value, Exclusive, Combine, true, 0, Group);
  else
    scan_steps<Way, Stride>(Value, Exclusive, Combine, false, members(Group),
                            Group);
  return Value;
}

/// An exclusive scan for a combiner with no identity.
/// The first calling lane gets \p First, and the others start from it.
template <typename T, typename F, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE T exscan_group(T Value, T First, F &Combine,
                                   group<Cluster, Stride> Group) {
  unsigned Lane = lane_id();
  lane_bits Earlier = members(Group) & lanes_below(Lane);
  bool Whole = is_whole(Group), Leads = Whole ? position(Group) == 0 : !Earlier;
  if (Leads)
    Value = Combine(First, Value);
  Value = scan_group<direction::forward, T>(Value, nullptr, Combine, Group);
  Value = Whole ? xwave::shuffle_up(Value, Stride,
                                    group<Span<Cluster, Stride>>{Group.lanes})
                : read_lane(Value, Leads ? Lane : last_lane(Earlier), Group);
  return Leads ? First : Value;
}

/// Combine the calling lanes of the group in their order, for each of them.
template <typename T, typename F, unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE T reduce_group(T Value, F &Combine,
                                   group<Cluster, Stride> Group) {
  if (!is_whole(Group)) {
    scan_steps<direction::forward, Stride, T>(Value, nullptr, Combine, false,
                                              members(Group), Group);
    return read_lane(Value, last_lane(members(Group)), Group);
  }
  // Only position 0 has its operands in order at each step. Reading it takes
  // less than to order them in every lane.
  XWAVE_DETAIL_UNROLL for (unsigned Step = 0;
                           Step < Log2<Positions<Cluster, Stride>>;
                           ++Step) if ((Stride << Step) < XWAVE_DETAIL_SIZE)
      Value = Combine(Value, exchange(Value, Stride << Step, Group));
  return read_lane(Value, lane_id() % Stride, Group);
}

} // namespace xwave::detail

#endif // XWAVE_CXX_TREES_H
