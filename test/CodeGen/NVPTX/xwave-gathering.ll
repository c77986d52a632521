; RUN: opt -S -mtriple=nvptx64 -mcpu=sm_90 -passes=nvptx-xwave-legalize %s | FileCheck %s

; Lanes that pass different masks run under the mask -1, if each lane of the warp
; is sure to come to the call or to end.

; CHECK-LABEL: @straight(
; CHECK: @llvm.xwave.reduce.add.i32(i32 %0, i64 -1, i32 2,
define ptx_kernel void @straight(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
}

; CHECK-LABEL: @early_return(
; CHECK: @llvm.xwave.reduce.add.i32(i32 %0, i64 -1, i32 2,
define ptx_kernel void @early_return(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %low = icmp ult i32 %first, %n
  br i1 %low, label %work, label %end
work:
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  br label %end
end:
  ret void
}

; CHECK-LABEL: @loop_then_end(
; CHECK: @llvm.xwave.reduce.add.i32(i32 %0, i64 -1, i32 2,
define ptx_kernel void @loop_then_end(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  %next = add i32 %i, 32
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A lane that has left the loop waits at the second call.
; CHECK-LABEL: @loop_then_call(
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 %
; CHECK: {{^}}end:
; CHECK: @llvm.xwave.reduce.xor.i32(i32 %0, i64 -1, i32 2,
define ptx_kernel void @loop_then_call(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  %next = add i32 %i, 32
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %s = call i32 @llvm.xwave.reduce.xor(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %s, ptr %out
  ret void
}

; CHECK-LABEL: @both_sides(
; CHECK-COUNT-2: @llvm.nvvm.shfl.sync.bfly.i32(i32 %
define ptx_kernel void @both_sides(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %low = icmp ult i32 %first, %n
  br i1 %low, label %then, label %else
then:
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
else:
  %s = call i32 @llvm.xwave.reduce.xor(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %s, ptr %out
  ret void
}

; CHECK-LABEL: @uniform_branch(
; CHECK: @llvm.xwave.reduce.add.i32(i32 %0, i64 -1, i32 2,
; CHECK: @llvm.xwave.reduce.xor.i32(i32 %0, i64 -1, i32 2,
define ptx_kernel void @uniform_branch(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %then, label %else
then:
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
else:
  %s = call i32 @llvm.xwave.reduce.xor(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %s, ptr %out
  ret void
}

; CHECK-LABEL: @skips_to_barrier(
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 %
define ptx_kernel void @skips_to_barrier(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %low = icmp ult i32 %first, %n
  br i1 %low, label %work, label %end
work:
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  br label %end
end:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; CHECK-LABEL: @after_barrier(
; CHECK: @llvm.xwave.reduce.add.i32(i32 %0, i64 -1, i32 2,
define ptx_kernel void @after_barrier(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
}

; One tile may be waiting for another's result.
; CHECK-LABEL: @after_spin(
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 %
define ptx_kernel void @after_spin(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %flag = getelementptr i32, ptr %out, i32 %first
  br label %spin
spin:
  %seen = load volatile i32, ptr %flag
  %unset = icmp eq i32 %seen, 0
  br i1 %unset, label %spin, label %work
work:
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
}

; It may pair with one that the other lanes run after the call.
; CHECK-LABEL: @after_syncwarp_of_some(
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 %
define ptx_kernel void @after_syncwarp_of_some(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %low = icmp ult i32 %first, %n
  br i1 %low, label %early, label %work
early:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  br label %work
work:
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  br i1 %low, label %end, label %late
late:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @after_unknown_call(
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 %
define ptx_kernel void @after_unknown_call(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  call void @unknown()
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
}

; CHECK-LABEL: @two_entries(
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 %
define ptx_kernel void @two_entries(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %one, label %other
one:
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  br label %other
other:
  br i1 %zero, label %end, label %one
end:
  ret void
}

; The other lanes may be anywhere in a caller.
; CHECK-LABEL: @not_a_kernel(
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 %
define void @not_a_kernel(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %tile, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
}

; Each lane keeps the votes of its own mask.
; CHECK-LABEL: @ballot(
; CHECK: call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %odd)
; CHECK: [[OWN:%.*]] = trunc i64 %tile to i32
; CHECK: and i32 %{{.*}}, [[OWN]]
define ptx_kernel void @ballot(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %odd = trunc i32 %lane to i1
  %r = call i64 @llvm.xwave.ballot(i1 %odd, i64 %tile)
  store i64 %r, ptr %out
  ret void
}

; CHECK-LABEL: @shuffle(
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %0, i32 1, i32 31)
define ptx_kernel void @shuffle(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 30
  %shift = zext i32 %first to i64
  %tile = shl i64 3, %shift
  %r = call i32 @llvm.xwave.shuffle.xor(i32 %lane, i64 %tile, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
}

; Masks that may split a group are treated as keys.
; CHECK-LABEL: @loaded_masks(
; CHECK: trunc i64 %own to i32
; CHECK: @llvm.nvvm.shfl.sync.bfly.i32(i32 -1,
; CHECK: select
define ptx_kernel void @loaded_masks(ptr %out, i32 %n) {
entry:
  %lane = call i32 @llvm.xwave.lane.id()
  %slot = getelementptr i64, ptr %out, i32 %lane
  %own = load i64, ptr %slot
  %r = call i32 @llvm.xwave.reduce.add(i32 %lane, i64 %own, i32 2, i32 1, i32 0)
  store i32 %r, ptr %out
  ret void
}

declare void @unknown() convergent

; The masks part the tiles. The lower one waits in its first barrier for the
; upper one, which must not wait for it in the reduction.
; CHECK-LABEL: @barrier_with_two_masks(
; CHECK-NOT: shfl.sync.{{.*}}(i32 -1,
; CHECK: ret void
define ptx_kernel void @barrier_with_two_masks(ptr %out) {
  %lane = call i32 @llvm.xwave.lane.id()
  %lower = icmp ult i32 %lane, 16
  %tile = select i1 %lower, i64 65535, i64 4294901760
  %before = select i1 %lower, i32 -1, i32 -65536
  call void @llvm.nvvm.bar.warp.sync(i32 %before)
  %x = uitofp i32 %lane to float
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 %tile, i32 16, i32 1, i32 0)
  %after = select i1 %lower, i32 65535, i32 -1
  call void @llvm.nvvm.bar.warp.sync(i32 %after)
  store float %r, ptr %out
  ret void
}

; A snapshot from another block keeps its redux.
; CHECK-LABEL: @earlier_snapshot(
; CHECK-NOT: shfl
; CHECK: ret void
define ptx_kernel void @earlier_snapshot(ptr %out, i1 %wanted) "target-cpu"="sm_80" {
  %x = call i32 @llvm.xwave.lane.id()
  %lanes = call i64 @llvm.xwave.active.lanes()
  br i1 %wanted, label %sum, label %end
sum:
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 %lanes, i32 0, i32 1, i32 0)
  store i32 %r, ptr %out
  br label %end
end:
  ret void
}
