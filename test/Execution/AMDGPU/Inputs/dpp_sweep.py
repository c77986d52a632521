"""Feeds a DPP move to every opcode that has a DPP form, with and without modifiers.

Where the combiner folds the move, the object has to hold the same operation with the
same modifiers, and give the same lanes if the simulator has the instruction.

usage: dpp_sweep.py CHIP LANES [+real-true16]
"""

import re
import sys
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import dpp_opcodes
from dpp_code import dpp_controls, listing_of, operation, refused
from dpp_opcodes import Opcode, Operand
from simulator import (
    WITH_AGPRS,
    Chip,
    RefusedError,
    compile_ir,
    launch,
    pack,
    unpack,
    wait_for_all,
    wrap,
)

CHIP = Chip(sys.argv[1], int(sys.argv[2]))
TRUE16 = "+real-true16" in sys.argv
FEATURES = ",+real-true16" if TRUE16 else ",-real-true16"
MASK_CLASS = "sreg_64_xexec" if CHIP.lanes == 64 else "sreg_32_xm0_xexec"
NEG, ABS, OP_SEL_0, OP_SEL_1 = 1, 2, 4, 8
# A broadcast in each row, which 64-bit operations take too, or else a swap of pairs.
CONTROL = 0xB1 if CHIP.name in ("gfx803", "gfx900", "gfx908") else 0x153
# The first VGPR of each source, and the registers that the executing kernel needs.
SOURCES = {"src0": 2, "src1": 4, "src2": 6, "vdst_in": 6}
KEPT = ["$sgpr4_sgpr5", "$vgpr14_vgpr15", "$vgpr16_vgpr17", "$vgpr18_vgpr19"]
KEPT += ["$vgpr20_vgpr21"]
CASES_PER_LAUNCH = 40
FUSED, UNFUSED = "-start-before=gcn-dpp-combine", "-start-after=gcn-dpp-combine"


class Case(NamedTuple):
    opcode: Opcode
    moved: str = "src0"
    immediates: tuple[tuple[str, int], ...] = ()
    keeps_flag: bool = True

    def outputs(self) -> list[str]:
        """The words that hold its results afterwards."""
        words = []
        for result in self.opcode.results:
            if result.name == "vdst":
                words += ["v8", "v9"][: 1 + is_wide(result)]
            elif self.keeps_flag:
                words += ["s10", "s11"][: CHIP.lanes // 32]
        if "vcc" in self.opcode.writes:
            words += ["vcc_lo", "vcc_hi"][: CHIP.lanes // 32]
        return words


def is_wide(operand: Operand) -> bool:
    return "_64" in operand.register_class


def is_half(operand: Operand) -> bool:
    return "_16" in operand.register_class


def accumulates(opcode: Opcode) -> bool:
    return bool(re.search(r"MAC_|DOT\dC", opcode.name))


def variants(opcode: Opcode) -> Iterator[Case]:
    names = {operand.name for operand in opcode.operands}
    # In a packed instruction, this bit is the default.
    usual = OP_SEL_1 * ("op_sel_hi" in names)
    plain = {f"src{index}_modifiers": usual for index in range(3)} | {"bitop3": 0xCA}

    def case(moved: str = "src0", **immediates: int) -> Case:
        return Case(opcode, moved, tuple((plain | immediates).items()))

    yield case()
    if opcode.commutes:
        yield case("src1")
    if len(opcode.results) == 2:
        yield case()._replace(keeps_flag=False)
    if "src0_modifiers" in names:
        # An instruction with two results has no bits for absolute values.
        absolute = ABS * (len(opcode.results) < 2)
        signs = {"src0": NEG, "src1": absolute}
        signs |= {} if accumulates(opcode) else {"src2": NEG | absolute}
        yield case(
            **{f"{name}_modifiers": usual | bits for name, bits in signs.items()}
        )
    if "op_sel" in names:
        yield case(src1_modifiers=usual | OP_SEL_0)
    for name in sorted(names & {"clamp", "omod", "byte_sel"}):
        yield case(**{name: 1})


def vector(first: int, operand: Operand) -> tuple[str, str]:
    """The class and the physical register of an operand."""
    if is_wide(operand):
        return "vreg_64_align2", f"$vgpr{first}_vgpr{first + 1}"
    return "vgpr_32", f"$vgpr{first}"


def function(name: str, case: Case) -> str:
    opcode, body, operands, results, after = case.opcode, [], [], [], []
    mask = "$sgpr{}_sgpr{}" if CHIP.lanes == 64 else "$sgpr{}"
    for operand in opcode.operands:
        value = f"%{operand.name}"
        if not operand.register_class:
            operands.append(str(dict(case.immediates).get(operand.name, 0)))
            continue
        if operand.register_class.startswith("SReg_1"):
            body.append(f"{value}:{MASK_CLASS} = COPY {mask.format(8, 9)}")
            operands.append(value)
            continue
        if opcode.name.startswith("V_DIV_SCALE") and operand.name == "src2":
            operands.append(operands[1])
            continue
        # An accumulator that is not in place would make it another instruction.
        in_place = accumulates(opcode) and operand.name == "src2"
        kind, register = vector(8 if in_place else SOURCES[operand.name], operand)
        body.append(f"{value}:{kind} = COPY {register}")
        if operand.name == case.moved:
            move = "V_MOV_B64_DPP_PSEUDO" if is_wide(operand) else "V_MOV_B32_dpp"
            body.append(f"%old:{kind} = COPY {value}")
            body.append(
                f"%moved:{kind} = {move} %old, {value}, {CONTROL}, 15, 15, 1, implicit $exec"
            )
            value = "%moved"
        operands.append(value + ".lo16" * is_half(operand))

    kept = KEPT + ["$vcc"] * ("vcc" in opcode.writes)
    for result in opcode.results:
        kind, register = vector(8, result)
        if result.name == "sdst":
            kind, register = MASK_CLASS, mask.format(10, 11)
        elif is_half(result):
            kind, register = "vgpr_16", "$vgpr8_lo16"
        results.append(f"%{result.name}:{kind}")
        if result.name == "vdst" or case.keeps_flag:
            after.append(f"{register} = COPY %{result.name}")
            kept.append(register)
    operands += [f"implicit-def ${each}" for each in opcode.writes]
    operands += [f"implicit ${each}" for each in opcode.reads]
    assigned = f"{', '.join(results)} = " * bool(results)
    given = [
        "$vgpr2_vgpr3",
        "$vgpr4_vgpr5",
        "$vgpr6_vgpr7",
        "$vgpr8_vgpr9",
        "$sgpr8_sgpr9",
        "$vcc",
    ]
    lines = [
        f"liveins: {', '.join(given + KEPT)}",
        *body,
        f"{assigned}{opcode.name} {', '.join(operands)}",
        *after,
        f"S_ENDPGM 0, {', '.join(f'implicit {each}' for each in kept)}",
    ]
    head = f"---\nname: {name}\ntracksRegLiveness: true\nbody: |\n  bb.0:"
    return "\n    ".join([head, *lines]) + "\n...\n"


def is_selected(opcode: Opcode) -> bool:
    """Whether the combiner can meet the opcode in this mode of 16-bit registers."""
    classes = " ".join(each.register_class for each in opcode.results + opcode.operands)
    # Short 16-bit forms and indexed moves appear only after register allocation.
    if "Lo128" in classes or "m0" in opcode.reads or not opcode.may_be_on(CHIP):
        return False
    return ("_t16" in opcode.name) == TRUE16 and "src0" in str(opcode.operands)


def computing_line(lines: Sequence[str], opcode: Opcode) -> str:
    """The instruction that the opcode became, between the moves."""
    if opcode.name.startswith("V_MOV_"):
        return lines[-1]
    (line,) = [each for each in lines if not re.match(r"[sv]_(dual_)?mov_b", each)]
    return line


def shape(line: str) -> tuple[str, list[str]]:
    """An operation with its modifiers, and the kinds of its registers."""
    mnemonic, words = operation(line)
    words = [re.sub(r"\b(s\d+|s\[\S+|vcc\w*|null)", "s", word) for word in words]
    return mnemonic, [re.sub(r"\bv(\d+|\[.*\])", "v", word) for word in words]


def compare(case: Case, fused: Sequence[str], unfused: Sequence[str]) -> str:
    if dpp_controls(fused) != dpp_controls(unfused):
        return "the lanes move differently"
    folded, plain = (shape(computing_line(x, case.opcode)) for x in (fused, unfused))
    # To commute may be to reverse the opcode, which execution checks.
    if case.moved == "src1":
        return "" if sorted(folded[1]) == sorted(plain[1]) else "the operands differ"
    return "" if folded == plain else "the operation differs"


def kernel(snippets: Sequence[tuple[Case, Sequence[str]]]) -> bytes:
    """Runs each snippet on the buffer's first six rows, and stores a row for each word."""
    advance = f"v_mad_u32_u24 v14, 4, {CHIP.lanes}, v14"
    lines = ["v_mov_b32 v15, s5"]
    for source in range(16, 22):
        lines += [f"flat_load_dword v{source}, v[14:15]", advance]
    lines.append(wait_for_all(CHIP))
    for case, code in snippets:
        lines += [f"v_mov_b32 v{index}, v{index + 14}" for index in range(2, 8)]
        lines += [
            "v_mov_b32 v8, v6",
            "v_mov_b32 v9, v7",
            "s_mov_b32 s8, 0x5a5a1234",
            "s_mov_b32 s9, 0x1234a5a5",
        ]
        lines += ["s_mov_b64 vcc, s[8:9]", "s_nop 4", *code]
        for word in case.outputs():
            lines += [f"v_mov_b32 v1, {word}", "flat_store_dword v[14:15], v1", advance]
    modes = ".amdhsa_float_denorm_mode_32 0\n.amdhsa_float_denorm_mode_16_64 0"
    # Output modifiers need these modes.
    modes += "\n.amdhsa_ieee_mode 0" * (CHIP.generation < 12)
    modes += "\n.amdhsa_accum_offset 24" * (CHIP.name in WITH_AGPRS)
    return wrap(CHIP, "; ".join(lines), modes)


def inputs(rng: Random) -> bytes:
    """Floats near 1 in every format, so that no result drowns in a NaN or a clamp."""

    def half() -> int:
        return rng.getrandbits(1) << 15 | rng.randrange(0x3A00, 0x4000)

    return pack([half() << 16 | half() for _ in range(6 * CHIP.lanes)])


def execute(
    pairs: Sequence[tuple[Case, Sequence[str], Sequence[str]]], lacking: set[str]
) -> Iterator[tuple[Case, bool]]:
    """Says for each pair that the simulator can run whether its two sides agree."""
    given = inputs(Random(0))
    while pairs := [p for p in pairs if not lacking & {*p[1], *p[2], stem(p[0])}]:
        snippets = [(case, code) for case, *both in pairs for code in both]
        rows = sum(len(case.outputs()) for case, _ in snippets) + 1
        try:
            buffer = given + bytes(4 * CHIP.lanes * rows)
            done = launch(kernel(snippets), "k", CHIP.lanes, buffer)
        except RefusedError as refusal:
            if "unsupported" not in str(refusal):
                raise
            text = re.split(r"offset 0x\w+: ", str(refusal))[1].strip()
            whole = "unsupported instruction" in str(refusal)
            modifier = "".join(re.findall(r"modifier '(\w+)", str(refusal)))
            culprits = {
                stem(case) if whole else line
                for case, code in snippets
                for line in code
                if operation(line)[0] == operation(text)[0] and modifier in line
            }
            assert culprits, refusal
            lacking |= culprits
            continue
        words = unpack(done.buffers[0])[6 * CHIP.lanes :]
        for case, *_ in pairs:
            size = len(case.outputs()) * CHIP.lanes
            yield case, words[:size] == words[size : 2 * size]
            del words[: 2 * size]
        return


def stem(case: Case) -> str:
    return re.sub("_e(32|64)$", "", case.opcode.name)


def main() -> None:
    opcodes = [each for each in dpp_opcodes.load() if is_selected(each)]
    every = (case for opcode in opcodes for case in variants(opcode))
    cases = {f"case{index}": case for index, case in enumerate(every)}
    flags = ["-x=mir", "-amdgpu-sdwa-peephole=0"]
    flags += ["-amdgpu-enable-vopd=0"]

    def source() -> str:
        return "".join(function(name, case) for name, case in cases.items())

    # The assembler knows best which opcodes and modifiers a chip has.
    mode = [f"-mattr={FEATURES}", "-filetype=asm", UNFUSED]
    assembly = compile_ir("llc", CHIP, source(), *flags, *mode).decode()
    for name in refused(CHIP, assembly, FEATURES):
        del cases[name]
    fused = listing_of(CHIP, source(), FEATURES, *flags, FUSED)
    unfused = listing_of(CHIP, source(), FEATURES, *flags, UNFUSED)

    changed = [
        name
        for name, case in cases.items()
        if "_dpp" in computing_line(fused[name], case.opcode)
    ]
    faults = {
        name: compare(cases[name], fused[name], unfused[name]) for name in changed
    }
    names = {id(case): name for name, case in cases.items()}
    executed, lacking = 0, set[str]()
    for start in range(0, len(changed), CASES_PER_LAUNCH):
        batch = changed[start : start + CASES_PER_LAUNCH]
        pairs = [(cases[name], fused[name], unfused[name]) for name in batch]
        for case, agrees in execute(pairs, lacking):
            executed += 1
            faults[names[id(case)]] += "" if agrees else " the lanes differ"

    for name, fault in faults.items():
        if fault:
            print(f"{cases[name].opcode.name}: {fault.strip()}")
            print(f"  fused:   {fused[name]}\n  unfused: {unfused[name]}")
    print(f"{len(opcodes)} opcodes, {len(cases)} cases, {len(changed)} fused,", end=" ")
    print(f"{executed} executed")
    sys.exit(any(faults.values()))


main()
