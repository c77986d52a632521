"""Builds a kernel, and works out each thread's results as it goes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from ..contract.allowed import Allowed, exactly
from ..contract.calls import Call
from ..contract.datatypes import Type
from ..contract.reference import Fold, shuffle_source
from ..toolchain.targets import Target

# What the calls pass as %lanes. With "required", that is active.lanes in a kernel
# whose launch fills every wave.
MASKS = ("full", "required", "ballot", "active")
# Each value has a cell of this many bytes in a thread's record.
CELL = 32
RECORD = 16 * CELL

_BUFFER = "ptr addrspace(1)"
_I32 = Type.parse("i32")


@dataclass(frozen=True)
class Value:
    name: str
    type: Type
    # For each thread that computes it, what each element may be.
    allowed: dict[int, list[Allowed]]

    def __str__(self) -> str:
        return f"{self.type.ir} {self.name}"

    def bits(self, thread: int) -> list[int]:
        """Only for a value with one right result."""
        form, elements = self.type.format, self.allowed[thread]
        assert all(each.low == each.high or each.low > each.high for each in elements)
        if not form:
            return [each.low for each in elements]
        return [form.nan if e.low > e.high else form.from_rank(e.low) for e in elements]


class Kernel:
    def __init__(self, name: str, target: Target, mask: str) -> None:
        self.name, self.target, self.mask = name, target, mask
        self.rng = rng = Random(name)
        self.wave = wave = target.wave
        self.full = mask in ("full", "required")
        masks = [-1, -1]
        if not self.full:
            masks[1:] = [rng.getrandbits(wave) | 1, 1 << wave - 2, (1 << wave // 2) - 2]
        self.threads = wave * len(masks)
        self.callers = [
            thread
            for thread in range(self.threads)
            if masks[thread // wave] >> thread % wave & 1
        ]
        self.lanes = "-1" if mask == "full" else "%lanes"
        self.inputs: list[Value] = []
        self.outputs: list[Value] = []
        # Patterns that the optimized kernel must have, or must not have.
        self.patterns: dict[str, bool] = {}
        self._loads: list[str] = []
        self._body: list[str] = []
        callers = set(self.callers)
        self._calls = self._load(_I32, lambda thread: [thread in callers], "%own")

    def _value(
        self, text: str, type_: Type, allowed: dict[int, list[Allowed]]
    ) -> Value:
        name = f"%v{len(self._body)}"
        self._body.append(f"{name} = {text}")
        return Value(name, type_, allowed)

    def _load(
        self, type_: Type, make: Callable[[int], list[int]], record: str
    ) -> Value:
        name, at = f"%in{len(self.inputs)}", CELL * len(self.inputs)
        self._loads += [
            f"{name}.at = getelementptr i8, {_BUFFER} {record}, i32 {at}",
            f"{name} = load {type_.ir}, {_BUFFER} {name}.at",
        ]
        allowed = {
            thread: [exactly(type_.format, int(bits)) for bits in make(thread)]
            for thread in range(self.threads)
        }
        self.inputs.append(Value(name, type_, allowed))
        return self.inputs[-1]

    def input(
        self, name: str, make: Callable[[], int] | None = None, uniform: bool = False
    ) -> Value:
        """Random bits, or floats near 1. Idle lanes load them too."""
        type_, rng = Type.parse(name), self.rng
        form = type_.format

        def element() -> int:
            if make:
                return make()
            if form:
                return form.encode(rng.choice((-1, 1)) * rng.uniform(0.8, 1.25))
            return rng.getrandbits(type_.bits)

        def elements() -> list[int]:
            return [element() for _ in range(type_.elements)]

        if uniform:
            shared = elements()
            return self._load(type_, lambda _: shared, "%in")
        return self._load(type_, lambda _: elements(), "%own")

    def constant(self, name: str, number: float) -> Value:
        type_ = Type.parse(name)
        form = type_.format
        bits = form.encode(number) if form else int(number) & type_.ones
        text = f"bitcast (i{type_.bits} {bits} to {type_.ir})" if form else str(bits)
        return Value(text, type_, {t: [exactly(form, bits)] for t in self.callers})

    def each(
        self, text: str, name: str, compute: Callable[..., int | list[int]], *of: Value
    ) -> Value:
        """An ordinary instruction. `compute` takes the elements of `of`, in order."""
        type_, allowed = Type.parse(name), {}
        for thread in self.callers:
            result = compute(*(bits for each in of for bits in each.bits(thread)))
            allowed[thread] = [
                exactly(type_.format, int(bits) & type_.ones)
                for bits in (result if isinstance(result, list) else [result])
            ]
        return self._value(text, type_, allowed)

    def per_lane(self, text: str, name: str, compute: Callable[[int], int]) -> Value:
        """An integer that follows from the thread's number."""
        allowed = {thread: [exactly(None, compute(thread))] for thread in self.callers}
        return self._value(text, Type.parse(name), allowed)

    def moved(self, text: str, value: Value, source: Callable[[int], int]) -> Value:
        """A lane move, in which a lane reads its `source`, and that calls too."""
        wave = self.wave
        allowed = {
            t: value.allowed[t - t % wave + source(t % wave)] for t in self.callers
        }
        return self._value(text, value.type, allowed)

    def _mask(self) -> str:
        if self.mask not in ("active", "required"):
            return self.lanes
        return self.active_lanes().name

    def active_lanes(self) -> Value:
        wave = self.wave
        return self.per_lane(
            "call i64 @llvm.xwave.active.lanes()",
            "i64",
            lambda me: sum(
                1 << t % wave for t in self.callers if t // wave == me // wave
            ),
        )

    def ballot(self, predicate: Value) -> Value:
        wave = self.wave
        voters = [t for t in self.callers if predicate.bits(t) == [1]]
        return self.per_lane(
            f"call i64 @llvm.xwave.ballot({predicate}, i64 {self._mask()})",
            "i64",
            lambda me: sum(1 << t % wave for t in voters if t // wave == me // wave),
        )

    def shuffle(self, mode: str, value: Value, amount: int, cluster: int = 0) -> Value:
        call = Call("shuffle", mode, value.type, cluster)
        return self.moved(
            f"call {value.type.ir} @{call.intrinsic}({value}, i64 {self._mask()}, "
            f"i32 {amount}, i32 {cluster})",
            value,
            lambda lane: shuffle_source(call, self.wave, lane, amount),
        )

    def fold(
        self,
        name: str,
        value: Value,
        cluster: int = 0,
        stride: int = 1,
        strategy: int = 0,
    ) -> Value:
        """A call such as reduce.add."""
        kind, op = name.split(".")
        call = Call(kind, op, value.type, cluster, stride, strategy)
        reference = Fold(call, self.wave)
        allowed: dict[int, list[Allowed]] = {thread: [] for thread in self.callers}
        for first in range(0, self.threads, self.wave):
            threads = [t for t in self.callers if 0 <= t - first < self.wave]
            for index in range(value.type.elements):
                given = {t - first: value.bits(t)[index] for t in threads}
                for lane, result in reference.results(given).items():
                    allowed[first + lane].append(result)
        operands = f"i64 {self._mask()}, i32 {cluster}, i32 {stride}, "
        return self._value(
            f"call {value.type.ir} @{call.intrinsic}({value}, "
            f"{operands * (kind != 'legacy')}i32 {strategy})",
            value.type,
            allowed,
        )

    def output(self, *values: Value) -> None:
        for value in values:
            slot = f"%out{len(self.outputs)}"
            self._body += [
                (
                    f"{slot} = getelementptr i8, {_BUFFER} %results, "
                    f"i32 {CELL * len(self.outputs)}"
                ),
                f"store {value}, {_BUFFER} {slot}",
            ]
            self.outputs.append(value)
        assert CELL * max(len(self.inputs), len(self.outputs)) <= RECORD

    def loses(self, pattern: str, where: bool = True) -> None:
        if where:
            self.patterns[pattern] = False

    def has(self, pattern: str, where: bool = True) -> None:
        if where:
            self.patterns[pattern] = True

    def _launch_bounds(self) -> str:
        if self.mask != "required":
            return ""
        if self.target.is_nvptx:
            return f' "nvvm.reqntid"="{self.threads}"'
        sizes = f"!{{i32 {self.threads}, i32 1, i32 1}}"
        return f' "uniform-work-group-size"="true" !reqd_work_group_size {sizes}'

    def lines(self) -> Iterator[str]:
        yield f"""define {self.target.kernel_convention} void @{self.name}({_BUFFER} noalias %in, \
{_BUFFER} noalias %out) convergent{self._launch_bounds()} {{
  %thread = call i32 @{self.target.thread_id}()
  %own = getelementptr [{RECORD} x i8], {_BUFFER} %in, i32 %thread
  %results = getelementptr [{RECORD} x i8], {_BUFFER} %out, i32 %thread"""
        yield from self._loads
        yield f"%calls = icmp ne {self._calls}, 0"
        if self.mask == "ballot":
            yield "%lanes = call i64 @llvm.xwave.ballot(i1 %calls, i64 -1)"
        yield f"br i1 {'true' if self.full else '%calls'}, label %body, label %end"
        yield from ("body:", *self._body, "br label %end", "end:", "ret void", "}")
