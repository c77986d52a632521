"""Compiles kernels of the matrix with and without debug information, and compares them.

usage: debug_info.py CHIP...
"""

import re
import sys
from dataclasses import replace
from difflib import unified_diff
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from wavetest.emit import emit
from wavetest.plan import plan
from wavetest.targets import AMDGPU
from wavetest.tools import Build, Tools


def instructions(source: str, build: Build, stem: Path) -> list[str]:
    Tools().compile(source, build, stem)
    text = stem.with_suffix(".s").read_text()
    return re.findall(r"^\t([a-z]\w+_[^;\n]*?)\s*(?:;.*)?$", text, re.MULTILINE)


faults = []
with TemporaryDirectory() as folder:
    for chip in sys.argv[1:]:
        target = AMDGPU[chip]
        kernels = iter(plan(target, 0, 1, {"selector": ["dag"]}))
        for selector, level in product(("dag", "gisel"), range(4)):
            source, build = emit(next(kernels)), Build(target, selector, level)
            plain, debug = (
                instructions(source, replace(build, debug=each), Path(folder, "k"))
                for each in (False, True)
            )
            assert len(plain) > 100, "the kernel has no code"
            if plain != debug:
                changes = [*unified_diff(plain, debug, n=1, lineterm="")]
                faults.append("\n".join([f"{build}: -g changes the code", *changes[:20]]))
sys.exit("\n".join(faults) or 0)
