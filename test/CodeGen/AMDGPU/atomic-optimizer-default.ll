; RUN: llc -mtriple=amdgcn -mcpu=gfx803 -verify-machineinstrs < %s | FileCheck %s --check-prefix=TREE
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -verify-machineinstrs < %s | FileCheck %s --check-prefix=TREE
; RUN: llc -mtriple=amdgcn -mcpu=gfx700 -verify-machineinstrs < %s | FileCheck %s --check-prefix=LOOP
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -amdgpu-atomic-optimizer-strategy=Iterative -verify-machineinstrs < %s | FileCheck %s --check-prefix=LOOP

; TREE-NOT: Loop Header
; TREE: _dpp
; LOOP: Loop Header
; LOOP-NOT: _dpp
define amdgpu_kernel void @sum(ptr addrspace(3) %cell) {
  %value = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(3) %cell, i32 %value monotonic
  ret void
}
