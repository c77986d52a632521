//===- scatteradd.cu - Add values into bins, by key -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The algorithm of PyTorch's scatter_add: an atomic for each element.
///
//===----------------------------------------------------------------------===//

#include "warp.h"

KERNEL scatteradd(const int *__restrict Keys, const float *__restrict Values,
                  float *__restrict Bins) {
  unsigned At = blockIdx.x * 256 + threadIdx.x;
  atomicAdd(Bins + Keys[At], Values[At]);
}
