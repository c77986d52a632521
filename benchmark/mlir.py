"""Counts the instructions of gpu.subgroup_reduce by xwave and by MLIR's own lowerings.

Prints a Markdown table, and then each case in which xwave's code is longer.
"""

import argparse
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from wavetest.contract.calls import Call
from wavetest.contract.datatypes import Type
from wavetest.frontends.mlir import kernel, lower, spell, subgroup_reduce
from wavetest.toolchain.targets import Target, target
from wavetest.toolchain.tools import Build, ToolError, Tools

CHIPS = ("gfx942", "gfx1100-w32", "gfx1100-w64", "sm_90")
OPERATIONS = {
    "i32": "add mul smax umin and xor",
    "f32": "fadd fmul fmaximumnum fminimum",
    "f16": "fadd fmaximumnum",
    "i16": "add",
    "i8": "umax",
    "v4f16": "fadd",
    "v4i8": "add",
}
SHAPES = ((2, 1), (4, 1), (8, 1), (16, 1), (32, 1), (64, 1), (4, 2), (8, 4), (2, 16))

# MLIR offers its patterns through this test pass, whose shuffles are 32 lanes wide.
_STOCK = (
    "test-gpu-subgroup-reduce-lowering{{expand-to-shuffles target={}}},"
    "convert-vector-to-llvm"
)
_KERNEL = re.compile(
    r"^(?:\.visible \.entry )?(k\d+)[:(](.*?)^\t(?:s_endpgm|ret;)",
    re.MULTILINE | re.DOTALL,
)
# Waits do not count, nor does PTX's mov, which mostly renames registers.
_INSTRUCTION = re.compile(r"^\t(?!s_nop|s_delay_alu|s_wait|mov\.)[@a-z]", re.MULTILINE)
_BRANCH = re.compile(r"\b(bra|s_c?branch\w*)\b")


def count(
    calls: list[Call], chip: Target, first_pass: str, stem: Path
) -> dict[Call, int]:
    """Each call's instructions, less those of a kernel that only loads and stores."""
    types = list(dict.fromkeys(call.type for call in calls))
    jobs = [(call.type, subgroup_reduce(call, "%value", True)) for call in calls]
    source = ""
    for index, (type_, op) in enumerate(jobs + [(each, "") for each in types]):
        name, result = spell(type_), "%result" if op else "%value"
        body = [
            f"%value = llvm.load %from : !llvm.ptr<1> -> {name}",
            f"%result = {op}" if op else "",
            f"llvm.store {result}, %to : {name}, !llvm.ptr<1>",
        ]
        source += kernel(f"k{index}", name, body)
    ir = lower(f"gpu.module @counted {{\n{source}}}\n", chip, first_pass, stem)
    module = Tools().compile(ir, Build(chip), stem)
    assembly = (module.with_suffix(".s") if chip.assembles else module).read_text()
    if _BRANCH.search(assembly):
        raise ToolError(f"{first_pass} gave {chip.name} a branch, so no count is exact")
    sizes = [len(_INSTRUCTION.findall(code)) for _, code in _KERNEL.findall(assembly)]
    copies = dict(zip(types, sizes[len(calls) :], strict=True))
    return {call: size - copies[call.type] for call, size in zip(calls, sizes)}


def compare(chip: Target, types: list[str], folder: Path) -> dict[str, dict[Call, int]]:
    calls = [
        Call("reduce", op, Type.parse(type_), cluster, stride)
        for type_ in types
        for op in OPERATIONS[type_].split()
        for cluster, stride in SHAPES
        if cluster * stride <= chip.wave
    ]
    lowerings = {
        "xwave": ("convert-gpu-to-xwave", calls),
        "shuffles": (_STOCK.format("none"), [c for c in calls if c.cluster <= 32]),
    }
    if chip.assembles:
        # The DPP patterns take contiguous scalars, and their i8 crashes llc.
        scalars = [c for c in calls if not c.type.length and c.type.bits > 8]
        lowerings["DPP"] = (
            _STOCK.format(chip.cpu),
            [c for c in scalars if c.stride == 1],
        )
    return {
        name: count(subset, chip, first_pass, folder / name)
        for name, (first_pass, subset) in lowerings.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chip", nargs="+", type=target, default=map(target, CHIPS))
    parser.add_argument(
        "--type", nargs="+", choices=OPERATIONS, default=list(OPERATIONS)
    )
    options, longer = parser.parse_args(), []
    print("| Chip | Against | Cases | MLIR | xwave | Shorter | Equal | Longer |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for chip in options.chip:
        with TemporaryDirectory() as folder:
            counts = compare(chip, options.type, Path(folder))
        ours = counts.pop("xwave")
        for name, theirs in counts.items():
            gains = [size - ours[call] for call, size in theirs.items()]
            total = sum(theirs.values())
            cells = [chip.name, name, len(gains), total, total - sum(gains)]
            cells += [
                sum(g > 0 for g in gains),
                gains.count(0),
                sum(g < 0 for g in gains),
            ]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
            longer += [
                f"{chip.name}, {call.op} {call.type}, cluster {call.cluster}, "
                f"stride {call.stride}: {ours[call]}, but {size} by {name}"
                for call, size in theirs.items()
                if ours[call] > size
            ]
    print("", *longer, sep="\n")


if __name__ == "__main__":
    try:
        main()
    except ToolError as error:
        sys.exit(f"error: {error}")
