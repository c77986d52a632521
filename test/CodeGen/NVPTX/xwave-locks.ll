; A lane has to release a lock before it waits for those that want it. ptxas keeps
; that order only across a bar.warp.sync, and must not take the ticket for uniform.

; RUN: llc %s -mtriple=nvptx64 -mcpu=sm_90 -verify-machineinstrs -o - | FileCheck %s --implicit-check-not=bar.warp.sync

; CHECK-LABEL: spin_lock(
; CHECK: atom.{{.*}}exch
; CHECK: st.release
; CHECK: bar.warp.sync -1
; CHECK: %lanemask_eq
; CHECK: xor.b32
; CHECK: redux.sync
define ptx_kernel void @spin_lock(ptr addrspace(1) %lock, ptr addrspace(1) %count) {
entry:
  br label %spin
spin:
  %held = atomicrmw xchg ptr addrspace(1) %lock, i32 1 acquire
  %free = icmp eq i32 %held, 0
  br i1 %free, label %locked, label %spin
locked:
  %ticket = load i32, ptr addrspace(1) %count
  %next = add i32 %ticket, 1
  store i32 %next, ptr addrspace(1) %count
  store atomic i32 0, ptr addrspace(1) %lock release, align 4
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %ticket, i64 -1, i32 0, i32 1, i32 0)
  store i32 %sum, ptr addrspace(1) %count
  ret void
}

; CHECK-LABEL: caller_may_hold_lock(
; CHECK: st.volatile
; CHECK: bar.warp.sync
; CHECK: shfl.sync
define i32 @caller_may_hold_lock(ptr addrspace(1) %lock, i32 %x, i64 %lanes) {
  store volatile i32 0, ptr addrspace(1) %lock
  %first = call i32 @llvm.xwave.shuffle.idx.i32(i32 %x, i64 %lanes, i32 0, i32 0)
  ret i32 %first
}

; CHECK-LABEL: nobody_waits(
; CHECK: redux.sync
define ptx_kernel void @nobody_waits(ptr addrspace(1) %count) {
  %ticket = atomicrmw add ptr addrspace(1) %count, i32 1 monotonic
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %ticket, i64 -1, i32 0, i32 1, i32 0)
  store i32 %sum, ptr addrspace(1) %count
  ret void
}
