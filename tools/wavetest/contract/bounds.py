"""What a float sum or product can be when its order is open.

Each class takes values one at a time, and gives every result that any order of
them can have, at the type's precision or wider. That is a single number when no
step can round. Otherwise n values go through at most n roundings, each off by a
factor of at most 1 + u with u = 2 ** -precision, and (1 + u) ** n - 1 is at most
n / (2 ** precision - n).
"""

from math import log2

from .allowed import ANY_NAN, ANYTHING, Allowed, exactly
from .floats import Format


def _rounding_error(form: Format, size: int, count: int) -> int:
    return -(-size * count // ((1 << form.precision) - count))


def _trailing_zeros(number: int) -> int:
    return (number & -number).bit_length() - 1


class OpenSum:
    def __init__(self, form: Format, flushes: bool) -> None:
        self.form = form
        self.flushes = flushes
        self.count = 0
        self.special = 0  # The sum of the infinities and NaNs.
        self.sign = form.sign  # Stays set while every value is negative.
        self.total = 0
        self.size = 0  # No partial sum is larger.
        self.used_bits = 0

    def take(self, bits: int) -> None:
        form = self.form
        self.count += 1
        self.sign &= bits
        if form.magnitude(bits) >= form.infinity:
            self.special = form.add(self.special, bits)
            return
        units = form.units(bits)
        self.total += units
        self.size += abs(units)
        self.used_bits |= abs(units)

    def allowed(self) -> Allowed:
        form = self.form
        if form.is_nan(self.special):
            return ANY_NAN
        if not self.size:
            return exactly(form, self.special or self.sign)
        # Every partial sum is a multiple of this.
        grain = self.used_bits & -self.used_bits
        error = 0
        if self.size >= grain << form.precision:
            error = _rounding_error(form, self.size, self.count)
        if self.flushes and grain < form.smallest_normal and self.count > 1:
            error += 2 * self.count * form.smallest_normal
        if form.round(self.size + error) == form.infinity:
            return ANYTHING
        if self.special:
            return exactly(form, self.special)
        low, high = form.round(self.total - error), form.round(self.total + error)
        return Allowed(form.rank(low), form.rank(high))


class OpenProduct:
    def __init__(self, form: Format) -> None:
        self.form = form
        self.count = 0
        self.sign = 0
        self.special = form.one  # The product of the zeros, infinities and NaNs.
        self.has_zero = self.has_infinity = False
        # The other values multiply to odd * 2 ** exponent.
        self.odd = 1
        self.exponent = 0
        # The logarithms of their largest and smallest partial products.
        self.highest = self.lowest = 0.0

    def take(self, bits: int) -> None:
        form = self.form
        self.count += 1
        self.sign ^= bits & form.sign
        magnitude = form.magnitude(bits)
        if not 0 < magnitude < form.infinity:
            self.special = form.multiply(self.special, magnitude)
            self.has_zero |= magnitude == 0
            self.has_infinity |= magnitude == form.infinity
            return
        units = form.units(magnitude)
        zeros = _trailing_zeros(units)
        self.odd *= units >> zeros
        self.exponent += zeros - form.scale
        logarithm = log2(units) - form.scale
        self.highest += max(logarithm, 0)
        self.lowest += min(logarithm, 0)

    def allowed(self) -> Allowed:
        form = self.form
        if form.is_nan(self.special):
            return ANY_NAN
        # A binade of margin covers the roundings on the way.
        overflows = self.count > 1 and self.highest > form.bias
        underflows = self.count > 1 and self.lowest < 2 - form.bias
        nan = (overflows or self.has_infinity) and (underflows or self.has_zero)
        if self.special != form.one:
            low = high = self.special
        elif overflows or underflows:
            low, high = 0, form.infinity
        else:
            error = 0
            if self.odd >> form.precision:
                error = _rounding_error(form, self.odd, self.count)
            shift = -self.exponent - form.scale
            low = form.round(self.odd - error, shift)
            high = form.round(self.odd + error, shift)
        return Allowed(~high, ~low, nan) if self.sign else Allowed(low, high, nan)
