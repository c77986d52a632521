; RUN: llc < %s -global-isel -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -verify-machineinstrs -stop-after=machine-scheduler | FileCheck %s

; The first def of a part of the pair is the one that has the undef flag.
define amdgpu_kernel void @flag_in_pair(ptr addrspace(1) %out, i32, i64 %offset) {
; CHECK-LABEL: name: flag_in_pair
; CHECK:       undef [[PAIR:%[0-9]+]].sub0:sreg_64 = S_MOV_B32 0
; CHECK:       {{^ *}}[[PAIR]].sub1:sreg_64 = COPY {{.*}}$scc
  %word = load i32, ptr addrspace(1) null
  %bit = and i32 %word, 512
  %set = icmp ne i32 %bit, 0
  %record = getelementptr i8, ptr addrspace(1) %out, i64 %offset
  %first = getelementptr i8, ptr addrspace(1) %record, i64 12
  store i32 0, ptr addrspace(1) %first
  %flag = zext i1 %set to i32
  %second = getelementptr i8, ptr addrspace(1) %record, i64 16
  store i32 %flag, ptr addrspace(1) %second
  ret void
}
