; The add, sub and xor of a constant depend on how many lanes call, so they do not fold to
; the constant.

; RUN: %python -m wavetest lanes gfx900 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --selector gisel | FileCheck %s
; RUN: opt -S -passes=instsimplify,instcombine %s -o %t.ll
; RUN: %python -m wavetest lanes gfx900 %t.ll | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %t.ll --threads 7 | FileCheck %s --check-prefix=ODD

; CHECK-COUNT-64: sum[{{[0-9]+}}] = 320;
; ODD-COUNT-7: sum[{{[0-9]}}] = 35;
define amdgpu_kernel void @sum(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 5, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; CHECK-COUNT-64: difference[{{[0-9]+}}] = -320;
; ODD-COUNT-7: difference[{{[0-9]}}] = -35;
define amdgpu_kernel void @difference(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 5, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; CHECK-COUNT-64: parity[{{[0-9]+}}] = 0;
; ODD-COUNT-7: parity[{{[0-9]}}] = 5;
define amdgpu_kernel void @parity(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 5, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
