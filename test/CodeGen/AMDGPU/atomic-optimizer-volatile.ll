; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-atomic-optimizer %s | FileCheck %s
; REQUIRES: amdgpu-registered-target

; CHECK-LABEL: @volatile(
; CHECK-NOT: ballot
; CHECK: ret void
define amdgpu_kernel void @volatile(ptr addrspace(1) %global, ptr addrspace(3) %lds, ptr addrspace(8) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = atomicrmw volatile add ptr addrspace(1) %global, i32 %id syncscope("agent") monotonic
  %b = atomicrmw volatile or ptr addrspace(3) %lds, i32 1 syncscope("workgroup") monotonic
  %c = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %id, ptr addrspace(8) %buffer, i32 0, i32 0, i32 -2147483648)
  ret void
}

; CHECK-LABEL: @plain(
; CHECK: ballot
; CHECK: atomicrmw add
; CHECK: ballot
; CHECK: buffer.atomic.add
define amdgpu_kernel void @plain(ptr addrspace(1) %global, ptr addrspace(8) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = atomicrmw add ptr addrspace(1) %global, i32 %id syncscope("agent") monotonic
  %c = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %id, ptr addrspace(8) %buffer, i32 0, i32 0, i32 2)
  ret void
}
