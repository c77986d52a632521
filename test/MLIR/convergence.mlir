// An op that lanes run together is inlined, but neither merged nor hoisted.
// RUN: %xwave-opt %s --inline --cse --loop-invariant-code-motion | FileCheck %s

func.func private @total(%x: i32, %lanes: i64) -> i32 {
  %sum = xwave.reduce add %x, %lanes : i32
  return %sum : i32
}

// CHECK-LABEL: @loop
// CHECK-NEXT:    xwave.active.lanes
// CHECK-NEXT:    xwave.lane.id
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      xwave.active.lanes
// CHECK-NEXT:      xwave.reduce
// CHECK-NEXT:      xwave.shuffle
func.func @loop(%x: i32, %start: i32, %end: i32) -> (i32, i64) {
  %before = xwave.active.lanes
  %last = scf.for %i = %start to %end step %x iter_args(%carried = %x) -> i32 : i32 {
    %inside = xwave.active.lanes
    %lane = xwave.lane.id
    %sum = func.call @total(%x, %inside) : (i32, i64) -> i32
    %moved = xwave.shuffle xor %x, %before, %lane : i32
    %both = arith.xori %sum, %moved : i32
    %next = arith.addi %both, %carried : i32
    scf.yield %next : i32
  }
  return %last, %before : i32, i64
}
