"""The command line."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from triton import knobs
from xwave_triton import XWaveError

from ..toolchain.tools import ToolError
from . import checking
from .cases import CASES, Case
from .simulation import Simulator


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m wavetest.triton")
    parser.add_argument("chip", help="an AMDGPU chip, or sm_NN to only compile")
    names = [case.name for case in CASES]
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="CASE"
    )
    return parser.parse_args()


def _faults(case: Case, chip: str, folder: Path) -> list[str]:
    try:
        if case.is_simulated(chip):
            return checking.check(case, chip, Simulator(folder).launch, programs=4)
        case.compile(chip, "xwave")
    except (ToolError, XWaveError) as error:
        return [f"{case.name}: {error}"]
    return []


def main() -> int:
    options = _options()
    cases = [case for case in CASES if case.name in options.only]
    failures = 0
    with TemporaryDirectory() as folder:
        knobs.cache.dir = folder
        for case in cases:
            for fault in _faults(case, options.chip, Path(folder)):
                failures += 1
                print(f"FAIL: {fault}", flush=True)
    executed = sum(case.is_simulated(options.chip) for case in cases)
    print(f"compiled {len(cases)} kernels, executed {executed}, {failures} failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
