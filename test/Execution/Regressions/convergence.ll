; The lanes that run a wave operation together are the same after opt -O3 as before.
; Lane n passes bit n, so most results are the set of lanes that took part.

; DEFINE: %{optimize} = opt -mtriple=amdgcn-amd-amdhsa -O3 -enable-gvn-hoist -enable-gvn-sink -S
; DEFINE: %{run} = %python -m wavetest lanes --threads 4
; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.plain.ll
; RUN: %{optimize} %s -o %t.optimized.ll
; RUN: %{optimize} %t.plain.ll -o %t.plain.optimized.ll

; RUN: %{run} gfx900 --level 0 %s | FileCheck %s --check-prefixes=CHECK,TOKENS
; RUN: %{run} gfx900 --level 3 %t.optimized.ll | FileCheck %s --check-prefixes=CHECK,TOKENS
; RUN: %{run} gfx1100-w32 --level 3 --selector gisel %t.optimized.ll | FileCheck %s --check-prefixes=CHECK,TOKENS
; RUN: %{run} gfx900 --level 0 %t.plain.ll | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: %{run} gfx900 --level 3 %t.plain.optimized.ll | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: %{run} gfx1100-w32 --level 3 --selector gisel %t.plain.optimized.ll | FileCheck %s --check-prefixes=CHECK,PLAIN

; The call in the branch is not the one before it.
; CHECK: redundant[0] = 15;
; CHECK: redundant[1] = 10;
; CHECK: redundant[2] = 15;
; CHECK: redundant[3] = 10;
define amdgpu_kernel void @redundant(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %odd = trunc i32 %lane to i1
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %before = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %bit, i32 0) [ "convergencectrl"(token %all) ]
  br i1 %odd, label %then, label %join
then:
  %inside = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %bit, i32 0) [ "convergencectrl"(token %all) ]
  br label %join
join:
  %result = phi i32 [ %before, %entry ], [ %inside, %then ]
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; Equal calls on both sides of a branch stay two.
; CHECK: both_sides[0] = 5;
; CHECK: both_sides[1] = 10;
; CHECK: both_sides[2] = 5;
; CHECK: both_sides[3] = 10;
define amdgpu_kernel void @both_sides(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %odd = trunc i32 %lane to i1
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %odds = call i64 @llvm.xwave.ballot(i1 %odd, i64 15) [ "convergencectrl"(token %all) ]
  %evens = xor i64 %odds, 15
  %lanes = select i1 %odd, i64 %odds, i64 %evens
  br i1 %odd, label %then, label %else
then:
  %first = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  br label %join
else:
  %second = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  br label %join
join:
  %result = phi i32 [ %first, %then ], [ %second, %else ]
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; Only the odd lanes use the result.
; CHECK: used_in_branch[0] = 0;
; CHECK: used_in_branch[1] = 15;
; CHECK: used_in_branch[2] = 0;
; CHECK: used_in_branch[3] = 15;
define amdgpu_kernel void @used_in_branch(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %odd = trunc i32 %lane to i1
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %result = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 15, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  br i1 %odd, label %then, label %exit
then:
  store i32 %result, ptr addrspace(1) %slot
  br label %exit
exit:
  ret void
}

; The operands are invariant, and lane n leaves after n + 1 iterations.
; CHECK: invariant[0] = 15;
; CHECK: invariant[1] = 14;
; CHECK: invariant[2] = 12;
; CHECK: invariant[3] = 8;
define amdgpu_kernel void @invariant(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %result = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %bit, i32 0) [ "convergencectrl"(token %turn) ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %lane
  br i1 %done, label %exit, label %loop
exit:
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; Each side of the first branch decides the second, and the call is between them.
; CHECK: join[0] = 15;
; CHECK: join[1] = 15;
; CHECK: join[2] = 15;
; CHECK: join[3] = 15;
define amdgpu_kernel void @join(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %odd = trunc i32 %lane to i1
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  br i1 %odd, label %then, label %join
then:
  store volatile i32 1, ptr addrspace(1) %slot
  br label %join
join:
  %taken = phi i1 [ true, %then ], [ false, %entry ]
  %result = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 15, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  store i32 %result, ptr addrspace(1) %slot
  br i1 %taken, label %again, label %exit
again:
  store volatile i32 %result, ptr addrspace(1) %slot
  br label %exit
exit:
  ret void
}

; The even lanes have the first turn, and the odd ones the second.
; CHECK: waterfall[0] = 5;
; CHECK: waterfall[1] = 10;
; CHECK: waterfall[2] = 5;
; CHECK: waterfall[3] = 10;
define amdgpu_kernel void @waterfall(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %key = and i32 %lane, 1
  %zero = load volatile i32, ptr addrspace(1) %out
  br label %loop
loop:
  %i = phi i32 [ %zero, %entry ], [ %next, %join ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %mine = icmp eq i32 %i, %key
  br i1 %mine, label %serve, label %join
serve:
  %lanes = call i64 @llvm.xwave.active.lanes() [ "convergencectrl"(token %turn) ]
  %result = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  store i32 %result, ptr addrspace(1) %slot
  br label %join
join:
  %done = phi i1 [ true, %serve ], [ false, %loop ]
  %next = add i32 %i, 1
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The same, with a second comparison in place of the flag.
; CHECK: same_comparison[0] = 5;
; CHECK: same_comparison[1] = 10;
; CHECK: same_comparison[2] = 5;
; CHECK: same_comparison[3] = 10;
define amdgpu_kernel void @same_comparison(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %key = and i32 %lane, 1
  %zero = load volatile i32, ptr addrspace(1) %out
  br label %loop
loop:
  %i = phi i32 [ %zero, %entry ], [ %next, %join ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %next = add i32 %i, 1
  %distance = xor i32 %i, %key
  switch i32 %distance, label %join [ i32 0, label %serve ]
serve:
  %lanes = call i64 @llvm.xwave.active.lanes() [ "convergencectrl"(token %turn) ]
  %result = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  store i32 %result, ptr addrspace(1) %slot
  br label %join
join:
  switch i32 %distance, label %loop [ i32 0, label %exit ]
exit:
  ret void
}

; The same, with a break. Only a token makes the call a part of the loop, and the
; call after it is not.
; TOKENS: on_the_way_out[0] = 245;
; TOKENS: on_the_way_out[1] = 250;
; TOKENS: on_the_way_out[2] = 245;
; TOKENS: on_the_way_out[3] = 250;
; PLAIN: on_the_way_out[0] = 255;
; PLAIN: on_the_way_out[1] = 255;
; PLAIN: on_the_way_out[2] = 255;
; PLAIN: on_the_way_out[3] = 255;
define amdgpu_kernel void @on_the_way_out(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %key = and i32 %lane, 1
  %zero = load volatile i32, ptr addrspace(1) %out
  br label %loop
loop:
  %i = phi i32 [ %zero, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %next = add i32 %i, 1
  %mine = icmp eq i32 %i, %key
  br i1 %mine, label %serve, label %loop
serve:
  %lanes = call i64 @llvm.xwave.active.lanes() [ "convergencectrl"(token %turn) ]
  %inside = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  %after = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 15, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  %high = shl i32 %after, 4
  %result = or i32 %high, %inside
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; The same, with the token of an inner loop that has been unrolled.
; TOKENS: unrolled_on_the_way_out[0] = 5;
; TOKENS: unrolled_on_the_way_out[1] = 10;
; TOKENS: unrolled_on_the_way_out[2] = 5;
; TOKENS: unrolled_on_the_way_out[3] = 10;
; PLAIN: unrolled_on_the_way_out[0] = 15;
; PLAIN: unrolled_on_the_way_out[1] = 15;
; PLAIN: unrolled_on_the_way_out[2] = 15;
; PLAIN: unrolled_on_the_way_out[3] = 15;
define amdgpu_kernel void @unrolled_on_the_way_out(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %key = and i32 %lane, 1
  %zero = load volatile i32, ptr addrspace(1) %out
  br label %loop
loop:
  %i = phi i32 [ %zero, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %next = add i32 %i, 1
  %mine = icmp eq i32 %i, %key
  br i1 %mine, label %serve, label %loop
serve:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %turn) ]
  %result = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %bit, i32 0) [ "convergencectrl"(token %inner) ]
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; The same, where a function has the wave operation.
; TOKENS: callee_on_the_way_out[0] = 5;
; TOKENS: callee_on_the_way_out[1] = 10;
; TOKENS: callee_on_the_way_out[2] = 5;
; TOKENS: callee_on_the_way_out[3] = 10;
; PLAIN: callee_on_the_way_out[0] = 15;
; PLAIN: callee_on_the_way_out[1] = 15;
; PLAIN: callee_on_the_way_out[2] = 15;
; PLAIN: callee_on_the_way_out[3] = 15;
define amdgpu_kernel void @callee_on_the_way_out(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %key = and i32 %lane, 1
  %zero = load volatile i32, ptr addrspace(1) %out
  br label %loop
loop:
  %i = phi i32 [ %zero, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %next = add i32 %i, 1
  %mine = icmp eq i32 %i, %key
  br i1 %mine, label %serve, label %loop
serve:
  %result = call i32 @together(i32 %bit) noinline [ "convergencectrl"(token %turn) ]
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

define internal i32 @together(i32 %bit) convergent {
  %all = call token @llvm.experimental.convergence.entry()
  %lanes = call i64 @llvm.xwave.active.lanes() [ "convergencectrl"(token %all) ]
  %result = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  ret i32 %result
}

; Inlined on both sides of a branch, the function keeps the lanes of each.
; CHECK: inlined[0] = 5;
; CHECK: inlined[1] = 10;
; CHECK: inlined[2] = 5;
; CHECK: inlined[3] = 10;
define amdgpu_kernel void @inlined(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %odd = trunc i32 %lane to i1
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  br i1 %odd, label %then, label %else
then:
  %first = call i32 @together(i32 %bit) alwaysinline [ "convergencectrl"(token %all) ]
  br label %join
else:
  %second = call i32 @together(i32 %bit) alwaysinline [ "convergencectrl"(token %all) ]
  br label %join
join:
  %result = phi i32 [ %first, %then ], [ %second, %else ]
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; The odd lanes repeat the inner loop once, and the even ones wait for them before
; the second turn of the outer loop. Each call adds a hexadecimal digit.
; CHECK: nested[0] = 255;
; CHECK: nested[1] = 4015;
; CHECK: nested[2] = 255;
; CHECK: nested[3] = 4015;
define amdgpu_kernel void @nested(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %zero = load volatile i32, ptr addrspace(1) %out
  %first = add i32 %zero, 1
  br label %outer
outer:
  %start = phi i32 [ %zero, %entry ], [ %digits, %latch ]
  %round = phi i32 [ %first, %entry ], [ 0, %latch ]
  %lap = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  br label %inner
inner:
  %earlier = phi i32 [ %start, %outer ], [ %digits, %inner ]
  %repeats = phi i32 [ %round, %outer ], [ %left, %inner ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %lap) ]
  %lanes = call i64 @llvm.xwave.active.lanes() [ "convergencectrl"(token %turn) ]
  %digit = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  %shifted = shl i32 %earlier, 4
  %digits = or i32 %shifted, %digit
  store volatile i32 %digits, ptr addrspace(1) %slot
  %left = lshr i32 %repeats, %first
  %wanted = and i32 %repeats, %lane
  %again = icmp ne i32 %wanted, 0
  br i1 %again, label %inner, label %latch
latch:
  %stored = load volatile i32, ptr addrspace(1) %slot
  %short = icmp ult i32 %stored, 251
  br i1 %short, label %outer, label %exit
exit:
  ret void
}

; The odd lanes leave in the first of two iterations, but after its call.
; CHECK: invariant_exit[0] = 20;
; CHECK: invariant_exit[1] = 0;
; CHECK: invariant_exit[2] = 20;
; CHECK: invariant_exit[3] = 0;
define amdgpu_kernel void @invariant_exit(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %odd = trunc i32 %lane to i1
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %zero = load volatile i32, ptr addrspace(1) %out
  %last = add i32 %zero, 1
  %even = xor i1 %odd, true
  %evens = call i64 @llvm.xwave.ballot(i1 %even, i64 15) [ "convergencectrl"(token %all) ]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %result, %latch ]
  %lanes = phi i64 [ 15, %entry ], [ %evens, %latch ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %term = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  br i1 %odd, label %exit, label %latch
latch:
  %result = add i32 %sum, %term
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %last
  br i1 %done, label %store, label %loop
store:
  store i32 %result, ptr addrspace(1) %slot
  br label %exit
exit:
  ret void
}

; The odd lanes leave in the second of three iterations, before its call.
; CHECK: counted_exit[0] = 25;
; CHECK: counted_exit[1] = 0;
; CHECK: counted_exit[2] = 25;
; CHECK: counted_exit[3] = 0;
define amdgpu_kernel void @counted_exit(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %odd = trunc i32 %lane to i1
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %zero = load volatile i32, ptr addrspace(1) %out
  %last = add i32 %zero, 2
  %limit = select i1 %odd, i32 1, i32 100
  %even = xor i1 %odd, true
  %evens = call i64 @llvm.xwave.ballot(i1 %even, i64 15) [ "convergencectrl"(token %all) ]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %result, %body ]
  %lanes = phi i64 [ 15, %entry ], [ %evens, %body ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %quits = icmp eq i32 %i, %limit
  br i1 %quits, label %exit, label %body
body:
  %term = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  %result = add i32 %sum, %term
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %last
  br i1 %done, label %store, label %loop
store:
  store i32 %result, ptr addrspace(1) %slot
  br label %exit
exit:
  ret void
}

; Lane n stores in its last iteration, which is number n + 1.
; CHECK: last_iteration[0] = 15;
; CHECK: last_iteration[1] = 14;
; CHECK: last_iteration[2] = 12;
; CHECK: last_iteration[3] = 8;
define amdgpu_kernel void @last_iteration(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %last = add nuw nsw i32 %lane, 1
  %count = add nuw nsw i32 %lane, 2
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %lanes = call i64 @llvm.xwave.active.lanes() [ "convergencectrl"(token %turn) ]
  %result = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  %early = icmp ult i32 %i, %last
  %value = select i1 %early, i32 0, i32 %result
  store volatile i32 %value, ptr addrspace(1) %slot
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Each side of the branch knows an argument of a plain call after the join.
; CHECK: before_a_call[0] = 15;
; CHECK: before_a_call[1] = 15;
; CHECK: before_a_call[2] = 15;
; CHECK: before_a_call[3] = 15;
define amdgpu_kernel void @before_a_call(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %is.first = icmp eq i32 %lane, 0
  br i1 %is.first, label %then, label %else
then:
  store volatile i32 1, ptr addrspace(1) %slot
  br label %join
else:
  %unused = load volatile i32, ptr addrspace(1) %out
  br label %join
join:
  %result = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 15, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  call void @put(ptr addrspace(1) %out, i32 %lane, i32 %result)
  ret void
}

define internal void @put(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

; The odd lanes call one level deeper than the even ones.
; CHECK: recursion[0] = 5;
; CHECK: recursion[1] = 10;
; CHECK: recursion[2] = 5;
; CHECK: recursion[3] = 10;
define amdgpu_kernel void @recursion(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = shl i32 1, %lane
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %depth = and i32 %lane, 1
  %result = call i32 @descend(i32 %bit, i32 %depth) [ "convergencectrl"(token %all) ]
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

define internal i32 @descend(i32 %bit, i32 %depth) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %bottom = icmp eq i32 %depth, 0
  br i1 %bottom, label %reduce, label %deeper
reduce:
  %lanes = call i64 @llvm.xwave.active.lanes() [ "convergencectrl"(token %all) ]
  %here = call i32 @llvm.xwave.reduce.or.i32(i32 %bit, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  ret i32 %here
deeper:
  %less = sub i32 %depth, 1
  %there = call i32 @descend(i32 %bit, i32 %less) [ "convergencectrl"(token %all) ]
  ret i32 %there
}

; Lane 0 knows its own value, but not the maximum.
; CHECK: select[0] = 3;
; CHECK: select[1] = 0;
; CHECK: select[2] = 0;
; CHECK: select[3] = 0;
define amdgpu_kernel void @select(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %maximum = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %lane, i32 0) [ "convergencectrl"(token %all) ]
  %is.first = icmp eq i32 %lane, 0
  %result = select i1 %is.first, i32 %maximum, i32 0
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; So do the lanes of two cases that share a block.
; CHECK: cases[0] = 7;
; CHECK: cases[1] = 2;
; CHECK: cases[2] = 2;
; CHECK: cases[3] = 7;
define amdgpu_kernel void @cases(ptr addrspace(1) %out) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  switch i32 %lane, label %join [ i32 1, label %shared  i32 2, label %shared ]
shared:
  %maximum = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %lane, i32 0) [ "convergencectrl"(token %all) ]
  br label %join
join:
  %result = phi i32 [ 7, %entry ], [ %maximum, %shared ]
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
