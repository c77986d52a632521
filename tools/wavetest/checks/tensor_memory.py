"""The 168 forms of the reducing load, and a check of their PTX.

No chip at hand has tensor memory, so the check interprets the PTX: the few instructions
that such a kernel holds, as the PTX manual describes them.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..contract import values
from ..contract.calls import Call
from ..contract.datatypes import Type
from ..contract.reference import Fold

_OFFSET = 24
_SIGN = 1 << 31
_FLOAT = Type.parse("f32").format


class Form(NamedTuple):
    shape: str
    length: int
    # The op of the reference.
    op: str
    absolute: bool = False

    @property
    def type(self) -> Type:
        return Type("f32" if self.op[0] == "f" else "i32", 32, self.length)

    @property
    def kernel(self) -> str:
        return f"k_{self.shape}_x{self.length}_{self.op}{'_abs' * self.absolute}"

    def ir(self) -> str:
        operands = [f"i64 {_OFFSET}"] * (self.shape == "16x32bx2")
        if self.type.format:
            flags = (self.absolute, not self.op.endswith("num"))
            operands += [f"i32 {int('max' in self.op)}"]
            operands += [f"i1 {int(flag)}" for flag in flags]
        else:
            operands += [f"i32 {('umin', 'umax', 'smin', 'smax').index(self.op)}"]
        pair = f"{{ {self.type.ir}, {self.type.element_ir} }}"
        name = f"{self.shape}.x{self.length}.{self.type.element}"
        return f"""\
define ptx_kernel void @{self.kernel}(ptr addrspace(6) %from, ptr addrspace(1) %to) {{
  %pair = call {pair} @llvm.xwave.tcgen05.ld.red.{name}(ptr addrspace(6) %from, {", ".join(operands)})
  call void @llvm.nvvm.tcgen05.wait.ld()
  store {pair} %pair, ptr addrspace(1) %to
  ret void
}}
"""


FORMS = [
    Form(shape, 2 << power, op, absolute)
    for shape, power, (op, absolute) in product(
        ("32x32b", "16x32bx2"),
        range(7),
        (
            *product(("umin", "umax", "smin", "smax"), [False]),
            *product(
                ("fminimumnum", "fmaximumnum", "fminimum", "fmaximum"), (False, True)
            ),
        ),
    )
]


def _pick(modifiers: Sequence[str], operands: Sequence[int]) -> int:
    """min or max, with any number of operands."""
    assert "ftz" not in modifiers and _FLOAT
    best = max if "max" in modifiers else min
    if "f32" not in modifiers:
        return best(operands, key=lambda bits: bits ^ _SIGN * ("s32" in modifiers))
    numbers = [
        bits & ~(_SIGN * ("abs" in modifiers))
        for bits in operands
        if not _FLOAT.is_nan(bits)
    ]
    if not numbers or ("NaN" in modifiers and len(numbers) < len(operands)):
        return _SIGN - 1
    return best(numbers, key=lambda bits: -bits if bits & _SIGN else bits)


def _interpret(code: str, form: Form, row: Sequence[int]) -> list[int]:
    """The words that a thread stores, if tensor memory holds `row` for it."""
    # A register is a list of words. Those in flight cannot be read.
    ready: dict[str, list[int]] = {}
    in_flight: dict[str, list[int]] = {}
    stored: dict[int, int] = {}
    for mnemonic, operands in re.findall(
        r"^\t([a-z][\w.:]*)\s*(.*);", code, re.MULTILINE
    ):
        parts = mnemonic.split(".")
        registers = re.findall(r"%\w+", re.sub(r"\[.*\]", "", operands))
        match parts:
            case ["tcgen05", "ld", *modifiers]:
                assert {form.shape, f"x{form.length}"} <= set(modifiers), mnemonic
                offset = f", {_OFFSET}" * (form.shape == "16x32bx2")
                assert operands.endswith(f"]{offset}"), operands
                words = [*row, _pick(modifiers, row)] if "red" in modifiers else row
                in_flight = {r: [w] for r, w in zip(registers, words, strict=True)}
            case ["tcgen05", "wait::ld", *_]:
                ready |= in_flight
            case ["min" | "max", *_]:
                ready[registers[0]] = [
                    _pick(parts, [ready[r][0] for r in registers[1:]])
                ]
            case ["abs", "f32"]:
                ready[registers[0]] = [ready[registers[1]][0] & ~_SIGN]
            case ["mov", "b64"] if operands.startswith("{"):
                halves = zip(registers[:2], ready[registers[2]], strict=True)
                ready |= {register: [word] for register, word in halves}
            case ["mov", _]:
                # Packing only renames, so it need not wait.
                for file in (ready, in_flight):
                    if all(r in file for r in registers[1:]):
                        file[registers[0]] = [w for r in registers[1:] for w in file[r]]
            case ["st", "global", *_]:
                address = re.search(r"\+(\d+)\]", operands)
                words = [word for register in registers for word in ready[register]]
                stored |= enumerate(words, int(address[1]) // 4 if address else 0)
            case ["ld", "param", *_] | ["ret"]:
                pass
            case _:
                raise AssertionError(f"{form.kernel} has {mnemonic}")
    return [stored[index] for index in range(form.length + 1)]


def _rows(form: Form, call: Call) -> Iterator[list[int]]:
    rng = Random(form.kernel)
    for _ in range(6):
        yield values.garbage(rng, call.type, form.length)
        yield values.inputs(rng, call, form.length)


def check(ptx: str) -> None:
    kernels = dict(
        re.findall(r"\.entry (\w+)\((.*?)^\}", ptx, re.MULTILINE | re.DOTALL)
    )
    for form in FORMS:
        call = Call("reduce", form.op, Type.parse(form.type.element))
        combine = Fold(call, wave=32).combine
        for row in _rows(form, call):
            *data, got = _interpret(kernels[form.kernel], form, row)
            wanted = reduce(combine, (w & ~(_SIGN * form.absolute) for w in row))
            floats = call.type.format
            both_nan = floats and floats.is_nan(got) and floats.is_nan(wanted)
            if data != row or not (got == wanted or both_nan):
                sys.exit(f"{form.kernel} on {row}: {data}, {got:#x}, not {wanted:#x}")
    print(f"{len(FORMS)} forms are right")


if __name__ == "__main__":
    if sys.argv[1:]:
        check(Path(sys.argv[1]).read_text())
    else:
        print(*(form.ir() for form in FORMS), sep="\n")
