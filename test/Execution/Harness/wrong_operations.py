"""The matrix and the random kernels each notice a compiler that gets an operation wrong.

A fault changes the calls in the IR before llc sees it, and the reference keeps to the
kernel as it was drawn.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wavetest.fuzz import batch
from wavetest.matrix.plan import plan
from wavetest.matrix.program import MatrixProgram
from wavetest.toolchain.suite import Program
from wavetest.toolchain.targets import AMDGPU
from wavetest.toolchain.tools import Build, Tools

TARGET = AMDGPU["gfx1100-w32"]
# Not every kernel has values that show a fault.
ATTEMPTS = 12


class Fault(NamedTuple):
    # Matches from the end of "@llvm.xwave." on.
    pattern: str
    replacement: str
    # The matrix's filters.
    filters: str


FAULTS = {
    "halving pairs neighbours first": Fault(
        r"(reduce\.fadd\..*, i32) 3\)", r"\1 2)", "kind=reduce op=fadd strategy=3"
    ),
    "a scatter pairs neighbours first": Fault(
        r"(reduce\.scatter\.f(?:add|mul)\..*, i32) 3\)",
        r"\1 2)",
        "kind=reduce.scatter op=fadd strategy=3",
    ),
    "a segment has no head": Fault(
        r"(segmented\..*, i1) %\w+(, i32)", r"\1 false\2", "kind=segmented.reduce"
    ),
    "a segment's scan includes the caller": Fault(
        r"segmented\.exscan", "segmented.scan", "kind=segmented.exscan"
    ),
    "all lanes are peers": Fault(
        r"(keyed\..*, (i64 \S+)) i64 %\w+,", r"\1 \2", "kind=keyed.scan"
    ),
    "all keys match": Fault(
        r"(match\.\w+\([^%]*)%\w+(, i64 \S+ i32)", r"\1zeroinitializer\2", "kind=match"
    ),
    "a signed index is unsigned": Fault(r"(arg\..*, i1) 1\)", r"\1 0)", "kind=arg"),
    "a NaN wins": Fault(
        r"(arg\.fm..imum)num", r"\1", "kind=arg op=fmaximumnum type=f32"
    ),
    "a tile's mask names the wave": Fault(
        r"(reduce\.add\.i32\(i32 \S+ i64) %\w+(, i32 0, i32 1,)",
        r"\1 -1\2",
        "kind=reduce op=add type=i32 mask=tile context=straight shape=0x1",
    ),
}


class Unaffected(Exception):
    """The program has no call that the fault changes."""


@dataclass(frozen=True, kw_only=True)
class FaultyTools(Tools):
    fault: Fault

    def compile(self, source: str, build: Build, stem: Path) -> Path:
        source = re.sub(r"declare .*@llvm\.xwave\..*", "", source)
        pattern = rf"(?<=@llvm\.xwave\.){self.fault.pattern}"
        source, changes = re.subn(pattern, self.fault.replacement, source)
        if not changes:
            raise Unaffected
        return super().compile(source, build, stem)


def matrix(fault: Fault) -> Iterator[Program]:
    words = f"{fault.filters} selector=dag level=2 source=divergent".split()
    filters = {name: [value] for name, value in (word.split("=") for word in words)}
    for index, kernel in enumerate(plan(TARGET, 0, 0.03, filters)):
        yield MatrixProgram(kernel, "", index)


def random_kernels() -> Iterator[Program]:
    for number in range(3000):
        (alone,) = batch.plan(Build(TARGET), 0, [number], 8, "")
        yield replace(alone, builds=alone.builds[:1])


def mismatches(
    programs: Iterable[Program], tools: Tools, folder: Path
) -> Iterator[bool]:
    for program in programs:
        try:
            module = program.compile(tools, folder)
        except Unaffected:
            continue
        yield any("expected:" in report for report in program.check(tools, module))


missed = []
with TemporaryDirectory() as name:
    for title, fault in FAULTS.items():
        tools = FaultyTools(fault=fault)
        for suite, programs in ("matrix", matrix(fault)), ("random", random_kernels()):
            if not any(islice(mismatches(programs, tools, Path(name)), ATTEMPTS)):
                missed.append(f"{suite} misses that {title}")
sys.exit("\n".join(missed) or None)
