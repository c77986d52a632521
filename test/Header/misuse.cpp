// RUN: not %clang-nvptx -fsyntax-only -ferror-limit=0 %s 2>&1 | FileCheck %s

#include <xwave.h>

using namespace xwave;

struct Counted {
  Counted(const Counted &);
};
struct Padded {
  char Small;
  int Large;
};
enum Colour { Red };

// CHECK: xwave: a cluster is 0 or a power of two up to 64
group<3> Odd;
// CHECK: xwave: a stride is a power of two up to 64
group<4, 0> Flat;
// CHECK: xwave: cluster times stride is at most 64
group<32, 4> Wide;

void misuse(Counted &Object, int (&Scratch)[4]) {
  // CHECK-DAG: xwave: a tile has 1, 2, 4, 8, 16, 32 or 64 lanes
  tile<0>();
  // CHECK-DAG: float>{{.*}}xwave: bit_and, bit_or and bit_xor take
  reduce<op::bit_or>(1.0F);
  // CHECK-DAG: int>{{.*}}xwave: minimum and maximum take
  scan<op::minimum>(1);
  // CHECK-DAG: bool>{{.*}}xwave: add, sub, mul, min and max take
  exscan<op::add>(true);
  // CHECK-DAG: Colour>{{.*}}xwave: add, sub, mul, min and max take
  reduce<op::max>(Red);
  // CHECK-DAG: int *>{{.*}}xwave: add, sub, mul, min and max take
  reduce<op::mul>(+Scratch);
  // CHECK-DAG: xwave: a strategy is fastest, iterative, tree or halving
  reduce<op::add, strategy(4)>(1);
  // CHECK-DAG: xwave: a shuffle's group has a stride of 1
  rotate(1, 1, active<4, 2>());
  // CHECK-DAG: xwave: a shuffle takes a trivially copyable type
  broadcast(Object);
  // CHECK-DAG: xwave: argmin and argmax take a scalar and an integer index
  argmin(1, 1.0F);
  // CHECK-DAG: xwave: reduce_scatter takes a power of two of values
  reduce_scatter<op::add>(Scratch, tile<2>());
  // CHECK-DAG: xwave: a key is a number, a vector, a pointer, or a struct
  match(Padded());
  // CHECK-DAG: xwave: sort and top_k compare integers
  sort(Red);
  // CHECK-DAG: xwave: top_k needs a K from 1 to the group's size
  top_k<9>(Scratch, Scratch, tile<8>());
  // CHECK-DAG: xwave: a workgroup takes every op but sub
  workgroup_reduce<op::sub, 64>(1, Scratch);
  // CHECK-DAG: xwave: a workgroup has at least one thread
  workgroup_reduce<op::add, 0>(1, Scratch);
  // CHECK-DAG: xwave: the scratch needs XWAVE_SCRATCH_SIZE(threads) elements
  workgroup_scan<op::add, 129>(1, Scratch);
  // CHECK-DAG: xwave: the scratch's elements must have the value's type
  workgroup_exscan<op::add, 64>(1.0F, Scratch);
}
