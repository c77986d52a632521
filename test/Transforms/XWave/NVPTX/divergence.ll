; Lanes run a load at different times, and a snapshot may mix rounds.

; RUN: opt -S -passes=xwave-combine -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s | FileCheck %s

; CHECK-LABEL: @plain_load(
; CHECK: store i32 %r,
define ptx_kernel void @plain_load(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %id, %n
  %v = load i32, ptr addrspace(1) %p
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @atomic_load(
; CHECK: store i32 %r,
define ptx_kernel void @atomic_load(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %id, %n
  %v = load atomic i32, ptr addrspace(1) %p acquire, align 4
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @read_only_load(
; CHECK: store i32 %v,
define ptx_kernel void @read_only_load(ptr addrspace(1) %p, i32 %n, i1 %u, ptr noalias readonly %in) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %id, %n
  %v = load i32, ptr %in
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @block_number(
; CHECK: store i32 %v,
define ptx_kernel void @block_number(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %id, %n
  %v = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @round_of_full_warp(
; CHECK: store i32 %v,
define ptx_kernel void @round_of_full_warp(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %id, %n
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 -1, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  %next = add i32 %v, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @round_of_snapshot(
; CHECK: store i32 %r,
define ptx_kernel void @round_of_snapshot(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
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

; CHECK-LABEL: @snapshot_after_loop(
; CHECK: store i32 %v,
define ptx_kernel void @snapshot_after_loop(ptr addrspace(1) %p, i32 %n, i1 %u) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %d = icmp ult i32 %id, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %v, %loop ]
  %v = add i32 %i, 1
  %more = icmp ult i32 %v, %n
  br i1 %more, label %loop, label %exit
exit:
  %lanes = call i64 @llvm.xwave.active.lanes()
  %r = call i32 @llvm.xwave.reduce.umax.i32(i32 %v, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %r, ptr addrspace(1) %p
  ret void
}
