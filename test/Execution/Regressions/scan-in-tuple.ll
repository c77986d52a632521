; The last move of the scan could fold into the xor, but the wide store needs it too.

; RUN: %python -m wavetest lanes gfx803 %s | FileCheck %s

; CHECK: pair[0] = 0;
; CHECK: pair[1] = 0;
; CHECK: pair[2] = 1;
; CHECK: pair[3] = 3;
define amdgpu_kernel void @pair(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %scan = call i32 @llvm.xwave.exscan.or.i32(i32 %lane, i64 -1, i32 0, i32 1, i32 0)
  %other = xor i32 %scan, %lane
  %half = insertelement <2 x i32> poison, i32 %scan, i32 0
  %both = insertelement <2 x i32> %half, i32 %other, i32 1
  %own = getelementptr <2 x i32>, ptr addrspace(3) @pairs, i32 %lane
  store volatile <2 x i32> %both, ptr addrspace(3) %own
  %result = load volatile i32, ptr addrspace(3) %own
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

@pairs = internal addrspace(3) global [64 x <2 x i32>] poison
