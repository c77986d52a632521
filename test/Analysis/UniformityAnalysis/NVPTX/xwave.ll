; RUN: opt %s -mtriple=nvptx64 -passes='print<uniformity>' -disable-output 2>&1 | FileCheck %s --implicit-check-not=DIVERGENT:

; Lanes on one path may run apart, and then differ in their active.lanes.
; CHECK: DIVERGENT: %lane =
; CHECK: DIVERGENT: %odd =
; CHECK: DIVERGENT: %active =
; CHECK: DIVERGENT: %active.total =
; CHECK: DIVERGENT: %cluster =
; CHECK: DIVERGENT: %prefix =
define ptx_kernel void @results() {
  %size = call i32 @llvm.xwave.size()
  %lane = call i32 @llvm.xwave.lane.id()
  %odd = trunc i32 %lane to i1
  %votes = call i64 @llvm.xwave.ballot(i1 %odd, i64 -1)
  %total = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 -1, i32 0, i32 1, i32 0)
  %first = call i32 @llvm.xwave.shuffle.idx(i32 %lane, i64 -1, i32 0, i32 0)
  %active = call i64 @llvm.xwave.active.lanes()
  %active.total = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %active, i32 0, i32 1, i32 0)
  %cluster = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 -1, i32 16, i32 1, i32 0)
  %prefix = call i32 @llvm.xwave.scan.add(i32 %size, i64 -1, i32 0, i32 1, i32 0)
  ret void
}
