"""The set of results that the contract allows in one element of one lane."""

from typing import NamedTuple

from .datatypes import Type
from .floats import Format


class Allowed(NamedTuple):
    """The integers, or the floats by rank, from `low` to `high`; and maybe any NaN."""

    low: int
    high: int
    nan: bool = False

    def admits(self, form: Format | None, bits: int) -> bool:
        if form is None:
            return self.low <= bits <= self.high
        if form.is_nan(bits):
            return self.nan
        return self.low <= form.rank(bits) <= self.high

    def with_either_zero(self) -> "Allowed":
        low = -1 if self.low == 0 else self.low
        return Allowed(low, 0 if self.high == -1 else self.high, self.nan)

    def with_unflushed(self, form: Format) -> "Allowed":
        """A zero and the denormals of its sign become one: LLVM need not flush a result."""
        low, high, nan = self
        if low > high:
            return self
        largest = form.smallest_normal - 1
        if ~largest <= low <= largest:
            low = 0 if low >= 0 else ~largest
        if ~largest <= high <= largest:
            high = largest if high >= 0 else -1
        return Allowed(low, high, nan)

    def subtracted_from_zero(self) -> "Allowed":
        """Negates the numbers, except that +0.0 minus either zero is +0.0."""
        if self.low > self.high:
            return self
        low, high = (0 if rank == 0 else ~rank for rank in (self.high, self.low))
        return Allowed(low, high, self.nan)

    def describe(self, type_: Type) -> str:
        if self == ANYTHING:
            return "anything"
        form = type_.format
        ends = [self.low] if self.low == self.high else [self.low, self.high]
        shown = (type_.show(form.from_rank(end) if form else end) for end in ends)
        numbers = [" to ".join(shown)] if self.low <= self.high else []
        return " or ".join(numbers + ["a NaN"] * self.nan)


ANYTHING = Allowed(-(1 << 128), 1 << 128, nan=True)
ANY_NAN = Allowed(2, 1, nan=True)


def exactly(form: Format | None, bits: int) -> Allowed:
    if form is None:
        return Allowed(bits, bits)
    if form.is_nan(bits):
        return ANY_NAN
    rank = form.rank(bits)
    return Allowed(rank, rank)
