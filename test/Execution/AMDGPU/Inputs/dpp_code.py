"""Compiles small functions with and without the DPP combiner, and compares them."""

import re
import subprocess
from collections.abc import Sequence
from tempfile import NamedTemporaryFile

from simulator import TRIPLE, Chip, compile_ir

Listing = dict[str, list[str]]

_FILLERS = ("s_nop", "s_wait", "s_delay_alu", "s_endpgm", "s_code_end", "s_setreg")
_DPP_CONTROLS = r" (quad_perm|row_\w+|bank_mask|bound_ctrl):\S+"


def split_functions(text: str) -> Listing:
    """The instructions of each function in assembly or a disassembly, less the waits."""
    listing: Listing = {}
    for line in text.splitlines():
        code = re.split(r"//|;", line)[0].strip()
        if label := re.fullmatch(r"(?:\w+ <)?(case\d+)>?:", code):
            lines = listing[label[1]] = []
        elif re.match(r"[a-z]+_\w+( |$)", code) and not code.startswith(_FILLERS):
            lines.append(code)
    return listing


def disassemble(chip: Chip, module: bytes, features: str = "") -> Listing:
    with NamedTemporaryFile() as file:
        file.write(module)
        file.flush()
        attributes = f"--mattr=+wavefrontsize{chip.lanes}{features}"
        command = ["llvm-objdump", "-d", f"--mcpu={chip.name}", attributes, file.name]
        return split_functions(subprocess.check_output(command, text=True))


def refused(chip: Chip, assembly: str, features: str) -> set[str]:
    """The functions of `assembly` that have an instruction which the chip lacks."""
    command = ["llvm-mc", f"-triple={TRIPLE}", "-filetype=null", *chip.flags]
    done = subprocess.run(
        [*command, f"-mattr={features}"],
        input=assembly,
        text=True,
        capture_output=True,
        check=False,
    )
    owners, owner = [], ""
    for line in assembly.splitlines():
        owner = label[1] if (label := re.match(r"(case\d+):", line)) else owner
        owners.append(owner)
    numbers = re.findall(r"^<stdin>:(\d+):\d+: error", done.stderr, re.MULTILINE)
    return {owners[int(number) - 1] for number in numbers}


def listing_of(chip: Chip, source: str, features: str, *flags: str) -> Listing:
    module = compile_ir("llc", chip, source, f"-mattr={features}", *flags)
    return disassemble(chip, module, features)


def dpp_controls(lines: Sequence[str]) -> set[str]:
    return {
        "".join(each[0] for each in re.finditer(_DPP_CONTROLS, line))
        for line in lines
        if "_dpp" in line
    }


def operation(line: str) -> tuple[str, list[str]]:
    """A mnemonic and its operands and modifiers, whatever their encoding."""
    mnemonic, *words = re.split(r",? +", re.sub(_DPP_CONTROLS, "", line))
    return re.sub(r"(_e32|_e64|_dpp)+$", "", mnemonic), words
