; RUN: opt < %s -S -mtriple=amdgcn -mcpu=gfx942 -passes=amdgpu-xwave-legalize -amdgpu-xwave-region-calls=1 | FileCheck %s

; Only a block with many wave operations limits the scheduler's regions.

; CHECK: define i32 @many(i32 %x) [[LIMITED:#[0-9]+]]
define i32 @many(i32 %x) {
  %a = call i32 @llvm.xwave.scan.add(i32 %x, i64 -1, i32 0, i32 1, i32 0)
  %b = call i32 @llvm.xwave.scan.add(i32 %a, i64 -1, i32 0, i32 1, i32 0)
  ret i32 %b
}

; CHECK: define i32 @few(i32 %x) [[FREE:#[0-9]+]]
define i32 @few(i32 %x) {
  %a = call i32 @llvm.xwave.scan.add(i32 %x, i64 -1, i32 0, i32 1, i32 0)
  br label %next
next:
  %b = call i32 @llvm.xwave.scan.add(i32 %a, i64 -1, i32 0, i32 1, i32 0)
  ret i32 %b
}

; CHECK: attributes [[LIMITED]] = { "sched-region-size"="10" "target-cpu"="gfx942" }
; CHECK: attributes [[FREE]] = { "target-cpu"="gfx942" }
