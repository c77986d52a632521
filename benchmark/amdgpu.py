"""Counts the instructions and the cycles of wave reductions and scans on AMDGPU.

Compiles xwave's code and the peers', runs each in the simulator, checks
every lane's result, and prints a Markdown table for each chip. With --atomics, it compares
the atomic optimizer with stock's instead; with --operations, the header's scatters, sorts,
keys and combiners with shuffles.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import amdgpu_atomics
import amdgpu_operations
from amdgpu_baselines import Clang23, atomic_optimizer, dpp_reduction, shuffles

from wavetest.checks.counting import (
    STOCK_LLC,
    Meter,
    WrongResult,
    kernel,
    stock_loop,
    telling_inputs,
)
from wavetest.contract.calls import Call
from wavetest.contract.datatypes import Type
from wavetest.toolchain.targets import AMDGPU, Target
from wavetest.toolchain.tools import CHECKOUT, Build, ToolError, Tools, execute

CHIPS = ("gfx942", "gfx1100-w32", "gfx1100-w64", "gfx1250")
ROWS = [
    Call(kind, op, Type.parse(type_))
    for kind, type_, ops in (
        ("reduce", "i32", "add smin smax and or xor"),
        ("reduce", "f32", "fadd fminimumnum fmaximumnum"),
        ("reduce", "i64", "add"),
        ("reduce", "f64", "fadd"),
        ("scan", "i32", "add"),
        ("scan", "f32", "fadd"),
        ("scan", "i64", "add"),
    )
    for op in ops.split()
]
LEGEND = """\
Each cell is the instructions that one wave executes, then in brackets its `s_nop`,
`s_delay_alu` and `s_wait*`, then the cycles of `llvm-mca` unless there is a loop, all
less those of a kernel that only loads and stores.
"Full" passes the mask -1 and "any" passes `active.lanes()`. Both `wave.reduce` and the atomic
optimizer take any mask, and the optimizer's scan is exclusive. The `ds_bpermute`
butterfly and scan need a full wave; on gfx11 wave64 they join the two halves with
`v_permlane64` or `v_readlane`. A dash is an operation that the peer lacks, or compiles
to code that the chip cannot encode or would get wrong."""


@dataclass(frozen=True)
class Column:
    title: str
    tools: Tools
    # The instructions from %value to %result, or None if there is no such code.
    body: Callable[[Call], list[str] | None]
    selector: str = "dag"
    scan_kind: str = "scan"


def xwave(call: Call, any_mask: bool) -> list[str]:
    ir, lanes = call.type.ir, "%active" if any_mask else "-1"
    active = ["%active = call i64 @llvm.xwave.active.lanes()"] if any_mask else []
    operands = f"{ir} %value, i64 {lanes}, i32 0, i32 1, i32 0"
    return [*active, f"%result = call {ir} @{call.intrinsic}({operands})"]


def columns(target: Target, tools: Tools, folder: Path) -> list[Column]:
    stock = replace(tools, llc=STOCK_LLC)
    ours = [
        Column(
            f"xwave {mask}, {name}",
            tools,
            partial(xwave, any_mask=mask == "any"),
            selector,
        )
        for name, selector in (("SelectionDAG", "dag"), ("GlobalISel", "gisel"))
        for mask in ("full", "any")
    ]
    newer = Clang23(llc="clang-23", runner=tools.runner)
    atomic = partial(atomic_optimizer, target=target, folder=folder)
    return [
        *ours,
        Column("clang 23 `wave.reduce`", newer, partial(dpp_reduction, target=target)),
        Column("stock `wave.reduce` loop", stock, stock_loop),
        Column("stock atomic optimizer", stock, atomic, scan_kind="exscan"),
        Column("`ds_bpermute`", stock, partial(shuffles, target=target)),
    ]


def measure(column: Column, target: Target, folder: Path) -> list[str]:
    """Returns the column's cells."""
    calls = {
        f"{row.kind}_{row.op}_{row.type}": (
            replace(row, kind=column.scan_kind) if row.kind == "scan" else row
        )
        for row in ROWS
    }
    kernels = {
        name: kernel(name, call.type, body)
        for name, call in calls.items()
        if (body := column.body(call))
    }
    build, types = Build(target, column.selector), [row.type for row in ROWS]
    meter = Meter(
        column.tools, build, "".join(kernels.values()), types, folder / "column"
    )
    cells = dict.fromkeys(calls, "-")
    for name in kernels:
        call = calls[name]
        # The atomic optimizer starts a float scan from -0.0, where ours has +0.0.
        first_lane = int(call.kind == "exscan")
        inputs = telling_inputs(call, target.wave)
        cost = meter.measure(name, call, inputs, first_lane).cost
        cycles = meter.cycles(name, call.type)
        cells[name] = f"{cost.instructions} ({cost.waits})"
        cells[name] += "" if cycles is None else f" / {cycles}"
    return list(cells.values())


def print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_table(target: Target, tools: Tools, folder: Path) -> None:
    shown = columns(target, tools, folder)
    cells = [measure(column, target, folder) for column in shown]
    print(f"\n### {target.cpu}, wave{target.wave}\n")
    print_row(["Operation", *(column.title for column in shown)])
    print_row(["---", *["--:"] * len(shown)])
    for row, counts in zip(ROWS, zip(*cells, strict=True), strict=True):
        print_row([f"{row.kind} {row.type} {row.op}", *counts])


def main() -> None:
    with_dpp = [name for name in AMDGPU if name not in ("gfx600", "gfx700")]
    # gfx10 wave64 has no instruction to finish the butterfly with.
    chips = [name for name in with_dpp if name not in ("gfx1010-w64", "gfx1030-w64")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chip", nargs="+", choices=list(AMDGPU))
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument("--atomics", action="store_true")
    subject.add_argument("--operations", action="store_true")
    parser.add_argument(
        "--tools", type=Path, default=CHECKOUT / "build" / "bin", metavar="FOLDER"
    )
    options = parser.parse_args()
    if not options.atomics and not set(options.chip or ()) <= set(chips):
        parser.error(f"without --atomics, a chip must be one of {', '.join(chips)}")
    if options.operations:
        chips = options.chip or [*amdgpu_operations.CHIPS]
        if any(AMDGPU[chip].bpermute_reach < AMDGPU[chip].wave for chip in chips):
            parser.error("--operations needs a ds_bpermute that spans the wave")
    tools = Tools.in_folder(options.tools)
    try:
        execute(CHECKOUT / "scripts" / "setup-tools")
        with TemporaryDirectory() as folder:
            if options.atomics:
                targets = [AMDGPU[chip] for chip in options.chip or AMDGPU]
                amdgpu_atomics.print_table(targets, tools, Path(folder))
                return
            if options.operations:
                print(amdgpu_operations.LEGEND)
                for chip in chips:
                    amdgpu_operations.print_table(AMDGPU[chip], tools, Path(folder))
                return
            print(LEGEND)
            for chip in options.chip or CHIPS:
                print_table(AMDGPU[chip], tools, Path(folder))
    except (ToolError, WrongResult) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
