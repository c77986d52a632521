"""IEEE 754 arithmetic on bit patterns, in integers, so the host's floats play no part."""

from fractions import Fraction


class Format:
    """A binary format that rounds to nearest, ties to even.

    A finite value is a whole number of *units*, the smallest denormal, which is
    2 ** -scale.
    """

    def __init__(self, exponent_bits: int, fraction_bits: int) -> None:
        self.fraction_bits = fraction_bits
        self.precision = fraction_bits + 1
        self.bias = (1 << (exponent_bits - 1)) - 1
        self.scale = self.bias + fraction_bits - 1
        self.sign = 1 << (exponent_bits + fraction_bits)
        self.smallest_normal = 1 << fraction_bits
        self.infinity = self.sign - self.smallest_normal
        self.nan = self.infinity | self.smallest_normal >> 1
        self.one = self.bias << fraction_bits

    def magnitude(self, bits: int) -> int:
        return bits & ~self.sign

    def is_nan(self, bits: int) -> bool:
        return bits & ~self.sign > self.infinity

    def is_infinite(self, bits: int) -> bool:
        return bits & ~self.sign == self.infinity

    def rank(self, bits: int) -> int:
        """The place of a number in value order: +0.0 is 0 and -0.0 is -1."""
        return ~(bits ^ self.sign) if bits & self.sign else bits

    def from_rank(self, rank: int) -> int:
        return ~rank | self.sign if rank < 0 else rank

    def flush(self, bits: int) -> int:
        """Turns a denormal into the zero of its sign."""
        return bits if bits & self.infinity else bits & self.sign

    def units(self, bits: int) -> int:
        """The signed value of a finite number, in units."""
        exponent, units = divmod(bits & ~self.sign, self.smallest_normal)
        if exponent:
            units = (units + self.smallest_normal) << (exponent - 1)
        return -units if bits & self.sign else units

    def round(self, units: int, shift: int = 0) -> int:
        """The number nearest to units / 2 ** shift units."""
        if shift < 0:
            return self.round(units << -shift)
        sign = self.sign if units < 0 else 0
        units = abs(units)
        dropped = max(units.bit_length() - self.precision, shift)
        kept = units >> dropped
        twice_rest = (units - (kept << dropped)) << 1
        if twice_rest + (kept & 1) > 1 << dropped:
            kept += 1
        # The leading bit of `kept` carries into the exponent field.
        bits = ((dropped - shift) << self.fraction_bits) + kept
        return sign | min(bits, self.infinity)

    def encode(self, value: float) -> int:
        """The number nearest to a finite value."""
        numerator, denominator = value.as_integer_ratio()
        return self.round(numerator << self.scale, denominator.bit_length() - 1)

    def decode(self, bits: int) -> float:
        if self.is_nan(bits):
            return float("nan")
        if self.is_infinite(bits):
            size = float("inf")
        else:
            size = float(Fraction(abs(self.units(bits)), 1 << self.scale))
        return -size if bits & self.sign else size

    def add(self, a: int, b: int) -> int:
        larger, smaller = (a, b) if a & ~self.sign >= b & ~self.sign else (b, a)
        if larger & ~self.sign >= self.infinity:
            invalid = self.is_nan(larger) or larger ^ smaller == self.sign
            return self.nan if invalid else larger
        total = self.units(a) + self.units(b)
        return self.round(total) if total else a & b & self.sign

    def multiply(self, a: int, b: int) -> int:
        sign = (a ^ b) & self.sign
        smaller, larger = sorted((a & ~self.sign, b & ~self.sign))
        if larger >= self.infinity:
            invalid = self.is_nan(larger) or smaller == 0
            return self.nan if invalid else sign | self.infinity
        return sign | self.round(self.units(smaller) * self.units(larger), self.scale)


HALF = Format(5, 10)
BFLOAT = Format(8, 7)
FLOAT = Format(8, 23)
DOUBLE = Format(11, 52)
