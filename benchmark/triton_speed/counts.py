"""Counts a kernel's machine instructions, without waits and padding."""

import re
from pathlib import Path

from wavetest.checks.counting import count
from wavetest.toolchain.tools import execute
from wavetest.triton import checking
from wavetest.triton.cases import Case
from wavetest.triton.simulation import Simulator


def in_code(case: Case, chip: str, compiler: str, folder: Path) -> int:
    binary = folder / "kernel"
    binary.write_bytes(case.compile(chip, compiler).kernel)
    if chip.startswith("sm_"):
        listing = execute("cuobjdump", "-sass", binary).stdout
        line = r"^ +/\*[0-9a-f]+\*/ +(?!NOP)(\S+)"
    else:
        listing = execute("llvm-objdump", "-d", binary).stdout
        line = r"^\t(?!s_code_end)(\w+)"
    mnemonics = re.findall(line, listing, re.MULTILINE)
    return count((mnemonic, "1") for mnemonic in mnemonics).instructions


def executed(case: Case, chip: str, compiler: str, folder: Path) -> int:
    """By all waves of one program, on random numbers."""
    simulator, tiles = Simulator(folder), checking.draw(case, "random", 1)
    simulator.launch(
        case.compile(chip, compiler), tiles, checking.expected(case, tiles)
    )
    return count(map(str.split, simulator.statistics.splitlines())).instructions
