"""The contract of the intrinsics as scalar code. It shares nothing with the compiler."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from .allowed import ANYTHING, Allowed, exactly
from .bounds import OpenProduct, OpenSum
from .calls import ROUNDING_OPS, Call
from .datatypes import Type
from .floats import Format

Combine = Callable[[int, int], int]


def _integer_op(op: str, type_: Type) -> tuple[Combine, int]:
    ones, lowest = type_.ones, 1 << (type_.bits - 1)
    table: dict[str, tuple[Combine, int]] = {
        "add": (lambda a, b: (a + b) & ones, 0),
        "mul": (lambda a, b: (a * b) & ones, 1),
        "and": (operator.and_, ones),
        "or": (operator.or_, 0),
        "xor": (operator.xor, 0),
        "umin": (min, ones),
        "umax": (max, 0),
        "smin": (lambda a, b: min(a ^ lowest, b ^ lowest) ^ lowest, lowest - 1),
        "smax": (lambda a, b: max(a ^ lowest, b ^ lowest) ^ lowest, lowest),
    }
    return table["add" if op == "sub" else op]


def _float_op(op: str, form: Format) -> tuple[Combine, int]:
    def select(better: Callable[[int, int], bool], nan_wins: bool) -> Combine:
        def combine(a: int, b: int) -> int:
            if form.is_nan(a) or form.is_nan(b):
                return a if form.is_nan(a) == nan_wins else b
            return a if better(form.rank(a), form.rank(b)) else b

        return combine

    table: dict[str, tuple[Combine, int]] = {
        "fadd": (form.add, 0),
        "fmul": (form.multiply, form.one),
        "fminimumnum": (select(operator.lt, False), form.infinity),
        "fmaximumnum": (select(operator.gt, False), form.sign | form.infinity),
        "fminimum": (select(operator.lt, True), form.infinity),
        "fmaximum": (select(operator.gt, True), form.sign | form.infinity),
    }
    return table["fadd" if op == "fsub" else op]


def scalar_op(op: str, type_: Type) -> tuple[Combine, int]:
    """How two values combine, and what an exclusive scan starts with."""
    return _float_op(op, type_.format) if type_.format else _integer_op(op, type_)


def _flushed(form: Format, combine: Combine, a: int, b: int) -> int:
    return form.flush(combine(a, b))


def groups(call: Call, wave: int) -> Iterator[range]:
    """The lanes of each group, by position."""
    span = call.span(wave)
    for block in range(0, wave, span):
        for first in range(block, block + min(call.stride, span)):
            yield range(first, block + span, call.stride)


def tree(combine: Combine, positions: Sequence[int | None]) -> int:
    """Pairs neighbours, then neighbouring pairs. None is an idle position."""
    level = positions
    while len(level) > 1:
        level = [
            b if a is None else a if b is None else combine(a, b)
            for a, b in zip(level[::2], level[1::2], strict=True)
        ]
    assert level[0] is not None
    return level[0]


def halving(combine: Combine, positions: Sequence[int | None]) -> int:
    """Pairs positions half a group apart, then a quarter, and so on."""
    level = positions
    while half := len(level) // 2:
        level = [
            b if a is None else a if b is None else combine(a, b)
            for a, b in zip(level[:half], level[half:], strict=True)
        ]
    assert level[0] is not None
    return level[0]


class Fold:
    """A reduction or scan, for one element of its type.

    The inputs must keep the promises of the call's nnan and ninf flags.
    """

    def __init__(self, call: Call, wave: int, flushes: bool = False) -> None:
        self.call = call
        self.op = call.operation
        self.form = form = call.type.format
        self.flushes = flushes
        self.groups = list(groups(call, wave))
        self.reduces = call.kind in ("reduce", "legacy")
        self.strategy = call.strategy
        if call.kind == "legacy" and call.strategy not in (1, 2):
            self.strategy = 0
        self.combine, self.first = scalar_op(self.op, call.type)
        if form and flushes:
            self.combine = partial(_flushed, form, self.combine)

    def results(self, values: dict[int, int]) -> dict[int, Allowed]:
        """Maps the calling lanes' values to their results."""
        if self.form and self.flushes:
            values = {lane: self.form.flush(bits) for lane, bits in values.items()}
        results: dict[int, Allowed] = {}
        for group in self.groups:
            callers = [lane for lane in group if lane in values]
            if not callers:
                continue
            if self.reduces:
                total = self._total([values.get(lane) for lane in group])
                results.update(dict.fromkeys(callers, self._finish(total)))
                continue
            prefixes = [
                *map(self._finish, self._prefixes([values[i] for i in callers]))
            ]
            if self.call.kind == "exscan":
                prefixes.insert(0, self._apply_flags(exactly(self.form, self.first)))
            results.update(zip(callers, prefixes))
        return results

    def _open_order(self) -> OpenSum | OpenProduct | None:
        if not self.form or self.op not in ROUNDING_OPS or self.strategy == 1:
            return None
        if self.op == "fmul":
            return OpenProduct(self.form)
        return OpenSum(self.form, self.flushes)

    def _total(self, positions: list[int | None]) -> Allowed:
        if self.strategy == 2:
            return exactly(self.form, tree(self.combine, positions))
        if self.strategy == 3:
            return exactly(self.form, halving(self.combine, positions))
        values = [bits for bits in positions if bits is not None]
        if bound := self._open_order():
            for bits in values:
                bound.take(bits)
            return bound.allowed()
        *_, total = accumulate(values, self.combine)
        return exactly(self.form, total)

    def _prefixes(self, values: list[int]) -> Iterator[Allowed]:
        if bound := self._open_order():
            for bits in values:
                bound.take(bits)
                yield bound.allowed()
        else:
            for prefix in accumulate(values, self.combine):
                yield exactly(self.form, prefix)

    def _finish(self, result: Allowed) -> Allowed:
        if self.op == "sub":
            return exactly(None, -result.low & self.call.type.ones)
        if not self.form or result == ANYTHING:
            return result
        if self.op == "fsub":
            result = result.subtracted_from_zero()
        if self.op in ("fadd", "fsub") and self.strategy == 0:
            result = result.with_either_zero()
        result = self._apply_flags(result)
        return result.with_unflushed(self.form) if self.flushes else result

    def _apply_flags(self, result: Allowed) -> Allowed:
        flags = self.call.flags
        if not self.form or not flags:
            return result
        if "nnan" in flags and result.nan:
            return ANYTHING
        infinite = max(result.high, ~result.low) >= self.form.infinity
        # Arithmetic can reach a NaN by way of an infinity.
        if "ninf" in flags and (infinite or (result.nan and self.op in ROUNDING_OPS)):
            return ANYTHING
        return result.with_either_zero() if "nsz" in flags else result


def shuffle_source(call: Call, wave: int, lane: int, amount: int) -> int:
    """The lane whose value `lane` reads."""
    size = call.span(wave)
    position = lane % size
    match call.op:
        case "idx":
            source = amount % size
        case "xor":
            source = position ^ (amount % size)
        case "rotate":
            source = (position + amount) % size
        case "up":
            source = position - amount
        case "down":
            source = position + amount
        case _:
            raise ValueError(f"{call.op} is not a shuffle")
    return lane - position + source if 0 <= source < size else lane
