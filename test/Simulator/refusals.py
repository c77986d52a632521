# RUN: %python %s
"""What the simulator cannot or must not run gets a message that names it."""

import contextlib
import random
from functools import partial

from simulator import Chip, RefusedError, execute, expect, expect_refusal, launch, wrap

GFX8, GFX9, GFX950 = Chip("gfx803"), Chip("gfx900"), Chip("gfx950")
GFX12, GFX1250 = Chip("gfx1200"), Chip("gfx1250", 32)
MOVE = "v_mov_b32_dpp v1, v2 row_mirror"

CASES = [
    (GFX9, "v_sin_f32 v1, v0", "unsupported instruction 'v_sin_f32_e32'"),
    (GFX9, "s_memtime s[8:9]", "unsupported instruction 's_memtime'"),
    (GFX9, "v_mov_b32 v1, src_execz", "unsupported operand 'src_execz'"),
    (GFX9, "ds_read_b32 v1, v0 gds", "unsupported modifier 'gds'"),
    (GFX9, "buffer_load_dword v1, v0, s[4:7], 0 idxen", "unsupported modifier 'idxen'"),
    (GFX950, "v_permlane16_swap_b32 v1, v0 fi:1", "unsupported modifier 'fi:1'"),
    (GFX9, "v_pk_add_u16 v1, v0, v0 neg_lo:[1,0]", "negation of packed integers"),
    (GFX9, "v_add_f32 v1, v0, v0 mul:2", "unsupported output modifier"),
    (GFX9, "s_getreg_b32 s8, hwreg(HW_REG_HW_ID)", "unsupported hardware register"),
    (GFX9, "s_sendmsg sendmsg(MSG_INTERRUPT)", "unsupported message"),
    (GFX8, "ds_swizzle_b32 v1, v0 offset:0xc020", "unsupported swizzle mode"),
    (GFX1250, "v_permlane_up_b32 v1, v0, 1, 3", "unsupported group width 3"),
    (GFX12, "s_round_mode 1; v_add_f32 v1, v0, v0", "unsupported rounding mode"),
    (GFX12, "s_barrier_wait 1", "unsupported named barrier"),
    (GFX12, "s_barrier_wait -1", "did not signal this barrier"),
    (GFX9, ".long 0xffffffff", "invalid gfx900 instruction at offset"),
    # row_bcast:15, which gfx12 lacks.
    (GFX12, ".long 0x7e0202fa, 0xff014200", "unsupported encoding of 'v_mov_b32_dpp'"),
    (GFX9, "s_trap 2", "the kernel trapped"),
    (GFX9, "s_branch 1000", "execution leaves the code"),
    (GFX9, "s_branch -1", "the step limit of 10000000 instructions"),
    (GFX9, "s_mov_b32 s8, missing@abs32@lo", "undefined symbol 'missing'"),
    (GFX950, "v_mov_b32 v16, 0", "v16, which is beyond the kernel's 16 VGPRs"),
    (GFX9, "v_mov_b32 v24, 0", "v24 is beyond the kernel's 24 VGPRs"),
    (
        GFX9,
        "global_store_dword v14, v1, s[4:5] offset:1",
        "lane 63 writes 4 bytes out of bounds, at global address 0x10000000fd",
    ),
    (GFX9, "global_load_dword v1, v14, s[4:5] offset:-4", "lane 0 reads 4 bytes out"),
    (GFX9, "ds_read_b32 v1, v0", "out of bounds, at LDS address 0x0"),
    (GFX12, "scratch_store_b32 v0, v1, off", "out of bounds, at scratch address 0x0"),
    (GFX9, "v_mov_b32 v2, 0; global_store_dword v2, v1, s[0:1]", "read-only memory"),
    (GFX9, f"v_mov_b32 v2, 0; s_nop 0; {MOVE}", "v2 needs 2 wait states"),
    (GFX8, f"v_cmpx_eq_u32 vcc, v0, v0; s_nop 3; {MOVE}", "EXEC needs 5 wait states"),
    (GFX950, "v_mov_b32 v2, 0; v_permlane32_swap_b32 v1, v2", "v2 needs 2 wait"),
]

for chip, code, message in CASES:
    expect_refusal(message, code, partial(execute, chip, code))

# Stock LLVM emits these, so they run unless the launch is strict.
GFX10 = Chip("gfx1030")
OVERWRITES = "overwrites its own scalar source"
for chip, code, message in [
    (GFX10, "v_cmp_lt_u32 s[8:9], s9, v0", OVERWRITES),
    (GFX12, "v_add_co_u32 v1, vcc, vcc_lo, v0", OVERWRITES),
    (GFX9, "s_mov_b32 s8, 65; v_readlane_b32 s9, v0, s8", "the wave has no lane 65"),
]:
    execute(chip, code)
    expect_refusal(message, code, partial(execute, chip, code, flags=["--strict"]))
for chip, code in [
    (GFX9, "v_cmp_lt_u32 s[8:9], s9, v0"),
    (Chip("gfx1030", 32), "v_cmp_lt_u32 s8, s8, v0"),
    (GFX10, "v_add_co_ci_u32 v1, s[8:9], v0, v0, s[8:9]"),
    (GFX950, "s_mov_b32 s8, 65; v_readlane_b32 s9, v0, s8"),
]:
    execute(chip, code, flags=["--strict"])

expect(execute(GFX9, f"v_mov_b32 v2, 7; s_nop 1; {MOVE}"), [7] * 64, "enough waits")

# A damaged module may run, but launch() allows no crash, hang or lost buffer.
MODULE = wrap(GFX9, MOVE)
rng = random.Random(0)
for attempt in range(100):
    damaged = bytearray(MODULE)
    for _ in range(4):
        damaged[rng.randrange(len(damaged))] = rng.getrandbits(8)
    if attempt % 10 == 0:
        del damaged[rng.randrange(len(damaged)) :]
    with contextlib.suppress(RefusedError):
        launch(bytes(damaged), "k", 64, bytes(256), flags=["--step-limit=1000"])
