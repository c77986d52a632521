// What the sample of uses leaves out. Thread 3 stores its results.

// RUN: %clang-amdgpu -O0 -c %s -o %t.0.o
// RUN: %clang-amdgpu -O2 -c %s -o %t.2.o
// RUN: head -c 36 /dev/zero | tee %t.0.bin > %t.2.bin
// RUN: xwave-run %t.0.o objects 70 %t.0.bin
// RUN: xwave-run %t.2.o objects 70 %t.2.bin
// RUN: od -An -v -td4 -w4 %t.0.bin | FileCheck %s --match-full-lines
// RUN: cmp %t.0.bin %t.2.bin

#include <gpuintrin.h>
#include <xwave.h>

struct Padded {
  char Small;
  double Large;
};

extern "C" __gpu_kernel void objects(int *Out) {
  int Thread = xwave::thread_id(), Count = 0;
  auto Store = [&](int Result) {
    if (Thread == 3)
      Out[Count] = Result;
    ++Count;
  };

  Padded Next = xwave::shuffle_down(Padded{char(Thread), 1e10 * Thread}, 2);
  // CHECK: 5
  Store(Next.Small);
  // CHECK-NEXT: 50
  Store(Next.Large / 1e9);
  // CHECK-NEXT: 2
  Store(xwave::shuffle_xor(Out + Thread, 1) - Out);

  int OnlyInFirst;
  if (xwave::lane_id() == 0)
    OnlyInFirst = Thread + 42;
  // CHECK-NEXT: 42
  Store(xwave::broadcast(OnlyInFirst));

  auto [Value, Index] = xwave::argmax(Thread % 10 - 20, Thread);
  // CHECK-NEXT: -11
  Store(Value);
  // CHECK-NEXT: 9
  Store(Index);

  // Macros nest, and evaluate their operands once. The sum of 0 to 69 is 2415.
  XWAVE_SHARED int First[XWAVE_SCRATCH_SIZE(70)],
      Second[XWAVE_SCRATCH_SIZE(70)];
  int Evaluated = 0;
  // CHECK-NEXT: 9660
  Store(xwave_workgroup_scan(
      add, xwave_workgroup_reduce(add, Thread + Evaluated++, 70, First), 70,
      Second));
  // CHECK-NEXT: 1
  Store(Evaluated);
  // CHECK-NEXT: 64
  Store(xwave::size());
}
