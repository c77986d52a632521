// RUN: llvm-mc -triple=amdgcn -mcpu=tahiti -filetype=obj %s | llvm-objdump -d --mcpu=tahiti - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,GFX6
// RUN: llvm-mc -triple=amdgcn -mcpu=bonaire -filetype=obj %s | llvm-objdump -d --mcpu=bonaire - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,GFX7

// CHECK: <.text>:

// One instruction of each encoding.

s_mov_b32 s1, 0x12345
// CHECK-NEXT: s_mov_b32 s1, 0x12345
s_add_u32 s0, s1, s2
// CHECK-NEXT: s_add_u32 s0, s1, s2
s_movk_i32 s2, 0x1234
// CHECK-NEXT: s_movk_i32 s2, 0x1234
s_cmp_eq_u32 s1, s2
// CHECK-NEXT: s_cmp_eq_u32 s1, s2
s_waitcnt lgkmcnt(0)
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
s_load_dwordx2 s[2:3], s[4:5], 0x9
// CHECK-NEXT: s_load_dwordx2 s[2:3], s[4:5], 0x9
v_mov_b32_e32 v1, v2
// CHECK-NEXT: v_mov_b32_e32 v1, v2
v_add_i32_e32 v1, vcc, v2, v3
// CHECK-NEXT: v_add_i32_e32 v1, vcc, v2, v3
v_cmp_lt_f32_e32 vcc, v1, v2
// CHECK-NEXT: v_cmp_lt_f32_e32 vcc, v1, v2
v_fma_f32 v1, -v2, |v3|, s4 clamp
// CHECK-NEXT: v_fma_f32 v1, -v2, |v3|, s4 clamp
v_readlane_b32 s1, v2, s3
// CHECK-NEXT: v_readlane_b32 s1, v2, s3
ds_swizzle_b32 v1, v2 offset:swizzle(SWAP,16)
// CHECK-NEXT: ds_swizzle_b32 v1, v2 offset:swizzle(SWAP,16)
buffer_load_dword v1, v[2:3], s[4:7], 0 addr64 offset:8
// CHECK-NEXT: buffer_load_dword v1, v[2:3], s[4:7], 0 addr64 offset:8

// VOP3b has its second result where VOP3a has clamp.

v_add_i32_e64 v1, s[8:9], v2, v3
// CHECK-NEXT: v_add_i32_e64 v1, s[8:9], v2, v3
v_addc_u32_e64 v1, s[8:9], v2, v3, s[4:5]
// CHECK-NEXT: v_addc_u32_e64 v1, s[8:9], v2, v3, s[4:5]
v_div_scale_f32 v1, vcc, v2, v3, v4
// CHECK-NEXT: v_div_scale_f32 v1, vcc, v2, v3, v4

// GFX8 has flat_scratch in the place of these registers.

s_mov_b32 s102, s103
// CHECK-NEXT: s_mov_b32 s102, s103
s_mov_b64 s[102:103], exec
// CHECK-NEXT: s_mov_b64 s[102:103], exec

.if .option.machine_version_major == 6
buffer_wbinvl1_sc
// GFX6-NEXT: buffer_wbinvl1_sc
.else
buffer_wbinvl1_vol
// GFX7-NEXT: buffer_wbinvl1_vol
v_floor_f64_e32 v[0:1], v[2:3]
// GFX7-NEXT: v_floor_f64_e32 v[0:1], v[2:3]
flat_load_dword v1, v[2:3]
// GFX7-NEXT: flat_load_dword v1, v[2:3]
s_mov_b32 flat_scratch_lo, flat_scratch_hi
// GFX7-NEXT: s_mov_b32 flat_scratch_lo, flat_scratch_hi
s_mov_b64 flat_scratch, s[0:1]
// GFX7-NEXT: s_mov_b64 flat_scratch, s[0:1]
.endif
