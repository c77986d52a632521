; RUN: llc -mtriple=amdgcn -mcpu=gfx950 -global-isel=0 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx950 -global-isel -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -global-isel -verify-machineinstrs < %s | FileCheck %s

; Two bfloats move as one word, which GlobalISel cannot cast them to directly.

; CHECK-LABEL: pair:
; CHECK: ds_bpermute_b32
; CHECK-NOT: ds_bpermute_b32
; CHECK: s_setpc_b64
define void @pair(ptr addrspace(1) %p, i32 %lane) {
  %x = load <2 x bfloat>, ptr addrspace(1) %p
  %moved = call <2 x bfloat> @llvm.xwave.shuffle.idx.v2bf16(<2 x bfloat> %x, i64 -1, i32 %lane, i32 0)
  store <2 x bfloat> %moved, ptr addrspace(1) %p
  ret void
}
