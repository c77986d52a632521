; The sum of a uniform i64 needs no s_mul_hi_u32, which gfx8 lacks. The result is
; 0x3fffffffc0. The buffer starts as zeros, so a load of its first element is a uniform 0
; that the compiler cannot fold.

; RUN: %python -m wavetest lanes gfx803 %s --type i64 | FileCheck %s
; RUN: %python -m wavetest lanes gfx803 %s --type i64 --selector gisel | FileCheck %s

; CHECK-COUNT-64: carries[{{[0-9]+}}] = 274877906880;
define amdgpu_kernel void @carries(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %zero = load i64, ptr addrspace(1) %out
  %value = or i64 %zero, u0xffffffff
  %result = call i64 @llvm.amdgcn.wave.reduce.add.i64(i64 %value, i32 0)
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  store i64 %result, ptr addrspace(1) %slot
  ret void
}
