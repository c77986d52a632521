"""Counts the instructions that Intel's GPU compiler makes of reductions and scans.

Compiles xwave's code and a butterfly of shuffles with ocloc, and prints a Markdown
table. Nothing is executed. Fails unless xwave's code reaches the compiler's own wave
operation and is no longer than the butterfly.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wavetest.toolchain.tools import CHECKOUT, ToolError, execute

DEVICES = ("tgllp", "dg2", "pvc")
# By type: its letter in the name of an OpenCL function.
MANGLED = {"i32": "j", "i64": "m", "float": "f"}


class Row(NamedTuple):
    kind: str
    type: str
    op: str
    cluster: int = 0
    flags: str = ""

    def __str__(self) -> str:
        cluster = f", cluster {self.cluster}" * bool(self.cluster)
        return f"{self.kind} {self.type} {self.op} {self.flags}".strip() + cluster

    @property
    def wave_operation(self) -> str:
        if self.type == "i64":  # The compiler has only a library function for this.
            return "WaveShuffleIndex"
        if self.kind != "reduce":
            return "WavePrefix"
        return "WaveClustered" if self.cluster else "WaveAll"

    def combine(self, left: str, right: str) -> str:
        scalar = {"smin": "smin", "fminimumnum": "minnum"}.get(self.op)
        if scalar:
            operands = f"{self.type} {left}, {self.type} {right}"
            return f"call {self.type} @llvm.{scalar}({operands})"
        return f"{self.op} {self.type} {left}, {right}"


ROWS = [
    Row("reduce", "i32", "add"),
    Row("reduce", "i32", "smin"),
    Row("reduce", "i32", "xor"),
    Row("reduce", "i64", "add"),
    Row("reduce", "float", "fadd"),
    Row("reduce", "float", "fminimumnum"),
    Row("reduce", "float", "fminimumnum", flags="nnan nsz"),
    Row("reduce", "i32", "add", cluster=4),
    Row("reduce", "float", "fadd", cluster=8),
    Row("scan", "i32", "add"),
    Row("scan", "float", "fadd"),
]


def xwave(row: Row) -> Iterator[str]:
    yield (
        f"%result = call {row.flags} {row.type} @llvm.xwave.{row.kind}.{row.op}("
        f"{row.type} %value, i64 -1, i32 {row.cluster}, i32 1, i32 0)"
    )


def shuffle_name(kind: str, type_: str) -> str:
    name = "sub_group_shuffle_xor" if kind == "reduce" else "sub_group_shuffle_up"
    return f"_Z{len(name)}{name}{MANGLED[type_]}j"


def butterfly(row: Row, size: int) -> Iterator[str]:
    type_, partial = row.type, "%value"
    for step in range((row.cluster or size).bit_length() - 1):
        distance, both = 1 << step, f"%both{step}"
        yield (
            f"%other{step} = call spir_func {type_} @{shuffle_name(row.kind, type_)}("
            f"{type_} {partial}, i32 {distance})"
        )
        yield f"{both} = {row.combine(partial, f'%other{step}')}"
        if row.kind == "scan":
            yield f"%takes{step} = icmp uge i32 %lane, {distance}"
            choices = f"{type_} {both}, {type_} {partial}"
            both = f"%kept{step}"
            yield f"{both} = select i1 %takes{step}, {choices}"
        partial = both
    yield f"%result = freeze {type_} {partial}"


def kernel(name: str, type_: str, body: Iterator[str], size: int) -> str:
    lines = "\n  ".join(body)
    return f"""
define spir_kernel void @{name}(ptr addrspace(1) %in, ptr addrspace(1) %out)
    !intel_reqd_sub_group_size !{{i32 {size}}} {{
  %lane = call i32 @llvm.xwave.lane.id()
  %from = getelementptr {type_}, ptr addrspace(1) %in, i32 %lane
  %value = load {type_}, ptr addrspace(1) %from
  {lines}
  %to = getelementptr {type_}, ptr addrspace(1) %out, i32 %lane
  store {type_} %result, ptr addrspace(1) %to
  ret void
}}"""


def module(size: int) -> Iterator[str]:
    for type_ in MANGLED:
        copy = iter([f"%result = freeze {type_} %value"])
        yield kernel(f"copy_{type_}", type_, copy, size)
        for kind in ("reduce", "scan"):
            name = shuffle_name(kind, type_)
            yield f"declare spir_func {type_} @{name}({type_}, i32) convergent"
    for index, row in enumerate(ROWS):
        yield kernel(f"xwave{index}", row.type, xwave(row), size)
        yield kernel(f"butterfly{index}", row.type, butterfly(row, size), size)


def measure(binary: Path, device: str) -> Iterator[tuple[int, int]]:
    """For each row, the instructions of xwave's code and of the butterfly."""
    dump = binary.parent / device
    dump.mkdir()
    execute(
        *("ocloc", "compile", "-spirv_input", "-file", binary),
        *("-device", device, "-out_dir", dump),
        environment={"IGC_ShaderDumpEnable": "1", "IGC_DumpToCustomDir": str(dump)},
    )
    listings = "".join(path.read_text() for path in dump.glob("*.asm"))
    found = re.findall(r"//\.kernel (\w+).*?//\.instCount (\d+)", listings, re.DOTALL)
    counts = {name: int(count) for name, count in found}
    optimized = "".join(path.read_text() for path in dump.glob("*_optimized.ll"))
    bodies = dict(re.findall(r"\ndefine [^@]*@(\w+)(.*?)\n}", optimized, re.DOTALL))

    for index, row in enumerate(ROWS):
        if f"GenISA.{row.wave_operation}" not in bodies[f"xwave{index}"]:
            raise ToolError(f"{row} is no {row.wave_operation} on {device}")
        copy = counts[f"copy_{row.type}"]
        yield counts[f"xwave{index}"] - copy, counts[f"butterfly{index}"] - copy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", nargs="+", default=DEVICES)
    parser.add_argument("--subgroup-size", type=int, choices=(16, 32), default=16)
    parser.add_argument("--llc", default=CHECKOUT / "build" / "bin" / "llc")
    options = parser.parse_args()
    try:
        with TemporaryDirectory() as folder:
            source, binary = Path(folder, "waves.ll"), Path(folder, "waves.spv")
            source.write_text("\n".join(module(options.subgroup_size)))
            flags = ("-mtriple=spirv64", "-verify-machineinstrs", "-filetype=obj")
            execute(options.llc, *flags, source, "-o", binary)
            columns = [list(measure(binary, device)) for device in options.device]
    except ToolError as error:
        sys.exit(f"error: {error}")

    print(f"| Operation | Becomes | {' | '.join(options.device)} |")
    print(f"|---|---|{'--:|' * len(columns)}")
    for row, *cells in zip(ROWS, *columns, strict=True):
        counts = " | ".join(f"{ours} / {theirs}" for ours, theirs in cells)
        print(f"| {row} | `{row.wave_operation}` | {counts} |")
    if any(ours > theirs for column in columns for ours, theirs in column):
        sys.exit("error: a butterfly is shorter")


if __name__ == "__main__":
    main()
