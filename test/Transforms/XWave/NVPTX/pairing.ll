; A butterfly becomes a reduction only if its shuffles can pair with no others.

; RUN: opt -S -passes='always-inline,function(xwave-combine)' -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s \
; RUN:   | FileCheck %s --implicit-check-not='call i32 @llvm.xwave' --implicit-check-not='call i32 @llvm.nvvm.shfl'

; The lanes that skip it end.
; CHECK-LABEL: @guarded(
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @guarded(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %join
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %join
join:
  ret void
}

; Both ways on lead through one block.
; CHECK-LABEL: @early_returns(
; CHECK: call i32 @llvm.xwave.reduce.add
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @early_returns(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %second, label %work
second:
  %odd = trunc i32 %x to i1
  br i1 %odd, label %end, label %work
work:
  br i1 %u, label %one, label %two
one:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %end
two:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @before_barrier(
; CHECK: call i32 @llvm.xwave.reduce.add
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @before_barrier(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %join
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %join
join:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @uniform_sides(
; CHECK: call i32 @llvm.xwave.reduce.add
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @uniform_sides(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %u, label %then, label %else
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
else:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @whole_warps(
; CHECK: call i32 @llvm.xwave.reduce.add
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @whole_warps(ptr %p, i32 %n, i1 %u) "nvvm.reqntid"="128" {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  %warp = lshr i32 %x, 5
  %w = icmp ult i32 %warp, %n
  br i1 %w, label %then, label %join
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %join
join:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @after_divergent_loop(
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @after_divergent_loop(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %x
  br i1 %more, label %loop, label %exit
exit:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
}

; CHECK-LABEL: @each_round(
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @each_round(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %x
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @other_mask(
; CHECK: call {{.*}} @llvm.nvvm.shfl.sync.bfly
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @other_mask(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %join
then:
  %other = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 255, i32 %x, i32 3, i32 31)
  store volatile i32 %other, ptr %p
  br label %join
join:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @harmless_asm(
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @harmless_asm(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %join
then:
  call void asm sideeffect "membar.gl;", ""() convergent
  br label %join
join:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @prints(
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @prints(ptr %p) {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %count = call i32 @vprintf(ptr %p, ptr %p)
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
}

; From here on, the shuffles may meet others.
; CHECK-LABEL: @both_sides(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @both_sides(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %else
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
else:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @then_everyone(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @then_everyone(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %join
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %join
join:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @rows_of_any_length(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @rows_of_any_length(ptr %p, i32 %n, i1 %u) "nvvm.reqntid"="48,2" {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  %warp = lshr i32 %x, 5
  %w = icmp ult i32 %warp, %n
  br i1 %w, label %then, label %join
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %join
join:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @unaligned_barrier(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @unaligned_barrier(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %join
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %join
join:
  call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @loaded_condition(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @loaded_condition(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  %c = load i1, ptr %p
  br i1 %c, label %then, label %else
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
else:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @some_rounds(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @some_rounds(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp eq i32 %i, %x
  br i1 %mine, label %work, label %latch
work:
  %a = call i32 @sum(i32 %i)
  store volatile i32 %a, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @in_and_after_loop(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @in_and_after_loop(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %x
  br i1 %more, label %loop, label %exit
exit:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @two_exits(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @two_exits(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i32 %i, %x
  br i1 %hit, label %found, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
found:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
exit:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @mask_may_be_full(
; CHECK: call {{.*}} @llvm.nvvm.shfl.sync.bfly
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @mask_may_be_full(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %join
then:
  %other = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 %n, i32 %x, i32 3, i32 31)
  store volatile i32 %other, ptr %p
  br label %join
join:
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @call_on_other_side(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @call_on_other_side(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %else
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
else:
  call void @unknown()
  ret void
}

; CHECK-LABEL: @after_call(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
; CHECK: call i32 @llvm.xwave.reduce.add
define ptx_kernel void @after_call(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  call void @unknown()
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %b = call i32 @sum(i32 %x)
  store volatile i32 %b, ptr %p
  ret void
}

; CHECK-LABEL: @shuffle_in_asm(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @shuffle_in_asm(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  br i1 %d, label %then, label %else
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
else:
  %b = call i32 asm sideeffect "shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r,~{memory}"(i32 %x) convergent
  ret void
}

; CHECK-LABEL: @function(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define void @function(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
}

; CHECK-LABEL: @returns_to_caller(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define void @returns_to_caller(ptr %p, i32 %n, i1 %u) {
entry:
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %x, %n
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %d, label %then, label %join
then:
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  br label %join
join:
  ret void
}

; CHECK-LABEL: @after_lock(
; CHECK-COUNT-5: call i32 @llvm.nvvm.shfl.sync.bfly
define ptx_kernel void @after_lock(ptr %lock, ptr %p) {
entry:
  br label %spin
spin:
  %held = atomicrmw xchg ptr %lock, i32 1 acquire
  %free = icmp eq i32 %held, 0
  br i1 %free, label %locked, label %spin
locked:
  %x = load i32, ptr %p
  store atomic i32 0, ptr %lock release, align 4
  %a = call i32 @sum(i32 %x)
  store volatile i32 %a, ptr %p
  ret void
}

define private i32 @sum(i32 %v16) alwaysinline convergent {
  %m16 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v16, i32 16, i32 31)
  %v8 = add i32 %v16, %m16
  %m8 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v8, i32 8, i32 31)
  %v4 = add i32 %v8, %m8
  %m4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v4, i32 4, i32 31)
  %v2 = add i32 %v4, %m4
  %m2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v2, i32 2, i32 31)
  %v1 = add i32 %v2, %m2
  %m1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v1, i32 1, i32 31)
  %v0 = add i32 %v1, %m1
  ret i32 %v0
}

declare i32 @vprintf(ptr, ptr) convergent
declare void @unknown() convergent
