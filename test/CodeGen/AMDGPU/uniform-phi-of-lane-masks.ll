; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel -verify-machineinstrs -stop-after=instruction-select < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -global-isel -verify-machineinstrs -stop-after=instruction-select < %s | FileCheck %s

; CHECK: [[LESS:%[0-9]+]]:sreg_{{.*}} V_CMP_{{LT|GT}}_F32_e64
; CHECK: [[FLAG:%[0-9]+]]:sreg_{{.*}} = PHI {{.*}}[[LESS]],
; CHECK: V_CNDMASK_B32_e64 {{.*}}[[FLAG]]
define amdgpu_kernel void @uniform_phi(ptr addrspace(1) %out, i32 %n, float %x) {
entry:
  %c = icmp eq i32 %n, 0
  br i1 %c, label %then, label %join
then:
  %less = fcmp olt float %x, 1.0
  store volatile i32 0, ptr addrspace(1) %out
  br label %join
join:
  %flag = phi i1 [ %less, %then ], [ true, %entry ]
  %r = select i1 %flag, i32 5, i32 7
  store i32 %r, ptr addrspace(1) %out
  ret void
}
