; GlobalISel makes this select an or with a constant whose high word is -1.

; RUN: %python -m wavetest lanes gfx1100-w32 %s --threads 2 --selector gisel | FileCheck %s

; CHECK: choose[0] = 7;
; CHECK: choose[1] = 7;
define amdgpu_kernel void @choose(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %lane to i1
  %chosen = select i1 %odd, i64 -1, i64 -3
  %local = alloca i64, addrspace(5)
  store volatile i64 %chosen, ptr addrspace(5) %local
  %wide = load volatile i64, ptr addrspace(5) %local
  %top = lshr i64 %wide, 61
  %result = trunc i64 %top to i32
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
