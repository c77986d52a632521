; A maximum folds to its operand only where all lanes provably share that.

; RUN: opt -S -passes=xwave-combine -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s

; CHECK-LABEL: @global_load(
; CHECK: store i32 %v,
define amdgpu_kernel void @global_load(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @atomic_load(
; CHECK: store i32 %r,
define amdgpu_kernel void @atomic_load(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @volatile_load(
; CHECK: store i32 %r,
define amdgpu_kernel void @volatile_load(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = load volatile i32, ptr addrspace(1) %p
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @flat_load(
; CHECK: store i32 %r,
define amdgpu_kernel void @flat_load(ptr addrspace(1) %p, i32 %n, i1 %u, ptr %flat) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = load i32, ptr %flat
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @buffer_load(
; CHECK: store i32 %r,
define amdgpu_kernel void @buffer_load(ptr addrspace(1) %p, i32 %n, i1 %u, ptr addrspace(8) %b) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %b, i32 0, i32 0, i32 0)
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @target_arithmetic(
; CHECK: store i32 %v,
define amdgpu_kernel void @target_arithmetic(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = call i32 @llvm.amdgcn.ubfe.i32(i32 %n, i32 1, i32 3)
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @lane_move(
; CHECK: store i32 %r,
define amdgpu_kernel void @lane_move(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = call i32 @llvm.amdgcn.ds.permute(i32 4, i32 %n)
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @frozen_poison(
; CHECK: store i32 %r,
define amdgpu_kernel void @frozen_poison(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = freeze i32 poison
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @invoked(
; CHECK: store i32 %r,
define amdgpu_kernel void @invoked(ptr addrspace(1) %p, i32 %n, i1 %u) personality ptr null {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %v = invoke i32 @callee() to label %done unwind label %failed
done:
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
failed:
  %pad = landingpad i32 cleanup
  unreachable
}

; CHECK-LABEL: @sum_of_own_mask(
; CHECK: store i32 %r,
define amdgpu_kernel void @sum_of_own_mask(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  %m = select i1 %d, i64 1, i64 -2
  %v = call i32 @llvm.xwave.reduce.add.i32(i32 %id, i64 %m, i32 0, i32 1, i32 0)
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @uniform_join(
; CHECK: store i32 %v,
define amdgpu_kernel void @uniform_join(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br i1 %u, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ %n, %entry ], [ 2, %then ]
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @divergent_join(
; CHECK: store i32 %r,
define amdgpu_kernel void @divergent_join(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br i1 %d, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ %n, %entry ], [ 2, %then ]
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; The lanes of that side may hold anything.
; CHECK-LABEL: @unset_on_one_side(
; CHECK: store i32 %r,
define amdgpu_kernel void @unset_on_one_side(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br i1 %d, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ %n, %entry ], [ poison, %then ]
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @join_after_inner_one(
; CHECK: store i32 %v,
define amdgpu_kernel void @join_after_inner_one(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br i1 %u, label %then, label %join
then:
  br i1 %d, label %inner, label %rest
inner:
  br label %rest
rest:
  br label %join
join:
  %v = phi i32 [ 1, %entry ], [ 2, %rest ]
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @after_uniform_loop(
; CHECK: store i32 %v,
define amdgpu_kernel void @after_uniform_loop(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %v, %loop ]
  %v = add i32 %i, 1
  %more = icmp ult i32 %v, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @after_divergent_loop(
; CHECK: store i32 %r,
define amdgpu_kernel void @after_divergent_loop(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %v, %loop ]
  %v = add i32 %i, 1
  %more = icmp ult i32 %v, %id
  br i1 %more, label %loop, label %exit
exit:
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @in_uniform_loop(
; CHECK: store i32 %v,
define amdgpu_kernel void @in_uniform_loop(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %next, %loop ]
  %lanes = call i64 @llvm.xwave.active.lanes()
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  %next = add i32 %v, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The call may yet turn out to be on the way out. Legalization folds this.
; CHECK-LABEL: @in_divergent_loop(
; CHECK: store i32 %r,
define amdgpu_kernel void @in_divergent_loop(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %next, %loop ]
  %lanes = call i64 @llvm.xwave.active.lanes()
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  %next = add i32 %v, 1
  %more = icmp ult i32 %next, %id
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @search_flag(
; CHECK: store i32 %r,
define amdgpu_kernel void @search_flag(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %latch, label %exit
latch:
  %next = add i32 %i, 1
  %hit = icmp eq i32 %i, %id
  br i1 %hit, label %exit, label %header
exit:
  %v = phi i32 [ 2, %header ], [ 50, %latch ]
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; Both exits are uniform, but lanes come to them in different rounds.
; CHECK-LABEL: @uniform_exits_in_other_rounds(
; CHECK: store i32 %r,
define amdgpu_kernel void @uniform_exits_in_other_rounds(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp uge i32 %i, %id
  br i1 %mine, label %choose, label %latch
latch:
  %next = add i32 %i, 1
  br label %header
choose:
  %odd = trunc i32 %i to i1
  br i1 %odd, label %one, label %exit
one:
  br label %exit
exit:
  %v = phi i32 [ 2, %choose ], [ 50, %one ]
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @two_entries(
; CHECK: store i32 %r,
define amdgpu_kernel void @two_entries(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ult i32 %id, %n
  br i1 %d, label %first, label %second
first:
  br label %second
second:
  %v = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id)
  br i1 %u, label %first, label %exit
exit:
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

declare i32 @callee()
