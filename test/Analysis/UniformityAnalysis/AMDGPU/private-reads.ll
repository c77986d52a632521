; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; REQUIRES: amdgpu-registered-target

; CHECK: DIVERGENT: %masked =
; CHECK-NEXT: DIVERGENT: %gathered =
; CHECK-NEXT: DIVERGENT: %expanded =
; CHECK-NEXT: DIVERGENT: %predicated =
; CHECK-NEXT: DIVERGENT: %next =
; CHECK-NEXT: DIVERGENT: %register =
; CHECK-NEXT: {{^ +}}%global =
; CHECK: DIVERGENT: %twice =
define amdgpu_kernel void @reads(ptr addrspace(5) %own, ptr %flat, <2 x ptr> %flats, ptr addrspace(1) %all, <2 x i1> %m) {
  %masked = call <2 x i32> @llvm.masked.load.v2i32.p5(ptr addrspace(5) %own, <2 x i1> %m, <2 x i32> poison)
  %gathered = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %flats, <2 x i1> %m, <2 x i32> poison)
  %expanded = call <2 x i32> @llvm.masked.expandload.v2i32(ptr %flat, <2 x i1> %m, <2 x i32> poison)
  %predicated = call <2 x i32> @llvm.vp.load.v2i32.p0(ptr %flat, <2 x i1> %m, i32 2)
  %next = va_arg ptr addrspace(5) %own, i32
  %register = call i32 @llvm.read_volatile_register.i32(metadata !{!"v0"})
  %global = call <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1) %all, <2 x i1> %m, <2 x i32> poison)
  %lane = callbr i32 asm "v_mbcnt_lo_u32_b32 $0, -1, 0", "=v,!i"() to label %read [label %end]
read:
  %twice = add i32 %lane, %lane
  ret void
end:
  ret void
}
