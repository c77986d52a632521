//===- AMDGPUXWaveFormats.td - Wave values in words -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The formats and actions of the XWAVE pseudos. AMDGPUXWave.td builds on them, and
// AMDGPUXWaveTables.td gives them to C++.
//
//===----------------------------------------------------------------------===//

// How values lie in 32-bit words. An item is what one instruction, or one chain
// of them, combines. It holds one or two values of the type scalar.
class XWaveFormat<int id, string scalar, int itemWords = 1> {
  string Name = !substr(NAME, !size("XWave"));
  int Id = id;
  string Scalar = scalar;
  int ItemWords = itemWords;
}

def XWaveI32   : XWaveFormat<0, "i32">;
def XWaveI64   : XWaveFormat<1, "i64", 2>;
def XWaveI128  : XWaveFormat<2, "i128", 4>;
def XWaveV2I16 : XWaveFormat<3, "i16">;
// One half, in the low bits.
def XWaveF16   : XWaveFormat<4, "f16">;
def XWaveV2F16 : XWaveFormat<5, "f16">;
def XWaveF32   : XWaveFormat<6, "f32">;
def XWaveF64   : XWaveFormat<7, "f64", 2>;
// A float that each step rounds to a half, or to a bfloat.
def XWaveRoundedF16  : XWaveFormat<8, "f32">;
def XWaveRoundedBF16 : XWaveFormat<9, "f32">;

// What a pseudo does, if it is none of xwave::Kind, whose numbers come first.
class XWaveAction<int index> {
  string Name = !substr(NAME, !size("XWave"));
  int Id = !add(!size(XWaveKinds), index);
}

def XWavePermute     : XWaveAction<0>;
def XWaveGather      : XWaveAction<1>;
def XWaveActiveLanes : XWaveAction<2>;
