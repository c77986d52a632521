"""Every opcode that has a DPP form, from the tables that TableGen made for the build."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from simulator import Chip

# The columns of getMCOpcodeGen, and a bit of TSFlags, as in SIDefines.h.
_VI, _GFX9, _GFX10, _GFX90A, _GFX940, _GFX11, _GFX12, _GFX1250 = 1, 5, 6, *range(8, 13)
_RENAMED_IN_GFX9 = 1 << 44


class Operand(NamedTuple):
    name: str
    # Empty for an immediate.
    register_class: str


class Opcode(NamedTuple):
    name: str
    results: list[Operand]
    operands: list[Operand]
    reads: list[str]
    writes: list[str]
    commutes: bool
    renamed_in_gfx9: bool
    families: set[int]

    def may_be_on(self, chip: Chip) -> bool:
        """Whether the chip's family encodes it. The chip may still lack it."""
        first = _GFX9 if chip.generation == 9 and self.renamed_in_gfx9 else _VI
        families = {
            "gfx90a": {first, _GFX9, _GFX90A},
            "gfx942": {first, _GFX9, _GFX90A, _GFX940},
            "gfx950": {first, _GFX9, _GFX90A, _GFX940},
            "gfx1250": {_GFX12, _GFX1250},
        }
        usual = {10: _GFX10, 11: _GFX11, 12: _GFX12}.get(chip.generation, first)
        return bool(self.families & families.get(chip.name, {usual}))


def _table(text: str, start: str) -> str:
    """The first braced table after `start`."""
    begin = text.index("= {", text.index(start))
    return text[begin + 3 : text.index("};", begin)]


def load() -> list[Opcode]:
    cache = Path(os.environ["XWAVE_CACHE"])
    (path,) = cache.glob("objects-*/lib/Target/AMDGPU/AMDGPUGenInstrInfo.inc")
    text = path.read_text()

    descriptions, implicit, operands = _table(text, "Table AMDGPUDescs =").split(
        "}, {\n", 2
    )
    registers = [name.lower() for name in re.findall(r"AMDGPU::(\w+)", implicit)]
    classes = re.findall(r"\{ (?:AMDGPU::(\w+)|-?\d+),", operands)
    layout_of = re.findall(r"\d+", _table(text, "getInstructionIndexForOpLookup("))
    layouts = [
        re.findall(r"OpName::(\w+)", row)
        for row in _table(text, "int16_t Idx) {").strip().splitlines()
    ]
    encodings = {
        row[0]: {column for column, real in enumerate(row[1:]) if "(" not in real}
        for line in re.findall(r"\{ (V_.*) \}", _table(text, "int getMCOpcodeGen("))
        for row in [line.split(", ")]
    }
    rows = {
        name: fields.split(",\t")
        for fields, name in re.findall(r"\{ (.*) \},  // (V_\w+)", descriptions)
    }

    opcodes = []
    for name, families in encodings.items():
        stem = re.sub("_e(32|64)$", "", name)
        if not {f"{stem}_dpp", f"{stem}_e64_dpp"} & rows.keys():
            continue
        number, count, results, _, _, reads, writes = map(int, rows[name][:7])
        first_class, first_register = int(rows[name][7].split()[-1]), int(rows[name][8])
        names = layouts[int(layout_of[number])]
        explicit = [Operand(names[i], classes[first_class + i]) for i in range(count)]
        used = registers[first_register : first_register + reads + writes]
        flags, target_flags = rows[name][9].split(", ")
        opcodes.append(
            Opcode(
                name,
                explicit[:results],
                explicit[results:],
                used[:reads],
                used[reads:],
                "Commutable" in flags,
                bool(int(target_flags.removesuffix("ULL"), 16) & _RENAMED_IN_GFX9),
                families,
            )
        )
    return opcodes
