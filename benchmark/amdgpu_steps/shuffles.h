//===- shuffles.h - The steps, with HIP's shuffles and ballots ------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// These need a full wave, and values that are finite. A shuffle is the bare
/// ds_bpermute, without HIP's test of the width.
///
//===----------------------------------------------------------------------===//

#ifndef XWAVE_BENCHMARK_AMDGPU_STEPS_SHUFFLES_H
#define XWAVE_BENCHMARK_AMDGPU_STEPS_SHUFFLES_H

#include "frame.h"

#if LANES == 64
using Mask = unsigned long;
DEVICE Mask ballot(bool Vote) { return __builtin_amdgcn_ballot_w64(Vote); }
#else
using Mask = unsigned;
DEVICE Mask ballot(bool Vote) { return __builtin_amdgcn_ballot_w32(Vote); }
#endif

constexpr float Infinity = __builtin_inff();
/// ds_bpermute names a lane by this many times its number.
constexpr unsigned Pitch = 4;

DEVICE int fetch(int Word, unsigned Address) {
  return __builtin_amdgcn_ds_bpermute(int(Address), Word);
}
DEVICE float fetch(float Word, unsigned Address) {
  return toWord(fetch(toInteger(Word), Address));
}
template <typename T> DEVICE T exchange(T Word, unsigned Bits) {
  return fetch(Word, lane() * Pitch ^ Bits * Pitch);
}

DEVICE float waveMax(float X) {
  UNROLL for (unsigned Bit = Lanes / 2; Bit; Bit /= 2) X =
      __builtin_fmaxf(X, exchange(X, Bit));
  return X;
}

/// Each step halves the values, as a lane sends those that its partner keeps.
template <unsigned N, unsigned Bit = N / 2>
DEVICE void scatter(float (&In)[N], float (&Out)[1]) {
  if constexpr (Bit != 0) {
    bool IsUpper = lane() & Bit;
    UNROLL for (unsigned I = 0; I < Bit; ++I) {
      float Low = In[I], High = In[I + Bit];
      In[I] = (IsUpper ? High : Low) + exchange(IsUpper ? Low : High, Bit);
    }
    scatter<N, Bit / 2>(In, Out);
  } else {
    Out[0] = In[0];
    UNROLL for (unsigned Far = N; Far < Lanes; Far *= 2) Out[0] +=
        exchange(Out[0], Far);
  }
}

DEVICE void bestLane(float (&In)[1], float (&Out)[2]) {
  Out[0] = waveMax(In[0]);
  Out[1] = toWord(__builtin_ctzg(ballot(In[0] == Out[0])));
}

/// One butterfly finds the value, and another the index.
DEVICE void bestIndex(float (&In)[2], float (&Out)[2]) {
  Out[0] = waveMax(In[0]);
  int Index = In[0] == Out[0] ? toInteger(In[1]) : __INT_MAX__;
  UNROLL for (unsigned Bit = Lanes / 2; Bit; Bit /= 2) Index =
      __builtin_elementwise_min(Index, exchange(Index, Bit));
  Out[1] = toWord(Index);
}

DEVICE void bestIndexInPairs(float (&In)[2], float (&Out)[2]) {
  float Value = In[0];
  int Index = toInteger(In[1]);
  UNROLL for (unsigned Bit = Lanes / 2; Bit; Bit /= 2) {
    float Other = exchange(Value, Bit);
    int OtherIndex = exchange(Index, Bit);
    bool Loses = (Other > Value) | ((Other == Value) & (OtherIndex < Index));
    Index = Loses ? OtherIndex : Index;
    Value = __builtin_fmaxf(Value, Other);
  }
  Out[0] = Value;
  Out[1] = toWord(Index);
}

/// A lane sorts its scores, and each round takes the best of the lanes' first.
/// An earlier lane has lower indices, so a ballot breaks the ties.
template <unsigned N> DEVICE void top(float (&In)[N], float (&Out)[2]) {
  int Indices[N];
  UNROLL for (unsigned I = 0; I < N; ++I) Indices[I] = int(lane() * N + I);
  UNROLL for (unsigned Pass = 0; Pass < N; ++Pass) {
    UNROLL for (unsigned I = Pass % 2; I + 1 < N; I += 2) {
      float First = In[I], Second = In[I + 1];
      int Earlier = Indices[I], Later = Indices[I + 1];
      bool Swaps = Second > First;
      In[I] = Swaps ? Second : First;
      In[I + 1] = Swaps ? First : Second;
      Indices[I] = Swaps ? Later : Earlier;
      Indices[I + 1] = Swaps ? Earlier : Later;
    }
  }
  UNROLL for (unsigned Round = 0; Round < Chosen; ++Round) {
    float Best = waveMax(In[0]);
    unsigned Winner = __builtin_ctzg(ballot(In[0] == Best));
    int Index =
        N == 1 ? int(Winner) : __builtin_amdgcn_readlane(Indices[0], Winner);
    bool Keeps = !Round || lane() == Round, Won = lane() == Winner;
    Out[0] = Keeps ? Best : Out[0];
    Out[1] = Keeps ? toWord(Index) : Out[1];
    UNROLL for (unsigned I = 1; I < N; ++I) {
      float Score = In[I], Head = In[I - 1];
      int Next = Indices[I], Own = Indices[I - 1];
      In[I - 1] = Won ? Score : Head;
      Indices[I - 1] = Won ? Next : Own;
    }
    In[N - 1] = Won ? -Infinity : In[N - 1];
  }
}

/// Compares each of the entries with the one whose number differs in \p Bits.
/// The median with an infinity is a minimum or a maximum in one instruction.
template <unsigned Bits, unsigned N> DEVICE void compare(float (&Keys)[N]) {
  constexpr unsigned Highest = 1U << (31 - __builtin_clz(Bits));
  float Others[N];
  UNROLL for (unsigned I = 0; I < N; ++I) Others[I] =
      Bits < N ? Keys[I ^ Bits % N] : exchange(Keys[I ^ Bits % N], Bits / N);
  UNROLL for (unsigned I = 0; I < N; ++I) {
    bool IsUpper = Bits < N ? I & Highest : lane() & Highest / N;
    Keys[I] = __builtin_amdgcn_fmed3f(Keys[I], Others[I],
                                      IsUpper ? Infinity : -Infinity);
  }
}

template <unsigned Gap, unsigned N> DEVICE void finishMerge(float (&Keys)[N]) {
  if constexpr (Gap != 0) {
    compare<Gap>(Keys);
    finishMerge<Gap / 2>(Keys);
  }
}

/// A bitonic network for runs of \p Length.
template <unsigned Length, unsigned N> DEVICE void sortRuns(float (&Keys)[N]) {
  if constexpr (Length > 1) {
    sortRuns<Length / 2>(Keys);
    compare<Length - 1>(Keys);
    finishMerge<Length / 4>(Keys);
  }
}

template <unsigned N, unsigned Width>
DEVICE void sort(float (&In)[N], float (&Out)[N]) {
  sortRuns<N * Width>(In);
  UNROLL for (unsigned I = 0; I < N; ++I) Out[I] = In[I];
}

/// Calls \p Visit for each key, with whether it is this lane's, and its lanes.
template <typename F> DEVICE void forEachKey(int Key, F Visit) {
  Mask Left = ~Mask(0);
  do {
    bool IsOwn = Key == __builtin_amdgcn_readlane(Key, __builtin_ctzg(Left));
    Mask Peers = ballot(IsOwn);
    Visit(IsOwn, Peers);
    Left &= ~Peers;
  } while (Left);
}

/// The lanes of a key make a list, and each round doubles its links.
DEVICE void keyed(float (&In)[2], float (&Out)[1]) {
  Mask Own = 0;
  forEachKey(toInteger(In[1]),
             [&](bool IsOwn, Mask Peers) { Own = IsOwn ? Peers : Own; });
  int Next = __builtin_ctzg(Own & ~Mask(1) << lane(), -1) * int(Pitch);
  float Sum = In[0];
  while (ballot(Next >= 0)) {
    float Later = fetch(Sum, Next);
    int Further = fetch(Next, Next);
    Sum += Next >= 0 ? Later : 0;
    Next = Next >= 0 ? Further : Next;
  }
  Out[0] = fetch(Sum, __builtin_ctzg(Own) * Pitch);
}

DEVICE void keyedByButterflies(float (&In)[2], float (&Out)[1]) {
  Out[0] = 0;
  forEachKey(toInteger(In[1]), [&](bool IsOwn, Mask) {
    float Sum = IsOwn ? In[0] : 0;
    UNROLL for (unsigned Bit = Lanes / 2; Bit; Bit /= 2) Sum +=
        exchange(Sum, Bit);
    Out[0] = IsOwn ? Sum : Out[0];
  });
}

/// Sums towards each segment's head, which the others then read.
DEVICE void segmented(float (&In)[2], float (&Out)[1]) {
  Mask Heads = ballot(toInteger(In[1]) != 0) | 1;
  Mask Ends = Heads >> 1 | Mask(1) << (Lanes - 1);
  unsigned After = __builtin_ctzg(Ends >> lane()),
           Before = __builtin_clzg(Heads << (Lanes - 1 - lane()));
  float Sum = In[0];
  UNROLL for (unsigned Gap = 1; Gap < Lanes; Gap *= 2) {
    float Later = fetch(Sum, (lane() + Gap) * Pitch);
    Sum = Gap <= After ? Sum + Later : Sum;
  }
  Out[0] = fetch(Sum, (lane() - Before) * Pitch);
}

/// The lanes' results may differ in their last bits.
DEVICE void welford(float (&In)[3], float (&Out)[3]) {
  Moments All = {In[0], In[1], In[2]};
  UNROLL for (unsigned Bit = Lanes / 2; Bit; Bit /= 2) All =
      merge(All, {exchange(All.Count, Bit), exchange(All.Mean, Bit),
                  exchange(All.Squares, Bit)});
  Out[0] = All.Count;
  Out[1] = All.Mean;
  Out[2] = All.Squares;
}

#endif // XWAVE_BENCHMARK_AMDGPU_STEPS_SHUFFLES_H
