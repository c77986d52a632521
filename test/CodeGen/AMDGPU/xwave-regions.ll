; RUN: opt < %s -S -mtriple=amdgcn -mcpu=gfx942 -passes=amdgpu-xwave-legalize -amdgpu-xwave-region-calls=2 | FileCheck %s

define void @rows(ptr %p) {
; CHECK-LABEL: @rows(
; CHECK-NOT:   sched.barrier
; CHECK:       store i32 {{.*}}, align 2
; CHECK-NEXT:  call void @llvm.amdgcn.sched.barrier(i32 0)
; CHECK-NEXT:  %c = load
; CHECK-NOT:   sched.barrier
; CHECK:       ret void
  %a = load i32, ptr %p
  %a.sum = call i32 @llvm.xwave.reduce.add(i32 %a, i64 -1, i32 0, i32 1, i32 0)
  store i32 %a.sum, ptr %p, align 1
  %b = load i32, ptr %p
  %b.sum = call i32 @llvm.xwave.reduce.add(i32 %b, i64 -1, i32 0, i32 1, i32 0)
  store i32 %b.sum, ptr %p, align 2
  %c = load i32, ptr %p
  %c.sum = call i32 @llvm.xwave.reduce.add(i32 %c, i64 -1, i32 0, i32 1, i32 0)
  store i32 %c.sum, ptr %p
  %d = load i32, ptr %p
  store i32 %d, ptr %p
  ret void
}

define void @loads_first(ptr %p, ptr %q, ptr %r) {
; CHECK-LABEL: @loads_first(
; CHECK-NOT:   sched.barrier
; CHECK:       ret void
  %a = load i32, ptr %p
  %a.sum = call i32 @llvm.xwave.reduce.add(i32 %a, i64 -1, i32 0, i32 1, i32 0)
  %b = load i32, ptr %q
  %b.sum = call i32 @llvm.xwave.reduce.add(i32 %b, i64 -1, i32 0, i32 1, i32 0)
  %c = load i32, ptr %r
  store i32 %a.sum, ptr %p
  store i32 %b.sum, ptr %q
  store i32 %c, ptr %r
  ret void
}
