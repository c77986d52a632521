; RUN: llc %s -mtriple=nvptx64 -mcpu=sm_90 -xwave-check -verify-machineinstrs -o - | FileCheck %s

; A lane looks for itself in the mask before it waits for the others. It then
; compares its neighbour's mask, value and place in the code with its own.
; CHECK-LABEL: masked(
; CHECK: bra
; CHECK: vote.sync.ballot
; CHECK-COUNT-3: shfl.sync.idx
; CHECK: redux.sync.add
define i32 @masked(i32 %value, i64 %lanes) {
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 %lanes, i32 0, i32 1, i32 0)
  ret i32 %sum
}
