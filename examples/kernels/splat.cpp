//===- splat.cpp - The gradients of Gaussian splatting --------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A workgroup is a tile of 16 x 16 pixels, and goes through its 64 Gaussians
/// from back to front. Each has 9 gradients, to which all pixels add. A scatter
/// gives 8 of them to 8 lanes, so one atomic instruction serves them all.
///
//===----------------------------------------------------------------------===//

#include "device.h"

/// A Gaussian is its centre, its conic, its colour and its opacity.
KERNEL splat(const GLOBAL float *__restrict Gaussians,
             const GLOBAL float *__restrict Pixels,
             GLOBAL float *__restrict Gradients) {
  constexpr unsigned Fields = 9, Count = 64, Side = 16, Threads = Side * Side;
  XWAVE_SHARED float Tile[Count * Fields];
  for (unsigned I = xwave::thread_id(); I < Count * Fields; I += Threads)
    Tile[I] = Gaussians[blockId() * Count * Fields + I];
  xwave::workgroup_barrier();

  float Slopes[3], Behind[3] = {}, Light = 0.01F;
  UNROLL for (unsigned C = 0; C < 3; ++C) Slopes[C] =
      Pixels[(globalThread<256>()) * 3 + C];

  for (unsigned G = 0; G < Count; ++G) {
    unsigned First = G * Fields;
    float X = Tile[First] - float(xwave::thread_id() % Side),
          Y = Tile[First + 1] - float(xwave::thread_id() >> 4);
    float A = Tile[First + 2], B = Tile[First + 3], D = Tile[First + 4];
    float Visible = exponential(-0.5F * (A * X * X + D * Y * Y) - B * X * Y);
    float Alpha = Tile[First + 8] * Visible;
    bool Shows = Alpha >= 1.0F / 255;
    if (!xwave::ballot(Shows, team()).lanes)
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

    GLOBAL float *Target = Gradients + blockId() * Count * Fields + First;
    float Sum = xwave::reduce_scatter<op::add>(Own, team());
    Opacity = xwave::reduce<op::add>(Opacity, team());
    if (lane() < Fields)
      addAtomically(Target + lane(), lane() < 8 ? Sum : Opacity);
  }
}
