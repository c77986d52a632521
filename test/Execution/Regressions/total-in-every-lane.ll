; Every lane gets the total, not only the last row.

; RUN: %python -m wavetest lanes gfx942 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx942 %s --selector gisel | FileCheck %s

; CHECK-COUNT-64: squares[{{[0-9]+}}] = 85344;
define amdgpu_kernel void @squares(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %square = mul i32 %lane, %lane
  %result = call i32 @llvm.xwave.reduce.add.i32(i32 %square, i64 -1, i32 0, i32 1, i32 2)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
