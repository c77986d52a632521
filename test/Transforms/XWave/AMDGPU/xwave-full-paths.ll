; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s
; RUN: opt -S -passes=xwave-combine,xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s
; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s | FileCheck %s --check-prefix=GFX11

; A full wave takes the reduction, and any other steps that do as before.
; CHECK-LABEL: @unknown_wave(
; CHECK: @llvm.xwave.active.lanes()
; CHECK: [[FULL:%.*]] = icmp eq i64 {{.*}}, -1
; CHECK-NEXT: br i1 [[FULL]], label %xwave.full, label %xwave.partial
; CHECK: [[SUM:%.*]] = call i32 @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 16, i32 1, i32 0)
; CHECK: xwave.partial:
; CHECK-NOT: llvm.xwave
; CHECK-COUNT-4: {{ds.bpermute|update.dpp}}
; CHECK: phi i32 [ [[SUM]], %xwave.full ], [ %v4, %xwave.partial ]
; With one DPP move for each step, a sum needs no test.
; GFX11-LABEL: @unknown_wave(
; GFX11-NOT: llvm.xwave
; GFX11-COUNT-4: update.dpp
define void @unknown_wave(ptr %out, i32 %v0) {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %source0 = xor i32 %lane, 8
  %address0 = shl i32 %source0, 2
  %w0 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address0, i32 %v0)
  %v1 = add i32 %v0, %w0
  %source1 = xor i32 %lane, 4
  %address1 = shl i32 %source1, 2
  %w1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %v1)
  %v2 = add i32 %v1, %w1
  %source2 = xor i32 %lane, 2
  %address2 = shl i32 %source2, 2
  %w2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %v2)
  %v3 = add i32 %v2, %w2
  %source3 = xor i32 %lane, 1
  %address3 = shl i32 %source3, 2
  %w3 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address3, i32 %v3)
  %v4 = add i32 %v3, %w3
  store i32 %v4, ptr %out
  ret void
}

; A barrier is not copied, and two moves do not pay for a test.
; CHECK-LABEL: @barrier(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define void @barrier(ptr %out, i32 %v0) {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %source0 = xor i32 %lane, 8
  %address0 = shl i32 %source0, 2
  %w0 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address0, i32 %v0)
  %v1 = add i32 %v0, %w0
  %source1 = xor i32 %lane, 4
  %address1 = shl i32 %source1, 2
  %w1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %v1)
  %v2 = add i32 %v1, %w1
  call void @llvm.amdgcn.s.barrier()
  %source2 = xor i32 %lane, 2
  %address2 = shl i32 %source2, 2
  %w2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %v2)
  %v3 = add i32 %v2, %w2
  %source3 = xor i32 %lane, 1
  %address3 = shl i32 %source3, 2
  %w3 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address3, i32 %v3)
  %v4 = add i32 %v3, %w3
  store i32 %v4, ptr %out
  ret void
}

; These are no exchanges.
; CHECK-LABEL: @unknown_source(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define void @unknown_source(ptr %out, i32 %v0) {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %source0 = xor i32 %lane, %v0
  %address0 = shl i32 %source0, 2
  %w0 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address0, i32 %v0)
  %v1 = add i32 %v0, %w0
  %source1 = xor i32 %lane, %v0
  %address1 = shl i32 %source1, 2
  %w1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %v1)
  %v2 = add i32 %v1, %w1
  %source2 = xor i32 %lane, %v0
  %address2 = shl i32 %source2, 2
  %w2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %v2)
  %v3 = add i32 %v2, %w2
  %source3 = xor i32 %lane, %v0
  %address3 = shl i32 %source3, 2
  %w3 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address3, i32 %v3)
  %v4 = add i32 %v3, %w3
  store i32 %v4, ptr %out
  ret void
}

; A maximum does, since its steps cannot take DPP.
; CHECK-LABEL: @maximum(
; GFX11-LABEL: @maximum(
; GFX11: icmp eq i32 {{.*}}, -1
; GFX11: @llvm.xwave.reduce.fmaximumnum.f32(float %v0, i64 -1, i32 0, i32 1, i32 0)
; GFX11: xwave.partial:
; GFX11: @llvm.amdgcn.permlanex16.i32(i32 poison, {{.*}}, i1 false, i1 true)
define float @maximum(float %v0) {
  %bits0 = bitcast float %v0 to i32
  %moved0 = call i32 @llvm.amdgcn.ds.swizzle(i32 %bits0, i32 16415)
  %w0 = bitcast i32 %moved0 to float
  %v1 = call float @llvm.maxnum.f32(float %v0, float %w0)
  %bits1 = bitcast float %v1 to i32
  %moved1 = call i32 @llvm.amdgcn.ds.swizzle(i32 %bits1, i32 8223)
  %w1 = bitcast i32 %moved1 to float
  %v2 = call float @llvm.maxnum.f32(float %v1, float %w1)
  %bits2 = bitcast float %v2 to i32
  %moved2 = call i32 @llvm.amdgcn.ds.swizzle(i32 %bits2, i32 4127)
  %w2 = bitcast i32 %moved2 to float
  %v3 = call float @llvm.maxnum.f32(float %v2, float %w2)
  %bits3 = bitcast float %v3 to i32
  %moved3 = call i32 @llvm.amdgcn.ds.swizzle(i32 %bits3, i32 2079)
  %w3 = bitcast i32 %moved3 to float
  %v4 = call float @llvm.maxnum.f32(float %v3, float %w3)
  %bits4 = bitcast float %v4 to i32
  %moved4 = call i32 @llvm.amdgcn.ds.swizzle(i32 %bits4, i32 1055)
  %w4 = bitcast i32 %moved4 to float
  %v5 = call float @llvm.maxnum.f32(float %v4, float %w4)
  ret float %v5
}
