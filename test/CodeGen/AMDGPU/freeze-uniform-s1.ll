; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -O0 -global-isel -verify-machineinstrs < %s | FileCheck %s

; The flag becomes a lane mask once.
; CHECK: s_cselect_b32
; CHECK: v_cmp_ne_u32_e64 s{{[0-9]+}}, 0, s
; CHECK-NOT: v_cmp_ne_u32_e64 s{{[0-9]+}}, 0, s
; CHECK: s_endpgm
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
