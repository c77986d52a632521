; The minimum of only +inf is +inf, so neither the identity nor the padding is the largest
; finite value.

; RUN: %python -m wavetest lanes gfx900 %s --type f32 | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --type f32 --selector gisel | FileCheck %s

; CHECK-COUNT-41: least[{{[0-9]+}}] = 0x7f800000 (inf)
; CHECK-COUNT-23: least[{{[0-9]+}}] = 0x42200000 (40.0)
define amdgpu_kernel void @least(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %index = uitofp i32 %lane to float
  %late = icmp uge i32 %lane, 40
  %value = select i1 %late, float %index, float 0x7FF0000000000000
  %result = call float @llvm.xwave.exscan.fminimumnum.f32(float %value, i64 -1, i32 0, i32 1, i32 0)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %result, ptr addrspace(1) %slot
  ret void
}
