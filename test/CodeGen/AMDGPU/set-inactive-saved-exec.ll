; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs -stop-after=si-wqm < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1030 -mattr=+wavefrontsize64 -verify-machineinstrs -stop-after=si-wqm < %s | FileCheck %s

; With an undef flag, the register allocator would not reload the mask.

; CHECK: [[SAVED:%[0-9]+]]:{{.*}} = ENTER_STRICT_WWM
; CHECK: V_SET_INACTIVE_B32 0, %{{[0-9]+}}, 0, 7, [[SAVED]],
define amdgpu_kernel void @saved_exec(ptr addrspace(1) %cell) {
  %value = load volatile i32, ptr addrspace(1) %cell
  %padded = call i32 @llvm.amdgcn.set.inactive.i32(i32 %value, i32 7)
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %padded, i32 177, i32 15, i32 15, i1 true)
  %result = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %moved)
  store i32 %result, ptr addrspace(1) %cell
  ret void
}
