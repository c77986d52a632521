; Lane n leaves the inner loop after n + 1 trips, with the minimum of its last one.

; RUN: %python -m wavetest lanes gfx950 %s --threads 3 --level 3 | FileCheck %s

; CHECK: last[0] = 0;
; CHECK: last[1] = 11;
; CHECK: last[2] = 22;
define amdgpu_kernel void @last(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %zero = load i32, ptr addrspace(1) %out
  %tens = mul i32 %lane, 10
  %half = insertelement <2 x i32> poison, i32 %lane, i32 0
  %pair = insertelement <2 x i32> %half, i32 %tens, i32 1
  br label %outer
outer:
  %round = phi i32 [ 0, %entry ], [ %next.round, %latch ]
  br label %inner
inner:
  %trip = phi i32 [ 0, %outer ], [ %next.trip, %inner ]
  %lanes = call i64 @llvm.xwave.active.lanes()
  %least = call <2 x i32> @llvm.xwave.reduce.umin.v2i32(<2 x i32> %pair, i64 %lanes, i32 0, i32 1, i32 1)
  %next.trip = add i32 %trip, 1
  %leaves = icmp eq i32 %trip, %lane
  br i1 %leaves, label %latch, label %inner
latch:
  %next.round = add i32 %round, 1
  %done = icmp eq i32 %round, %zero
  br i1 %done, label %exit, label %outer
exit:
  %low = extractelement <2 x i32> %least, i32 0
  %high = extractelement <2 x i32> %least, i32 1
  %result = add i32 %low, %high
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
