// clang's ordinary pipeline turns a warp reduction that knows nothing of xwave
// into one, as CUDA's __shfl_xor_sync spells it.

// RUN: %clang-nvptx -O2 -S -emit-llvm %s -o - | FileCheck %s
// RUN: %clang-nvptx -O2 -S -emit-llvm %s -o - -mllvm -xwave-butterflies=0 \
// RUN:   | FileCheck %s --check-prefix=OFF

// CHECK-NOT: shfl
// OFF-NOT: xwave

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
// CHECK-NEXT: @llvm.xwave.reduce.add.i32(i32 %0, i64 -1, i32 0, i32 1, i32 0)
// CHECK-NEXT: ret
int sumOfWords(int Value) { return warpSum(Value); }

// CHECK-LABEL: sumOfPairs
// CHECK-NEXT: @llvm.xwave.reduce.add.i64(i64 %0, i64 -1, i32 0, i32 1, i32 0)
// CHECK-NEXT: ret
long long sumOfPairs(long long Value) { return warpSum(Value); }
