; GlobalISel's new register bank selection has rules for the old names.

; RUN: %python -m wavetest lanes gfx1100-w32 %s --selector gisel-new | FileCheck %s

; CHECK-COUNT-32: sum[{{[0-9]+}}] = 496;
define amdgpu_kernel void @sum(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %lane, i32 0)
  %index = zext i32 %lane to i64
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %index
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
