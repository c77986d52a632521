; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel -stop-after=amdgpu-global-isel-divergence-lowering -verify-machineinstrs < %s | FileCheck %s
; REQUIRES: amdgpu-registered-target

; The lanes that take the branch merge their bits into those of the others.
; CHECK: S_ANDN2_B32 {{.*}}, $exec_lo
; CHECK: S_OR_B32
define void @flag_after_trap(ptr addrspace(1) %out, i32 %x, i32 %y) {
entry:
  %before = icmp ult i32 %x, %y
  %taken = icmp eq i32 %x, 0
  br i1 %taken, label %then, label %join
then:
  call void @llvm.trap()
  %after = icmp eq i32 %y, 7
  br label %join
join:
  %flag = phi i1 [ %before, %entry ], [ %after, %then ]
  %value = select i1 %flag, i32 %x, i32 %y
  store i32 %value, ptr addrspace(1) %out
  ret void
}
