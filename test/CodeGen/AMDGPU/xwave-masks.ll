; Masks take turns in a loop, unless each group provably has one.

; RUN: opt -S -mtriple=amdgcn -mcpu=gfx942 -passes=amdgpu-xwave-legalize %s | FileCheck %s

; CHECK-LABEL: @uniform(
; CHECK-NOT: phi i32
; CHECK: call i32 @llvm.xwave.amdgcn.total
define i32 @uniform(i32 %x, i64 inreg %m) {
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 0, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @ballot(
; CHECK-NOT: phi i32
; CHECK: call i32 @llvm.xwave.amdgcn.total
define i32 @ballot(i32 %x) {
  %p = trunc i32 %x to i1
  %m = call i64 @llvm.xwave.ballot(i1 %p, i64 -1)
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 0, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @tile(
; CHECK-NOT: phi i32
; CHECK: call i32 @llvm.xwave.amdgcn.reduce
define i32 @tile(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 56
  %shift = zext i32 %first to i64
  %m = shl i64 255, %shift
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 8, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @groups_in_tile(
; CHECK-NOT: phi i32
; CHECK: call i32 @llvm.xwave.amdgcn.reduce
define i32 @groups_in_tile(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 56
  %shift = zext i32 %first to i64
  %m = shl i64 255, %shift
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 4, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @ballot_in_tile(
; CHECK-NOT: phi i32
; CHECK: call i32 @llvm.xwave.amdgcn.reduce
define i32 @ballot_in_tile(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 56
  %shift = zext i32 %first to i64
  %tile = shl i64 255, %shift
  %p = trunc i32 %x to i1
  %m = call i64 @llvm.xwave.ballot(i1 %p, i64 %tile)
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 8, i32 1, i32 0)
  ret i32 %r
}

; The tile becomes the group.
; CHECK-LABEL: @tile_of_whole_wave(
; CHECK-NOT: phi i32
; CHECK: call i32 @llvm.xwave.amdgcn.reduce
define i32 @tile_of_whole_wave(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 56
  %shift = zext i32 %first to i64
  %m = shl i64 255, %shift
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 0, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @unknown(
; CHECK: phi i32
; CHECK: select i1 {{.*}}, i32 0
; CHECK: call i32 @llvm.xwave.amdgcn.total
define i32 @unknown(i32 %x, i64 %m) {
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 0, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @unknown_in_groups(
; CHECK: phi i32
; CHECK: select i1 {{.*}}, i32 0
; CHECK: call i32 @llvm.xwave.amdgcn.reduce
define i32 @unknown_in_groups(i32 %x, i64 %m) {
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 8, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @odd_and_even(
; CHECK: phi i32
; CHECK: select i1 {{.*}}, i32 0
; CHECK: call i32 @llvm.xwave.amdgcn.reduce
define i32 @odd_and_even(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %odd = trunc i32 %lane to i1
  %m = select i1 %odd, i64 u0xAAAAAAAAAAAAAAAA, i64 u0x5555555555555555
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 8, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @ballot_leaves_loop(
; CHECK: phi i32
; CHECK: select i1 {{.*}}, i32 0
; CHECK: call i32 @llvm.xwave.amdgcn.total
define i32 @ballot_leaves_loop(i32 %x) {
entry:
  br label %loop
loop:
  %key = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %mine = icmp eq i32 %key, %x
  %m = call i64 @llvm.amdgcn.ballot.i64(i1 %mine)
  br i1 %mine, label %exit, label %loop
exit:
  %r = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %m, i32 0, i32 1, i32 0)
  ret i32 %r
}
