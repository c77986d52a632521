"""Executes gpu.subgroup_reduce and gpu.shuffle through the pipeline of docs/mlir.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..contract import values
from ..contract.allowed import ANYTHING, Allowed, exactly
from ..contract.calls import Call
from ..contract.datatypes import Type
from ..contract.reference import Fold
from ..matrix.layout import Buffer
from ..toolchain.targets import Target
from ..toolchain.tools import CHECKOUT, Build, Tools, execute

PLUGIN = CHECKOUT / "build" / "lib" / "libXWaveMLIR.so"

# The gpu dialect's name for each op of the reference that it has.
INTEGER_KINDS = {
    **{op: op for op in ("add", "mul", "and", "or", "xor")},
    "umin": "minui",
    "umax": "maxui",
    "smin": "minsi",
    "smax": "maxsi",
}
FLOAT_KINDS = {
    "fadd": "add",
    "fmul": "mul",
    "fminimumnum": "minnumf",
    "fmaximumnum": "maxnumf",
    "fminimum": "minimumf",
    "fmaximum": "maximumf",
}

_POINTER = "!llvm.ptr<1>"
# A case has this many bytes in each thread's record: the value, then a word that is
# the offset or the condition on the way in, and the validity on the way out.
_SLOT, _WORD = 32, 16
_UNTOUCHED = b"\xa5"


def lower(source: str, target: Target, first_pass: str, stem: Path) -> str:
    """Takes a gpu.module to optimized LLVM IR."""
    if target.is_spirv:
        device = "convert-gpu-to-llvm-spv{use-64bit-index}"
    elif target.name.startswith("sm_"):
        device = "convert-gpu-to-nvvm"
    else:
        device = f"convert-gpu-to-rocdl{{chipset={target.cpu}}}"
    passes = f"{first_pass},convert-scf-to-cf,gpu.module({device})"
    finish = "xwave-extract-gpu-module,convert-to-llvm,reconcile-unrealized-casts"
    given, lowered, ir = (stem.with_suffix(s) for s in (".mlir", ".llvm.mlir", ".ll"))
    given.write_text(source)
    execute(
        *("mlir-opt", given, "-o", lowered),
        *(f"--load-{part}-plugin={PLUGIN}" for part in ("dialect", "pass")),
        f"--pass-pipeline=builtin.module({passes},{finish})",
    )
    execute("mlir-translate", lowered, "--mlir-to-llvmir", "-o", ir)
    flags = [f"-mtriple={target.triple}", *target.flags]
    return execute("opt", "-S", "-O2", *flags, ir).stdout


def spell(type_: Type) -> str:
    return f"vector<{type_.length}x{type_.element}>" if type_.length else type_.element


def subgroup_reduce(call: Call, value: str, uniform: bool) -> str:
    kind, type_ = (INTEGER_KINDS | FLOAT_KINDS)[call.op], spell(call.type)
    words = ["gpu.subgroup_reduce", kind, value, *["uniform"] * uniform]
    if call.cluster:
        words.append(f"cluster(size = {call.cluster}, stride = {call.stride})")
    return f"{' '.join(words)} : ({type_}) -> {type_}"


def kernel(name: str, record: str, body: Sequence[str]) -> str:
    """In the body, %from and %to point to the thread's records."""
    step = f"[%thread] : ({_POINTER}, i32) -> {_POINTER}, {record}"
    lines = (
        f"gpu.func @{name}(%in: {_POINTER}, %out: {_POINTER}) kernel {{",
        "%index = gpu.thread_id x",
        "%thread = arith.index_cast %index : index to i32",
        f"%from = llvm.getelementptr %in{step}",
        f"%to = llvm.getelementptr %out{step}",
        *body,
        "gpu.return",
    )
    return "\n  ".join(lines) + "\n}\n"


class Case(NamedTuple):
    """A reduction, or a shuffle whose `cluster` is the width."""

    call: Call
    # Whether the lanes whose word is zero branch around the op.
    branches: bool = False

    def body(self, index: int) -> Iterator[str]:
        call, type_, n = self.call, spell(self.call.type), f"%n{index}"
        for base, (field, start) in product(
            ("from", "to"), (("value", 0), ("word", _WORD))
        ):
            yield (
                f"{n}.{base}.{field} = llvm.getelementptr "
                f"%{base}[{index * _SLOT + start}] : ({_POINTER}) -> {_POINTER}, i8"
            )
        yield f"{n}.value = llvm.load {n}.from.value : {_POINTER} -> {type_}"
        yield f"{n}.word = llvm.load {n}.from.word : {_POINTER} -> i32"
        if self.branches:
            yield f"{n}.calls = arith.trunci {n}.word : i32 to i1"
            yield f"scf.if {n}.calls {{"
        if call.kind == "reduce":
            yield f"{n} = {subgroup_reduce(call, f'{n}.value', not self.branches)}"
        else:
            yield f"{n}.width = arith.constant {call.cluster} : i32"
            offset = f"{n}.word"
            if call.amount_source == "constant":
                offset = f"{n}.offset"
                yield f"{offset} = arith.constant {call.amount} : i32"
            operands = f"{n}.value, {offset}, {n}.width"
            yield f"{n}, {n}.valid = gpu.shuffle {call.op} {operands} : {type_}"
            yield f"{n}.flag = arith.extui {n}.valid : i1 to i32"
            yield f"llvm.store {n}.flag, {n}.to.word : i32, {_POINTER}"
        yield f"llvm.store {n}, {n}.to.value : {type_}, {_POINTER}"
        if self.branches:
            yield "}"

    def words(self, rng: Random, lanes: int) -> list[int]:
        call = self.call
        if call.kind == "reduce":
            return [not self.branches or rng.random() < 0.6 for _ in range(lanes)]
        if self.branches:
            return [lane < call.cluster for lane in range(lanes)]
        if call.amount_source == "constant":
            return [call.amount] * lanes
        return [rng.randrange(call.cluster + 2) for _ in range(lanes)]

    def source_lane(self, lane: int, word: int) -> int | None:
        """As the gpu dialect describes gpu.shuffle. None if it is not valid."""
        call = self.call
        by = call.amount if call.amount_source == "constant" else word
        reads = {"idx": by, "xor": lane ^ by, "up": lane - by, "down": lane + by}
        inside = range(call.cluster)
        return reads[call.op] if lane in inside and reads[call.op] in inside else None

    def expected(
        self, wave: int, inputs: Sequence[int], words: Sequence[int]
    ) -> dict[int, Allowed]:
        """One element of the result of each calling lane of a wave."""
        callers = [lane for lane, word in enumerate(words) if word or not self.branches]
        if self.call.kind == "reduce":
            return Fold(self.call, wave).results({at: inputs[at] for at in callers})
        sources = {lane: self.source_lane(lane, words[lane]) for lane in callers}
        form = self.call.type.format
        return {
            lane: ANYTHING if source is None else exactly(form, inputs[source])
            for lane, source in sources.items()
        }


def _reductions(wave: int, rng: Random) -> Iterator[Call]:
    """Every cluster and stride, and every kind, each at least once."""
    sizes = [1 << power for power in range(wave.bit_length())]
    shapes = [(0, 1), *((c, s) for c, s in product(sizes[1:], sizes) if c * s <= wave)]
    kinds = [*INTEGER_KINDS, *FLOAT_KINDS]
    rng.shuffle(kinds)
    count = max(len(shapes), len(kinds))
    for _, op, (cluster, stride) in zip(range(count), cycle(kinds), cycle(shapes)):
        types = "i32 i32 i8 i16 i64 v2i16 v4i32"
        if op in FLOAT_KINDS:
            types = "f32 f32 f16 f64 v4f16 v2f32"
        yield Call("reduce", op, Type.parse(rng.choice(types.split())), cluster, stride)


def _shuffles(wave: int, rng: Random) -> Iterator[Case]:
    for mode in ("idx", "xor", "up", "down"):
        # With a branch, only the lanes inside the width call.
        for width, source, branches in (
            (wave, "constant", False),
            (wave, "divergent", False),
            (wave // 2, "divergent", False),
            (wave // 2 + 1, "constant", True),
        ):
            type_ = Type.parse(rng.choice(("i32", "f32", "i64", "f16", "v4i16")))
            amount = rng.randrange(1, width)
            call = Call(
                "shuffle", mode, type_, width, amount_source=source, amount=amount
            )
            yield Case(call, branches)


@dataclass(frozen=True)
class MLIRProgram:
    build: Build
    seed: int

    def _kernels(self) -> dict[str, tuple[int, list[Case]]]:
        """By name, the threads and the cases."""
        wave, rng = self.build.target.wave, Random(self.seed)
        return {
            "uniform": (2 * wave, [Case(call) for call in _reductions(wave, rng)]),
            # The last wave is short.
            "divergent": (
                2 * wave - 3,
                [Case(c, True) for c in _reductions(wave, rng)],
            ),
            "shuffles": (2 * wave, list(_shuffles(wave, rng))),
        }

    def compile(self, tools: Tools, folder: Path) -> Path:
        target, source = self.build.target, ""
        for name, (_, cases) in self._kernels().items():
            body = [line for at, case in enumerate(cases) for line in case.body(at)]
            source += kernel(name, f"!llvm.array<{len(cases) * _SLOT} x i8>", body)
        convert = f"convert-gpu-to-xwave{{subgroup-size={target.wave}}}"
        stem = folder / f"mlir-{self.seed}"
        ir = lower(f"gpu.module @cases {{\n{source}}}\n", target, convert, stem)
        return tools.compile(ir, self.build, stem)

    def _fill(self, given: Buffer, at: int, case: Case, waves: list[int]) -> None:
        rng = Random(self.seed + at)
        words = [word for lanes in waves for word in case.words(rng, lanes)]
        given.write(at + _WORD, 4, words)
        size = case.call.type.bits // 8
        for element in range(case.call.type.elements):
            column = [x for n in waves for x in values.inputs(rng, case.call, n)]
            given.write(at + element * size, size, column)

    def _differences(
        self, given: Buffer, got: Buffer, at: int, case: Case
    ) -> Iterator[str]:
        wave, type_ = self.build.target.wave, case.call.type
        words, validity = given.read(at + _WORD, 4), got.read(at + _WORD, 4)
        size = type_.bits // 8
        for element, first in product(
            range(type_.elements), range(0, len(words), wave)
        ):
            inputs, results = (
                each.read(at + element * size, size)[first : first + wave]
                for each in (given, got)
            )
            own_words = words[first : first + wave]
            for lane, allowed in case.expected(wave, inputs, own_words).items():
                if not allowed.admits(type_.format, results[lane]):
                    yield (
                        f"thread {first + lane} has {type_.show(results[lane])}, "
                        f"expected {allowed.describe(type_)}"
                    )
                valid = validity[first + lane]
                if case.call.kind == "shuffle" and valid != (allowed != ANYTHING):
                    yield f"thread {first + lane} has the validity {valid}"

    def check(self, tools: Tools, module: Path) -> list[str]:
        wave, failures = self.build.target.wave, []
        for name, (threads, cases) in self._kernels().items():
            record = len(cases) * _SLOT
            blank = _UNTOUCHED * (record * threads)
            given = Buffer(blank, record)
            waves = [min(wave, threads - first) for first in range(0, threads, wave)]
            for index, case in enumerate(cases):
                self._fill(given, index * _SLOT, case, waves)
            done = tools.launch(module, name, threads, [bytes(given.contents), blank])
            got = Buffer(done.buffers[1], record)
            for index, case in enumerate(cases):
                if wrong := next(
                    self._differences(given, got, index * _SLOT, case), ""
                ):
                    where = f"{self.build}, seed {self.seed}, @{name} %n{index}"
                    failures.append(f"{where} ({case.call}): {wrong}")
        return failures
