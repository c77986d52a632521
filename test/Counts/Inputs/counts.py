"""Executes operations on an AMDGPU chip, and checks how many instructions they take."""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from wavetest.checks.counting import Meter, kernel, mca_cycles, telling_inputs
from wavetest.contract.calls import Call
from wavetest.contract.datatypes import Type
from wavetest.toolchain.targets import AMDGPU
from wavetest.toolchain.tools import Build, Tools

CHIPS = ("gfx942", "gfx1100-w32", "gfx1100-w64", "gfx1250")

# For each of CHIPS, the most that a full wave and that any mask may take.
BUDGETS = {
    "reduce i32 add smin smax and or xor": ((8, 12), (6, 9), (8, 11), (6, 9)),
    "reduce f32 fadd": ((8, 11), (6, 9), (8, 11), (6, 9)),
    "reduce f32 fminimumnum fmaximumnum": ((9, 13), (7, 10), (9, 12), (6, 9)),
    "reduce i64 add": ((15, 19), (12, 17), (16, 22), (12, 16)),
    "reduce f64 fadd": ((21, 25), (15, 20), (18, 24), (16, 20)),
    "scan i32 add": ((6, 10), (6, 10), (9, 13), (6, 10)),
    "scan f32 fadd": ((6, 10), (6, 10), (9, 13), (6, 10)),
    "scan i64 add": ((12, 18), (12, 17), (18, 24), (12, 16)),
}


def over_budget(chip, folder):
    target, cases = AMDGPU[chip], []
    for row, budgets in BUDGETS.items():
        kind, type_, *ops = row.split()
        for op in ops:
            call = Call(kind, op, Type.parse(type_))
            for lanes, budget in zip(("-1", "%active"), budgets[CHIPS.index(chip)]):
                name, ir = f"{kind}_{op}_{type_}_{lanes[1:]}", call.type.ir
                operands = f"{ir} %value, i64 {lanes}, i32 0, i32 1, i32 0"
                body = [
                    "%active = call i64 @llvm.xwave.active.lanes()",
                    f"%result = call {ir} @{call.intrinsic}({operands})",
                ]
                cases.append((name, call, budget, kernel(name, call.type, body)))

    source = "".join(text for *_, text in cases)
    types = [call.type for _, call, *_ in cases]
    for selector in ("dag", "gisel"):
        meter = Meter(Tools(), Build(target, selector), source, types, folder / "all")
        for name, call, budget, _ in cases:
            cost = meter.measure(name, call, telling_inputs(call, target.wave)).cost
            if cost.instructions > budget:
                yield f"{chip} {selector} {name}: {cost.instructions} > {budget}"


def print_xor_moves(chip, folder):
    """Prints the lane moves of each constant shuffle.xor, grouping masks that agree."""
    target, word = AMDGPU[chip], Type.parse("i32")
    call = "%result = call i32 @llvm.xwave.shuffle.xor.i32(i32 %value, i64 -1, i32 {}, i32 0)"
    masks = range(1, target.wave)
    source = "".join(kernel(f"xor{mask}", word, [call.format(mask)]) for mask in masks)
    Tools().compile(source, Build(target), folder / "xor")
    functions = (folder / "xor.s").read_text().split("-- Begin function")[1:]

    groups = {}
    for mask, function in zip(masks, functions, strict=True):
        mnemonics = [line.split()[0] for line in function.splitlines() if line.strip()]
        moves = Counter(
            mnemonic.removesuffix("_e32").replace("_b32", "")
            for mnemonic in mnemonics
            if mnemonic.startswith(("v_mov_b32_dpp", "v_permlane", "v_readlane", "ds_"))
        )
        shown = " + ".join(f"{count} {move}" for move, count in sorted(moves.items()))
        groups.setdefault(shown, []).append(mask)
    for shown, group in groups.items():
        is_run = len(group) > 2 and group[-1] - group[0] == len(group) - 1
        listed = f"{group[0]}-{group[-1]}" if is_run else " ".join(map(str, group))
        print(f"{chip}: {listed}: {shown}")


def print_four_sums(chip, folder):
    """Prints the cycles of four masked sums, as four calls and as one of a vector."""
    target, floats = AMDGPU[chip], Type.parse("v4f32")
    active = "%lanes = call i64 @llvm.xwave.active.lanes()"

    def reduce(name, type_, value):
        operands = f"{type_} {value}, i64 %lanes, i32 0, i32 1, i32 0"
        return f"{name} = call {type_} @llvm.xwave.reduce.fadd({operands})"

    apart, packed = [active], "poison"
    for index in range(4):
        into = "%result" if index == 3 else f"%packed{index}"
        apart += [
            f"%value{index} = extractelement <4 x float> %value, i32 {index}",
            reduce(f"%sum{index}", "float", f"%value{index}"),
            f"{into} = insertelement <4 x float> {packed}, float %sum{index}, i32 {index}",
        ]
        packed = into
    together = [active, reduce("%result", floats.ir, "%value")]
    source = kernel("apart", floats, apart) + kernel("together", floats, together)
    source += kernel("copy", floats, ["%result = freeze <4 x float> %value"])
    for selector in ("dag", "gisel"):
        Tools().compile(source, Build(target, selector), folder / "four")
        calls, vector, copy = (
            mca_cycles(folder / "four.s", name, target)
            for name in ("apart", "together", "copy")
        )
        print(
            f"{chip} {selector}: {calls - copy} as calls, {vector - copy} as a vector"
        )


with TemporaryDirectory() as name:
    if sys.argv[1] == "budgets":
        faults = [fault for chip in CHIPS for fault in over_budget(chip, Path(name))]
        sys.exit("\n".join(faults) or None)
    for chip in sys.argv[2:]:
        printer = print_xor_moves if sys.argv[1] == "xor" else print_four_sums
        printer(chip, Path(name))
