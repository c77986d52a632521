; A shuffle that folds into a subtraction moves the subtrahend.

; RUN: %python -m wavetest lanes gfx900 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx900 %s --selector gisel | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s --check-prefix=ASM

; ASM-LABEL: subtract:
; ASM-NOT: v_subrev{{.*}}_dpp
; ASM: s_endpgm

; CHECK: subtract[0] = -1;
; CHECK: subtract[1] = 100;
; CHECK: subtract[2] = 197;
; CHECK: subtract[3] = 298;
; CHECK: subtract[63] = 6238;
define amdgpu_kernel void @subtract(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %hundreds = mul i32 %lane, 100
  %neighbour = call i32 @llvm.xwave.shuffle.xor.i32(i32 %lane, i64 -1, i32 1, i32 0)
  %result = sub i32 %hundreds, %neighbour
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
