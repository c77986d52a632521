//===- splat.cu - The gradients of Gaussian splatting ---------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm and launch shape of gsplat's rasterize_to_pixels_bwd: a
/// butterfly for each of 9 gradients, and 9 atomics from the first lane.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

/// A Gaussian is its centre, its conic, its colour and its opacity.
KERNEL splat(const float *__restrict Gaussians, const float *__restrict Pixels,
             float *__restrict Gradients) {
  constexpr unsigned Fields = 9, Count = 64, Side = 16, Threads = Side * Side;
  __shared__ float Tile[Count * Fields];
  for (unsigned I = threadIdx.x; I < Count * Fields; I += Threads)
    Tile[I] = Gaussians[blockIdx.x * Count * Fields + I];
  __syncthreads();

  float Slopes[3], Behind[3] = {}, Light = 0.01F;
  UNROLL for (unsigned C = 0; C < 3; ++C) Slopes[C] =
      Pixels[(blockIdx.x * 256 + threadIdx.x) * 3 + C];

  for (unsigned G = 0; G < Count; ++G) {
    unsigned First = G * Fields;
    float X = Tile[First] - float(threadIdx.x % Side),
          Y = Tile[First + 1] - float(threadIdx.x >> 4);
    float A = Tile[First + 2], B = Tile[First + 3], D = Tile[First + 4];
    float Visible = __expf(-0.5F * (A * X * X + D * Y * Y) - B * X * Y);
    float Alpha = Tile[First + 8] * Visible;
    bool Shows = Alpha >= 1.0F / 255;
    if (!__any_sync(Everyone, Shows))
      continue;

    float Own[8] = {}, Opacity = 0;
    if (Shows) {
      float Gain = 1 / (1 - Alpha), ByAlpha = 0;
      Light *= Gain;
      UNROLL for (unsigned C = 0; C < 3; ++C) {
        Own[5 + C] = Alpha * Light * Slopes[C];
        ByAlpha += (Tile[First + 5 + C] * Light - Behind[C] * Gain) * Slopes[C];
        Behind[C] += Tile[First + 5 + C] * Alpha * Light;
      }
      float ByPower = -Alpha * ByAlpha;
      Own[0] = ByPower * (A * X + B * Y);
      Own[1] = ByPower * (B * X + D * Y);
      Own[2] = 0.5F * ByPower * X * X;
      Own[3] = ByPower * X * Y;
      Own[4] = 0.5F * ByPower * Y * Y;
      Opacity = Visible * ByAlpha;
    }

    float *Target = Gradients + blockIdx.x * Count * Fields + First;
    UNROLL for (float &Each : Own) Each = warpSum(Each);
    Opacity = warpSum(Opacity);
    if (lane() == 0) {
      UNROLL for (unsigned I = 0; I < 8; ++I) atomicAdd(Target + I, Own[I]);
      atomicAdd(Target + 8, Opacity);
    }
  }
}
