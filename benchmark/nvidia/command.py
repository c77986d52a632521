"""The command line that the benchmarks share: `prepare FOLDER`, then `run FOLDER`."""

import argparse
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from .driver import DriverError
from .measure import WrongResult

# Takes the folder and the chip.
Command = Callable[[Path, str], None]


def main(module: str, description: str | None, prepare: Command, run: Command) -> None:
    commands = {"prepare": prepare, "run": run}
    parser = argparse.ArgumentParser(f"python3 -m {module}", description=description)
    parser.add_argument("command", choices=commands)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--chip", default="sm_90", help="the GPU's (default: sm_90)")
    options = parser.parse_args()
    try:
        commands[options.command](options.folder, options.chip)
    except (OSError, subprocess.CalledProcessError, DriverError, WrongResult) as error:
        sys.exit(f"error: {error}")
