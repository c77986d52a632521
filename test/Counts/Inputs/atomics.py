"""Checks that no atomic is longer than with stock LLVM: atomics.py CHIP..."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from wavetest.checks.atomics import ATOMICS, Ruler
from wavetest.toolchain.targets import AMDGPU
from wavetest.toolchain.tools import Tools

# One operation for each way to combine.
CHOSEN = [
    atomic
    for atomic in ATOMICS
    if atomic.op in ("add", "and", "max", "fadd", "fmin") and not atomic.uniform
]

faults = []
with TemporaryDirectory() as folder:
    for chip in sys.argv[1:]:
        ruler = Ruler(CHOSEN, AMDGPU[chip], Tools(), Path(folder))
        for strategy in ("DPP", "Iterative"):
            for selector in ("dag", "gisel"):
                compared = ruler.compare(strategy, selector)
                faults += [str(each) for each in compared if each.is_longer]
sys.exit("\n".join(faults) or None)
