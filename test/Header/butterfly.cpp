// clang's ordinary pipeline turns a warp reduction that knows nothing of xwave
// into one, as CUDA's __shfl_xor_sync spells it.

// RUN: %clang-nvptx -O2 -S -emit-llvm %s -o - | FileCheck %s
// RUN: %clang-nvptx -O2 -S -emit-llvm %s -o - -mllvm -xwave-butterflies=0 \
// RUN:   | FileCheck %s --check-prefix=OFF

// CHECK-NOT: shfl
// OFF-NOT: xwave

#include <gpuintrin.h>

static int shuffleXor(int Value, int Distance) {
  return __nvvm_shfl_sync_bfly_i32(~0U, Value, Distance, /*Last=*/31);
}

static long long shuffleXor(long long Value, int Distance) {
  int Words[2];
  __builtin_memcpy(Words, &Value, sizeof(Value));
  for (int &Word : Words)
    Word = shuffleXor(Word, Distance);
  __builtin_memcpy(&Value, Words, sizeof(Value));
  return Value;
}

template <typename T> static T warpSum(T Value) {
  for (int Distance = 16; Distance; Distance /= 2)
    Value += shuffleXor(Value, Distance);
  return Value;
}

// CHECK-LABEL: sumOfWords
// CHECK: @llvm.xwave.reduce.add.i32({{.*}}, i64 -1, i32 0, i32 1, i32 0)
// CHECK-NOT: shfl
__gpu_kernel void sumOfWords(int *Values) {
  int &Own = Values[__gpu_thread_id_x()];
  Own = warpSum(Own);
}

// CHECK-LABEL: sumOfPairs
// CHECK: @llvm.xwave.reduce.add.i64({{.*}}, i64 -1, i32 0, i32 1, i32 0)
// CHECK-NOT: shfl
__gpu_kernel void sumOfPairs(long long *Values) {
  long long &Own = Values[__gpu_thread_id_x()];
  Own = warpSum(Own);
}

// CHECK-LABEL: rowsInStrides
// CHECK: @llvm.xwave.reduce.add.i32
// CHECK-NOT: shfl
__gpu_kernel void rowsInStrides(int *Matrix, int Rows, int Columns) {
  for (int Row = __gpu_thread_id_x() / 32; Row < Rows; Row += 8) {
    if (Matrix[Row] < 0 && Columns > 1)
      return;
    int Sum = 0;
    for (int Column = __gpu_lane_id(); Column < Columns; Column += 32)
      Sum += Matrix[Row * Columns + Column];
    Matrix[Row] = warpSum(Sum);
  }
}

// CHECK-LABEL: sumOfBlock
// CHECK-COUNT-2: @llvm.xwave.reduce.add.i32
// CHECK-NOT: shfl
__gpu_kernel void sumOfBlock(int *Values, int *Partial, unsigned Rows) {
  unsigned Thread = __gpu_thread_id_x();
  if (Thread / 32 < Rows)
    Partial[Thread / 32] = warpSum(Values[Thread]);
  __gpu_sync_threads();
  if (Thread < 32)
    *Values = warpSum(Partial[Thread]);
}

// A function's own arithmetic does not hide the sum from the kernel.
static long long shortfall(long long Value, long long Goal) {
  return Goal - warpSum(Value + 1) + Value;
}

// CHECK-LABEL: throughTwoFunctions
// CHECK-NOT: fence
// CHECK: @llvm.xwave.reduce.add.i64
// CHECK-NOT: {{shfl|fence}}
__gpu_kernel void throughTwoFunctions(long long *Values) {
  long long &Own = Values[__gpu_thread_id_x()];
  Own = shortfall(Own, Values[64]);
}

// Its callers may be in different branches.
// CHECK-LABEL: notInlined
// CHECK-NOT: {{fence|xwave.reduce}}
// CHECK-COUNT-5: call {{.*}}shfl.sync.bfly
// CHECK-NEXT: add
// CHECK-NEXT: ret
int notInlined(int Value) { return warpSum(Value); }

// The two sums pair with each other.
// CHECK-LABEL: idleThreadsHelp
// CHECK-NOT: xwave.reduce
// CHECK-COUNT-10: call {{.*}}shfl.sync.bfly
__gpu_kernel void idleThreadsHelp(int *Values, unsigned Count) {
  unsigned Thread = __gpu_thread_id_x();
  if (Thread < Count)
    Values[Thread] = warpSum(Values[Thread]);
  else
    warpSum(0);
}
