; -xwave-check stops a kernel whose mask is wrong, or whose facts are false.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -xwave-check -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+wavefrontsize64 -O0 -global-isel -xwave-check -verify-machineinstrs -filetype=obj %s -o %t.gisel.o
; RUN: head -c 256 /dev/zero > %t.bin
; RUN: xwave-run %t.o promises_full_wave 64 %t.bin
; RUN: xwave-run %t.gisel.o promises_full_wave 64 %t.bin
; RUN: xwave-run %t.o odd_and_even 64 %t.bin
; RUN: xwave-run %t.gisel.o odd_and_even 64 %t.bin
; RUN: xwave-run %t.o claims_one_value 40 %t.bin
; RUN: not xwave-run %t.o promises_full_wave 63 %t.bin 2>&1 | FileCheck %s
; RUN: not xwave-run %t.gisel.o promises_full_wave 63 %t.bin 2>&1 | FileCheck %s
; RUN: not xwave-run %t.o omits_caller 64 %t.bin 2>&1 | FileCheck %s
; RUN: not xwave-run %t.o masks_overlap 2 %t.bin 2>&1 | FileCheck %s
; RUN: not xwave-run %t.gisel.o masks_overlap 2 %t.bin 2>&1 | FileCheck %s
; RUN: not xwave-run %t.o claims_one_value 41 %t.bin 2>&1 | FileCheck %s

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -xwave-check -verify-machineinstrs -filetype=obj %s -o %t.old.o
; RUN: xwave-run %t.old.o promises_full_wave 64 %t.bin
; RUN: not xwave-run %t.old.o promises_full_wave 63 %t.bin 2>&1 | FileCheck %s --check-prefix=FAULT

; CHECK: the kernel trapped
; FAULT: flat_store_dword

define internal void @sum(ptr addrspace(1) %out, i64 %lanes) convergent {
  %lane = call i32 @llvm.xwave.lane.id()
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %lane, i64 %lanes, i32 0, i32 1, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

define amdgpu_kernel void @promises_full_wave(ptr addrspace(1) %out) {
  call void @sum(ptr addrspace(1) %out, i64 -1)
  ret void
}

define amdgpu_kernel void @odd_and_even(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %odd = trunc i32 %lane to i1
  %lanes = select i1 %odd, i64 u0xAAAAAAAAAAAAAAAA, i64 u0x5555555555555555
  call void @sum(ptr addrspace(1) %out, i64 %lanes)
  ret void
}

define amdgpu_kernel void @omits_caller(ptr addrspace(1) %out) {
  call void @sum(ptr addrspace(1) %out, i64 -2)
  ret void
}

; Lane 0 names both lanes, and lane 1 only itself.
define amdgpu_kernel void @masks_overlap(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %odd = trunc i32 %lane to i1
  %lanes = select i1 %odd, i64 2, i64 3
  call void @sum(ptr addrspace(1) %out, i64 %lanes)
  ret void
}

define amdgpu_kernel void @claims_one_value(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %late = icmp uge i32 %lane, 40
  %value = select i1 %late, double 1.0, double 2.0
  %lanes = call i64 @llvm.xwave.active.lanes()
  call void @llvm.xwave.check.f64(double %value, i64 %lanes)
  ret void
}
