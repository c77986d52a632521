; The reduction loop needs no 64-bit scalar compare, which gfx6 and gfx7 lack.

; RUN: %python -m wavetest lanes gfx600 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx600 %s --selector gisel | FileCheck %s
; RUN: %python -m wavetest lanes gfx700 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx700 %s --selector gisel | FileCheck %s

; CHECK-COUNT-64: fastest[{{[0-9]+}}] = 37;
define amdgpu_kernel void @fastest(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %value = sub i32 100, %lane
  %result = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %value, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; CHECK-COUNT-64: iterative[{{[0-9]+}}] = 37;
define amdgpu_kernel void @iterative(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %value = sub i32 100, %lane
  %result = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %value, i32 1)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
