; The strategy of an old name decides the order: each 1 is lost beside 2^24, but a pair of
; them is not.

; RUN: %python -m wavetest lanes gfx900 %s --threads 4 --type f32 | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --threads 4 --type f32 --selector gisel | FileCheck %s

; CHECK-COUNT-4: iterative[{{[0-9]+}}] = 0x4b800000 (16777216.0)
define amdgpu_kernel void @iterative(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %lane, 0
  %value = select i1 %first, float 16777216.0, float 1.0
  %result = call float @llvm.amdgcn.wave.reduce.fadd.f32(float %value, i32 1)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %slot
  ret void
}

; CHECK-COUNT-4: tree[{{[0-9]+}}] = 0x4b800001 (16777218.0)
define amdgpu_kernel void @tree(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %lane, 0
  %value = select i1 %first, float 16777216.0, float 1.0
  %result = call float @llvm.amdgcn.wave.reduce.fadd.f32(float %value, i32 2)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %slot
  ret void
}
