; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s --implicit-check-not=s_or_saveexec
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -global-isel -verify-machineinstrs < %s | FileCheck %s --implicit-check-not=s_or_saveexec
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s --implicit-check-not=s_or_saveexec

; Both loads come before the one region of both trees. The store sinks past it.
; CHECK-LABEL: independent:
; CHECK-COUNT-2: global_load
; CHECK: s_or_saveexec
; CHECK-COUNT-2: global_store
define amdgpu_kernel void @independent(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b, i64 %lanes) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %a, i32 %id
  %q = getelementptr i32, ptr addrspace(1) %b, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %sum = call i32 @llvm.xwave.reduce.add(i32 %x, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %sum, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %scan = call i32 @llvm.xwave.scan.umax(i32 %y, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %scan, ptr addrspace(1) %q
  ret void
}

; CHECK-LABEL: second_reads_first:
; CHECK-COUNT-2: s_or_saveexec
define amdgpu_cs void @second_reads_first(ptr addrspace(1) %p, i32 %x, i64 inreg %lanes) {
  %first = call i32 @llvm.xwave.scan.add(i32 %x, i64 %lanes, i32 0, i32 1, i32 0)
  %y = mul i32 %first, %x
  %second = call i32 @llvm.xwave.scan.add(i32 %y, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %second, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: second_may_load_first:
; CHECK-COUNT-2: s_or_saveexec
define amdgpu_cs void @second_may_load_first(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %x, i64 inreg %lanes) {
  %first = call i32 @llvm.xwave.scan.add(i32 %x, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %first, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %second = call i32 @llvm.xwave.scan.add(i32 %y, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %second, ptr addrspace(1) %q
  ret void
}

; CHECK-LABEL: mode_changes:
; CHECK: s_or_saveexec
; CHECK: s_setreg
; CHECK: s_or_saveexec
define amdgpu_cs <2 x float> @mode_changes(float %x, float %y, i32 inreg %mode, i64 inreg %lanes) {
  %first = call float @llvm.xwave.scan.fadd(float %x, i64 %lanes, i32 0, i32 1, i32 0)
  call void asm sideeffect "; use $0", "v"(float %first)
  call void @llvm.amdgcn.s.setreg(i32 6401, i32 %mode)
  %second = call float @llvm.xwave.scan.fadd(float %y, i64 %lanes, i32 0, i32 1, i32 0)
  %low = insertelement <2 x float> poison, float %first, i32 0
  %both = insertelement <2 x float> %low, float %second, i32 1
  ret <2 x float> %both
}

; CHECK-LABEL: lanes_change:
; CHECK-COUNT-2: s_or_saveexec
define amdgpu_ps void @lanes_change(ptr addrspace(1) %p, i32 %x, i32 %y, i64 inreg %lanes, i64 inreg %left) {
  %first = call i32 @llvm.xwave.scan.add(i32 %x, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %first, ptr addrspace(1) %p
  %stays = icmp ne i32 %x, 0
  call void @llvm.amdgcn.kill(i1 %stays)
  %second = call i32 @llvm.xwave.scan.add(i32 %y, i64 %left, i32 0, i32 1, i32 0)
  store i32 %second, ptr addrspace(1) %p
  ret void
}

; A region has at most four inputs.
; CHECK-LABEL: five_words:
; CHECK-COUNT-2: s_or_saveexec
define amdgpu_cs void @five_words(ptr addrspace(1) %p, ptr addrspace(1) %q, <4 x i32> %x, i32 %y, i64 inreg %lanes) {
  %first = call <4 x i32> @llvm.xwave.scan.add(<4 x i32> %x, i64 %lanes, i32 0, i32 1, i32 0)
  %second = call i32 @llvm.xwave.scan.add(i32 %y, i64 %lanes, i32 0, i32 1, i32 0)
  store <4 x i32> %first, ptr addrspace(1) %p
  store i32 %second, ptr addrspace(1) %q
  ret void
}
