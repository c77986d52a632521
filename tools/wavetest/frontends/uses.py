"""One use of xwave.h: its spelling in C and in C++, and the results that it must give."""

from dataclasses import dataclass, replace
from random import Random

from ..contract import variants
from ..contract.allowed import ANYTHING, Allowed, exactly
from ..contract.calls import PARTS, Call
from ..contract.datatypes import Type
from ..contract.reference import Fold, shuffle_source

SCALARS = {
    "bool": "i1",
    "char": "i8",
    "signed char": "i8",
    "unsigned char": "i8",
    "short": "i16",
    "unsigned short": "i16",
    "int": "i32",
    "unsigned": "i32",
    "long": "i64",
    "unsigned long": "i64",
    "long long": "i64",
    "unsigned long long": "i64",
    "__int128": "i128",
    "unsigned __int128": "i128",
    "_Float16": "f16",
    "__bf16": "bf16",
    "float": "f32",
    "double": "f64",
}
BITWISE = ("bit_and", "bit_or", "bit_xor")
FLOAT_OPS = {
    "add": "fadd",
    "sub": "fsub",
    "mul": "fmul",
    "min": "fminimumnum",
    "max": "fmaximumnum",
    "minimum": "fminimum",
    "maximum": "fmaximum",
}
INTEGER_OPS = ("add", "sub", "mul", "min", "max", *BITWISE)
SHUFFLES = {
    "idx": "shuffle",
    "xor": "shuffle_xor",
    "up": "shuffle_up",
    "down": "shuffle_down",
    "rotate": "rotate",
}
_STRATEGIES = ("fastest", "iterative", "tree", "halving")
# Wider than any workgroup.
_WORKGROUP = 2048


def _index(thread: int) -> int:
    """What argmin and argmax pass, as `Index`. It is not in lane order."""
    return thread * 37 % 101 - 50


def _key(thread: int) -> int:
    """What the keyed operations pass, as `Key`. A segment starts where it is zero."""
    return thread * thread // 7 % 5


@dataclass(frozen=True)
class Use:
    """`who` is default, active, ballot, full, tile or workgroup."""

    who: str
    kind: str
    op: str
    scalar: str
    length: int = 0
    cluster: int = 0
    stride: int = 1
    strategy: int = 0

    @property
    def type(self) -> Type:
        return replace(Type.parse(SCALARS[self.scalar]), length=self.length)

    @property
    def result(self) -> "Use":
        """A use whose value has the type of this one's result."""
        if self.kind == "match":
            return replace(self, scalar="unsigned long", length=0)
        if self.kind == "reduce.scatter":
            return replace(self, length=0)
        return replace(self, scalar="int") if self.kind == "arg" else self

    @property
    def _part(self) -> tuple[str, str]:
        """The name of a segmented or keyed operation, and its operands."""
        cut, _, kind = self.kind.partition(".")
        if cut == "keyed":
            return f"{kind}_by_key", "Value, Key"
        return f"segmented_{kind}", "Value, Key == 0"

    def in_c(self, threads: int) -> str:
        kind, op = self.kind, self.op
        if self.who == "workgroup":
            place = f"{threads}, Scratch"
            if kind == "total":
                scan = f"xwave_workgroup_scan({op}, Value, {place})"
                return f"((void){scan}, xwave_workgroup_total({op}, {place}))"
            return f"xwave_workgroup_{kind}({op}, Value, {place})"
        if kind == "builtin":
            form = (
                "f" if self.type.format else "u" if "unsigned" in self.scalar else "i"
            )
            name = f"f{op}" if self.type.format else op.removeprefix("bit_")
            suffix = f"{'b' if op in BITWISE else form}{self.type.bits}"
            return (
                f"__builtin_amdgcn_wave_reduce_{name}_{suffix}(Value, {self.strategy})"
            )
        shape = f"{self.cluster}, {self.stride}"
        order = f"XWAVE_{_STRATEGIES[self.strategy].upper()}"
        name, operands, groups = {
            "arg": (f"arg{op}", "Value, Index", shape),
            "broadcast": (kind, "Value", self.cluster),
            "match": (kind, "Value", shape),
            "reduce.scatter": ("reduce_scatter", f"{op}, Value", f"{shape}, {order}"),
            **dict.fromkeys(PARTS, (self._part[0], f"{op}, {self._part[1]}", shape)),
            "shuffle": (kind, f"{op}, Value, Thread % 7", self.cluster),
        }.get(kind, (kind, f"{op}, Value", f"{shape}, {order}"))
        if self.who == "default":
            return f"xwave_{name}({operands})"
        lanes = {
            "active": "xwave_active_lanes()",
            "ballot": "Voters",
            "full": "XWAVE_FULL_WAVE",
            "tile": f"xwave_tile_lanes({self.cluster})",
        }[self.who]
        return f"xwave_{name}_in({operands}, {lanes}, {groups})"

    def in_cxx(self, threads: int) -> str:
        kind, op = self.kind, f"xwave::op::{self.op}"
        if self.who == "workgroup":
            if kind == "total":
                scan = f"xwave::workgroup_exscan<{op}, {threads}>(Value, Scratch)"
                return f"({scan}, xwave::workgroup_total<{op}, {threads}>(Scratch))"
            return f"xwave::workgroup_{kind}<{op}, {threads}>(Value, Scratch)"
        shape = f"<{self.cluster}, {self.stride}>"
        group = {
            "default": "",
            "active": f", xwave::active{shape}()",
            "ballot": f", xwave::group{shape}{{Voters}}",
            "full": f", xwave::full_wave{shape}()",
            "tile": f", xwave::tile<{self.cluster}>()",
        }[self.who]
        match kind:
            case "builtin":
                return self.in_c(threads)
            case "arg":
                return f"xwave::arg{self.op}(Value, Index{group}).index"
            case "match":
                return f"xwave::match(Value{group})"
            case _ if kind in PARTS:
                return f"xwave::{self._part[0]}<{op}>({self._part[1]}{group})"
            case "broadcast":
                return f"xwave::broadcast(Value{group})"
            case "shuffle":
                return f"xwave::{SHUFFLES[self.op]}(Value, Thread % 7{group})"
        order = f", xwave::strategy::{_STRATEGIES[self.strategy]}" * bool(self.strategy)
        return f"xwave::{kind.replace('.', '_')}<{op}{order}>(Value{group})"

    def draw(self, rng: Random, threads: int) -> list[int]:
        """One element for each thread."""
        form, bits = self.type.format, self.type.bits
        if self.kind == "match":
            return rng.choices([rng.getrandbits(bits) for _ in range(2)], k=threads)
        if not form:
            if self.op in ("bit_and", "bit_or"):
                # Few threads decide a bit, so that no result is all zeros or ones.
                fill = self.type.ones * (self.op == "bit_and")
                return [
                    fill ^ (rng.random() < 0.1) << rng.randrange(bits)
                    for _ in range(threads)
                ]
            # Few values make ties, and a product of even numbers soon vanishes.
            count = 3 if self.kind == "arg" else threads
            pool = [rng.getrandbits(bits) | (self.op == "mul") for _ in range(count)]
            return rng.choices(pool, k=threads)
        numbers = [
            form.encode(rng.choice((-1, 1)) * rng.uniform(0.9, 1.1))
            for _ in range(threads)
        ]
        if not self.op.startswith(("min", "max")):
            return numbers
        # The stretches where a NaN or a zero decides the result span several waves.
        zeros = rng.choices((0, form.sign), k=threads // 4)
        if self.op in ("minimum", "maximum"):
            values = (zeros * 2 + numbers)[:threads]
            values[threads * 3 // 4] = form.nan
            return values
        mixed = rng.choices([*numbers[:4], form.nan], k=threads)
        return ([form.nan] * (threads // 2) + zeros + mixed)[:threads]

    def _call(self, kind: str) -> Call:
        op = self.op.removeprefix("bit_")
        if self.type.format and kind not in ("shuffle", "match"):
            op = FLOAT_OPS[op]
        elif op in ("min", "max"):
            op = f"{'u' if 'unsigned' in self.scalar else 's'}{op}"
        return Call(kind, op, self.type, self.cluster, self.stride, self.strategy)

    def _moved(
        self, values: dict[int, int], first: int, wave: int
    ) -> dict[int, Allowed]:
        span = min(self.cluster or wave, wave)
        sources = {
            lane: shuffle_source(self._call("shuffle"), wave, lane, (first + lane) % 7)
            if self.kind == "shuffle"
            else min(other for other in values if other // span == lane // span)
            for lane in values
        }
        return {
            lane: exactly(self.type.format, values[source])
            if source in values
            else ANYTHING
            for lane, source in sources.items()
        }

    def _in_wave(
        self, columns: list[dict[int, int]], element: int, first: int, wave: int
    ) -> dict[int, Allowed]:
        """`columns` is by element and calling lane, of the wave that starts at `first`."""
        kind, values = self.kind, columns[element]
        if kind in ("shuffle", "broadcast"):
            return self._moved(values, first, wave)
        call = self._call("reduce" if kind in ("total", "builtin") else kind)
        if kind == "match":
            keys = {lane: tuple(each[lane] for each in columns) for lane in values}
            return {
                i: exactly(None, mask)
                for i, mask in variants.match(call, wave, keys).items()
            }
        fold = Fold(variants.plain(call), wave)
        if kind == "arg":
            least = variants.arg(fold, values, {i: _index(first + i) for i in values})
            return {i: exactly(None, index % 2**32) for i, index in least.items()}
        if kind == "reduce.scatter":
            return variants.scatter(fold, columns)
        if kind.startswith("keyed"):
            parts = variants.by_key(call, wave, {i: _key(first + i) for i in values})
        elif kind in PARTS:
            parts = variants.segments(
                call, wave, {i: not _key(first + i) for i in values}
            )
        else:
            return fold.results(values)
        return variants.in_parts(fold, list(parts), values)

    def expected(
        self, columns: list[dict[int, int]], element: int, wave: int
    ) -> dict[int, Allowed]:
        """One element of each result, from the calling threads' values of each element."""
        if self.who == "workgroup":
            wave = _WORKGROUP
        results = {}
        for first in range(0, max(columns[0]) + 1, wave):
            own = [
                {t - first: v for t, v in each.items() if first <= t < first + wave}
                for each in columns
            ]
            for lane, allowed in self._in_wave(own, element, first, wave).items():
                results[first + lane] = allowed
        return results
