; Strategy 3, scatters, segments, keys, indices and matches. Every instruction
; that involves other lanes is listed.

; DEFINE: %{llc} = llc -mtriple=nvptx64 -verify-machineinstrs %s -o -
; RUN: %{llc} -mcpu=sm_70 | FileCheck %s --check-prefixes=CHECK,SM70 --implicit-check-not=.sync
; RUN: %{llc} -mcpu=sm_80 | FileCheck %s --check-prefixes=CHECK,SM80 --implicit-check-not=.sync
; RUN: not %{llc} -mcpu=sm_62 -filetype=null 2>&1 | FileCheck %s --check-prefix=SM62

; CHECK-LABEL: Begin function halving
; CHECK: shfl.sync.bfly.b32 {{.*}}, 16, 31, -1;
; CHECK: shfl.sync.bfly.b32 {{.*}}, 8, 31, -1;
; CHECK: shfl.sync.bfly.b32 {{.*}}, 4, 31, -1;
; CHECK: shfl.sync.bfly.b32 {{.*}}, 2, 31, -1;
; CHECK: shfl.sync.bfly.b32 {{.*}}, 1, 31, -1;
define float @halving(float %x) {
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 -1, i32 0, i32 1, i32 3)
  ret float %r
}

; The second step looks for a calling lane among two.
; CHECK-LABEL: Begin function halving_under_mask
; CHECK: xor.b32 {{.*}}, 2;
; CHECK: shfl.sync.idx.b32
; CHECK: bfind.u32
; CHECK: shfl.sync.idx.b32
define float @halving_under_mask(float %x) {
  %lanes = call i64 @llvm.xwave.active.lanes()
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 %lanes, i32 4, i32 1, i32 3)
  ret float %r
}

; The order of strategy 2, which is not that of shfl.up.
; CHECK-LABEL: Begin function halving_scan
; CHECK: shfl.sync.idx.b32 {{.*}}, 0, 7711, -1;
; CHECK: shfl.sync.idx.b32 {{.*}}, 1, 7199, -1;
define float @halving_scan(float %x) {
  %r = call float @llvm.xwave.scan.fadd(float %x, i64 -1, i32 4, i32 1, i32 3)
  ret float %r
}

; CHECK-LABEL: Begin function scatter
; CHECK-COUNT-2: shfl.sync.bfly.b32 {{.*}}, 1, 31, -1;
; CHECK: shfl.sync.bfly.b32 {{.*}}, 2, 31, -1;
; SM62: llvm.xwave.reduce.scatter.fadd.v4f32 needs sm_70 or newer
define float @scatter(<4 x float> %x) {
  %r = call float @llvm.xwave.reduce.scatter.fadd(<4 x float> %x, i64 -1, i32 4, i32 1, i32 0)
  ret float %r
}

; The totals end up two lanes apart, and a last shuffle brings them home.
; CHECK-LABEL: Begin function scatter_halving
; CHECK-COUNT-2: shfl.sync.bfly.b32 {{.*}}, 4, 31, -1;
; CHECK: shfl.sync.bfly.b32 {{.*}}, 2, 31, -1;
; CHECK: shfl.sync.bfly.b32 {{.*}}, 1, 31, -1;
; CHECK: shfl.sync.idx.b32
define float @scatter_halving(<4 x float> %x) {
  %r = call float @llvm.xwave.reduce.scatter.fadd(<4 x float> %x, i64 -1, i32 8, i32 1, i32 3)
  ret float %r
}

; CHECK-LABEL: Begin function scatter_integers
; SM70-COUNT-2: shfl.sync.bfly.b32 {{.*}}, 1, 31, -1;
; SM70: shfl.sync.bfly.b32 {{.*}}, 2, 31, -1;
; SM70: shfl.sync.bfly.b32 {{.*}}, 4, 31, -1;
; SM70: shfl.sync.bfly.b32 {{.*}}, 8, 31, -1;
; SM70: shfl.sync.bfly.b32 {{.*}}, 16, 31, -1;
; SM80-COUNT-4: redux.sync.add.s32
define i32 @scatter_integers(<4 x i32> %x) {
  %r = call i32 @llvm.xwave.reduce.scatter.add(<4 x i32> %x, i64 -1, i32 0, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: Begin function segmented_scan
; CHECK: vote.sync.ballot.b32
; CHECK: shfl.sync.idx.b32 {{.*}}, 0, 7711, -1;
; CHECK: shfl.sync.idx.b32 {{.*}}, 1, 7199, -1;
; SM62: llvm.xwave.segmented.scan.add.i32 needs sm_70 or newer
define i32 @segmented_scan(i32 %x, i1 %head) {
  %r = call i32 @llvm.xwave.segmented.scan.add(i32 %x, i64 -1, i1 %head, i32 4, i32 1)
  ret i32 %r
}

; CHECK-LABEL: Begin function segmented_reduce
; CHECK: vote.sync.ballot.b32
; CHECK: shfl.sync.bfly.b32 {{.*}}, 1, 31, -1;
; CHECK: shfl.sync.idx.b32
define i32 @segmented_reduce(i32 %x, i1 %head) {
  %r = call i32 @llvm.xwave.segmented.reduce.add(i32 %x, i64 -1, i1 %head, i32 4, i32 1)
  ret i32 %r
}

; CHECK-LABEL: Begin function keyed
; CHECK: shfl.sync.bfly.b32 {{.*}}, 1, 31, -1;
; CHECK: shfl.sync.idx.b32
; SM62: llvm.xwave.keyed.reduce.add.i32 needs sm_70 or newer
define i32 @keyed(i32 %x, i64 %peers) {
  %r = call i32 @llvm.xwave.keyed.reduce.add(i32 %x, i64 -1, i64 %peers, i32 4, i32 1)
  ret i32 %r
}

; A vote finds out whether the warp has only one key.
; CHECK-LABEL: Begin function keyed_warp
; CHECK: vote.sync.ballot.b32
; CHECK: bra
; CHECK: shfl.sync.bfly.b32 {{.*}}, 1, 31, -1;
; CHECK-COUNT-4: shfl.sync.idx.b32
; CHECK: bra
; SM70-COUNT-5: shfl.sync.bfly.b32
; SM80: redux.sync.add.s32
define i32 @keyed_warp(i32 %x, i64 %peers) {
  %r = call i32 @llvm.xwave.keyed.reduce.add(i32 %x, i64 -1, i64 %peers, i32 0, i32 1)
  ret i32 %r
}

; CHECK-LABEL: Begin function arg
; SM70-COUNT-10: shfl.sync.bfly.b32
; SM80: redux.sync.max.s32
; SM80: setp.eq.b32
; SM80: redux.sync.min.u32
; SM62: llvm.xwave.arg.smax.i32.i32 needs sm_70 or newer
define i32 @arg(i32 %x, i32 %index) {
  %r = call i32 @llvm.xwave.arg.smax(i32 %x, i32 %index, i64 -1, i32 0, i32 1, i1 false)
  ret i32 %r
}

; CHECK-LABEL: Begin function match
; CHECK: match.any.sync.b32
; SM62: llvm.xwave.match.i32 needs sm_70 or newer
define i64 @match(i32 %key) {
  %r = call i64 @llvm.xwave.match(i32 %key, i64 -1, i32 0, i32 1)
  ret i64 %r
}

; CHECK-LABEL: Begin function match_three_words
; CHECK: match.any.sync.b64
; CHECK: match.any.sync.b32
; CHECK: and.b32
define i64 @match_three_words(i96 %key) {
  %r = call i64 @llvm.xwave.match(i96 %key, i64 -1, i32 0, i32 1)
  ret i64 %r
}

; CHECK-LABEL: Begin function match_two_bits
; CHECK-COUNT-2: vote.sync.ballot.b32
define i64 @match_two_bits(i2 %key) {
  %r = call i64 @llvm.xwave.match(i2 %key, i64 -1, i32 0, i32 1)
  ret i64 %r
}

; No lane has to look for a calling neighbour.
; CHECK-LABEL: Begin function whole_tile
; CHECK: shfl.sync.bfly.b32 {{.*}}, 1, 31, [[TILE:%r[0-9]+]];
; CHECK: shfl.sync.bfly.b32 {{.*}}, 2, 31, [[TILE]];
define i32 @whole_tile(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 60
  %shift = zext i32 %first to i64
  %tile = shl i64 15, %shift
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 %tile, i32 4, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: Begin function tile_with_hole
; CHECK-COUNT-2: shfl.sync.idx.b32
define i32 @tile_with_hole(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 60
  %shift = zext i32 %first to i64
  %tile = shl i64 13, %shift
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 %tile, i32 4, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: Begin function tile_smaller_than_group
; CHECK-COUNT-3: shfl.sync.idx.b32
define i32 @tile_smaller_than_group(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 60
  %shift = zext i32 %first to i64
  %tile = shl i64 15, %shift
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 %tile, i32 8, i32 1, i32 0)
  ret i32 %r
}
