# RUN: %python %s
"""Pin each lane move: lane i offers i, and the table says what each receives."""

from simulator import Chip, execute, expect, set_exec

GFX6, GFX8, GFX9 = Chip("gfx600"), Chip("gfx803"), Chip("gfx900")
GFX950, GFX1250 = Chip("gfx950"), Chip("gfx1250", 32)
GFX10, GFX11, GFX12 = Chip("gfx1030"), Chip("gfx1100"), Chip("gfx1200")
GFX11_32 = Chip("gfx1100", 32)
ALL, EVEN = -1, 0x5555555555555555

Lanes = list[int | str]


def tiled(pattern: str) -> Lanes:
    """Repeat a group over the wave.

    A number is a lane of the same group. `.` keeps the old value, `z` is zero
    and `?` is garbage.
    """
    group = pattern.split()
    return [
        base + int(word) if word.isdigit() else word
        for base in range(0, 64, len(group))
        for word in group
    ]


def span(first: int, last: int) -> Lanes:
    return list(range(first, last + 1))


def same(count: int, value: int | str) -> Lanes:
    return [value] * count


def dpp(controls: str) -> str:
    return f"v_mov_b32_dpp v1, v0 {controls}"


def swizzle(offset: int) -> str:
    return f"s_mov_b32 m0, -1; ds_swizzle_b32 v1, v0 offset:{offset}"


def permlane(name: str, bits: str = "") -> str:
    selectors = "s_mov_b32 s8, 0x89abcdef; s_mov_b32 s9, 0x01234567"
    return f"{selectors}; v_{name}_b32 v1, v0, s8, s9 {bits}"


def permute(name: str, offset: int) -> str:
    return f"v_lshlrev_b32 v2, 2, v0; ds_{name}_b32 v1, v2, v0 offset:{offset}"


def swap(distance: int, first: str, second: str) -> str:
    copies = "v_mov_b32 v1, v0; v_mov_b32 v2, v0; s_nop 1"
    return f"{copies}; v_permlane{distance}_swap_b32 {first}, {second}"


MIRROR = tiled("15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0")
CROSSED = span(16, 31)[::-1] + span(0, 15)[::-1] + span(48, 63)[::-1]
CROSSED += span(32, 47)[::-1]
PAIRS = "quad_perm:[1,0,3,2]"
SELECT = "v_cndmask_b32 v1, v1, v0, vcc"

CASES: list[tuple[Chip, int, str, Lanes]] = [
    (GFX8, ALL, dpp("quad_perm:[3,0,0,1]"), tiled("3 0 0 1")),
    (GFX8, ALL, dpp("row_shl:3"), tiled("3 4 5 6 7 8 9 10 11 12 13 14 15 . . .")),
    (GFX9, ALL, dpp("row_shr:2"), tiled(". . 0 1 2 3 4 5 6 7 8 9 10 11 12 13")),
    (GFX9, ALL, dpp("row_ror:1"), tiled("15 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14")),
    (GFX9, ALL, dpp("wave_shl:1"), [*span(1, 63), "."]),
    (GFX9, ALL, dpp("wave_shl:1 bound_ctrl:1"), [*span(1, 63), "z"]),
    (GFX9, ALL, dpp("wave_shr:1"), [".", *span(0, 62)]),
    (GFX9, ALL, dpp("wave_rol:1"), [*span(1, 63), 0]),
    (GFX9, ALL, dpp("wave_ror:1"), [63, *span(0, 62)]),
    (GFX9, ALL, dpp("row_mirror"), MIRROR),
    (GFX9, ALL, dpp("row_half_mirror"), tiled("7 6 5 4 3 2 1 0")),
    (
        GFX9,
        ALL,
        dpp("row_bcast:15"),
        same(16, "?") + same(16, 15) + same(16, 31) + same(16, 47),
    ),
    (GFX9, ALL, dpp("row_bcast:31"), same(32, "?") + same(32, 31)),
    (GFX950, ALL, dpp("row_newbcast:5"), tiled("5 " * 16)),
    (GFX10, ALL, dpp("row_share:9"), tiled("9 " * 16)),
    (GFX10, ALL, dpp("row_xmask:5"), tiled("5 4 7 6 1 0 3 2")),
    (GFX10, ALL, dpp("dpp8:[7,0,1,1,3,2,6,4]"), tiled("7 0 1 1 3 2 6 4")),
    # The masks stop writes, but not reads.
    (GFX9, ALL, dpp("row_mirror row_mask:6"), [*"." * 16, *MIRROR[16:48], *"." * 16]),
    (GFX9, ALL, dpp("row_mirror bank_mask:1"), tiled("15 14 13 12" + " ." * 12)),
    # Inactive sources.
    (GFX9, EVEN, dpp(PAIRS), tiled("? .")),
    (GFX10, EVEN, dpp(PAIRS), tiled("? .")),
    (GFX11, EVEN, dpp(PAIRS), tiled(". .")),
    (GFX9, EVEN, dpp(f"{PAIRS} bound_ctrl:1"), tiled("z .")),
    (GFX10, EVEN, dpp(f"{PAIRS} fi:1"), tiled("1 .")),
    (GFX10, EVEN, dpp("row_shr:15 fi:1"), tiled(". .")),
    (GFX11, EVEN, dpp("dpp8:[1,1,1,1,0,0,0,0]"), tiled("z . z . 0 . 0 .")),
    (GFX11, EVEN, dpp("dpp8:[1,1,1,1,0,0,0,0] fi:1"), tiled("1 . 1 . 0 . 0 .")),
    # DPP moves only src0, in each encoding.
    (GFX9, ALL, f"v_max_u32_dpp v1, v0, v0 {PAIRS}", tiled("1 1")),
    (GFX11, ALL, "v_min3_u32_e64_dpp v1, v0, v0, v0 row_xmask:2", tiled("0 1 0 1")),
    (GFX11, ALL, f"v_cmp_lt_u32_dpp vcc, v0, v0 {PAIRS}; {SELECT}", tiled(". 1")),
    (GFX9, ALL, f"v_subrev_u32_dpp v1, v0, v0 {PAIRS}", tiled("?")),
    (GFX10, ALL, f"v_lshrrev_b32_dpp v1, v0, v0 {PAIRS}", tiled("?")),
    # A lane that is masked off gets no carry.
    (
        GFX11,
        ALL,
        f"v_not_b32 v2, v0; v_add_co_u32 v3, vcc, v2, v2 {PAIRS} bank_mask:5; {SELECT}",
        tiled("0 1 2 3 . . . ."),
    ),
    (GFX10, ALL, permlane("permlane16"), MIRROR),
    (GFX10, ALL, permlane("permlanex16"), CROSSED),
    (GFX10, EVEN, permlane("permlane16"), tiled(". .")),
    (GFX10, EVEN, permlane("permlane16", "op_sel:[0,1]"), tiled("z .")),
    (
        GFX11,
        EVEN,
        permlane("permlane16", "op_sel:[1,0]"),
        tiled("15 . 13 . 11 . 9 . 7 . 5 . 3 . 1 ."),
    ),
    (GFX12, ALL, "v_not_b32 v2, v0; v_permlane16_var_b32 v1, v0, v2", MIRROR),
    (GFX12, ALL, "v_not_b32 v2, v0; v_permlanex16_var_b32 v1, v0, v2", CROSSED),
    (GFX11, ALL, "v_permlane64_b32 v1, v0", span(32, 63) + span(0, 31)),
    (GFX11, 1, "v_permlane64_b32 v1, v0", [32, *same(63, ".")]),
    (GFX11_32, ALL, "v_permlane64_b32 v1, v0", tiled(".")),
    (GFX950, ALL, swap(16, "v1", "v2"), span(0, 15) * 2 + span(32, 47) * 2),
    (GFX950, ALL, swap(32, "v1", "v2"), span(0, 31) * 2),
    (GFX950, ALL, swap(32, "v2", "v1"), span(32, 63) * 2),
    (GFX1250, ALL, swap(16, "v2", "v1"), span(16, 31) * 2),
    (GFX950, EVEN, "v_permlane16_swap_b32 v1, v0", tiled("? .")),
    (GFX1250, ALL, "v_permlane_bcast_b32 v1, v0, 6, 4", tiled("2 2 2 2")),
    (GFX1250, ALL, "v_permlane_up_b32 v1, v0, 3, 8", tiled("0 1 2 0 1 2 3 4")),
    (GFX1250, ALL, "v_permlane_down_b32 v1, v0, 3, 8", tiled("3 4 5 6 7 5 6 7")),
    (GFX1250, ALL, "v_permlane_xor_b32 v1, v0, 3, 32", tiled("3 2 1 0")),
    (GFX1250, ALL, "v_permlane_xor_b32 v1, v0, 4, 4", tiled("0 1 2 3 0 1 2 3")),
    (GFX6, ALL, swizzle(0x7C1F), CROSSED),
    (GFX6, ALL, swizzle(0x0038), tiled("1 " * 8)),
    (GFX6, ALL, swizzle(0x801B), tiled("3 2 1 0")),
    (GFX6, EVEN, swizzle(0x041F), tiled("z .")),
    (GFX9, ALL, swizzle(0xC020), [*span(1, 31), "?", *span(33, 63), "?"]),
    (GFX9, ALL, swizzle(0xC420), ["?", *span(0, 30), "?", *span(32, 62)]),
    (
        GFX9,
        ALL,
        swizzle(0xE010),
        tiled(
            "0 8 4 12 2 10 6 14 1 9 5 13 3 11 7 15 "
            "16 24 20 28 18 26 22 30 17 25 21 29 19 27 23 31"
        ),
    ),
    (GFX9, ALL, permute("bpermute", 4), [*span(1, 63), 0]),
    (GFX10, ALL, permute("bpermute", 4), [*span(1, 31), 0, *span(33, 63), 32]),
    (GFX11, ALL, permute("bpermute", 128), span(0, 63)),
    (GFX12, ALL, permute("bpermute", 4), [*span(1, 63), 0]),
    (GFX12, EVEN, permute("bpermute", 4), tiled("z .")),
    (GFX12, EVEN, permute("bpermute_fi", 4), tiled("1 .")),
    (GFX8, ALL, permute("permute", 4), [63, *span(0, 62)]),
    (GFX10, ALL, permute("permute", 4), [31, *span(0, 30), 63, *span(32, 62)]),
    (GFX9, ALL, "v_mov_b32 v2, 0; ds_permute_b32 v1, v2, v0", [63, *same(63, "z")]),
    (GFX9, 1, "v_readlane_b32 s8, v0, 41; v_mov_b32 v1, s8", [41, *same(63, ".")]),
    (GFX11_32, ALL, "v_readlane_b32 s8, v0, 41; v_mov_b32 v1, s8", same(32, 9)),
    (GFX6, 6, "v_readfirstlane_b32 s8, v0; v_mov_b32 v1, s8", [".", 1, 1, *"." * 61]),
    (GFX9, 0, "v_writelane_b32 v1, 7, 2", [".", ".", 7, *same(61, ".")]),
    # Registers start as garbage.
    (GFX9, ALL, "v_mov_b32 v1, v9", tiled("?")),
    (GFX9, ALL, "v_mov_b32 v1, s12", tiled("?")),
]

for chip, mask, code, lanes in CASES:
    values = execute(chip, f"{set_exec(chip, mask)}; {code}")
    received = ["?" if value >= 2000 else value for value in values]
    wanted = [
        {".": 1000 + lane, "z": 0}.get(str(source), source)
        for lane, source in enumerate(lanes[: chip.lanes])
    ]
    expect(received, wanted, (chip, hex(mask), code))
