"""Compiles kernels with and without debug information, and compares their code.

Debug values disturb LLVM's schedulers and allocators. So a kernel of the matrix has to
keep its wave instructions, and one with only masked trees has to keep all.

usage: debug_info.py CHIP...
"""

import re
import sys
from collections.abc import Callable
from dataclasses import replace
from difflib import unified_diff
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from wavetest.checks.counting import kernel
from wavetest.contract.datatypes import Type
from wavetest.matrix.emit import emit
from wavetest.matrix.plan import plan
from wavetest.toolchain.targets import AMDGPU
from wavetest.toolchain.tools import Build, Tools

WAVE_INSTRUCTION = r"_dpp |permlane|ds_swizzle|ds_bpermute|or_saveexec.* -1$"
TREES = "".join(
    kernel(
        f"{kind}_{op}",
        type_,
        [
            "%lanes = call i64 @llvm.xwave.active.lanes()",
            (
                f"%result = call {type_.ir} @llvm.xwave.{kind}.{op}"
                f"({type_.ir} %value, i64 %lanes, i32 0, i32 1, i32 2)"
            ),
        ],
    )
    for kind in ("reduce", "scan", "exscan")
    for op, name in (("add", "i32"), ("umin", "i64"), ("fadd", "f32"), ("fmul", "f64"))
    for type_ in [Type.parse(name)]
)


def instructions(source: str, build: Build) -> list[str]:
    with TemporaryDirectory() as folder:
        Tools().compile(source, build, Path(folder, "k"))
        text = Path(folder, "k.s").read_text("latin-1")
    return re.findall(r"^\t([a-z]+_[^;\n]*?)\s*(?:;.*)?$", text, re.MULTILINE)


def wave_instructions(source: str, build: Build) -> list[str]:
    return sorted(
        re.sub(r"\b([sv]\d+|[sv]\[\S+\]|vcc\w*)", "R", line)
        for line in instructions(source, build)
        if re.search(WAVE_INSTRUCTION, line)
    )


def changes(view: Callable[[str, Build], list[str]], source: str, build: Build) -> str:
    plain, debug = (view(source, replace(build, debug=each)) for each in (False, True))
    assert plain, "there is nothing to compare"
    lines = [*unified_diff(plain, debug, n=1, lineterm="")][:20]
    return "\n".join([f"{build}: -g changes the code", *lines]) if lines else ""


faults = []
for chip in sys.argv[1:]:
    target = AMDGPU[chip]
    kernels = iter(plan(target, 0, 1, {"selector": ["dag"]}))
    for selector, level in product(("dag", "gisel"), range(4)):
        build = Build(target, selector, level)
        faults.append(changes(instructions, TREES, build))
        faults.append(changes(wave_instructions, emit(next(kernels)), build))
sys.exit("\n".join(filter(None, faults)) or 0)
