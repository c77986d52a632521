; A permlane64 and its operand stay above a branch that switches off the lanes it reads.

; RUN: %python -m wavetest lanes gfx1100-w64 %s | FileCheck %s
; RUN: %python -m wavetest lanes gfx1100-w64 %s --selector gisel | FileCheck %s

; CHECK: swap[0] = 1032;
; CHECK: swap[31] = 1063;
; CHECK: swap[32] = 0;
define amdgpu_kernel void @swap(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %value = add i32 %lane, 1000
  %result = call i32 @llvm.amdgcn.permlane64.i32(i32 %value)
  %lower = icmp ult i32 %lane, 32
  br i1 %lower, label %keep, label %exit
keep:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  br label %exit
exit:
  ret void
}
