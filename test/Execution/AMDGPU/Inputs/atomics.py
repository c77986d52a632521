"""Executes every optimized atomic under each kind of mask: atomics.py SEED [CHIP...]"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from wavetest.checks.atomics import STRATEGIES, atomics_for, check_masked
from wavetest.toolchain.targets import AMDGPU
from wavetest.toolchain.tools import Build

rng = Random(sys.argv[1])
with TemporaryDirectory() as folder:
    for chip in sys.argv[2:] or AMDGPU:
        # The default is the tree, where the chip has DPP.
        selectors = rng.sample(("dag", "gisel"), 2)
        places = rng.sample((False, True), 2)
        for strategy, selector, in_lds in zip(
            ("default", "Iterative"), selectors, places
        ):
            level = rng.choice((1, 2, 3))
            build = Build(AMDGPU[chip], selector, level, flags=STRATEGIES[strategy])
            check_masked(
                atomics_for(build.target, in_lds), build, in_lds, rng, Path(folder)
            )
