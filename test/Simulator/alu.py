# RUN: %python %s
"""Pin what compiled code rarely shows: float modes, and parts of registers."""

from simulator import Chip, execute, expect

GFX7, GFX8, GFX9, GFX950 = map(Chip, ("gfx700", "gfx803", "gfx900", "gfx950"))
GFX10, GFX11 = Chip("gfx1030", 32), Chip("gfx1100", 32)
GFX12 = Chip("gfx1200", 32)

ONE, MINUS_ZERO, SIGNALING, QUIET = 0x3F800000, 0x80000000, 0x7F800001, 0x7FC00001
BYTES = 0x048002FF, 0x0103FE05
NO_IEEE = ".amdhsa_ieee_mode 0"
KEEP, FLUSH = ".amdhsa_float_denorm_mode_32 3", ".amdhsa_float_denorm_mode_32 0"
FLUSH_16 = ".amdhsa_float_denorm_mode_16_64 0"


def sdwa(unused: str) -> str:
    selects = f"dst_sel:BYTE_1 dst_unused:UNUSED_{unused} src0_sel:BYTE_1"
    return f"v_add_u32_sdwa v1, sext(v2), v3 {selects} src1_sel:WORD_1"


def mixed_dot(first_signed: int, second_signed: int) -> str:
    return f"v_dot4_i32_iu8 v1, v2, v3, 0 neg_lo:[{first_signed},{second_signed},0]"


# A chip, its modes, the code, v2 and v3 before it, and v1 after it. v1 starts
# as 0xAAAABBBB.
CASES = [
    (GFX9, "", "v_min_f32 v1, v2, v3", QUIET, ONE, ONE),
    (GFX9, "", "v_min_f32 v1, v2, v3", SIGNALING, ONE, QUIET),
    (GFX9, "", "v_max_f16 v1, v2, v3", 0x3C00, 0x7C01, 0x7E01),
    (GFX9, NO_IEEE, "v_max_f32 v1, v2, v3", SIGNALING, ONE, ONE),
    (GFX12, "", "v_min_num_f32 v1, v2, v3", SIGNALING, ONE, ONE),
    (GFX12, "", "v_minimum_f32 v1, v2, v3", ONE, SIGNALING, QUIET),
    (GFX950, "", "v_maximum3_f32 v1, v2, v3, v3", QUIET, ONE, QUIET),
    (GFX9, "", "v_min_f32 v1, v2, v3", 0, MINUS_ZERO, MINUS_ZERO),
    (GFX9, "", "v_max_f32 v1, v2, v3", MINUS_ZERO, 0, 0),
    (GFX9, KEEP, "v_add_f32 v1, v2, v3", 1, 2, 3),
    (GFX9, FLUSH, "v_add_f32 v1, v2, v3", 1, 2, 0),
    (GFX9, FLUSH, "v_mul_f32 v1, -0.5, v2", 0x00800000, 0, MINUS_ZERO),
    (GFX9, FLUSH, "v_max_f32 v1, v2, v3", 1, 2, 0),
    (GFX8, FLUSH, "v_max_f32 v1, v2, v3", 1, 2, 2),
    (GFX9, KEEP, "v_mad_f32 v1, v2, 1.0, v3", 1, 2, 0),
    (GFX9, FLUSH, "v_add_f16 v1, v2, v3", 1, 2, 3),
    (GFX9, FLUSH_16, "v_add_f16 v1, v2, v3", 1, 2, 0),
    (GFX10, FLUSH, "s_denorm_mode 15; v_add_f32 v1, v2, v3", 1, 2, 3),
    (GFX9, "", "v_add_f32 v1, -|v2|, 2.0", ONE | MINUS_ZERO, 0, ONE),
    (GFX9, "", "v_add_f32 v1, v2, v2 clamp", ONE, 0, ONE),
    (GFX9, NO_IEEE, "v_add_f32 v1, v2, v2 div:2", ONE, 0, ONE),
    # The product is a tie, which an addend beyond a double's reach breaks.
    (GFX9, "", "v_fma_f32 v1, v2, v2, v3", 0x3F800800, 0x00800000, 0x3F801001),
    (GFX9, "", "v_cvt_pkrtz_f16_f32 v1, v2, v3", 0x3F803FFF, 0x7F000000, 0x7BFF3C01),
    (GFX9, "", "v_add_u32 v1, v2, v3 clamp", 0xFFFFFFFE, 5, 0xFFFFFFFF),
    # The bytes are -1 or 255, 2, -128 or 128, and 4; and 5, -2 or 254, 3 and 1.
    (GFX950, "", "v_dot4_u32_u8 v1, v2, v3, 7", *BYTES, 1275 + 508 + 384 + 4 + 7),
    (GFX950, "", "v_dot4_i32_i8 v1, v2, v3, 7", *BYTES, 2**32 - 5 - 4 - 384 + 4 + 7),
    (GFX10, "", "v_dot4c_i32_i8 v1, v2, v3", *BYTES, 0xAAAABBBB - 5 - 4 - 384 + 4),
    (GFX11, "", mixed_dot(0, 0), *BYTES, 1275 + 508 + 384 + 4),
    (GFX11, "", mixed_dot(1, 0), *BYTES, -5 + 508 - 384 + 4),
    (GFX11, "", mixed_dot(0, 1), *BYTES, 1275 - 4 + 384 + 4),
    (GFX12, "", mixed_dot(1, 1), *BYTES, 2**32 - 5 - 4 - 384 + 4),
    (GFX11, "", "v_dot4_u32_u8 v1, v2, v2, v3", 3, 0xFFFFFFFE, 7),
    (GFX11, "", "v_dot4_u32_u8 v1, v2, v2, v3 clamp", 3, 0xFFFFFFFE, 0xFFFFFFFF),
    (GFX950, "", "v_dot4_i32_i8 v1, v2, 1, v3 clamp", 0xFD, 0x80000001, 0x80000000),
    # What a 16-bit result does to the other half.
    (GFX8, "", "v_mad_u16 v1, v2, v3, 1", 2, 3, 7),
    (GFX9, "", "v_add_u16 v1, v2, v3", 2, 3, 5),
    (GFX9, "", "v_mad_u16 v1, v2, v3, 1", 2, 3, 0xAAAA0007),
    (GFX10, "", "v_add_nc_u16 v1, v2, v3 op_sel:[1,0,1]", 0x20009, 3, 0x5BBBB),
    (GFX11, "", "v_add_nc_u16 v1.h, v2.l, v3.h", 2, 0x30009, 0x5BBBB),
    (GFX11, "", "v_fmac_f16_e64 v1.h, v2.l, v3.l", 0, 0, 0xAAAABBBB),
    (GFX11, "", "v_swap_b16 v1.l, v2.h", 0x12345678, 0, 0xAAAA1234),
    (GFX9, "", sdwa("PAD"), 0xFE00, 0x10000, 0xFF00),
    (GFX9, "", sdwa("SEXT"), 0xFE00, 0x10000, 0xFFFFFF00),
    (GFX9, "", sdwa("PRESERVE"), 0xFE00, 0x10000, 0xAAAAFFBB),
    (
        GFX9,
        "",
        "v_pk_sub_u16 v1, v2, v3 op_sel:[1,0] op_sel_hi:[0,1]",
        0x90007,
        0x20001,
        0x50008,
    ),
    (GFX9, "", "v_pk_mul_f16 v1, v2, 2.0 neg_lo:[1,0]", 0x3C003C00, 0, 0xC000),
    (GFX950, "", "v_pk_mov_b32 v[0:1], v[2:3], v[2:3] op_sel:[1,0]", 5, 6, 5),
    (GFX950, "", "v_accvgpr_write a3, v2; v_accvgpr_read v1, a3", 5, 6, 5),
    (GFX950, "", "v_accvgpr_write a3, v2; v_mov_b32 v1, v3", 5, 6, 6),
    (GFX11, "", "s_mov_b32 m0, 1; v_movrels_b32 v1, v2", 5, 6, 6),
    (GFX11, "", "s_mov_b32 m0, 1; v_movreld_b32 v0, v2", 5, 6, 5),
    (GFX9, "", "s_set_gpr_idx_on 1, 1; v_mov_b32 v1, v2; s_set_gpr_idx_off", 5, 6, 6),
    (GFX9, "", "s_set_gpr_idx_on 1, 8; v_mov_b32 v0, v2; s_set_gpr_idx_off", 5, 6, 5),
    # Both halves of a pair read before either writes.
    (GFX11, "", "v_dual_mov_b32 v2, v3 :: v_dual_mov_b32 v1, v2", 5, 6, 5),
    # GFX7's encodings of s103 and of a carry-out.
    (GFX7, "", "s_mov_b32 s103, 9; v_add_i32 v1, s[10:11], s103, v2", 0xFFFFFFFF, 0, 8),
]

for chip, modes, code, first, second, result in CASES:
    start = f"v_mov_b32 v1, 0xAAAABBBB; v_mov_b32 v2, {first}; v_mov_b32 v3, {second}"
    values = {hex(value) for value in execute(chip, f"{start}; {code}", modes)}
    expect(values, {hex(result)}, (chip, modes, code))
