// What results cannot show: the promises and constants that reach the calls.

// RUN: %clang-nvptx -O1 -S -emit-llvm %s -o - | FileCheck %s

#include <xwave.h>

using namespace xwave;

// CHECK-LABEL: byDefault
// CHECK: [[LANES:%.*]] = {{.*}} @llvm.xwave.active.lanes()
// CHECK: reduce.umax.i32({{.*}}[[LANES]], {{.*}} 0, {{.*}} 1, {{.*}} 0)
unsigned byDefault(unsigned X) { return reduce<op::max>(X); }

// CHECK-LABEL: promised
// CHECK-NOT: active.lanes
// CHECK: scan.fadd.f32({{.*}} -1, {{.*}} 8, {{.*}} 2, {{.*}} 2)
float promised(float X) {
  return scan<op::add, strategy::tree>(X, full_wave<8, 2>());
}

// CHECK-LABEL: wholeWaves
// CHECK: reduce.smin.i32(i32 {{.*}}, i64 noundef -1,
int wholeWaves(int X) {
  XWAVE_SHARED int Scratch[XWAVE_SCRATCH_SIZE(128)];
  return workgroup_reduce<op::min, 128>(X, Scratch);
}

// CHECK-LABEL: fromFirst
// CHECK: shuffle.idx.i32({{.*}}, i64 noundef -1, i32 noundef 0, {{.*}} 8)
int fromFirst(int X) { return broadcast(X, full_wave<8>()); }
