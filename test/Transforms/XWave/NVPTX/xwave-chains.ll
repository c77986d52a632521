; RUN: opt -S -passes=xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s | FileCheck %s
; RUN: opt -S -passes=xwave-combine,xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s | FileCheck %s
; RUN: opt -disable-output -passes=xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s \
; RUN:   -pass-remarks=xwave -pass-remarks-missed=xwave 2>&1 | FileCheck %s --check-prefix=REMARK

; CHECK-LABEL: @first_lane(
; CHECK: call i32 @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 0, i32 1, i32 0)
; CHECK-NOT: nvvm.shfl
; CHECK: ret void
; REMARK: chain of 5 lane moves replaced with llvm.xwave.reduce.add
define ptx_kernel void @first_lane(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %v5 = add i32 %v4, %w4
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store i32 %v5, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @second_lane(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
; REMARK: not replaced: a lane that has only a partial result may use it
define ptx_kernel void @second_lane(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %v5 = add i32 %v4, %w4
  %first = icmp eq i32 %lane, 1
  br i1 %first, label %store, label %end
store:
  store i32 %v5, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @broadcast(
; CHECK: call float @llvm.xwave.reduce.fadd.f32(float %v0, i64 -1, i32 0, i32 1, i32 3)
; CHECK-NOT: nvvm.shfl
; CHECK: ret void
define ptx_kernel void @broadcast(ptr %p) {
  %v0 = load volatile float, ptr %p
  %w0 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v0, i32 16, i32 31)
  %v1 = fadd float %v0, %w0
  %w1 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v1, i32 8, i32 31)
  %v2 = fadd float %v1, %w1
  %w2 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v2, i32 4, i32 31)
  %v3 = fadd float %v2, %w2
  %w3 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v3, i32 2, i32 31)
  %v4 = fadd float %v3, %w3
  %w4 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v4, i32 1, i32 31)
  %v5 = fadd float %v4, %w4
  %all = call float @llvm.nvvm.shfl.sync.idx.f32(i32 -1, float %v5, i32 0, i32 31)
  store float %all, ptr %p
  ret void
}

; CHECK-LABEL: @wrong_broadcast(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @wrong_broadcast(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %v5 = add i32 %v4, %w4
  %all = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %v5, i32 1, i32 31)
  store i32 %all, ptr %p
  ret void
}

; A scrap could make the division trap.
; CHECK-LABEL: @divisor(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @divisor(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %v5 = add i32 %v4, %w4
  %q = udiv i32 1000, %v5
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store i32 %q, ptr %p
  br label %end
end:
  ret void
}

; In a block of 16 x 2, lane 16 has the thread number 0 too.
; CHECK-LABEL: @first_thread(
; CHECK: [[LENGTH:%.*]] = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
; CHECK-NEXT: and i32 [[LENGTH]], 31
; CHECK: xwave.full:
; CHECK-NEXT: call i32 @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 0, i32 1, i32 0)
; CHECK: xwave.partial:
; CHECK-COUNT-5: nvvm.shfl.sync.down
; REMARK: copied 5 lane moves for rows of whole waves
define ptx_kernel void @first_thread(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %v5 = add i32 %v4, %w4
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store i32 %v5, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @not_worth_a_test(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
; REMARK: not replaced: a call would gain less than a test of the block's shape costs
define ptx_kernel void @not_worth_a_test(ptr %p) {
  %v0 = load volatile float, ptr %p
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %w0 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v0, i32 16, i32 31)
  %v1 = fadd float %v0, %w0
  %w1 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v1, i32 8, i32 31)
  %v2 = fadd float %v1, %w1
  %w2 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v2, i32 4, i32 31)
  %v3 = fadd float %v2, %w2
  %w3 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v3, i32 2, i32 31)
  %v4 = fadd float %v3, %w3
  %w4 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %v4, i32 1, i32 31)
  %v5 = fadd float %v4, %w4
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store float %v5, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @promised_rows(
; CHECK-NOT: ntid
; CHECK: call i32 @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 0, i32 1, i32 0)
; CHECK-NOT: nvvm.shfl
; CHECK: ret void
define ptx_kernel void @promised_rows(ptr %p) "xwave-whole-rows" {
  %v0 = load volatile i32, ptr %p
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %v5 = add i32 %v4, %w4
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store i32 %v5, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @assumed_rows(
; CHECK: call i32 @llvm.xwave.reduce.add.i32(i32 %v0, i64 -1, i32 0, i32 1, i32 0)
; CHECK-NOT: nvvm.shfl
; CHECK: ret void
define ptx_kernel void @assumed_rows(ptr %p) {
  %length = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %fixed = icmp eq i32 %length, 256
  call void @llvm.assume(i1 %fixed)
  %v0 = load volatile i32, ptr %p
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %v5 = add i32 %v4, %w4
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store i32 %v5, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @assumed_short_rows(
; CHECK: xwave.partial:
define ptx_kernel void @assumed_short_rows(ptr %p) {
  %length = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %fixed = icmp eq i32 %length, 48
  call void @llvm.assume(i1 %fixed)
  %v0 = load volatile i32, ptr %p
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 16, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 8, i32 31)
  %v2 = add i32 %v1, %w1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %v3 = add i32 %v2, %w2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 2, i32 31)
  %v4 = add i32 %v3, %w3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 1, i32 31)
  %v5 = add i32 %v4, %w4
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %store, label %end
store:
  store i32 %v5, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @scan(
; CHECK: call i32 @llvm.xwave.scan.add.i32(i32 %v0, i64 -1, i32 0, i32 1, i32 0)
; CHECK-NOT: nvvm.shfl
; CHECK: ret void
define ptx_kernel void @scan(ptr %p) "nvvm.reqntid"="64" {
  %v0 = load volatile i32, ptr %p
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %w0 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v0, i32 1, i32 0)
  %s0 = add i32 %v0, %w0
  %c0 = icmp uge i32 %lane, 1
  %v1 = select i1 %c0, i32 %s0, i32 %v0
  %w1 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v1, i32 2, i32 0)
  %s1 = add i32 %v1, %w1
  %c1 = icmp uge i32 %lane, 2
  %v2 = select i1 %c1, i32 %s1, i32 %v1
  %w2 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v2, i32 4, i32 0)
  %s2 = add i32 %v2, %w2
  %c2 = icmp uge i32 %lane, 4
  %v3 = select i1 %c2, i32 %s2, i32 %v2
  %w3 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v3, i32 8, i32 0)
  %s3 = add i32 %v3, %w3
  %c3 = icmp uge i32 %lane, 8
  %v4 = select i1 %c3, i32 %s3, i32 %v3
  %w4 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v4, i32 16, i32 0)
  %s4 = add i32 %v4, %w4
  %c4 = icmp uge i32 %lane, 16
  %v5 = select i1 %c4, i32 %s4, i32 %v4
  store i32 %v5, ptr %p
  ret void
}

; CHECK-LABEL: @scan_with_wrong_guard(
; CHECK-NOT: i64 -1, i32 0
; CHECK: ret void
define ptx_kernel void @scan_with_wrong_guard(ptr %p) "nvvm.reqntid"="64" {
  %v0 = load volatile i32, ptr %p
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %w0 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v0, i32 1, i32 0)
  %s0 = add i32 %v0, %w0
  %c0 = icmp uge i32 %lane, 1
  %v1 = select i1 %c0, i32 %s0, i32 %v0
  %w1 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v1, i32 2, i32 0)
  %s1 = add i32 %v1, %w1
  %c1 = icmp uge i32 %lane, 2
  %v2 = select i1 %c1, i32 %s1, i32 %v1
  %w2 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v2, i32 4, i32 0)
  %s2 = add i32 %v2, %w2
  %c2 = icmp uge i32 %lane, 4
  %v3 = select i1 %c2, i32 %s2, i32 %v2
  %w3 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v3, i32 8, i32 0)
  %s3 = add i32 %v3, %w3
  %c3 = icmp uge i32 %lane, 8
  %v4 = select i1 %c3, i32 %s3, i32 %v3
  %w4 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v4, i32 16, i32 0)
  %s4 = add i32 %v4, %w4
  %c4 = icmp uge i32 %lane, 17
  %v5 = select i1 %c4, i32 %s4, i32 %v4
  store i32 %v5, ptr %p
  ret void
}

; The lanes that are left have defined results.
; CHECK-LABEL: @scan_of_any_warp(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @scan_of_any_warp(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %w0 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v0, i32 1, i32 0)
  %s0 = add i32 %v0, %w0
  %c0 = icmp uge i32 %lane, 1
  %v1 = select i1 %c0, i32 %s0, i32 %v0
  %w1 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v1, i32 2, i32 0)
  %s1 = add i32 %v1, %w1
  %c1 = icmp uge i32 %lane, 2
  %v2 = select i1 %c1, i32 %s1, i32 %v1
  %w2 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v2, i32 4, i32 0)
  %s2 = add i32 %v2, %w2
  %c2 = icmp uge i32 %lane, 4
  %v3 = select i1 %c2, i32 %s2, i32 %v2
  %w3 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v3, i32 8, i32 0)
  %s3 = add i32 %v3, %w3
  %c3 = icmp uge i32 %lane, 8
  %v4 = select i1 %c3, i32 %s3, i32 %v3
  %w4 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %v4, i32 16, i32 0)
  %s4 = add i32 %v4, %w4
  %c4 = icmp uge i32 %lane, 16
  %v5 = select i1 %c4, i32 %s4, i32 %v4
  store i32 %v5, ptr %p
  ret void
}

; CHECK-LABEL: @float_scan(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
; REMARK: not replaced: a call would take other steps, and may round differently
define ptx_kernel void @float_scan(ptr %p) "nvvm.reqntid"="64" {
  %v0 = load volatile float, ptr %p
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = and i32 %thread, 31
  %w0 = call float @llvm.nvvm.shfl.sync.up.f32(i32 -1, float %v0, i32 1, i32 0)
  %s0 = fadd float %v0, %w0
  %c0 = icmp uge i32 %lane, 1
  %v1 = select i1 %c0, float %s0, float %v0
  %w1 = call float @llvm.nvvm.shfl.sync.up.f32(i32 -1, float %v1, i32 2, i32 0)
  %s1 = fadd float %v1, %w1
  %c1 = icmp uge i32 %lane, 2
  %v2 = select i1 %c1, float %s1, float %v1
  %w2 = call float @llvm.nvvm.shfl.sync.up.f32(i32 -1, float %v2, i32 4, i32 0)
  %s2 = fadd float %v2, %w2
  %c2 = icmp uge i32 %lane, 4
  %v3 = select i1 %c2, float %s2, float %v2
  %w3 = call float @llvm.nvvm.shfl.sync.up.f32(i32 -1, float %v3, i32 8, i32 0)
  %s3 = fadd float %v3, %w3
  %c3 = icmp uge i32 %lane, 8
  %v4 = select i1 %c3, float %s3, float %v3
  %w4 = call float @llvm.nvvm.shfl.sync.up.f32(i32 -1, float %v4, i32 16, i32 0)
  %s4 = fadd float %v4, %w4
  %c4 = icmp uge i32 %lane, 16
  %v5 = select i1 %c4, float %s4, float %v4
  store float %v5, ptr %p
  ret void
}

; The first sum may fuse with the product.
; CHECK-LABEL: @product(
; CHECK: %w0 = call float @llvm.xwave.shuffle.xor.f32(float %v0, i64 -1, i32 16, i32 0)
; CHECK-NEXT: %v1 = fadd contract float %v0, %w0
; CHECK-NEXT: @llvm.xwave.reduce.fadd.f32(float %v1, i64 -1, i32 16, i32 1, i32 3)
define ptx_kernel void @product(ptr %p) {
  %x = load volatile float, ptr %p
  %v0 = fmul contract float %x, %x
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 16, i32 31)
  %v1 = fadd contract float %v0, %w0
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 8, i32 31)
  %v2 = fadd contract float %v1, %w1
  %w2 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v2, i32 4, i32 31)
  %v3 = fadd contract float %v2, %w2
  %w3 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v3, i32 2, i32 31)
  %v4 = fadd contract float %v3, %w3
  %w4 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v4, i32 1, i32 31)
  %v5 = fadd contract float %v4, %w4
  store float %v5, ptr %p
  ret void
}

; CHECK-LABEL: @paired_by_the_vectorizer(
; CHECK: call <2 x i32> @llvm.xwave.reduce.add.v2i32(<2 x i32> {{%.*}}, i64 -1, i32 8, i32 1, i32 0)
; CHECK-NOT: nvvm.shfl
; CHECK: ret void
define ptx_kernel void @paired_by_the_vectorizer(ptr %p) "nvvm.reqntid"="64" {
  %v0 = load volatile i32, ptr %p
  %u0 = load volatile i32, ptr %p
  %w0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v0, i32 4, i32 31)
  %v1 = add i32 %v0, %w0
  %w1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v1, i32 2, i32 31)
  %v2 = add i32 %v1, %w1
  %x0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %u0, i32 4, i32 31)
  %u1 = add i32 %u0, %x0
  %x1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %u1, i32 2, i32 31)
  %u2 = add i32 %u1, %x1
  %w2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v2, i32 1, i32 31)
  %x2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %u2, i32 1, i32 31)
  %own.0 = insertelement <2 x i32> poison, i32 %v2, i64 0
  %own = insertelement <2 x i32> %own.0, i32 %u2, i64 1
  %moved.0 = insertelement <2 x i32> poison, i32 %w2, i64 0
  %moved = insertelement <2 x i32> %moved.0, i32 %x2, i64 1
  %both = add <2 x i32> %own, %moved
  store <2 x i32> %both, ptr %p
  ret void
}

; InstCombine has seen that the first high word is zero.
; CHECK-LABEL: @extended_words(
; CHECK: @llvm.xwave.reduce.add.i64({{.*}}, i64 -1, i32 4, i32 1, i32 0)
; CHECK-NOT: nvvm.shfl
; CHECK: ret void
define ptx_kernel void @extended_words(ptr %p) "nvvm.reqntid"="64" {
  %v0 = load volatile i32, ptr %p
  %s0 = zext i32 %v0 to i64
  %a0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v0, i32 2, i32 31)
  %wide.a0 = zext i32 %a0 to i64
  %b0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 0, i32 2, i32 31)
  %wide.b0 = zext i32 %b0 to i64
  %shifted0 = shl i64 %wide.b0, 32
  %moved0 = or i64 %shifted0, %wide.a0
  %s1 = add i64 %s0, %moved0
  %low1 = trunc i64 %s1 to i32
  %upper1 = lshr i64 %s1, 32
  %high1 = trunc i64 %upper1 to i32
  %a1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %low1, i32 1, i32 31)
  %wide.a1 = zext i32 %a1 to i64
  %b1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %high1, i32 1, i32 31)
  %wide.b1 = zext i32 %b1 to i64
  %shifted1 = shl i64 %wide.b1, 32
  %moved1 = or i64 %shifted1, %wide.a1
  %s2 = add i64 %s1, %moved1
  store i64 %s2, ptr %p
  ret void
}

; CHECK-LABEL: @crossed_words(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @crossed_words(ptr %p) "nvvm.reqntid"="64" {
  %v0 = load volatile i32, ptr %p
  %s0 = zext i32 %v0 to i64
  %a0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v0, i32 2, i32 31)
  %wide.a0 = zext i32 %a0 to i64
  %b0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 0, i32 2, i32 31)
  %wide.b0 = zext i32 %b0 to i64
  %shifted0 = shl i64 %wide.b0, 32
  %moved0 = or i64 %shifted0, %wide.a0
  %s1 = add i64 %s0, %moved0
  %low1 = trunc i64 %s1 to i32
  %upper1 = lshr i64 %s1, 32
  %high1 = trunc i64 %upper1 to i32
  %a1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %high1, i32 1, i32 31)
  %wide.a1 = zext i32 %a1 to i64
  %b1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %low1, i32 1, i32 31)
  %wide.b1 = zext i32 %b1 to i64
  %shifted1 = shl i64 %wide.b1, 32
  %moved1 = or i64 %shifted1, %wide.a1
  %s2 = add i64 %s1, %moved1
  store i64 %s2, ptr %p
  ret void
}

; The steps flush a denormal, and redux.sync would not.
; CHECK-LABEL: @flushed_maximum(
; CHECK: [[MOST:%.*]] = call float @llvm.xwave.reduce.fmaximumnum.f32(
; CHECK-NEXT: call float @llvm.nvvm.mul.rn.ftz.f(float [[MOST]], float 1.0
define ptx_kernel void @flushed_maximum(ptr %p) "denormal-fp-math-f32"="preserve-sign" {
  %v0 = load volatile float, ptr %p
  %w0 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v0, i32 2, i32 31)
  %v1 = call float @llvm.maxnum.f32(float %v0, float %w0)
  %w1 = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %v1, i32 1, i32 31)
  %v2 = call float @llvm.maxnum.f32(float %v1, float %w1)
  store float %v2, ptr %p
  ret void
}

; CHECK-LABEL: @guarded_selects(
; CHECK: @llvm.xwave.reduce.smax.i32({{.*}}, i64 -1, i32 0, i32 1, i32 0)
; CHECK-NOT: nvvm.shfl
; CHECK: ret void
define ptx_kernel void @guarded_selects(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 1, i32 31)
  %less0 = icmp slt i32 %v0, %w0
  %most0 = select i1 %less0, i32 %w0, i32 %v0
  %past0 = icmp ugt i32 %lane, 30
  %v1 = select i1 %past0, i32 %v0, i32 %most0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 2, i32 31)
  %less1 = icmp slt i32 %v1, %w1
  %most1 = select i1 %less1, i32 %w1, i32 %v1
  %past1 = icmp ugt i32 %lane, 29
  %v2 = select i1 %past1, i32 %v1, i32 %most1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %less2 = icmp slt i32 %v2, %w2
  %most2 = select i1 %less2, i32 %w2, i32 %v2
  %past2 = icmp ugt i32 %lane, 27
  %v3 = select i1 %past2, i32 %v2, i32 %most2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 8, i32 31)
  %less3 = icmp slt i32 %v3, %w3
  %most3 = select i1 %less3, i32 %w3, i32 %v3
  %past3 = icmp ugt i32 %lane, 23
  %v4 = select i1 %past3, i32 %v3, i32 %most3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 16, i32 31)
  %less4 = icmp slt i32 %v4, %w4
  %most4 = select i1 %less4, i32 %w4, i32 %v4
  %past4 = icmp ugt i32 %lane, 15
  %v5 = select i1 %past4, i32 %v4, i32 %most4
  %first = icmp eq i32 %lane, 0
  %result = select i1 %first, i32 %v5, i32 0
  store i32 %result, ptr %p
  ret void
}

; CHECK-LABEL: @selects_with_wrong_guard(
; CHECK-NOT: llvm.xwave
; CHECK: ret void
define ptx_kernel void @selects_with_wrong_guard(ptr %p) {
  %v0 = load volatile i32, ptr %p
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %w0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v0, i32 1, i32 31)
  %less0 = icmp slt i32 %v0, %w0
  %most0 = select i1 %less0, i32 %w0, i32 %v0
  %past0 = icmp ugt i32 %lane, 30
  %v1 = select i1 %past0, i32 %v0, i32 %most0
  %w1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v1, i32 2, i32 31)
  %less1 = icmp slt i32 %v1, %w1
  %most1 = select i1 %less1, i32 %w1, i32 %v1
  %past1 = icmp ugt i32 %lane, 29
  %v2 = select i1 %past1, i32 %v1, i32 %most1
  %w2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v2, i32 4, i32 31)
  %less2 = icmp slt i32 %v2, %w2
  %most2 = select i1 %less2, i32 %w2, i32 %v2
  %past2 = icmp ugt i32 %lane, 7
  %v3 = select i1 %past2, i32 %v2, i32 %most2
  %w3 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v3, i32 8, i32 31)
  %less3 = icmp slt i32 %v3, %w3
  %most3 = select i1 %less3, i32 %w3, i32 %v3
  %past3 = icmp ugt i32 %lane, 23
  %v4 = select i1 %past3, i32 %v3, i32 %most3
  %w4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %v4, i32 16, i32 31)
  %less4 = icmp slt i32 %v4, %w4
  %most4 = select i1 %less4, i32 %w4, i32 %v4
  %past4 = icmp ugt i32 %lane, 15
  %v5 = select i1 %past4, i32 %v4, i32 %most4
  %first = icmp eq i32 %lane, 0
  %result = select i1 %first, i32 %v5, i32 0
  store i32 %result, ptr %p
  ret void
}
