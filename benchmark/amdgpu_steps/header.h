//===- header.h - The steps, through xwave.h ------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef XWAVE_BENCHMARK_AMDGPU_STEPS_HEADER_H
#define XWAVE_BENCHMARK_AMDGPU_STEPS_HEADER_H

#include "frame.h"
#include <xwave.h>

using xwave::full_wave;
using xwave::op;

template <unsigned N> DEVICE void scatter(float (&In)[N], float (&Out)[1]) {
  Out[0] = xwave::reduce_scatter<op::add>(In, full_wave());
}

DEVICE void bestLane(float (&In)[1], float (&Out)[2]) {
  auto Best = xwave::argmax(In[0], int(xwave::lane_id()), full_wave());
  Out[0] = Best.value;
  Out[1] = toWord(Best.index);
}

DEVICE void bestIndex(float (&In)[2], float (&Out)[2]) {
  auto Best = xwave::argmax(In[0], toInteger(In[1]), full_wave());
  Out[0] = Best.value;
  Out[1] = toWord(Best.index);
}

template <unsigned N> DEVICE void top(float (&In)[N], float (&Out)[2]) {
  int Indices[N];
  UNROLL for (unsigned I = 0; I < N; ++I) Indices[I] = int(lane() * N + I);
  auto Best = xwave::top_k<Chosen>(In, Indices, full_wave());
  Out[0] = Best.value;
  Out[1] = toWord(Best.index);
}

template <unsigned N, unsigned Width>
DEVICE void sort(float (&In)[N], float (&Out)[N]) {
  xwave::sort(In, full_wave<Width>());
  UNROLL for (unsigned I = 0; I < N; ++I) Out[I] = In[I];
}

DEVICE void keyed(float (&In)[2], float (&Out)[1]) {
  Out[0] = xwave::reduce_by_key<op::add>(In[0], toInteger(In[1]), full_wave());
}

DEVICE void segmented(float (&In)[2], float (&Out)[1]) {
  Out[0] = xwave::segmented_reduce<op::add>(In[0], toInteger(In[1]) != 0,
                                            full_wave());
}

DEVICE void welford(float (&In)[3], float (&Out)[3]) {
  Moments All = xwave::reduce(Moments{In[0], In[1], In[2]}, merge, full_wave());
  Out[0] = All.Count;
  Out[1] = All.Mean;
  Out[2] = All.Squares;
}

#endif // XWAVE_BENCHMARK_AMDGPU_STEPS_HEADER_H
