// CUDA's own types, under each compiler. Pairs of halves take packed steps.

// REQUIRES: conda-tools
// DEFINE: %{flags} = -I%root/frontends/include %s -o %t.ptx
// DEFINE: %{clang} = --offload-arch=sm_90 --offload-device-only -O2 -S \
// DEFINE:   --cuda-path=%cache/tools/targets/x86_64-linux \
// DEFINE:   -Wno-unknown-cuda-version %{flags}
// DEFINE: %{check} = FileCheck %s < %t.ptx && ptxas -arch=sm_90 %t.ptx -o %t
// RUN: nvcc -arch=sm_90 -ptx -Werror=all-warnings %{flags} && %{check}
// RUN: clang %{clang} && %{check}
// RUN: %stock-clang %{clang} && %{check}
// RUN: %python %S/Inputs/nvrtc.py %cache/tools %root/frontends/include %s \
// RUN:   > %t.ptx && %{check}

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <xwave.h>

using xwave::op;

// CHECK-LABEL: .entry halves(
// CHECK-COUNT-3: {{(add|fma)}}.rn.f16x2
// CHECK-COUNT-3: max.bf16x2
extern "C" __global__ void halves(__half2 *Halves, __nv_bfloat162 *Bfloats) {
  auto Eight = xwave::full_wave<8>();
  Halves[threadIdx.x] = xwave::reduce<op::add>(Halves[threadIdx.x], Eight);
  Bfloats[threadIdx.x] = xwave::reduce<op::max>(Bfloats[threadIdx.x], Eight);
}

// CHECK-LABEL: .entry others(
// CHECK: match.any.sync
// CHECK: bar.sync
extern "C" __global__ void others(__half *Halves, float4 *Quads, float *Out) {
  extern __shared__ float Scratch[];
  unsigned Thread = xwave::flat_thread_id();
  __half Pair[] = {Halves[Thread], Halves[2 * Thread]};
  int Indices[] = {int(Thread), -1};
  xwave::scan<op::add>(Pair);
  xwave::sort(Pair, Indices);
  Halves[Thread] = xwave::top_k<4>(Pair, Indices).value;
  Quads[Thread] = xwave::reduce_by_key<op::add>(Quads[Thread], Pair[0]);
  float Sum = xwave::reduce_scatter<op::add>(Quads[Thread]) +
              float(xwave::argmax(Pair[1], Thread).index);
  Out[Thread] = xwave::workgroup_reduce<op::add>(Sum, Scratch);
}
