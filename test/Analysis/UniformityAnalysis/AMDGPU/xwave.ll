; RUN: opt -mtriple=amdgcn -mcpu=gfx900 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,WAVE64 --implicit-check-not=DIVERGENT:
; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=DIVERGENT:

; CHECK-LABEL: for function 'of_divergent_values'
; CHECK:  DIVERGENT: %lane =
; CHECK:  DIVERGENT: %odd =
; WAVE64: DIVERGENT: %halves =
; CHECK:  DIVERGENT: %neighbour =
; CHECK:  DIVERGENT: %tile =
; CHECK:  DIVERGENT: %tile.votes =
; CHECK:  DIVERGENT: %tile.total =
define amdgpu_kernel void @of_divergent_values() {
  %lane = call i32 @llvm.xwave.lane.id()
  %odd = trunc i32 %lane to i1
  %size = call i32 @llvm.xwave.size()
  %active = call i64 @llvm.xwave.active.lanes()
  %total = call i32 @llvm.xwave.reduce.add.i32(i32 %lane, i64 %active, i32 0, i32 1, i32 0)
  %halves = call i32 @llvm.xwave.reduce.add.i32(i32 %lane, i64 %active, i32 32, i32 1, i32 0)
  %first = call i32 @llvm.xwave.shuffle.idx.i32(i32 %lane, i64 -1, i32 0, i32 0)
  %neighbour = call i32 @llvm.xwave.shuffle.xor.i32(i32 %lane, i64 -1, i32 1, i32 0)
  %votes = call i64 @llvm.xwave.ballot(i1 %odd, i64 -1)
  %tile = select i1 %odd, i64 u0xAAAAAAAAAAAAAAAA, i64 u0x5555555555555555
  %tile.votes = call i64 @llvm.xwave.ballot(i1 true, i64 %tile)
  %tile.total = call i32 @llvm.xwave.reduce.add.i32(i32 %size, i64 %tile, i32 0, i32 1, i32 0)
  ret void
}

; The result depends on a lane's position, and on who else in its group calls.
; CHECK-LABEL: for function 'of_uniform_values'
; CHECK: DIVERGENT: %quads =
; CHECK: DIVERGENT: %prefix =
; CHECK: DIVERGENT: %before =
; CHECK: DIVERGENT: %moved =
define amdgpu_kernel void @of_uniform_values(i32 %value, i64 %lanes) {
  %quads = call i32 @llvm.xwave.reduce.add.i32(i32 %value, i64 %lanes, i32 4, i32 1, i32 0)
  %prefix = call i32 @llvm.xwave.scan.add.i32(i32 %value, i64 %lanes, i32 0, i32 1, i32 0)
  %before = call i32 @llvm.xwave.exscan.umax.i32(i32 %value, i64 %lanes, i32 0, i32 1, i32 0)
  %moved = call i32 @llvm.xwave.shuffle.up.i32(i32 %value, i64 %lanes, i32 1, i32 0)
  ret void
}
