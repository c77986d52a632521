"""Executes the gpu dialect's cross-lane ops, and xwave's, as docs/mlir.md lowers them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import cycle, product
from math import prod
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..contract import values, variants
from ..contract.allowed import ANYTHING, Allowed, exactly
from ..contract.calls import OPS, PARTS, Call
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
# A case has this many bytes in each thread's record. First comes the value. Then on the
# way in, a second operand and whether the thread calls; on the way out, the validity.
_SLOT = 32
_FIELDS = {"value": 0, "word": 16, "calls": 20}
_UNTOUCHED = b"\xa5"
_MAX_THREADS = 1024
_I32, _I64 = Type.parse("i32"), Type.parse("i64")

# By lane or by thread.
Column = dict[int, int]
Results = dict[int, Allowed]


def _translate(source: str, target: Target, passes: str, stem: Path) -> str:
    given, lowered, ir = (stem.with_suffix(s) for s in (".mlir", ".llvm.mlir", ".ll"))
    given.write_text(source)
    execute(
        *("mlir-opt", given, "-o", lowered),
        *(f"--load-{part}-plugin={PLUGIN}" for part in ("dialect", "pass")),
        f"--pass-pipeline=builtin.module({passes})",
    )
    execute("mlir-translate", lowered, "--mlir-to-llvmir", "-o", ir)
    flags = [f"-mtriple={target.triple}", *target.flags]
    return execute("opt", "-S", "-O2", *flags, ir).stdout


def lower(source: str, target: Target, first_pass: str, stem: Path) -> str:
    """Takes a gpu.module to optimized LLVM IR, with any pass for its cross-lane ops."""
    if target.is_spirv:
        device = "convert-gpu-to-llvm-spv{use-64bit-index}"
    elif target.is_nvptx:
        device = "convert-gpu-to-nvvm"
    else:
        device = f"convert-gpu-to-rocdl{{chipset={target.cpu}}}"
    passes = f"{first_pass},convert-scf-to-cf,gpu.module({device})"
    finish = "xwave-extract-gpu-module,convert-to-llvm,reconcile-unrealized-casts"
    return _translate(source, target, f"{passes},{finish}", stem)


def spell(type_: Type) -> str:
    return f"vector<{type_.length}x{type_.element}>" if type_.length else type_.element


def subgroup_reduce(call: Call, value: str, uniform: bool) -> str:
    kind, type_ = (INTEGER_KINDS | FLOAT_KINDS)[call.op], spell(call.type)
    words = ["gpu.subgroup_reduce", kind, value, *["uniform"] * uniform]
    if call.cluster:
        words.append(f"cluster(size = {call.cluster}, stride = {call.stride})")
    return f"{' '.join(words)} : ({type_}) -> {type_}"


def kernel(
    name: str,
    record: str,
    body: Sequence[str],
    shape: tuple[int, int] = (256, 1),
    is_known: bool = True,
) -> str:
    """In the body, %from and %to point to the thread's records."""
    width, height = shape
    size = f"attributes {{known_block_size = array<i32: {width}, {height}, 1>}} "
    step = f"[%thread] : ({_POINTER}, i32) -> {_POINTER}, {record}"
    flat = (
        "%x = gpu.thread_id x",
        "%y = gpu.thread_id y",
        f"%index = affine.apply affine_map<(x, y) -> (x + y * {width})>(%x, %y)",
    )
    lines = (
        f"gpu.func @{name}(%in: {_POINTER}, %out: {_POINTER}) kernel {size * is_known}{{",
        *(flat if height > 1 else ["%index = gpu.thread_id x"]),
        "%thread = arith.index_cast %index : index to i32",
        f"%from = llvm.getelementptr %in{step}",
        f"%to = llvm.getelementptr %out{step}",
        *body,
        "gpu.return",
    )
    return "\n  ".join(lines) + "\n}\n"


@dataclass(frozen=True)
class Case(ABC):
    """One op of a kernel."""

    call: Call
    # Whether some threads branch around the op.
    branches: bool = False

    @property
    def result(self) -> Type:
        return self.call.type

    @property
    def has_validity(self) -> bool:
        return False

    def reach(self, wave: int) -> int:
        """How many threads meet."""
        return wave

    def callers(self, rng: Random, lanes: int) -> list[bool]:
        return [not self.branches or rng.random() < 0.6 for _ in range(lanes)]

    def words(self, rng: Random, lanes: int) -> list[int]:
        return [0] * lanes

    def before_branch(self, n: str) -> Iterator[str]:
        yield from ()

    @abstractmethod
    def op(self, n: str) -> Iterator[str]:
        """Defines `n` from n.value and n.word."""

    @abstractmethod
    def expected(
        self, wave: int, columns: list[Column], words: Column
    ) -> list[Results]:
        """From each element of the callers' values, each element of their results."""

    def body(self, index: int) -> Iterator[str]:
        n = f"%n{index}"
        for base, (field, start) in product(("from", "to"), _FIELDS.items()):
            yield (
                f"{n}.{base}.{field} = llvm.getelementptr "
                f"%{base}[{index * _SLOT + start}] : ({_POINTER}) -> {_POINTER}, i8"
            )
        for field, type_ in zip(_FIELDS, (self.call.type, _I32, _I32), strict=True):
            yield f"{n}.{field} = llvm.load {n}.from.{field} : {_POINTER} -> {spell(type_)}"
        yield f"{n}.enters = arith.trunci {n}.calls : i32 to i1"
        yield from self.before_branch(n)
        if self.branches:
            yield f"scf.if {n}.enters {{"
        yield from self.op(n)
        if self.has_validity:
            yield f"{n}.flag = arith.extui {n}.valid : i1 to i32"
            yield f"llvm.store {n}.flag, {n}.to.word : i32, {_POINTER}"
        yield f"llvm.store {n}, {n}.to.value : {spell(self.result)}, {_POINTER}"
        if self.branches:
            yield "}"


class SubgroupReduce(Case):
    def op(self, n: str) -> Iterator[str]:
        yield f"{n} = {subgroup_reduce(self.call, f'{n}.value', not self.branches)}"

    def expected(
        self, wave: int, columns: list[Column], words: Column
    ) -> list[Results]:
        return [Fold(self.call, wave).results(column) for column in columns]


class Move(Case):
    """An op in which each lane reads one other."""

    @abstractmethod
    def source(self, lane: int, words: Column) -> int | None:
        """As the gpu dialect describes the op. None if the result is not valid."""

    def expected(
        self, wave: int, columns: list[Column], words: Column
    ) -> list[Results]:
        form, sources = self.result.format, {i: self.source(i, words) for i in words}
        return [
            {
                lane: ANYTHING if source is None else exactly(form, column[source])
                for lane, source in sources.items()
            }
            for column in columns
        ]


class Shuffle(Move):
    """A gpu.shuffle or gpu.rotate, whose width is the call's cluster."""

    @property
    def has_validity(self) -> bool:
        return True

    def callers(self, rng: Random, lanes: int) -> list[bool]:
        drawn = super().callers(rng, lanes)
        return [calls or lane < self.call.cluster for lane, calls in enumerate(drawn)]

    def words(self, rng: Random, lanes: int) -> list[int]:
        if self.call.amount_source == "constant":
            return [self.call.amount] * lanes
        return [rng.randrange(self.call.cluster + 2) for _ in range(lanes)]

    def op(self, n: str) -> Iterator[str]:
        call, offset = self.call, f"{n}.word"
        text = f"gpu.rotate {n}.value, {call.amount}, {call.cluster}"
        if call.op != "rotate":
            yield f"{n}.width = arith.constant {call.cluster} : i32"
            if call.amount_source == "constant":
                offset = f"{n}.offset"
                yield f"{offset} = arith.constant {call.amount} : i32"
            text = f"gpu.shuffle {call.op} {n}.value, {offset}, {n}.width"
        yield f"{n}, {n}.valid = {text} : {spell(call.type)}"

    def source(self, lane: int, words: Column) -> int | None:
        by, width = words[lane], self.call.cluster
        read = {
            "idx": by,
            "xor": lane ^ by,
            "up": lane - by,
            "down": lane + by,
            "rotate": (lane + by) % width,
        }[self.call.op]
        return read if lane < width and 0 <= read < width else None


class Broadcast(Move):
    def callers(self, rng: Random, lanes: int) -> list[bool]:
        drawn = super().callers(rng, lanes)
        drawn[self.call.amount] |= self.call.op == "specific_lane"
        return drawn

    def words(self, rng: Random, lanes: int) -> list[int]:
        return [self.call.amount] * lanes

    def op(self, n: str) -> Iterator[str]:
        call = self.call
        lane = f" {n}.word" * (call.op == "specific_lane")
        yield f"{n} = gpu.subgroup_broadcast {n}.value, {call.op}{lane} : {spell(call.type)}"

    def source(self, lane: int, words: Column) -> int:
        return words[lane] if self.call.op == "specific_lane" else min(words)


class AllReduce(Case):
    def reach(self, wave: int) -> int:
        return _MAX_THREADS

    def op(self, n: str) -> Iterator[str]:
        kind, type_ = (INTEGER_KINDS | FLOAT_KINDS)[self.call.op], spell(self.result)
        yield f"{n} = gpu.all_reduce {kind} {n}.value {{}} : ({type_}) -> {type_}"

    def expected(
        self, wave: int, columns: list[Column], words: Column
    ) -> list[Results]:
        return [Fold(self.call, _MAX_THREADS).results(columns[0])]


class BranchingMaximum(AllReduce):
    """The smax of i64, by a body of several blocks."""

    def op(self, n: str) -> Iterator[str]:
        yield f"""{n} = gpu.all_reduce {n}.value {{
  ^start(%left: i64, %right: i64):
    %less = arith.cmpi slt, %left, %right : i64
    cf.cond_br %less, ^later, ^earlier
  ^later:
    gpu.yield %right : i64
  ^earlier:
    gpu.yield %left : i64
  }} : (i64) -> i64"""


class Composition(AllReduce):
    """A body that does not commute. A word is x -> (high half | 1) * x + low half."""

    def op(self, n: str) -> Iterator[str]:
        yield f"""{n} = gpu.all_reduce {n}.value {{
  ^start(%first: i32, %second: i32):
    %odd = arith.constant 65536 : i32
    %half = arith.constant 16 : i32
    %low = arith.constant 65535 : i32
    %high = arith.constant -65536 : i32
    %f = arith.ori %first, %odd : i32
    %g = arith.ori %second, %odd : i32
    %factor = arith.shrui %g, %half : i32
    %slope = arith.andi %f, %high : i32
    %slopes = arith.muli %slope, %factor : i32
    %scaled = arith.muli %f, %factor : i32
    %moved = arith.addi %scaled, %g : i32
    %offset = arith.andi %moved, %low : i32
    %both = arith.ori %slopes, %offset : i32
    gpu.yield %both : i32
  }} : (i32) -> i32"""

    def expected(
        self, wave: int, columns: list[Column], words: Column
    ) -> list[Results]:
        def compose(first: int, second: int) -> int:
            (a, b), (c, d) = (
                divmod(each | 1 << 16, 1 << 16) for each in (first, second)
            )
            return (a * c % 2**16 << 16) + (b * c + d) % 2**16

        return [
            dict.fromkeys(words, exactly(None, reduce(compose, columns[0].values())))
        ]


class RepeatedSum(AllReduce):
    """A sum of i32 in a loop, so that each round reuses the shared memory."""

    ROUNDS = 3

    def op(self, n: str) -> Iterator[str]:
        yield f"""{n}.start = arith.constant 0 : i32
  {n}.step = arith.constant 1 : i32
  {n}.end = arith.constant {self.ROUNDS} : i32
  {n} = scf.for %round = {n}.start to {n}.end step {n}.step
      iter_args(%own = {n}.value) -> i32 : i32 {{
    %sum = gpu.all_reduce add %own uniform {{}} : (i32) -> i32
    %next = arith.xori %own, %sum : i32
    scf.yield %next : i32
  }}"""

    def expected(
        self, wave: int, columns: list[Column], words: Column
    ) -> list[Results]:
        column = columns[0]
        for _ in range(self.ROUNDS):
            total = sum(column.values()) % 2**32
            column = {thread: own ^ total for thread, own in column.items()}
        return [{thread: exactly(None, own) for thread, own in column.items()}]


class DialectOp(Case):
    """An op of xwave that the gpu dialect lacks. The word is a head, key or index."""

    @property
    def result(self) -> Type:
        element = Type.parse(self.call.type.element)
        others = {"reduce.scatter": element, "arg": _I32, "match": _I64}
        return others.get(self.call.kind, self.call.type)

    def words(self, rng: Random, lanes: int) -> list[int]:
        return values.second_operands(rng, self.call, lanes, lanes)

    def before_branch(self, n: str) -> Iterator[str]:
        yield f"{n}.all = arith.constant -1 : i64"
        yield f"{n}.lanes = xwave.ballot {n}.enters, {n}.all"

    def op(self, n: str) -> Iterator[str]:
        call, type_ = self.call, spell(self.call.type)
        lanes = f"{n}.lanes" if self.branches else f"{n}.all"
        name = f"{call.kind.replace('exscan', 'scan exclusive')} {call.op}"
        operands, clauses = lanes, f"cluster({call.cluster}) stride({call.stride})"
        match call.kind.split(".")[0]:
            case "segmented":
                yield f"{n}.head = arith.trunci {n}.word : i32 to i1"
                operands += f", {n}.head"
            case "keyed":
                yield f"{n}.peers = xwave.match {n}.word, {lanes} {clauses} : i32"
                operands += f", {n}.peers"
            case "arg":
                operands, type_ = f"{n}.word, {lanes}", f"{type_}, i32"
                clauses += " signed" * call.signed
            case "match":
                name = "match"
            case _:
                strategy = ("default", "iterative", "tree", "halving")[call.strategy]
                clauses += f" strategy({strategy})"
        yield f"{n} = xwave.{name} {n}.value, {operands} {clauses} : {type_}"

    def expected(
        self, wave: int, columns: list[Column], words: Column
    ) -> list[Results]:
        call = self.call
        if call.kind == "match":
            keys = {lane: tuple(each[lane] for each in columns) for lane in words}
            masks = variants.match(call, wave, keys)
            return [{lane: exactly(None, mask) for lane, mask in masks.items()}]
        fold = Fold(variants.plain(call), wave)
        match call.kind.split("."):
            case ["reduce", "scatter"]:
                return [variants.scatter(fold, columns)]
            case ["arg"]:
                sign = call.signed << 31
                ranks = {lane: word ^ sign for lane, word in words.items()}
                best = variants.arg(fold, columns[0], ranks)
                return [{i: exactly(None, rank ^ sign) for i, rank in best.items()}]
            case ["segmented", _]:
                heads = {lane: bool(word & 1) for lane, word in words.items()}
                parts = list(variants.segments(call, wave, heads))
            case ["keyed", _]:
                parts = list(variants.by_key(call, wave, words))
            case _:
                parts = [list(words)]
        return [variants.in_parts(fold, parts, column) for column in columns]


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


def _moved_type(rng: Random) -> Type:
    return Type.parse(rng.choice(("i32", "f32", "i64", "f16", "v4i16")))


def _shuffles(wave: int, rng: Random) -> Iterator[Case]:
    for mode in OPS["shuffle"]:
        for width, source, branches in (
            (wave, "constant", False),
            (wave, "divergent", False),
            (wave // 2, "divergent", False),
            (wave // 2 + 1, "constant", True),
        ):
            if mode == "rotate":
                width, source = width & ~1, "constant"
            type_, amount = _moved_type(rng), rng.randrange(1, width)
            call = Call(
                "shuffle", mode, type_, width, amount_source=source, amount=amount
            )
            yield Shuffle(call, branches)


def _broadcasts(lanes: int, rng: Random) -> Iterator[Case]:
    for how, branches in product(("first_active_lane", "specific_lane"), (False, True)):
        call = Call("shuffle", how, _moved_type(rng), amount=rng.randrange(lanes))
        yield Broadcast(call, branches)


def _scalar_for(op: str, rng: Random) -> Type:
    names = "f32 f32 f16 f64" if op.startswith("f") else "i32 i32 i8 i16 i64"
    return Type.parse(rng.choice(names.split()))


def _dialect_ops(wave: int, rng: Random) -> Iterator[Case]:
    shapes = [(0, 1), (4, 1), (min(wave, 16), 1), (4, min(wave // 4, 2))]
    kinds = ("reduce", "scan", "reduce.scatter", *PARTS, "arg", "match")
    for kind, branches in product(kinds, (False, True)):
        op = "fadd" if kind in ("reduce", "scan") else rng.choice(OPS[kind])
        type_ = _scalar_for(op, rng)
        if kind == "reduce.scatter":
            type_ = Type(type_.element, type_.bits, 2 if type_.bits == 64 else 4)
        strategy = 0 if kind in (*PARTS, "arg", "match") else 3
        call = Call(kind, op, type_, *rng.choice(shapes), strategy, signed=branches)
        yield DialectOp(call, branches)


def _all_reductions(ops: Sequence[str], rng: Random) -> Iterator[Case]:
    yield from (AllReduce(Call("reduce", op, _scalar_for(op, rng))) for op in ops)
    yield BranchingMaximum(Call("reduce", "smax", _I64))
    # The inputs of xor are mostly random bits.
    yield Composition(Call("reduce", "xor", _I32))
    yield RepeatedSum(Call("reduce", "add", _I32))


class Kernel(NamedTuple):
    shape: tuple[int, int]
    # Whether the compiler is told the shape.
    is_known: bool
    cases: list[Case]


def _kernels(wave: int, rng: Random) -> dict[str, Kernel]:
    whole, short = (2 * wave, 1), (2 * wave - 3, 1)
    uniform: list[Case] = [SubgroupReduce(call) for call in _reductions(wave, rng)]
    divergent = [SubgroupReduce(call, True) for call in _reductions(wave, rng)]
    kernels = {
        "uniform": Kernel(whole, True, [*uniform, *_broadcasts(wave, rng)]),
        "short": Kernel(
            short, False, [*uniform[:4], *divergent, *_broadcasts(wave - 3, rng)]
        ),
        "shuffles": Kernel(whole, False, list(_shuffles(wave, rng))),
        "dialect": Kernel(whole, True, list(_dialect_ops(wave, rng))),
    }
    workgroups = {
        "one_wave": ((3, 1), True),
        "many_waves": ((2 * wave, 4), True),
        "short_wave": ((wave + 1, 1), False),
        "odd_rows": ((wave + 3, 3), False),
        "largest": ((_MAX_THREADS - 1, 1), True),
    }
    ops = rng.sample([*INTEGER_KINDS, *FLOAT_KINDS], len(INTEGER_KINDS | FLOAT_KINDS))
    for at, (name, (shape, is_known)) in enumerate(workgroups.items()):
        cases = list(_all_reductions(ops[at :: len(workgroups)], rng))
        kernels[name] = Kernel(shape, is_known, cases)
    return kernels


def _fill(given: Buffer, at: int, case: Case, counts: list[int], rng: Random) -> None:
    """`counts` has the number of threads in each set that meets."""
    for field, draw in (("word", case.words), ("calls", case.callers)):
        given.write(at + _FIELDS[field], 4, [x for n in counts for x in draw(rng, n)])
    size = case.call.type.bits // 8
    for element in range(case.call.type.elements):
        column = [x for n in counts for x in values.inputs(rng, case.call, n)]
        given.write(at + element * size, size, column)


def _read_elements(buffer: Buffer, at: int, type_: Type) -> list[list[int]]:
    size = type_.bits // 8
    return [buffer.read(at + index * size, size) for index in range(type_.elements)]


def _differences(
    given: Buffer, got: Buffer, at: int, case: Case, wave: int
) -> Iterator[str]:
    words, calls = (given.read(at + _FIELDS[field], 4) for field in ("word", "calls"))
    inputs = _read_elements(given, at, case.call.type)
    type_, reach = case.result, case.reach(wave)
    outputs, validity = (
        _read_elements(got, at, type_),
        got.read(at + _FIELDS["word"], 4),
    )
    for first in range(0, len(words), reach):
        lanes = [i for i, enters in enumerate(calls[first : first + reach]) if enters]
        own, *columns = (
            {i: each[first + i] for i in lanes} for each in (words, *inputs)
        )
        for results, output in zip(
            case.expected(wave, columns, own), outputs, strict=True
        ):
            for lane in lanes:
                thread, allowed = first + lane, results[lane]
                if not allowed.admits(type_.format, output[thread]):
                    yield (
                        f"thread {thread} has {type_.show(output[thread])}, "
                        f"expected {allowed.describe(type_)}"
                    )
                if case.has_validity and validity[thread] != (allowed != ANYTHING):
                    yield f"thread {thread} has the validity {validity[thread]}"


@dataclass(frozen=True)
class MLIRProgram:
    build: Build
    seed: int

    def kernels(self) -> dict[str, Kernel]:
        return _kernels(self.build.target.wave, Random(self.seed))

    def lower(self, source: str, stem: Path) -> str:
        target = self.build.target
        chip = "spirv64" if target.is_spirv else target.cpu
        passes = f"xwave-lower-gpu-module{{chip={chip} subgroup-size={target.wave}}}"
        return _translate(source, target, passes, stem)

    def compile(self, tools: Tools, folder: Path) -> Path:
        source = ""
        for name, (shape, is_known, cases) in self.kernels().items():
            body = [line for at, case in enumerate(cases) for line in case.body(at)]
            record = f"!llvm.array<{len(cases) * _SLOT} x i8>"
            source += kernel(name, record, body, shape, is_known)
        stem = folder / f"mlir-{self.seed}"
        ir = self.lower(f"gpu.module @cases {{\n{source}}}\n", stem)
        return tools.compile(ir, self.build, stem)

    def check(self, tools: Tools, module: Path) -> list[str]:
        wave, rng, failures = self.build.target.wave, Random(self.seed), []
        for name, (shape, _, cases) in self.kernels().items():
            record, threads = len(cases) * _SLOT, prod(shape)
            blank = _UNTOUCHED * (record * threads)
            given = Buffer(blank, record)
            for index, case in enumerate(cases):
                reach = case.reach(wave)
                counts = [min(reach, threads - i) for i in range(0, threads, reach)]
                _fill(given, index * _SLOT, case, counts, rng)
            size = ",".join(map(str, shape))
            done = tools.launch(module, name, size, [bytes(given.contents), blank])
            got = Buffer(done.buffers[1], record)
            for index, case in enumerate(cases):
                if wrong := next(
                    _differences(given, got, index * _SLOT, case, wave), ""
                ):
                    where = f"{self.build}, seed {self.seed}, @{name} %n{index}"
                    what = f"{type(case).__name__}, {case.call}"
                    failures.append(f"{where} ({what}): {wrong}")
        return failures
