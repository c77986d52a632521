; A frozen flag that all lanes share is true, though lane 0 is off.

; RUN: %python -m wavetest lanes gfx1100-w32 %s --threads 3 --selector gisel --level 0 | FileCheck %s

; CHECK: flag[1] = 5;
; CHECK: flag[2] = 7;
define amdgpu_kernel void @flag(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %zero = load i32, ptr addrspace(1) %out
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %exit, label %others
others:
  %always = icmp eq i32 %zero, 0
  %frozen = freeze i1 %always
  %second = icmp eq i32 %lane, 1
  %both = and i1 %second, %frozen
  %result = select i1 %both, i32 5, i32 7
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  br label %exit
exit:
  ret void
}
