"""The command line."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..toolchain import suite
from ..toolchain.languages import Clang
from ..toolchain.targets import target
from ..toolchain.tools import ToolError, Tools
from . import counts
from .program import GPUIntrinProgram


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m wavetest.gpuintrin")
    parser.add_argument("target", type=target, help="sm_NN, or an AMDGPU chip")
    parser.add_argument("-O", dest="level", type=int, choices=range(4), default=2)
    parser.add_argument("--seeds", type=int, default=2, help="how many to run")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--prepare",
        type=Path,
        metavar="FOLDER",
        help="only compile, for python3 -m wavetest run",
    )
    mode.add_argument(
        "--count", action="store_true", help="only print how long the code is"
    )
    options = parser.parse_args()
    if options.target.is_spirv or options.seeds < 1:
        parser.error("this needs AMDGPU or NVPTX, and at least one seed")
    return options


def _print_counts(clangs: Sequence[Clang], folder: Path) -> None:
    columns = [counts.measure(clang, folder) for clang in clangs]
    print(f"{'':16}", *(f"{clang.compiler:>5}" for clang in clangs))
    for name in columns[0]:
        print(f"{name:16}", *(f"{column[name]:5}" for column in columns))


def _succeeds(options: argparse.Namespace, folder: Path) -> bool:
    chip, tools = options.target, Tools()
    # Stock's shuffles do not compile without ds_bpermute.
    compilers = [*["stock"] * bool(chip.is_nvptx or chip.bpermute_reach), "xwave"]
    clangs = [Clang(chip, "c", options.level, each) for each in compilers]
    if options.count:
        _print_counts(clangs, folder)
        return True
    programs = [GPUIntrinProgram(clang, range(options.seeds)) for clang in clangs]
    if options.prepare:
        return suite.prepare(programs, tools, options.prepare)
    return suite.prepare(programs, tools, folder) and suite.run(tools, folder)


if __name__ == "__main__":
    try:
        with TemporaryDirectory() as scratch:
            sys.exit(0 if _succeeds(_options(), Path(scratch)) else 1)
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")
