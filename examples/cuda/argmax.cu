//===- argmax.cu - A CUDA program that uses xwave.h -----------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the largest even number of each warp, in divergent code, and sums all
/// of a block's numbers. The host checks both.
///
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>
#include <xwave.h>

using xwave::op;

constexpr unsigned Threads = 100, WarpSize = 32;

struct Problem {
  int Numbers[Threads];
  unsigned Winners[(Threads + WarpSize - 1) / WarpSize];
  int Sum;
};

__global__ void solve(Problem *P) {
  int Number = P->Numbers[threadIdx.x];

  __shared__ int Scratch[XWAVE_SCRATCH_SIZE(Threads)];
  P->Sum = xwave::workgroup_reduce<op::add, Threads>(Number, Scratch);

  auto Even = xwave::ballot(Number % 2 == 0);
  if (Number % 2 == 0)
    P->Winners[threadIdx.x / WarpSize] =
        xwave::argmax(Number, threadIdx.x, Even).index;
}

static void check(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  std::fprintf(stderr, "error: %s\n", cudaGetErrorString(Status));
  std::exit(EXIT_FAILURE);
}

int main() {
  Problem Host = {}, *Device = nullptr;
  for (unsigned I = 0; I < Threads; ++I)
    Host.Numbers[I] = int(I * 37 % 101) - 50;

  check(cudaMalloc(&Device, sizeof(Problem)));
  check(cudaMemcpy(Device, &Host, sizeof(Problem), cudaMemcpyHostToDevice));
  solve<<<1, Threads>>>(Device);
  check(cudaGetLastError());
  check(cudaMemcpy(&Host, Device, sizeof(Problem), cudaMemcpyDeviceToHost));
  check(cudaFree(Device));

  int Sum = 0;
  bool Right = true;
  for (unsigned I = 0; I < Threads; ++I) {
    int Number = Host.Numbers[I];
    unsigned Winner = Host.Winners[I / WarpSize];
    Sum += Number;
    Right &= Winner / WarpSize == I / WarpSize &&
             Host.Numbers[Winner] % 2 == 0 &&
             (Number % 2 != 0 || Number <= Host.Numbers[Winner]);
  }
  Right &= Sum == Host.Sum;
  std::printf("sum %d, first warp's winner %u: %s\n", Host.Sum, Host.Winners[0],
              Right ? "right" : "wrong");
  return Right ? EXIT_SUCCESS : EXIT_FAILURE;
}
