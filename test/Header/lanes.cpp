// Ordinary control flow around wave operations. Each kernel's first four
// threads are checked, at -O0, at -O2 and with the tests of -xwave-check.

// DEFINE: %{flags} =
// DEFINE: %{run} = %clang-amdgpu %{flags} -c %s -o %t.o && \
// DEFINE:   %clang-amdgpu %{flags} -DLIBRARY -c %s -o %t.library.o && \
// DEFINE:   ld.lld -shared %t.o %t.library.o -o %t.so && \
// DEFINE:   head -c 8192 /dev/zero > %t.bin && \
// DEFINE:   xwave-run %t.so all 64 %t.bin && \
// DEFINE:   od -An -v -tu4 -w256 %t.bin | FileCheck %s
// REDEFINE: %{flags} = -O0 -fno-exceptions
// RUN: %{run}
// REDEFINE: %{flags} = -O2 -g
// RUN: %{run}
// REDEFINE: %{flags} = -O3 -mllvm -xwave-check
// RUN: %{run}

#include <gpuintrin.h>
#include <xwave.h>

using xwave::op;

unsigned sumElsewhere(unsigned Value) noexcept;

#ifdef LIBRARY
unsigned sumElsewhere(unsigned Value) noexcept {
  return xwave::reduce<op::add>(Value);
}
#else

// Each takes the thread's number, and a zero that the compiler cannot see.

// CHECK: {{^ +8 +8 +8 +8 }}
static unsigned countFinders(unsigned Thread, unsigned Zero) {
  unsigned Found = 0;
  for (unsigned I = 0; I < 8 + Zero; ++I)
    if (3 * I + 1 == Thread) {
      Found = 1;
      break;
    }
  return xwave::reduce<op::add>(Found);
}

// CHECK-NEXT: {{^ +693 +651 +672 +693 }}
static unsigned sumByKey(unsigned Thread, unsigned Zero) {
  for (unsigned Key = (Thread + Zero) % 3;;) {
    bool Mine = Key == xwave::broadcast(Key);
    auto Peers = xwave::ballot(Mine);
    if (Mine)
      return xwave::reduce<op::add>(Thread, Peers);
  }
}

// CHECK-NEXT: {{^ +480 +496 +512 +528 }}
static unsigned sumInOwnRound(unsigned Thread, unsigned Zero) {
  unsigned Round = Zero;
  while (true) {
    if (Round++ != Thread % 4)
      continue;
    if (unsigned Sum = xwave::reduce<op::add>(Thread))
      return Sum;
  }
}

// CHECK-NEXT: {{^ +32 +32 +32 +32 }}
static unsigned voteOnVote(unsigned Thread, unsigned Turn) {
  bool None;
  do
    None = xwave::ballot(Turn & 1).lanes == 0;
  while (++Turn <= Thread % 4);
  return xwave::ballot(None).lanes ? xwave::reduce<op::add>(None + 0U) : 0;
}

// CHECK-NEXT: {{^ +5 +5 +5 +5 }}
static unsigned sumOfOneLane(unsigned, unsigned Zero) {
  return xwave::reduce<op::add>(__builtin_amdgcn_ds_permute(4, Zero + 5));
}

// CHECK-NEXT: {{^ +480 +496 +512 +528 }}
static unsigned descend(unsigned Thread, unsigned Depth) {
  return Depth ? descend(Thread, Depth - 1) : sumElsewhere(Thread);
}

// CHECK-NEXT: {{^ +4032 +5056 +4032 +5056 }}
static unsigned nestedLoops(unsigned Thread, unsigned Round) {
  unsigned Sum = 0, Outer = 0;
  do {
    do
      Sum += sumElsewhere(Thread);
    while (++Round == 1 && Thread & 1);
  } while (++Outer < 2);
  return Sum;
}

// With noexcept, the calls are invokes.
extern "C" __gpu_kernel
    __attribute__((amdgpu_flat_work_group_size(64, 64))) void
    all(__gpu_global unsigned (*Out)[64]) noexcept {
  // LLVM sizes a kernel's registers by the functions of its own file.
  asm volatile("" ::: "v63", "s63");
  unsigned Thread = xwave::thread_id(), Zero = Out[31][0];
  Out[0][Thread] = countFinders(Thread, Zero);
  Out[1][Thread] = sumByKey(Thread, Zero);
  Out[2][Thread] = sumInOwnRound(Thread, Zero);
  Out[3][Thread] = voteOnVote(Thread, Zero);
  Out[4][Thread] = sumOfOneLane(Thread, Zero);
  Out[5][Thread] = descend(Thread, Thread % 4);
  Out[6][Thread] = nestedLoops(Thread, Zero);
}
#endif
