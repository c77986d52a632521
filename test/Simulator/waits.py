# RUN: %python %s
"""A register that a load writes can be used only after a wait that covers it."""

from functools import partial

from simulator import Chip, execute, expect_refusal

GFX8, GFX9, GFX10 = Chip("gfx803"), Chip("gfx900"), Chip("gfx1030", 32)
GFX12 = Chip("gfx1200", 32)
LDS = ".amdhsa_group_segment_fixed_size 256"
FIRST, SECOND = (f"global_load_dword v{n}, v14, s[4:5]" for n in (2, 3))
STORE = "global_store_dword v14, v0, s[4:5]"
SHARED, SCALAR = "ds_read_b32 v2, v14", "s_load_dword s8, s[4:5], 0"
FLAT = "v_mov_b32 v15, s5; flat_load_dword v2, v[14:15]"
FLAT_LDS = "v_mov_b32 v15, 0x20000000; flat_load_dword v2, v[14:15]"
USE, USE_SCALAR = "v_mov_b32 v1, v2", "v_mov_b32 v1, s8"

# A chip, the loads, a wait that is too weak, one that suffices, and the use.
CASES = [
    (GFX9, FIRST, "s_waitcnt lgkmcnt(0)", "s_waitcnt vmcnt(0)", USE),
    (GFX9, FIRST, "", "s_waitcnt vmcnt(0)", "v_mov_b32 v2, 0"),
    (GFX9, f"{FIRST}; {SECOND}", "s_waitcnt vmcnt(2)", "s_waitcnt vmcnt(1)", USE),
    (GFX9, f"{FIRST}; {FIRST}", "s_waitcnt vmcnt(1)", "s_waitcnt vmcnt(0)", USE),
    (GFX9, f"{FIRST}; {STORE}", "s_waitcnt vmcnt(2)", "s_waitcnt vmcnt(1)", USE),
    (GFX10, f"{FIRST}; {STORE}", "s_waitcnt vmcnt(1)", "s_waitcnt_vmcnt null, 0", USE),
    (GFX9, SHARED, "s_waitcnt vmcnt(0)", "s_waitcnt lgkmcnt(0)", USE),
    (GFX9, SHARED, "", "s_waitcnt lgkmcnt(0)", FIRST),
    (GFX9, f"{SHARED}; {SCALAR}", "s_waitcnt lgkmcnt(1)", "s_waitcnt lgkmcnt(0)", USE),
    (GFX9, f"{SCALAR}; {SHARED}", "s_waitcnt lgkmcnt(1)", "s_waitcnt 0", USE_SCALAR),
    (GFX9, "ds_bpermute_b32 v2, v14, v0", "", "s_waitcnt lgkmcnt(0)", USE),
    (GFX9, "ds_swizzle_b32 v2, v0", "", "s_waitcnt lgkmcnt(0)", USE),
    (GFX9, "ds_add_rtn_u32 v2, v14, v0", "", "s_waitcnt lgkmcnt(0)", USE),
    (GFX8, FLAT, "s_waitcnt lgkmcnt(0)", "s_waitcnt vmcnt(0)", USE),
    (GFX9, FLAT_LDS, "s_waitcnt vmcnt(0)", "s_waitcnt lgkmcnt(0)", USE),
    (GFX12, FIRST, "s_wait_storecnt_dscnt 0", "s_wait_loadcnt 0", USE),
    (GFX12, FIRST, "", "s_wait_loadcnt 0", FIRST),
    (GFX12, FIRST, "s_wait_loadcnt_dscnt 0x100", "s_wait_loadcnt_dscnt 1", USE),
    (GFX12, SHARED, "s_wait_loadcnt_dscnt 1", "s_wait_storecnt_dscnt 0x100", USE),
    (GFX12, SCALAR, "s_wait_dscnt 0", "s_wait_kmcnt 0", USE_SCALAR),
]

for chip, loads, weak, enough, use in CASES:
    execute(chip, f"{loads}; {enough}; {use}", LDS)
    early = f"{loads}; {weak}; {use}"
    expect_refusal("a wait is missing", early, partial(execute, chip, early, LDS))
