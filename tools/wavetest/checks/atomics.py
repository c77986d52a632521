"""Executes atomics that the lanes of an AMDGPU wave apply to one address.

The atomic optimizer keeps the order of the lanes, so the reference applies their values
one by one. The floats are such that no sum rounds.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..contract.datatypes import Type
from ..contract.floats import Format
from ..matrix import masks
from ..matrix.layout import Buffer
from ..toolchain.targets import Target
from ..toolchain.tools import Build, Tools
from .counting import STOCK_LLC, WrongResult, count

INTEGER_OPS = ("add", "sub", "and", "or", "xor", "max", "min", "umax", "umin")
FLOAT_OPS = ("fadd", "fsub", "fmax", "fmin")
TYPES = tuple(map(Type.parse, ("i32", "i64", "f32", "f64")))
# llc's flags for each strategy.
STRATEGIES = {
    "default": (),
    **{
        name: (f"-amdgpu-atomic-optimizer-strategy={name}",)
        for name in ("DPP", "Iterative", "None")
    },
}

_GLOBAL = "ptr addrspace(1)"
# Without these, most chips would make a loop of a float atomic.
_HINTS = "".join(
    f", !amdgpu.{hint} !{{}}"
    for hint in ("no.fine.grained.memory", "no.remote.memory", "ignore.denormal.mode")
)


@dataclass(frozen=True)
class Atomic:
    op: str
    type: Type
    # Whether the old value is used, and whether all lanes pass the same value.
    used: bool
    uniform: bool

    def __str__(self) -> str:
        use = "used" if self.used else "unused"
        return f"{self.op}_{self.type}_{use}" + "_uniform" * self.uniform

    def instruction(self, pointer: str, value: str) -> str:
        operands = f"{pointer}, {self.type.ir} {value}"
        return f'atomicrmw {self.op} {operands} syncscope("agent") monotonic{_HINTS}'

    def apply(self, old: int, value: int) -> int:
        """What memory holds after one lane's turn."""
        if form := self.type.format:
            if self.op in ("fadd", "fsub"):
                return form.add(old, value ^ form.sign * (self.op == "fsub"))
            numbers = [bits for bits in (old, value) if not form.is_nan(bits)]
            pick = min if self.op == "fmin" else max
            return pick(numbers, key=form.rank, default=old)
        results = {
            "add": old + value,
            "sub": old - value,
            "and": old & value,
            "or": old | value,
            "xor": old ^ value,
            "max": max(old, value, key=self.type.signed),
            "min": min(old, value, key=self.type.signed),
            "umax": max(old, value),
            "umin": min(old, value),
        }
        return results[self.op] & self.type.ones


ATOMICS = tuple(
    Atomic(op, type_, used, uniform)
    for uniform in (False, True)
    for type_ in TYPES
    for op in (FLOAT_OPS if type_.format else INTEGER_OPS)
    for used in (False, True)
)


def atomics_for(target: Target, in_lds: bool = False) -> list[Atomic]:
    """LLVM selects gfx9's instructions for gfx7's f64 extremes in global memory."""
    faulty = ("fmin", "fmax") if target.cpu == "gfx700" and not in_lds else ()
    return [a for a in ATOMICS if a.op not in faulty or a.type.bits != 64]


def _floats(rng: Random, op: str, form: Format, length: int, odd: bool) -> list[int]:
    numbers = [form.encode(rng.randrange(1, 1000) / 4) for _ in range(length)]
    if op in ("fadd", "fsub"):
        # These leave -0.0 as it is, where the other zero would not.
        zeros = [form.sign] + [form.sign * (op == "fadd")] * (length - 1)
        return zeros if odd else numbers
    if odd:
        rare = [0, form.sign, form.infinity, form.infinity | form.sign]
        return rng.choices([form.nan, *rare], [12, 1, 1, 1, 1], k=length)
    return [bits | form.sign * rng.getrandbits(1) for bits in numbers]


def _draw(rng: Random, atomic: Atomic, wave: int, odd: bool) -> tuple[int, list[int]]:
    """What memory holds at first, and each lane's value. `odd` asks for corner cases."""
    type_, length = atomic.type, wave + 1
    if type_.format:
        drawn = _floats(rng, atomic.op, type_.format, length, odd)
    elif atomic.op in ("and", "or"):
        fill = type_.ones * (atomic.op == "and")
        drawn = [fill ^ 1 << rng.randrange(type_.bits) for _ in range(length)]
    else:
        # The upper words tie, so that the lower ones decide.
        bits = type_.bits // 2 if odd else type_.bits
        drawn = [rng.getrandbits(bits) for _ in range(length)]
    return drawn[0], [drawn[1]] * wave if atomic.uniform else drawn[1:]


def _check(
    atomic: Atomic,
    mask: int,
    before: tuple[int, Sequence[int]],
    after: tuple[int, Sequence[int]],
    where: str,
) -> None:
    """Checks memory, and that each lane has the old value or else still its own."""
    memory, expected = before[0], list(before[1])
    for lane, value in enumerate(before[1]):
        if mask >> lane & 1:
            expected[lane] = memory if atomic.used else value
            memory = atomic.apply(memory, value)
    places = ["memory", *(f"lane {lane}" for lane in range(len(expected)))]
    form, show = atomic.type.format, atomic.type.show
    for place, right, found in zip(
        places, [memory, *expected], [after[0], *after[1]], strict=True
    ):
        if right != found and not (form and form.is_nan(right) and form.is_nan(found)):
            raise WrongResult(
                f"{atomic}, {where}, mask {mask:#x}: "
                f"{place} has {show(found)}, expected {show(right)}"
            )


def _pack(numbers: Sequence[int], size: int) -> bytes:
    return b"".join(bits.to_bytes(size, "little") for bits in numbers)


class Length(NamedTuple):
    """A whole kernel's instructions, without s_nop, s_delay_alu and s_wait*."""

    executed: int
    static: int


class Comparison(NamedTuple):
    atomic: Atomic
    build: Build
    strategy: str
    ours: Length
    stock: Length

    @property
    def is_longer(self) -> bool:
        """Stock's default is the loop, which has less code than a tree."""
        return self.ours.executed > self.stock.executed or (
            self.strategy != "default" and self.ours.static > self.stock.static
        )

    def __str__(self) -> str:
        where = f"{self.atomic}, {self.build}, {self.strategy}"
        return f"{where}: {self.ours}, but stock has {self.stock}"


def _plain_kernel(atomic: Atomic) -> str:
    ir = atomic.type.ir
    source = "%values" if atomic.uniform else "%own"
    return f"""
define amdgpu_kernel void @{atomic}({_GLOBAL} noalias %cell, {_GLOBAL} noalias %values) {{
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr {ir}, {_GLOBAL} %values, i32 %thread
  %value = load {ir}, {_GLOBAL} {source}
  %old = {atomic.instruction(f"{_GLOBAL} %cell", "%value")}
  {f"store {ir} %old, {_GLOBAL} %own" * atomic.used}
  ret void
}}
"""


def _stock_compiles(atomic: Atomic, target: Target, strategy: str) -> bool:
    """Stock gives two scans a DPP instruction with a scalar operand that gfx11 lacks."""
    faulty = str(atomic) in ("add_i64_used", "sub_i64_used")
    return not (faulty and target.name == "gfx1100-w64" and strategy == "DPP")


class Ruler:
    """Measures kernels that load a value, apply an atomic and store what it returns."""

    def __init__(
        self, atomics: Sequence[Atomic], target: Target, tools: Tools, folder: Path
    ) -> None:
        self.atomics = atomics
        self.target = target
        self.tools = tools
        self.stem = folder / "atomics"
        # Many builds give the same code, which has to run only once.
        self._known: dict[tuple[Atomic, str], Length] = {}

    def compare(self, strategy: str, selector: str) -> list[Comparison]:
        build = Build(self.target, selector, flags=STRATEGIES[strategy])
        ours = self._measure(self.atomics, self.tools, build)
        shared = [a for a in self.atomics if _stock_compiles(a, self.target, strategy)]
        stock = self._measure(shared, replace(self.tools, llc=STOCK_LLC), build)
        return [
            Comparison(atomic, build, strategy, ours[atomic], stock[atomic])
            for atomic in shared
        ]

    def _measure(
        self, atomics: Sequence[Atomic], tools: Tools, build: Build
    ) -> dict[Atomic, Length]:
        """Runs a full wave through each kernel, and checks the results."""
        source = "".join(map(_plain_kernel, atomics))
        module = tools.compile(source, build, self.stem)
        assembly = self.stem.with_suffix(".s").read_text()
        bodies = re.findall(
            r"^\w+: +; @.*?^\t\.section", assembly, re.DOTALL | re.MULTILINE
        )
        lengths = {}
        for atomic, body in zip(atomics, bodies, strict=True):
            key = (atomic, body)
            if key not in self._known:
                mnemonics = re.findall(r"^\t(\w+)", body, re.MULTILINE)
                static = count((mnemonic, "1") for mnemonic in mnemonics).instructions
                executed = _run_plain(atomic, tools, build, module)
                self._known[key] = Length(executed, static)
            lengths[atomic] = self._known[key]
        return lengths


def _run_plain(atomic: Atomic, tools: Tools, build: Build, module: Path) -> int:
    wave, size = build.target.wave, atomic.type.bits // 8
    first, values = _draw(Random(0), atomic, wave, odd=False)
    given = [_pack([first], size), _pack(values, size)]
    done = tools.launch(module, str(atomic), wave, given, ["--stats"])
    (last,), results = (Buffer(data, size).read(0, size) for data in done.buffers)
    where = f"{tools.llc} {build} {' '.join(build.flags)}"
    _check(atomic, (1 << wave) - 1, (first, values), (last, results), where)
    return count(map(str.split, done.report.splitlines())).instructions


# The masked kernel holds every value in eight bytes. Each atomic has a row of cells, one
# for each wave, and a row of values, one for each thread.
_SLOT = 8
_MASKS = 9
_WAVES = _MASKS + 2


def _masked_part(index: int, atomic: Atomic, wave: int, in_lds: bool) -> str:
    ir, local = atomic.type.ir, "ptr addrspace(3)"
    cell = f"{local} %local" if in_lds else f"{_GLOBAL} %cell.#"
    value = "%shared.#" if atomic.uniform else "%value.#"
    copy_in = f"%first.# = load {ir}, {_GLOBAL} %cell.#\n  store {ir} %first.#, {cell}"
    copy_out = f"%last.# = load {ir}, {cell}\n  store {ir} %last.#, {_GLOBAL} %cell.#"
    return f"""
  %cell.# = getelementptr i64, {_GLOBAL} %cell, i32 {index * _WAVES}
  %own.# = getelementptr i64, {_GLOBAL} %own, i32 {index * _WAVES * wave}
  %value.# = load volatile {ir}, {_GLOBAL} %own.#
  %shared.# = call {ir} @llvm.amdgcn.readfirstlane({ir} %value.#)
  {copy_in * in_lds}
  br i1 %calls, label %call.#, label %join.#
call.#:
  %old.# = {atomic.instruction(cell, value)}
  br label %join.#
join.#:
  %result.# = phi {ir} [{"%old.#" if atomic.used else "%value.#"}, %call.#], [%value.#, %start.#]
  store volatile {ir} %result.#, {_GLOBAL} %own.#
  {copy_out * in_lds}
  br label %start.{index + 1}
start.{index + 1}:""".replace(".#", f".{index}")


def _masked_kernel(atomics: Sequence[Atomic], wave: int, in_lds: bool) -> str:
    parts = (_masked_part(*item, wave, in_lds) for item in enumerate(atomics))
    return f"""
@lds = internal addrspace(3) global [{_WAVES} x i64] poison

define amdgpu_kernel void @masked({_GLOBAL} %cells, {_GLOBAL} %values, {_GLOBAL} %flags) {{
start.0:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %quotient = udiv i32 %thread, {wave}
  %wave = call i32 @llvm.amdgcn.readfirstlane(i32 %quotient)
  %cell = getelementptr i64, {_GLOBAL} %cells, i32 %wave
  %local = getelementptr i64, ptr addrspace(3) @lds, i32 %wave
  %own = getelementptr i64, {_GLOBAL} %values, i32 %thread
  %own.flag = getelementptr i8, {_GLOBAL} %flags, i32 %thread
  %flag = load i8, {_GLOBAL} %own.flag
  %calls = icmp ne i8 %flag, 0
  {"".join(parts)}
  ret void
}}
"""


def _chunks(numbers: Sequence[int], length: int) -> Iterator[Sequence[int]]:
    return (numbers[at : at + length] for at in range(0, len(numbers), length))


def check_masked(
    atomics: Sequence[Atomic], build: Build, in_lds: bool, rng: Random, folder: Path
) -> None:
    """Runs the atomics, in one kernel, on a wave for each kind of mask."""
    tools, wave = Tools(), build.target.wave
    roles = masks.region(rng, "branch", "active", (), wave, _MASKS * wave).roles
    chosen = [
        sum((role == 0) << lane for lane, role in enumerate(lanes))
        for lanes in _chunks(roles, wave)
    ]
    # The first two kinds, random and full, run again on corner cases.
    waves = [(mask, False) for mask in chosen] + [(mask, True) for mask in chosen[:2]]
    cases = [
        (atomic, mask, _draw(rng, atomic, wave, odd))
        for atomic in atomics
        for mask, odd in waves
    ]
    given = [
        _pack([first for *_, (first, _) in cases], _SLOT),
        _pack([value for *_, (_, values) in cases for value in values], _SLOT),
        bytes(mask >> lane & 1 for mask, _ in waves for lane in range(wave)),
    ]
    source = _masked_kernel(atomics, wave, in_lds)
    module = tools.compile(source, build, folder / "masked")
    done = tools.launch(module, "masked", _WAVES * wave, given)
    cells, results = (Buffer(data, _SLOT).read(0, _SLOT) for data in done.buffers[:2])
    where = f"{build} {' '.join(build.flags)}" + " in LDS" * in_lds
    for (atomic, mask, before), last, olds in zip(
        cases, cells, _chunks(results, wave), strict=True
    ):
        _check(atomic, mask, before, (last, olds), where)
