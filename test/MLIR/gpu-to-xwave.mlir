// Which mask each op gets. execute.test checks the kinds, clusters and validity.
// RUN: %xwave-opt %s --pass-pipeline='builtin.module(convert-gpu-to-xwave,cse)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,PLAIN,W64
// RUN: %xwave-opt %s --pass-pipeline='builtin.module(convert-gpu-to-xwave{subgroup-size=32},cse)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,PLAIN,W32
// RUN: %xwave-opt %s --pass-pipeline='builtin.module(convert-gpu-to-xwave{assume-uniform},cse)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ASSUME,W64
// RUN: not %xwave-opt %s --pass-pipeline='builtin.module(convert-gpu-to-xwave{subgroup-size=48})' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OPTION

// OPTION: error: subgroup-size is 48, but must be a power of two up to 64

gpu.module @kernels {
  // CHECK-LABEL: @unknown_size
  gpu.func @unknown_size(%x: f32) kernel {
    // Canonicalization adds `uniform`, so it is no promise of full subgroups.
    // PLAIN:  [[PRESENT:%.*]] = xwave.active.lanes
    // PLAIN:  xwave.reduce fadd %arg0, [[PRESENT]] cluster(4) stride(2) : f32
    // ASSUME: xwave.reduce fadd %arg0, %c-1_i64 cluster(4) stride(2) : f32
    %0 = gpu.subgroup_reduce add %x uniform cluster(size = 4, stride = 2) : (f32) -> f32
    // PLAIN:  [[ACTIVE:%.*]] = xwave.active.lanes
    // PLAIN:  xwave.reduce fmul %arg0, [[ACTIVE]] : f32
    // ASSUME: xwave.reduce fmul %arg0, %c-1_i64 : f32
    %1 = gpu.subgroup_reduce mul %x : (f32) -> f32
    gpu.return
  }

  // CHECK-LABEL: @whole_waves
  gpu.func @whole_waves(%x: i32, %condition: i1) kernel
      attributes {known_block_size = array<i32: 16, 4, 2>} {
    // CHECK: xwave.reduce add %arg0, %c-1_i64 :
    %0 = gpu.subgroup_reduce add %x : (i32) -> i32
    scf.if %condition {
      // PLAIN:  [[ACTIVE:%.*]] = xwave.active.lanes
      // PLAIN:  xwave.reduce smin %arg0, [[ACTIVE]] :
      // ASSUME: xwave.reduce smin %arg0, %c-1_i64 :
      %1 = gpu.subgroup_reduce minsi %x : (i32) -> i32
    }
    gpu.return
  }

  // Some lanes may have branched around the call.
  // CHECK-LABEL: @callee
  func.func @callee(%x: i32) attributes {gpu.known_block_size = array<i32: 64, 1, 1>} {
    // PLAIN:  xwave.active.lanes
    // ASSUME: xwave.reduce add %arg0, %c-1_i64 :
    %0 = gpu.subgroup_reduce add %x : (i32) -> i32
    return
  }

  // CHECK-LABEL: @short_wave
  gpu.func @short_wave(%x: i32) kernel attributes {known_block_size = array<i32: 96, 1, 1>} {
    // W64: xwave.active.lanes
    // W32: xwave.reduce add %arg0, %c-1_i64 :
    %0 = gpu.subgroup_reduce add %x uniform : (i32) -> i32
    gpu.return
  }

  // CHECK-LABEL: @shuffles
  gpu.func @shuffles(%x: vector<4xf8E5M2>, %offset: i32, %width: i32) -> vector<4xf8E5M2> {
    %half = arith.constant 32 : i32
    // The lanes inside the width pass one mask, whichever others are active.
    // W64:   [[ACTIVE:%.*]] = xwave.active.lanes
    // W64:   [[FIRST:%.*]] = arith.constant 4294967295 : i64
    // W64:   [[LATER:%.*]] = arith.constant -4294967296 : i64
    // W64:   [[OTHERS:%.*]] = arith.andi [[ACTIVE]], [[LATER]]
    // W64:   [[LANE:%.*]] = xwave.lane.id
    // W64:   [[INSIDE:%.*]] = arith.cmpi ult, [[LANE]], %c32_i32
    // W64:   [[LANES:%.*]] = arith.select [[INSIDE]], [[FIRST]], [[OTHERS]]
    // W32:   [[LANES:%.*]] = arith.constant -1 : i64
    // CHECK: [[BITS:%.*]] = arith.bitcast %arg0 : vector<4xf8E5M2> to vector<4xi8>
    // CHECK: xwave.shuffle down [[BITS]], [[LANES]], %arg1 : vector<4xi8>
    %0, %valid = gpu.shuffle down %x, %offset, %half : vector<4xf8E5M2>
    // CHECK: arith.minui %arg2
    // CHECK: arith.shrui
    // CHECK: xwave.shuffle idx
    // CHECK-NOT: arith.cmpi
    // CHECK: gpu.return
    %1, %unused = gpu.shuffle idx %0, %offset, %width : vector<4xf8E5M2>
    gpu.return %1 : vector<4xf8E5M2>
  }

  // CHECK-LABEL: @broadcasts
  gpu.func @broadcasts(%x: index, %p: !llvm.ptr, %lane: i32) -> index {
    // CHECK: [[ACTIVE:%.*]] = xwave.active.lanes
    // CHECK: "llvm.intr.cttz"([[ACTIVE]])
    // CHECK: [[BITS:%.*]] = arith.index_cast %arg0 : index to i64
    // CHECK: xwave.shuffle idx [[BITS]], [[ACTIVE]]
    %0 = gpu.subgroup_broadcast %x, first_active_lane : index
    // CHECK: xwave.shuffle idx %arg1, {{.*}}, %arg2 : !llvm.ptr
    %1 = gpu.subgroup_broadcast %p, specific_lane %lane : !llvm.ptr
    gpu.return %0 : index
  }
}

// CHECK-LABEL: @launch
func.func @launch(%x: i32) {
  %one = arith.constant 1 : index
  %threads = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %one, %sz = %one) {
    // W64: xwave.active.lanes
    // W32: xwave.reduce xor %arg0, %c-1_i64 :
    %0 = gpu.subgroup_reduce xor %x : (i32) -> i32
    gpu.terminator
  }
  return
}
