; A reduction that takes its result from a scan's steps still has the order of its strategy.
; Each 1 is lost beside 2^24, but a pair of them is not. Lane 1 stores its scan.

; RUN: %python -m wavetest lanes gfx600 %s --threads 64 --type f32 | FileCheck %s
; RUN: %python -m wavetest lanes gfx942 %s --threads 64 --type f32 | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w64 %s --threads 64 --type f32 --selector gisel | FileCheck %s

; CHECK: iterative[0] = 0x4b800000 (16777216.0)
; CHECK: iterative[1] = 0x4b800000 (16777216.0)
; CHECK-COUNT-62: iterative[{{[0-9]+}}] = 0x4b800000 (16777216.0)
define amdgpu_kernel void @iterative(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %lane, 0
  %value = select i1 %first, float 16777216.0, float 1.0
  %total = call float @llvm.xwave.reduce.fadd.f32(float %value, i64 -1, i32 0, i32 1, i32 1)
  %scan = call float @llvm.xwave.exscan.fadd.f32(float %value, i64 -1, i32 0, i32 1, i32 1)
  %second = icmp eq i32 %lane, 1
  %result = select i1 %second, float %scan, float %total
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %slot
  ret void
}

; CHECK: tree[0] = 0x4b80001f (16777278.0)
; CHECK: tree[1] = 0x4b800000 (16777216.0)
; CHECK-COUNT-62: tree[{{[0-9]+}}] = 0x4b80001f (16777278.0)
define amdgpu_kernel void @tree(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %lane, 0
  %value = select i1 %first, float 16777216.0, float 1.0
  %scan = call float @llvm.xwave.exscan.fadd.f32(float %value, i64 -1, i32 0, i32 1, i32 2)
  %total = call float @llvm.xwave.reduce.fadd.f32(float %value, i64 -1, i32 0, i32 1, i32 2)
  %second = icmp eq i32 %lane, 1
  %result = select i1 %second, float %scan, float %total
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %slot
  ret void
}
