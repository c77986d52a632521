"""Counts the machine instructions in the code of each function of counted.c."""

import re
from pathlib import Path

from ..checks.counting import count
from ..toolchain.languages import Clang
from ..toolchain.tools import execute

_SOURCE = Path(__file__).with_name("counted.c")


def _mnemonics(clang: Clang, folder: Path) -> dict[str, list[str]]:
    module = clang.compile(_SOURCE, folder)
    if clang.target.is_nvptx:
        binary = module.with_suffix(".cubin")
        execute("ptxas", f"-arch={clang.target.cpu}", module, "-o", binary)
        listing = execute("cuobjdump", "-sass", binary).stdout
        start, line = r"Function : (\w+)", r"^ +/\*[0-9a-f]+\*/ +(?!NOP)(\S+)"
    else:
        listing = execute("llvm-objdump", "-d", module).stdout
        start, line = r"<(\w+)>:", r"^\t(?!s_code_end)(\w+)"
    _, *parts = re.split(start, listing)
    return {
        name: re.findall(line, body, re.MULTILINE)
        for name, body in zip(parts[::2], parts[1::2], strict=True)
    }


def measure(clang: Clang, folder: Path) -> dict[str, int]:
    """Leaves out waits, padding, and the kernel's own load and store."""
    sizes = {
        name: count((mnemonic, "1") for mnemonic in mnemonics).instructions
        for name, mnemonics in _mnemonics(clang, folder).items()
    }
    frame = sizes.pop("increment") - 1
    return {name: size - frame for name, size in sorted(sizes.items())}
