; RUN: not llc -mtriple=amdgcn -mcpu=gfx803 -verify-machineinstrs -filetype=null %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=error:

; The backend checks the operands of its own intrinsics.

; CHECK: error: {{.*}} in function wide {{.*}} needs an i32, or a vector of two to four
define i64 @wide(i64 %x) {
  %r = call i64 @llvm.xwave.amdgcn.reduce(i64 %x, i32 0, i32 0, i32 64, i32 1, i32 0, i32 0)
  ret i64 %r
}

; CHECK: error: {{.*}} in function long {{.*}} needs an i32, or a vector of two to four
define <5 x i32> @long(<5 x i32> %x) {
  %r = call <5 x i32> @llvm.xwave.amdgcn.reduce(<5 x i32> %x, i32 0, i32 0, i32 64, i32 1, i32 0, i32 0)
  ret <5 x i32> %r
}

; CHECK: error: {{.*}} in function odd_cluster {{.*}} needs groups of two lanes or more that fit the wave
define i32 @odd_cluster(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.scan(i32 %x, i32 0, i32 0, i32 3, i32 1, i32 0, i32 0)
  ret i32 %r
}

; CHECK: error: {{.*}} in function lone_lane {{.*}} needs groups of two lanes or more that fit the wave
define i32 @lone_lane(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.permute(i32 %x, i32 1, i32 1, i32 1, i32 0)
  ret i32 %r
}

; CHECK: error: {{.*}} in function part_of_wave {{.*}} needs a cluster of the wave's size
define i32 @part_of_wave(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.total(i32 %x, i32 0, i32 0, i32 32, i32 1, i32 0, i32 0)
  ret i32 %r
}

; CHECK: error: {{.*}} in function full_flag {{.*}} needs 0 or 1 as its last operand
define i32 @full_flag(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.exscan(i32 %x, i32 0, i32 0, i32 64, i32 1, i32 0, i32 2)
  ret i32 %r
}

; CHECK: error: {{.*}} in function strategy {{.*}} needs a known strategy
define i32 @strategy(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.reduce(i32 %x, i32 0, i32 0, i32 64, i32 1, i32 9, i32 0)
  ret i32 %r
}

; CHECK: error: {{.*}} in function mode {{.*}} needs a known mode
define i32 @mode(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.permute(i32 %x, i32 5, i32 1, i32 64, i32 0)
  ret i32 %r
}

; CHECK: error: {{.*}} in function op {{.*}} needs an op and a format that the chip has
define i32 @op(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.reduce(i32 %x, i32 256, i32 0, i32 64, i32 1, i32 0, i32 0)
  ret i32 %r
}

; CHECK: error: {{.*}} in function format {{.*}} needs an op and a format that the chip has
define i32 @format(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.reduce(i32 %x, i32 0, i32 256, i32 64, i32 1, i32 0, i32 0)
  ret i32 %r
}

; CHECK: error: {{.*}} in function packed {{.*}} needs an op and a format that the chip has
define i32 @packed(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.reduce(i32 %x, i32 0, i32 3, i32 64, i32 1, i32 0, i32 0)
  ret i32 %r
}

; CHECK: error: {{.*}} in function half_item {{.*}} needs whole items of its format
define i32 @half_item(i32 %x) {
  %r = call i32 @llvm.xwave.amdgcn.reduce(i32 %x, i32 0, i32 1, i32 64, i32 1, i32 0, i32 0)
  ret i32 %r
}
