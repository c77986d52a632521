"""One use of xwave.h: its spelling in C and in C++, and the results that it must give."""

from dataclasses import dataclass, replace
from random import Random

from ..contract.allowed import ANYTHING, Allowed, exactly
from ..contract.calls import Call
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
_STRATEGIES = ("fastest", "iterative", "tree")
# Wider than any workgroup.
_WORKGROUP = 2048


def _index(thread: int) -> int:
    """What argmin and argmax pass, as `Index`. It is not in lane order."""
    return thread * 37 % 101 - 50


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
        return replace(self, scalar="int") if self.kind == "arg" else self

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
            case "broadcast":
                return f"xwave::broadcast(Value{group})"
            case "shuffle":
                return f"xwave::{SHUFFLES[self.op]}(Value, Thread % 7{group})"
        order = f", xwave::strategy::{_STRATEGIES[self.strategy]}" * bool(self.strategy)
        return f"xwave::{kind}<{op}{order}>(Value{group})"

    def draw(self, rng: Random, threads: int) -> list[int]:
        """One element for each thread."""
        form, bits = self.type.format, self.type.bits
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
        if self.type.format and kind != "shuffle":
            op = FLOAT_OPS[op]
        elif op in ("min", "max"):
            op = f"{'u' if 'unsigned' in self.scalar else 's'}{op}"
        return Call(kind, op, self.type, self.cluster, self.stride, self.strategy)

    def _in_wave(
        self, values: dict[int, int], first: int, wave: int
    ) -> dict[int, Allowed]:
        """`values` is by calling lane, of the wave whose first thread is `first`."""
        if self.kind in ("shuffle", "broadcast"):
            span = min(self.cluster or wave, wave)
            sources = {
                lane: shuffle_source(
                    self._call("shuffle"), wave, lane, (first + lane) % 7
                )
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
        kind = self.kind if self.kind in ("scan", "exscan") else "reduce"
        fold = Fold(self._call(kind), wave)
        results = fold.results(values)
        if self.kind != "arg":
            return results
        for group in fold.groups:
            if callers := [lane for lane in group if lane in values]:
                best = results[callers[0]]
                if self.type.format:
                    best = best.with_either_zero()
                index = min(
                    _index(first + lane)
                    for lane in callers
                    if best.admits(self.type.format, values[lane])
                )
                results.update(dict.fromkeys(callers, exactly(None, index % 2**32)))
        return results

    def expected(self, values: dict[int, int], wave: int) -> dict[int, Allowed]:
        """Maps one element of the calling threads' values to their results."""
        if self.who == "workgroup":
            wave = _WORKGROUP
        results = {}
        for first in range(0, max(values) + 1, wave):
            own = {t - first: v for t, v in values.items() if first <= t < first + wave}
            for lane, allowed in self._in_wave(own, first, wave).items():
                results[first + lane] = allowed
        return results
