; The names uadd and usub mean add and sub.

; RUN: %python -m wavetest lanes gfx900 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --selector gisel | FileCheck %s

declare i32 @llvm.amdgcn.wave.reduce.uadd.i32(i32, i32)
declare i32 @llvm.amdgcn.wave.reduce.usub.i32(i32, i32)

; CHECK-COUNT-64: sum[{{[0-9]+}}] = 128;
define amdgpu_kernel void @sum(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %zero = load i32, ptr addrspace(1) %out
  %value = or i32 %zero, 2
  %result = call i32 @llvm.amdgcn.wave.reduce.uadd.i32(i32 %value, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; CHECK-COUNT-64: difference[{{[0-9]+}}] = -128;
define amdgpu_kernel void @difference(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %zero = load i32, ptr addrspace(1) %out
  %value = or i32 %zero, 2
  %result = call i32 @llvm.amdgcn.wave.reduce.usub.i32(i32 %value, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
