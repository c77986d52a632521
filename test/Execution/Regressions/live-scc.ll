; A scalar condition that is live across a reduction survives it. The buffer starts as
; zeros, so a load of its first element is a uniform 0 that the compiler cannot fold.

; RUN: %python -m wavetest lanes gfx900 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --selector gisel | FileCheck %s

; CHECK-COUNT-64: choose[{{[0-9]+}}] = 10;
define amdgpu_kernel void @choose(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %key = load i32, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  %zero = load i32, ptr addrspace(1) %next
  %ten = xor i32 %zero, 10
  %matches = icmp eq i32 %key, 7
  %value = select i1 %matches, i32 %ten, i32 3
  %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %value, i32 0)
  %result = select i1 %matches, i32 %sum, i32 %ten
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
