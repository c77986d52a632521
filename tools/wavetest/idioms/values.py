"""The types, and inputs that tell orders and ties apart."""

from dataclasses import dataclass
from random import Random

from ..contract.floats import BFLOAT, DOUBLE, FLOAT, HALF, Format
from ..toolchain.targets import Target


@dataclass(frozen=True)
class ValueType:
    name: str
    # Of one element.
    bits: int
    format: Format | None = None
    elements: int = 1
    is_signed: bool = False
    # The type that is loaded, if it is then extended.
    loaded: str = ""
    # Its name in PTX, if only inline assembly computes with it.
    assembly: str = ""

    def __str__(self) -> str:
        return self.assembly or self.name + f" from {self.loaded}" * bool(self.loaded)

    def load(self, slot: str) -> str:
        return f"load<{self.loaded or self.name}>({slot})"

    def without_payloads(self, word: int) -> int:
        """Makes all NaNs the same."""
        if not self.format:
            return word
        ones = (1 << self.bits) - 1
        for shift in range(0, self.bits * self.elements, self.bits):
            if self.format.is_nan(word >> shift & ones):
                word |= ones << shift
        return word

    def draw(self, rng: Random, count: int, use: str, signals: bool) -> list[int]:
        """A wave's inputs to a sum, a product, an order or bits. Only some may signal."""
        words = [0] * count
        for shift in range(0, self.bits * self.elements, self.bits):
            if self.format:
                drawn = _draw_floats(rng, self.format, count, use, signals)
            else:
                drawn = _draw_integers(rng, self, count, use)
            for at, each in enumerate(drawn):
                words[at] |= each % (1 << self.bits) << shift
        return words


def _draw_integers(rng: Random, value: ValueType, count: int, use: str) -> list[int]:
    top = 1 << value.bits - 1
    if use == "sum" and value.is_signed:  # These must not overflow.
        return [rng.randint(-top >> 10, top >> 10) for _ in range(count)]
    if use == "bits":  # Each bit is the odd one out in about one lane.
        common = rng.getrandbits(value.bits)
        return [common ^ 1 << rng.randrange(value.bits) for _ in range(count)]
    if use == "order" and rng.random() < 0.5:
        few = rng.sample((0, 1, -1, top, top - 1, 1 << value.bits // 2), 3)
        return rng.choices(few, k=count)
    return [rng.getrandbits(value.bits) | (use == "product") for _ in range(count)]


def _draw_floats(
    rng: Random, form: Format, count: int, use: str, signals: bool
) -> list[int]:
    """Keys tie often. Some waves have a few values that no order holds for."""
    one, sign, unit = form.one, form.sign, form.smallest_normal
    spread = unit // 8 if use == "product" else 4 * unit
    plain = [
        rng.choice((0, sign)) | one + rng.randint(-spread, spread) for _ in range(count)
    ]
    special = (
        [one, one + 1, sign | one],
        [sign | one, 0, sign],
        [one, 0, sign],
        [sign],
        [0, 1, 2, sign | 1],
        [form.infinity, sign | form.infinity, one],
    )
    is_plain = rng.random() < (0.4 if use == "order" else 0.8)
    words = plain if is_plain else rng.choices(rng.choice(special), k=count)
    nans = [form.nan, 2 * sign - 1] + [form.infinity | 1] * signals
    odds = rng.choice((0.04, 0.9) + (0,) * (4 if use == "order" else 14))
    return [rng.choice(nans) if rng.random() < odds else each for each in words]


def value_types(target: Target) -> list[ValueType]:
    """The usual ones come several times."""
    types = [ValueType("float", 32, FLOAT)] * 8
    types += [ValueType("int", 32, is_signed=True), ValueType("unsigned", 32)] * 2
    types += [
        ValueType("double", 64, DOUBLE),
        ValueType("long long", 64, is_signed=True),
        ValueType("Slot", 64),
        ValueType("Slot", 64, loaded="unsigned"),
        ValueType("unsigned short", 16),
    ]
    if "f16" in target.flushable:
        types += [ValueType("_Float16", 16, HALF), ValueType("Halves", 16, HALF, 2)]
    if target.is_nvptx:
        for name, form in [("f16", HALF)] + [("bf16", BFLOAT)] * (
            version(target) >= 80
        ):
            types += [ValueType("unsigned short", 16, form, assembly=name)]
            types += [ValueType("unsigned", 16, form, 2, assembly=f"{name}x2")]
    return types


def version(target: Target) -> int:
    """90 for sm_90a, and 9 for gfx942."""
    return int(target.cpu[3:].rstrip("af") if target.is_nvptx else target.cpu[3:-2])
