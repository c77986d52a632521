//===- xwave/cxx/groups.h - Who takes part --------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Groups of lanes, votes in them, and the arithmetic on their masks.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_CXX_GROUPS_H
#define XWAVE_CXX_GROUPS_H

#include "../target.h"

#if !XWAVE_HAS_INTRINSICS
#include "vendor.h"
#endif

namespace xwave {

using lane_mask = xwave_lanes;

XWAVE_DETAIL_INLINE unsigned lane_id() { return xwave_lane_id(); }
XWAVE_DETAIL_INLINE unsigned size() { return xwave_size(); }
XWAVE_DETAIL_INLINE unsigned thread_id() { return xwave_thread_id(); }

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

namespace detail {

/// A mask that is no wider than the target needs.
#if XWAVE_DETAIL_WIDEST == 32
using lane_bits = unsigned;
#else
using lane_bits = lane_mask;
#endif

/// The most lanes that a group can be spread over.
template <unsigned Cluster, unsigned Stride>
constexpr unsigned Span =
    Cluster && Cluster * Stride < XWAVE_DETAIL_WIDEST ? Cluster * Stride
                                                      : XWAVE_DETAIL_WIDEST;

/// The most lanes that it can have.
template <unsigned Cluster, unsigned Stride>
constexpr unsigned Positions = (Span<Cluster, Stride> + Stride - 1) / Stride;

template <unsigned N> constexpr unsigned Log2 = 1 + Log2<N / 2>;
template <> inline constexpr unsigned Log2<1> = 0;

/// The lanes \p Step apart, in the aligned run of \p Length, that \p Lane is
/// among.
XWAVE_DETAIL_INLINE lane_bits lanes_around(unsigned Lane, unsigned Length,
                                           unsigned Step) {
  lane_mask Run = XWAVE_FULL_WAVE >> (XWAVE_MAX_SIZE - Length);
  lane_mask Spaced =
      XWAVE_FULL_WAVE / (XWAVE_FULL_WAVE >> (XWAVE_MAX_SIZE - Step));
  return lane_bits(Run & Spaced)
         << (Lane & (XWAVE_DETAIL_WIDEST - 1) & (~(Length - 1) | (Step - 1)));
}

XWAVE_DETAIL_INLINE lane_bits all_lanes() {
  return lane_bits(XWAVE_FULL_WAVE >> (XWAVE_MAX_SIZE - XWAVE_DETAIL_SIZE));
}

/// The lanes of the caller's group, whether they call or not.
template <unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE lane_bits own_group(group<Cluster, Stride>) {
  return lanes_around(lane_id(), Span<Cluster, Stride>, Stride) & all_lanes();
}

/// Those that call.
template <unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE lane_bits members(group<Cluster, Stride> Group) {
  return own_group(Group) & lane_bits(Group.lanes);
}

template <unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE unsigned position(group<Cluster, Stride>) {
  return lane_id() % Span<Cluster, Stride> / Stride;
}

template <unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE bool is_full(group<Cluster, Stride> Group) {
  return (lane_bits(Group.lanes) & all_lanes()) == all_lanes();
}

/// True only if all of the group calls. The lanes of a mask get one answer.
template <unsigned Cluster, unsigned Stride>
XWAVE_DETAIL_INLINE bool is_whole(group<Cluster, Stride> Group) {
  return is_full(Group) ||
         (lane_bits(Group.lanes) & all_lanes()) == own_group(Group);
}

XWAVE_DETAIL_INLINE lane_bits lanes_below(unsigned Lane) {
  return ~(~lane_bits(0) << Lane);
}
XWAVE_DETAIL_INLINE lane_bits lanes_above(unsigned Lane) {
  return ~lane_bits(1) << Lane;
}

#ifdef XWAVE_DETAIL_NVCC
XWAVE_DETAIL_INLINE unsigned count_lanes(lane_bits Lanes) {
  return __popc(Lanes);
}
XWAVE_DETAIL_INLINE unsigned first_lane(lane_bits Lanes) {
  return __clz(int(__brev(Lanes)));
}
XWAVE_DETAIL_INLINE unsigned last_lane(lane_bits Lanes) {
  return XWAVE_SIZE - 1 - __clz(int(Lanes));
}
#else
XWAVE_DETAIL_INLINE unsigned count_lanes(lane_bits Lanes) {
  return __builtin_popcountg(Lanes);
}
XWAVE_DETAIL_INLINE unsigned first_lane(lane_bits Lanes) {
  return __builtin_ctzg(Lanes);
}
XWAVE_DETAIL_INLINE unsigned last_lane(lane_bits Lanes) {
  return 8 * sizeof Lanes - 1 - __builtin_clzg(Lanes);
}
#endif

} // namespace detail

/// The promise that all \p Size consecutive lanes of this tile make the call.
template <unsigned Size> XWAVE_DETAIL_INLINE group<Size> tile() {
  static_assert(Size, "xwave: a tile has 1, 2, 4, 8, 16, 32 or 64 lanes");
  if constexpr (Size > XWAVE_DETAIL_WIDEST)
    return {XWAVE_FULL_WAVE};
  else
    return {detail::lanes_around(lane_id(), Size, 1)};
}

/// Those of the calling lanes whose predicate is true, whatever their group.
template <unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE group<Cluster, Stride>
ballot(bool Predicate, group<Cluster, Stride> Group = active()) {
  return {xwave_ballot(Predicate, Group.lanes)};
}

/// For how many of the group's calling lanes the predicate holds.
template <unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE unsigned count(bool Predicate,
                                   group<Cluster, Stride> Group = active()) {
  return detail::count_lanes(detail::members(xwave::ballot(Predicate, Group)));
}

template <unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE bool any(bool Predicate,
                             group<Cluster, Stride> Group = active()) {
  return detail::members(xwave::ballot(Predicate, Group)) != 0;
}

template <unsigned Cluster = 0, unsigned Stride = 1>
XWAVE_DETAIL_INLINE bool all(bool Predicate,
                             group<Cluster, Stride> Group = active()) {
  return !xwave::any(!Predicate, Group);
}

} // namespace xwave

#endif // XWAVE_CXX_GROUPS_H
