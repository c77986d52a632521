; RUN: llc < %s -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -verify-machineinstrs | FileCheck %s
; RUN: llc < %s -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -verify-machineinstrs | FileCheck %s

define amdgpu_kernel void @word(ptr addrspace(1) %cells) {
; CHECK-LABEL: word:
; CHECK:       buffer_load_dword [[VALUE:v[0-9]+]], off, s[{{.*}}], 0 offset:16
; CHECK:       buffer_store_dword [[VALUE]], off, s[{{.*}}], 0 offset:32
  %from = getelementptr i8, ptr addrspace(1) %cells, i64 16
  %to = getelementptr i8, ptr addrspace(1) %cells, i64 32
  %value = load atomic i32, ptr addrspace(1) %from monotonic, align 4
  store atomic i32 %value, ptr addrspace(1) %to monotonic, align 4
  ret void
}

define amdgpu_kernel void @pair(ptr addrspace(1) %cells) {
; CHECK-LABEL: pair:
; CHECK:       buffer_load_dwordx2 [[VALUE:v\[[0-9:]+\]]], off, s[{{.*}}], 0 offset:16
; CHECK:       buffer_store_dwordx2 [[VALUE]], off, s[{{.*}}], 0 offset:32
  %from = getelementptr i8, ptr addrspace(1) %cells, i64 16
  %to = getelementptr i8, ptr addrspace(1) %cells, i64 32
  %value = load atomic i64, ptr addrspace(1) %from monotonic, align 8
  store atomic i64 %value, ptr addrspace(1) %to monotonic, align 8
  ret void
}
