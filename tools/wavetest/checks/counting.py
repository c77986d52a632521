"""Counts the AMDGPU instructions that one operation executes, and checks its result.

The count is that of a kernel which loads a value in each lane, applies the operation
and stores the result, less that of the same kernel without the operation.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..contract import values
from ..contract.calls import Call
from ..contract.datatypes import Type
from ..contract.reference import Fold
from ..matrix.layout import Buffer
from ..toolchain.targets import Target
from ..toolchain.tools import Build, Tools, execute

STOCK_LLC = "llc-22"
_WAITS = ("s_nop", "s_delay_alu", "s_wait")


class WrongResult(Exception):
    pass


class Cost(NamedTuple):
    instructions: int
    # s_nop, s_delay_alu and s_wait*, which are not among the instructions.
    waits: int


class Measurement(NamedTuple):
    cost: Cost
    results: list[int]


def count(executed: Iterable[Sequence[str]]) -> Cost:
    """The cost of some mnemonics, each with how often it runs."""
    counts = Counter[bool]()
    for mnemonic, times in executed:
        counts[mnemonic.startswith(_WAITS)] += int(times)
    return Cost(counts[False], counts[True])


def mca_cycles(assembly: Path, name: str, target: Target) -> int | None:
    """The cycles of a kernel in llvm-mca's model, or None if it has a branch."""
    body = assembly.read_text().split(f"\n{name}:")[1].split("s_endpgm")[0]
    if "s_cbranch" in body:
        return None
    path = assembly.with_suffix(".mca")
    path.write_text(body)
    chip = [f"-mtriple={target.triple}", *target.flags]
    report = execute("llvm-mca-22", *chip, "-iterations=1", path).stdout
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0])


def kernel(name: str, type_: Type, body: Sequence[str]) -> str:
    """The kernel around instructions that turn %value into %result."""
    buffer, ir = "ptr addrspace(1)", type_.ir
    lines = (
        f"define amdgpu_kernel void @{name}({buffer} noalias %in, {buffer} noalias %out) {{",
        "%thread = call i32 @llvm.amdgcn.workitem.id.x()",
        f"%from = getelementptr {ir}, {buffer} %in, i32 %thread",
        f"%value = load {ir}, {buffer} %from",
        *body,
        f"%to = getelementptr {ir}, {buffer} %out, i32 %thread",
        f"store {ir} %result, {buffer} %to",
        "ret void",
    )
    return "\n  ".join(lines) + "\n}\n"


def wave_reduce(call: Call, strategy: int) -> list[str]:
    renamed = {
        "smin": "min",
        "smax": "max",
        "fminimumnum": "fmin",
        "fmaximumnum": "fmax",
    }
    name, ir = f"{renamed.get(call.op, call.op)}.{call.type}", call.type.ir
    operands = f"{ir} %value, i32 {strategy}"
    return [f"%result = call {ir} @llvm.amdgcn.wave.reduce.{name}({operands})"]


def stock_loop(call: Call) -> list[str] | None:
    """Calls the wave.reduce of LLVM 22.1.8, if it compiles the op and the type."""
    compiles = call.kind == "reduce" and str(call.type) in ("i32", "i64", "f32")
    return wave_reduce(call, strategy=1) if compiles else None


def telling_inputs(call: Call, wave: int) -> list[int]:
    """Values with one right result in any order, which most wrong code would miss."""
    rng, form, bits = Random(0), call.type.format, call.type.bits
    if form:
        return values.exact_floats(rng, call.op, form, wave)
    if call.op in ("and", "or"):
        fill = call.type.ones if call.op == "and" else 0
        return [fill ^ (lane % 3 == 0) << lane // 3 for lane in range(wave)]
    return [rng.getrandbits(bits) for _ in range(wave)]


class Meter:
    """Measures the kernels of one module."""

    def __init__(
        self, tools: Tools, build: Build, source: str, types: Sequence[Type], stem: Path
    ) -> None:
        self.tools = tools
        self.build = build
        for type_ in dict.fromkeys(types):
            copy = f"%result = bitcast {type_.ir} %value to {type_.ir}"
            source += kernel(f"copy_{type_}", type_, [copy])
        self.module = tools.compile(source, build, stem)
        self._copy_costs = {
            type_: self._run(f"copy_{type_}", type_, [0] * build.target.wave).cost
            for type_ in dict.fromkeys(types)
        }

    def _run(self, name: str, type_: Type, inputs: Sequence[int]) -> Measurement:
        size = type_.bits // 8
        given = b"".join(bits.to_bytes(size, "little") for bits in inputs)
        buffers = [given, b"\xa5" * len(given)]
        done = self.tools.launch(self.module, name, len(inputs), buffers, ["--stats"])
        results = Buffer(done.buffers[1], size).read(0, size)
        return Measurement(count(map(str.split, done.report.splitlines())), results)

    def cycles(self, name: str, type_: Type) -> int | None:
        """What llvm-mca gives a kernel beyond the one that only copies."""
        assembly, target = self.module.with_suffix(".s"), self.build.target
        whole = mca_cycles(assembly, name, target)
        copy = mca_cycles(assembly, f"copy_{type_}", target)
        return None if whole is None or copy is None else whole - copy

    def measure(
        self, name: str, call: Call, inputs: Sequence[int], first_lane: int = 0
    ) -> Measurement:
        """Runs a full wave through a kernel that must compute what `call` does.

        Lanes before `first_lane` may get anything.
        """
        cost, results = self._run(name, call.type, inputs)
        expected = Fold(call, len(inputs)).results(dict(enumerate(inputs)))
        for lane in range(first_lane, len(inputs)):
            allowed = expected[lane]
            if not allowed.admits(call.type.format, results[lane]):
                raise WrongResult(
                    f"@{name} from {self.tools.llc}, {self.build}: lane {lane} has "
                    f"{call.type.show(results[lane])}, expected {allowed.describe(call.type)}"
                )
        copy = self._copy_costs[call.type]
        net = Cost(cost.instructions - copy.instructions, cost.waits - copy.waits)
        return Measurement(net, results)
