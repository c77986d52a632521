; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s
; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s | FileCheck %s --check-prefix=GFX11

; gfx11 has no row_bcast.
; CHECK-LABEL: @funnel(
; CHECK: call i32 @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 0, i32 1, i32 0)
; CHECK-NOT: dpp
; CHECK: ret void
; GFX11-LABEL: @funnel(
; GFX11: i32 322
define amdgpu_kernel void @funnel(ptr %p) #0 {
  %v0 = load volatile i32, ptr %p
  %w0 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v0, i32 273, i32 15, i32 15, i1 true)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v1, i32 274, i32 15, i32 15, i1 true)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v2, i32 276, i32 15, i32 15, i1 true)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v3, i32 280, i32 15, i32 15, i1 true)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v4, i32 322, i32 10, i32 15, i1 false)
  %v5 = add i32 %v4, %w4
  %w5 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v5, i32 323, i32 12, i32 15, i1 false)
  %v6 = add i32 %v5, %w5
  %all = call i32 @llvm.amdgcn.readlane.i32(i32 %v6, i32 63)
  store i32 %all, ptr %p
  ret void
}

; CHECK-LABEL: @scan(
; CHECK: call i32 @llvm.xwave.scan.add.i32(i32 %v0, i64 -1, i32 0, i32 1, i32 0)
; CHECK-NOT: dpp
; CHECK: ret void
define amdgpu_kernel void @scan(ptr %p) #0 {
  %v0 = load volatile i32, ptr %p
  %w0 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v0, i32 273, i32 15, i32 15, i1 true)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v1, i32 274, i32 15, i32 15, i1 true)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v2, i32 276, i32 15, i32 15, i1 true)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v3, i32 280, i32 15, i32 15, i1 true)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v4, i32 322, i32 10, i32 15, i1 false)
  %v5 = add i32 %v4, %w4
  %w5 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v5, i32 323, i32 12, i32 15, i1 false)
  %v6 = add i32 %v5, %w5
  store i32 %v6, ptr %p
  ret void
}

; CHECK-LABEL: @zero_is_no_identity(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define amdgpu_kernel void @zero_is_no_identity(ptr %p) #0 {
  %v0 = load volatile i32, ptr %p
  %w0 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v0, i32 273, i32 15, i32 15, i1 true)
  %v1 = and i32 %v0, %w0
  %w1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v1, i32 274, i32 15, i32 15, i1 true)
  %v2 = and i32 %v1, %w1
  %w2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v2, i32 276, i32 15, i32 15, i1 true)
  %v3 = and i32 %v2, %w2
  %w3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v3, i32 280, i32 15, i32 15, i1 true)
  %v4 = and i32 %v3, %w3
  store i32 %v4, ptr %p
  ret void
}

; Giving both rows the total would take the LDS hardware.
; CHECK-LABEL: @two_rows(
; CHECK-NOT: i64 -1, i32 32
; CHECK: ret void
define amdgpu_kernel void @two_rows(ptr %p) #0 {
  %v0 = load volatile i32, ptr %p
  %w0 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v0, i32 273, i32 15, i32 15, i1 true)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v1, i32 274, i32 15, i32 15, i1 true)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v2, i32 276, i32 15, i32 15, i1 true)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v3, i32 280, i32 15, i32 15, i1 true)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v4, i32 322, i32 10, i32 15, i1 false)
  %v5 = add i32 %v4, %w4
  %all = call i32 @llvm.amdgcn.readlane.i32(i32 %v5, i32 31)
  store i32 %all, ptr %p
  ret void
}

; CHECK-LABEL: @across_rows(
; CHECK: readlane
; GFX11-LABEL: @across_rows(
; GFX11: call i32 @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 0, i32 1, i32 0)
; GFX11-NOT: permlane
; GFX11: ret void
define amdgpu_kernel void @across_rows(ptr %p) #0 {
  %v0 = load volatile i32, ptr %p
  %w0 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v0, i32 273, i32 15, i32 15, i1 true)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v1, i32 274, i32 15, i32 15, i1 true)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v2, i32 276, i32 15, i32 15, i1 true)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %v3, i32 280, i32 15, i32 15, i1 true)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %v4, i32 -1, i32 -1, i1 true, i1 false)
  %v5 = add i32 %v4, %w4
  %all = call i32 @llvm.amdgcn.readlane.i32(i32 %v5, i32 31)
  store i32 %all, ptr %p
  ret void
}

; CHECK-LABEL: @exchange_in_two_moves(
; CHECK-NOT: dpp
; CHECK: @llvm.xwave.shuffle.xor.i32(i32 %v0, i64 -1, i32 8, i32 0)
define amdgpu_kernel void @exchange_in_two_moves(ptr %p) #0 {
  %v0 = load volatile i32, ptr %p
  %upper = call i32 @llvm.amdgcn.update.dpp.i32(i32 %v0, i32 %v0, i32 280, i32 15, i32 12, i1 false)
  %both = call i32 @llvm.amdgcn.update.dpp.i32(i32 %upper, i32 %v0, i32 264, i32 15, i32 3, i1 false)
  store i32 %both, ptr %p
  ret void
}

; The block may be 4 x 64.
; CHECK-LABEL: @lane_from_thread(
; CHECK: @llvm.xwave.ballot(
; CHECK: xwave.full:
; CHECK: @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 8, i32 1, i32 0)
; CHECK: xwave.partial:
; CHECK-COUNT-3: ds.bpermute
define amdgpu_kernel void @lane_from_thread(ptr %p) #0 {
  %v0 = load volatile i32, ptr %p
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %source0 = xor i32 %lane, 4
  %address0 = shl i32 %source0, 2
  %w0 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address0, i32 %v0)
  %v1 = add i32 %v0, %w0
  %source1 = xor i32 %lane, 2
  %address1 = shl i32 %source1, 2
  %w1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %v1)
  %v2 = add i32 %v1, %w1
  %source2 = xor i32 %lane, 1
  %address2 = shl i32 %source2, 2
  %w2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %v2)
  %v3 = add i32 %v2, %w2
  store i32 %v3, ptr %p
  ret void
}

; CHECK-LABEL: @promised_rows(
; CHECK-NOT: br
; CHECK: @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 8, i32 1, i32 0)
; CHECK-NOT: bpermute
; CHECK: ret void
define amdgpu_kernel void @promised_rows(ptr %p) "uniform-work-group-size"="true" "xwave-whole-rows" {
  %v0 = load volatile i32, ptr %p
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %source0 = xor i32 %lane, 4
  %address0 = shl i32 %source0, 2
  %w0 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address0, i32 %v0)
  %v1 = add i32 %v0, %w0
  %source1 = xor i32 %lane, 2
  %address1 = shl i32 %source1, 2
  %w1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %v1)
  %v2 = add i32 %v1, %w1
  %source2 = xor i32 %lane, 1
  %address2 = shl i32 %source2, 2
  %w2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %v2)
  %v3 = add i32 %v2, %w2
  store i32 %v3, ptr %p
  ret void
}

; CHECK-LABEL: @assumed_rows(
; CHECK-NOT: br
; CHECK: @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 8, i32 1, i32 0)
; CHECK-NOT: bpermute
; CHECK: ret void
define amdgpu_kernel void @assumed_rows(ptr %p) "uniform-work-group-size"="true" {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %place = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  %length = load i16, ptr addrspace(4) %place
  %fixed = icmp eq i16 %length, 256
  call void @llvm.assume(i1 %fixed)
  %v0 = load volatile i32, ptr %p
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %source0 = xor i32 %lane, 4
  %address0 = shl i32 %source0, 2
  %w0 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address0, i32 %v0)
  %v1 = add i32 %v0, %w0
  %source1 = xor i32 %lane, 2
  %address1 = shl i32 %source1, 2
  %w1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %v1)
  %v2 = add i32 %v1, %w1
  %source2 = xor i32 %lane, 1
  %address2 = shl i32 %source2, 2
  %w2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %v2)
  %v3 = add i32 %v2, %w2
  store i32 %v3, ptr %p
  ret void
}

; Only gfx10 and later have one DPP move for a distance of 4.
; CHECK-LABEL: @any_mask(
; CHECK: ds.bpermute
; CHECK: update.dpp.i32(i32 poison, i32 %v1, i32 78, i32 15, i32 15, i1 true)
; GFX11-LABEL: @any_mask(
; GFX11: update.dpp.i32(i32 poison, i32 %v0, i32 356, i32 15, i32 15, i1 true)
define amdgpu_kernel void @any_mask(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %source0 = xor i32 %lane, 4
  %address0 = shl i32 %source0, 2
  %w0 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address0, i32 %v0)
  %v1 = add i32 %v0, %w0
  %source1 = xor i32 %lane, 2
  %address1 = shl i32 %source1, 2
  %w1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %v1)
  %v2 = add i32 %v1, %w1
  store i32 %v2, ptr %p
  ret void
}

; These moves run in idle lanes too.
; CHECK-LABEL: @whole_wave_mode(
; CHECK-COUNT-3: ds.bpermute
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define amdgpu_kernel void @whole_wave_mode(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %source0 = xor i32 %lane, 4
  %address0 = shl i32 %source0, 2
  %w0 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address0, i32 %v0)
  %v1 = add i32 %v0, %w0
  %source1 = xor i32 %lane, 2
  %address1 = shl i32 %source1, 2
  %w1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address1, i32 %v1)
  %v2 = add i32 %v1, %w1
  %source2 = xor i32 %lane, 1
  %address2 = shl i32 %source2, 2
  %w2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %address2, i32 %v2)
  %v3 = add i32 %v2, %w2
  %all = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %v3)
  store i32 %all, ptr %p
  ret void
}

attributes #0 = { "uniform-work-group-size"="true" "amdgpu-flat-work-group-size"="256,256" }
