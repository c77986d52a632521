; Strategy 3, scatters, segments, keys, indices and matches. Every lane move is
; listed.

; DEFINE: %{llc} = llc -mtriple=amdgcn -verify-machineinstrs %s -o -
; DEFINE: %{check} = FileCheck %s --implicit-check-not=_dpp --implicit-check-not=v_permlane \
; DEFINE:   --implicit-check-not=ds_swizzle --implicit-check-not=ds_bpermute --implicit-check-not=v_readlane
; RUN: %{llc} -mcpu=gfx700 | %{check} --check-prefixes=CHECK,GFX7
; RUN: %{llc} -mcpu=gfx900 | %{check} --check-prefixes=CHECK,DPP,GFX9
; RUN: %{llc} -mcpu=gfx942 | %{check} --check-prefixes=CHECK,DPP,GFX9
; RUN: %{llc} -mcpu=gfx1030 | %{check} --check-prefixes=CHECK,DPP,RDNA
; RUN: %{llc} -mcpu=gfx1030 -mattr=+wavefrontsize64 | %{check} --check-prefixes=CHECK,DPP,RDNA,GFX10-W64
; RUN: %{llc} -mcpu=gfx1100 | %{check} --check-prefixes=CHECK,DPP,RDNA
; RUN: %{llc} -mcpu=gfx1100 -mattr=+wavefrontsize64 | %{check} --check-prefixes=CHECK,DPP,RDNA,GFX11-W64
; RUN: %{llc} -mcpu=gfx700 -global-isel | %{check} --check-prefixes=CHECK,GFX7
; RUN: %{llc} -mcpu=gfx900 -global-isel | %{check} --check-prefixes=CHECK,DPP,GFX9
; RUN: %{llc} -mcpu=gfx942 -global-isel | %{check} --check-prefixes=CHECK,DPP,GFX9
; RUN: %{llc} -mcpu=gfx1030 -global-isel | %{check} --check-prefixes=CHECK,DPP,RDNA
; RUN: %{llc} -mcpu=gfx1030 -mattr=+wavefrontsize64 -global-isel | %{check} --check-prefixes=CHECK,DPP,RDNA,GFX10-W64
; RUN: %{llc} -mcpu=gfx1100 -global-isel | %{check} --check-prefixes=CHECK,DPP,RDNA
; RUN: %{llc} -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel | %{check} --check-prefixes=CHECK,DPP,RDNA,GFX11-W64

; The distances fall.
; CHECK-LABEL: halving:
; GFX7-COUNT-32: v_readlane_b32
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,16)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,8)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,4)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,2)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: v_readlane_b32 {{.*}}, 63
; GFX9: ds_bpermute_b32
; GFX9: ds_swizzle_b32 {{.*}}(SWAP,16)
; GFX9: v_add_f32_dpp {{.*}} row_ror:8
; GFX9: v_add_f32_dpp {{.*}} row_ror:4
; GFX10-W64-COUNT-32: v_readlane_b32
; GFX11-W64: v_permlane64_b32
; RDNA: v_permlanex16_b32
; RDNA: v_add_f32_dpp {{.*}} row_xmask:8
; RDNA: v_add_f32_dpp {{.*}} row_xmask:4
; DPP: v_add_f32_dpp {{.*}} quad_perm:[2,3,0,1]
; DPP: v_add_f32_dpp {{.*}} quad_perm:[1,0,3,2]
; GFX9: v_readlane_b32 {{.*}}, 63
; GFX10-W64: v_readlane_b32 {{.*}}, 63
define float @halving(float %x) {
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 -1, i32 0, i32 1, i32 3)
  ret float %r
}

; CHECK-LABEL: halving_under_mask:
; CHECK: s_or_saveexec
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,2)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; DPP: v_add_f32_dpp {{.*}} quad_perm:[2,3,0,1]
; DPP: v_add_f32_dpp {{.*}} quad_perm:[1,0,3,2]
define float @halving_under_mask(float %x) {
  %lanes = call i64 @llvm.xwave.active.lanes()
  %r = call float @llvm.xwave.reduce.fadd(float %x, i64 %lanes, i32 4, i32 1, i32 3)
  ret float %r
}

; Their order does not show.
; CHECK-LABEL: halving_integers:
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,2)
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[1,0,3,2]
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[2,3,0,1]
define i32 @halving_integers(i32 %x) {
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 -1, i32 4, i32 1, i32 3)
  ret i32 %r
}

; Three moves, where four trees take eight.
; CHECK-LABEL: scatter:
; GFX7-COUNT-2: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,2)
; DPP-COUNT-2: v_add_f32_dpp {{.*}} quad_perm:[1,0,3,2]
; DPP: v_add_f32_dpp {{.*}} quad_perm:[2,3,0,1]
define float @scatter(<4 x float> %x) {
  %r = call float @llvm.xwave.reduce.scatter.fadd(<4 x float> %x, i64 -1, i32 4, i32 1, i32 0)
  ret float %r
}

; CHECK-LABEL: segmented_scan:
; GFX7: ds_swizzle_b32 {{.*}}(BROADCAST,2,0)
; GFX7: ds_swizzle_b32 {{.*}}(BITMASK_PERM,"ppp01")
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[0,0,2,2]
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[1,1,1,1]
define i32 @segmented_scan(i32 %x, i1 %head) {
  %r = call i32 @llvm.xwave.segmented.scan.add(i32 %x, i64 -1, i1 %head, i32 4, i32 1)
  ret i32 %r
}

; With DPP, a scan and a read of the segment's last lane.
; CHECK-LABEL: segmented_reduce:
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: [[LOOP:.LBB[0-9_]+]]:
; GFX7-COUNT-2: v_readlane_b32
; GFX7: s_cbranch_scc1 [[LOOP]]
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[0,0,2,2]
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[1,1,1,1]
; DPP: ds_bpermute_b32
define i32 @segmented_reduce(i32 %x, i1 %head) {
  %r = call i32 @llvm.xwave.segmented.reduce.add(i32 %x, i64 -1, i1 %head, i32 4, i32 1)
  ret i32 %r
}

; After the first step, a lane has to look for its peer.
; CHECK-LABEL: keyed:
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: [[LOOP:.LBB[0-9_]+]]:
; GFX7-COUNT-2: v_readlane_b32
; GFX7: s_cbranch_scc1 [[LOOP]]
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[1,0,3,2]
; DPP: ds_bpermute_b32
define i32 @keyed(i32 %x, i64 %peers) {
  %r = call i32 @llvm.xwave.keyed.reduce.add(i32 %x, i64 -1, i64 %peers, i32 4, i32 1)
  ret i32 %r
}

; CHECK-LABEL: arg:
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,2)
; GFX7: v_max_i32
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,2)
; GFX7: v_min_u32
; DPP: v_max_i32_dpp {{.*}} quad_perm:[1,0,3,2]
; DPP: v_max_i32_dpp {{.*}} quad_perm:[2,3,0,1]
; DPP: v_cmp_eq_u32
; DPP: v_min_u32_dpp {{.*}} quad_perm:[1,0,3,2]
; DPP: v_min_u32_dpp {{.*}} quad_perm:[2,3,0,1]
define i32 @arg(i32 %x, i32 %index) {
  %r = call i32 @llvm.xwave.arg.smax(i32 %x, i32 %index, i64 -1, i32 4, i32 1, i1 false)
  ret i32 %r
}

; A round for each key.
; CHECK-LABEL: match:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: v_readlane_b32
; CHECK: v_cmp_eq_u32
; CHECK: s_cbranch_{{scc1|vccnz}} [[LOOP]]
define i64 @match(i32 %key) {
  %r = call i64 @llvm.xwave.match(i32 %key, i64 -1, i32 0, i32 1)
  ret i64 %r
}

; A vote for each bit, and no loop.
; CHECK-LABEL: match_two_bits:
; CHECK-NOT: s_cbranch
; CHECK: s_setpc_b64
define i64 @match_two_bits(i2 %key) {
  %r = call i64 @llvm.xwave.match(i2 %key, i64 -1, i32 0, i32 1)
  ret i64 %r
}

; DPP stays inside a whole group, so no idle lane has to be turned on.
; CHECK-LABEL: whole_tile:
; GFX7: s_or_saveexec
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,2)
; DPP-NOT: saveexec
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[1,0,3,2]
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[2,3,0,1]
define i32 @whole_tile(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 60
  %shift = zext i32 %first to i64
  %tile = shl i64 15, %shift
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 %tile, i32 4, i32 1, i32 0)
  ret i32 %r
}

; CHECK-LABEL: tile_with_hole:
; CHECK: s_or_saveexec
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,1)
; GFX7: ds_swizzle_b32 {{.*}}(SWAP,2)
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[1,0,3,2]
; DPP: v_add_{{(nc_)?}}u32_dpp {{.*}} quad_perm:[2,3,0,1]
define i32 @tile_with_hole(i32 %x) {
  %lane = call i32 @llvm.xwave.lane.id()
  %first = and i32 %lane, 60
  %shift = zext i32 %first to i64
  %tile = shl i64 13, %shift
  %r = call i32 @llvm.xwave.reduce.add(i32 %x, i64 %tile, i32 4, i32 1, i32 0)
  ret i32 %r
}
