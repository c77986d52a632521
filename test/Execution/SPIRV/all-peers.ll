; Peers of -1 are the lanes that exist, also where only the driver knows how many
; do. The lanes pass 1 to 4.

; RUN: llc %s -mtriple=spirv64 -O0 -verify-machineinstrs -filetype=obj -o %t.spv
; RUN: spirv-val %t.spv
; RUN: head -c 64 /dev/zero > %t.out
; RUN: xwave-run --subgroup-size 4 %t.spv sums 4 %t.out
; RUN: od -An -v -td4 %t.out | FileCheck %s

; CHECK:      10 10 1 10
; CHECK-NEXT: 10 10 3 10
; CHECK-NEXT: 10 10 6 10
; CHECK-NEXT: 10 10 10 10
define spir_kernel void @sums(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %value = add i32 %lane, 1
  %all = call i32 @llvm.xwave.keyed.reduce.add.i32(i32 %value, i64 -1, i64 -1, i32 0, i32 1)
  %wide = call i32 @llvm.xwave.keyed.reduce.add.i32(i32 %value, i64 -1, i64 -1, i32 8, i32 1)
  %scan = call i32 @llvm.xwave.keyed.scan.add.i32(i32 %value, i64 -1, i64 -1, i32 0, i32 1)
  %segment = call i32 @llvm.xwave.segmented.reduce.add.i32(i32 %value, i64 -1, i1 false, i32 0, i32 1)
  %with.all = insertelement <4 x i32> poison, i32 %all, i32 0
  %with.wide = insertelement <4 x i32> %with.all, i32 %wide, i32 1
  %with.scan = insertelement <4 x i32> %with.wide, i32 %scan, i32 2
  %row = insertelement <4 x i32> %with.scan, i32 %segment, i32 3
  %to = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %lane
  store <4 x i32> %row, ptr addrspace(1) %to
  ret void
}
