"""The command line."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from triton import knobs
from xwave_triton import XWaveError

from wavetest.toolchain.tools import ToolError
from wavetest.triton.cases import CASES
from wavetest.triton.compilers import COMPILERS

from . import compiling, counts, table

_TASKS = {
    "counts": "instructions in the code",
    "executed": "instructions that the AMDGPU simulator executes",
    "compile": "the time to compile",
    "gpu": "results and times on an NVIDIA GPU; needs PyTorch",
    "torch": "the same for torch.compile; needs xwave_triton to be installed",
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m benchmark.triton_speed")
    tasks = ". ".join(f"{name}: {text}" for name, text in _TASKS.items())
    parser.add_argument("task", choices=_TASKS, help=tasks)
    parser.add_argument("--chips", nargs="+", default=["gfx942", "gfx1100", "sm_90"])
    names = [case.name for case in CASES]
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="CASE"
    )
    return parser.parse_args()


def _succeeds(options: argparse.Namespace, folder: Path) -> bool:
    cases = [case for case in CASES if case.name in options.only]
    if options.task == "gpu":
        from . import device

        return device.run(cases)
    if options.task == "torch":
        from . import inductor

        return inductor.run(folder)
    for chip in options.chips:
        if options.task == "compile":
            times = {case.name: compiling.milliseconds(case, chip) for case in cases}
            table.show(f"{chip}: milliseconds to compile", times)
            continue
        is_static = options.task == "counts"
        measure = counts.in_code if is_static else counts.executed
        sizes = {
            case.name: {each: measure(case, chip, each, folder) for each in COMPILERS}
            for case in cases
            if is_static or case.is_simulated(chip)
        }
        if sizes:
            table.show(f"{chip}: {_TASKS[options.task]}", sizes)
    return True


if __name__ == "__main__":
    try:
        with TemporaryDirectory() as scratch:
            knobs.cache.dir = scratch
            sys.exit(0 if _succeeds(_options(), Path(scratch)) else 1)
    except (ToolError, XWaveError) as error:
        sys.exit(f"error: {error}")
