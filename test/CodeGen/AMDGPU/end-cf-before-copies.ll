; RUN: llc -mtriple=amdgcn -mcpu=gfx1030 -O0 -global-isel -verify-machineinstrs -stop-after=instruction-select < %s | FileCheck %s

; CHECK: bb.{{[0-9]+}}.exit:
; CHECK-NOT: COPY
; CHECK: SI_END_CF
define amdgpu_kernel void @count(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %flag = phi i1 [ false, %entry ], [ %odd, %latch ]
  %done = icmp uge i32 %i, %lane
  br i1 %done, label %exit, label %latch
latch:
  %odd = trunc i32 %i to i1
  %next = add i32 %i, 1
  br label %loop
exit:
  %tens = select i1 %flag, i32 10, i32 0
  %result = add i32 %tens, %i
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
