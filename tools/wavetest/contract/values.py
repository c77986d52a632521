"""Makes the values of one wave, in a style that can expose a fault of the op."""

from random import Random

from .calls import Call
from .datatypes import Type
from .floats import Format


def _integer_corners(type_: Type) -> list[int]:
    edges = (0, 8, 16, 24, 31, 32, 63, 64, 96, type_.bits - 1, type_.bits)
    return [(1 << edge) + step & type_.ones for edge in edges for step in (-2, -1, 0)]


def _float_corners(form: Format) -> list[int]:
    small = (0, 1, form.smallest_normal - 1, form.smallest_normal, form.one)
    large = (
        form.infinity - 1,
        form.infinity,
        form.infinity + 1,
        form.nan,
        form.sign - 1,
    )
    return [sign | bits for sign in (0, form.sign) for bits in small + large]


def _sharing_high_bits(rng: Random, base: int, bits: int, count: int) -> list[int]:
    low = min(rng.choice((8, 32, 32, 64, bits // 2)), bits - 1)
    return [base >> low << low | rng.getrandbits(low) for _ in range(count)]


def _integers(rng: Random, op: str, type_: Type, count: int) -> list[int]:
    """Random bits would soon saturate and, or and mul, so those get their own style."""
    bits, ones = type_.bits, type_.ones
    noise = [rng.getrandbits(bits) for _ in range(count)]
    match rng.choice((op, op, op, op, "corner", "carry", "near", "sign", "sorted")):
        case "mul":
            return [value | 1 for value in noise] if bits > 1 else [1] * count
        case "and" | "or":
            fill = ones if op == "and" else 0
            odds = bits / count / 2
            flips = ((rng.random() < odds) << value % bits for value in noise)
            return [fill ^ flip for flip in flips]
        case "corner":
            return rng.choices(rng.sample(_integer_corners(type_), 3), k=count)
        case "carry":
            return [ones ^ value & 3 for value in noise]
        case "near":
            return _sharing_high_bits(rng, noise[0], bits, count)
        case "sign":
            sign = rng.getrandbits(1) << bits - 1
            return [value >> 1 | sign for value in noise]
        case "sorted":
            return sorted(noise, reverse=rng.random() < 0.5)
    return noise


def exact_floats(rng: Random, op: str, form: Format, count: int) -> list[int]:
    """Values whose sum, or for fmul whose product, is the same in every order."""
    if op != "fmul":
        limit = min((1 << form.precision) // 65, 1 << 30)
        scale = form.scale + rng.randrange(-3, 3)
        return [form.round(rng.randint(-limit, limit) << scale) for _ in range(count)]
    factors = [3.0, 0.75, 1.5, 1.25] + [2.0, 0.5] * min(form.bias // 3, 30)
    factors += [1.0] * (count - len(factors))
    return [
        form.encode(factor) | rng.getrandbits(1) * form.sign
        for factor in rng.sample(factors, count)
    ]


def _rounding_floats(rng: Random, op: str, form: Format, count: int) -> list[int]:
    """Full significands, so that nearly every step rounds and the order shows."""
    reach = form.smallest_normal // 4 if op == "fmul" else form.smallest_normal * 4
    signs = rng.choice(((0, form.sign), (0, form.sign), (0,), (form.sign,)))
    return [
        sign | form.one - reach + int(rng.random() * reach) * 2 + rng.getrandbits(1)
        for sign in rng.choices(signs, k=count)
    ]


def _floats(rng: Random, call: Call, form: Format, count: int, tiny: bool) -> list[int]:
    op, bits = call.operation, call.type.bits
    corners = _float_corners(form)
    usual = "rounding" if call.strategy == 1 else "exact"
    styles = [usual] * 4 + ["rounding"] * 4 + ["sprinkled"] * 3
    styles += ["denormal"] * (12 if tiny else 1)
    styles += ["nan", "zero", "minus zero", "corner", "near", "sorted"]
    match rng.choice(styles):
        case "exact":
            return exact_floats(rng, op, form, count)
        case "sprinkled":
            values = exact_floats(rng, op, form, count)
            for _ in range(rng.choice((1, 2, 6))):
                values[rng.randrange(count)] = rng.choice(corners)
            return values
        case "denormal":
            width = form.fraction_bits + rng.choice((-4, 0, 1))
            signs = rng.choices(
                rng.choice(((0,), (form.sign,), (0, form.sign))), k=count
            )
            if op == "fmul":
                values = exact_floats(rng, op, form, count)
                values[rng.randrange(count)] = rng.getrandbits(width)
                return values
            return [sign | rng.getrandbits(width) for sign in signs]
        case "nan":
            return rng.choices([each for each in corners if form.is_nan(each)], k=count)
        case "zero":
            return rng.choices((0, form.sign), (1, rng.choice((0, 1, 20))), k=count)
        case "minus zero":
            return [form.sign] * count
        case "corner":
            return rng.choices(rng.sample(corners, rng.randint(1, 3)), k=count)
        case "near":
            base = form.one | rng.getrandbits(1) * form.sign
            return _sharing_high_bits(rng, base, form.fraction_bits, count)
        case "sorted":
            noise = (rng.getrandbits(bits) for _ in range(count))
            return sorted(noise, key=form.rank, reverse=rng.random() < 0.5)
    return _rounding_floats(rng, op, form, count)


def inputs(rng: Random, call: Call, count: int, tiny: bool = False) -> list[int]:
    """One element for each of `count` calling lanes. `tiny` favours denormals."""
    form = call.type.format
    if call.kind == "shuffle":
        return garbage(rng, call.type, count)
    if call.kind == "match":
        # Keys that differ in one bit, of which there are few or many.
        first = rng.choice(garbage(rng, call.type, 16))
        bits = rng.choices(range(call.type.bits), k=rng.choice((0, 1, 3, count)))
        return rng.choices([first, *(first ^ 1 << bit for bit in bits)], k=count)
    if form is None:
        values = _integers(rng, call.operation, call.type, count)
    else:
        values = _floats(rng, call, form, count, tiny)
    if call.kind == "arg":
        values = rng.choices(values[: rng.choice((2, 5, count))], k=count)
    if form is None:
        return values
    if "nnan" in call.flags:
        values = [form.one if form.is_nan(bits) else bits for bits in values]
    if "ninf" in call.flags:
        values = [form.one if form.is_infinite(bits) else bits for bits in values]
    return values


def garbage(rng: Random, type_: Type, count: int) -> list[int]:
    """Random bits with some corner values, which would win a minimum or maximum."""
    corners = _float_corners(type_.format) if type_.format else _integer_corners(type_)
    values = [rng.getrandbits(type_.bits) for _ in range(count)]
    for _ in range(count // 8):
        values[rng.randrange(count)] = rng.choice(corners)
    return values


def second_operands(rng: Random, call: Call, wave: int, count: int) -> list[int]:
    """Words for the amount of a shuffle, for a key or an index, or with a head in bit 0."""
    if call.kind == "shuffle":
        return amounts(rng, call.span(wave), count)
    words: list[int] = []
    while len(words) < count:
        if call.kind.startswith("segmented"):
            odds = rng.choice((0, 0.05, 0.2, 0.2, 0.5, 1))
            words += [
                rng.getrandbits(31) << 1 | (rng.random() < odds) for _ in range(wave)
            ]
        else:
            distinct = (
                4 * wave if call.kind == "arg" else rng.choice((1, 2, 5, 4 * wave))
            )
            words += rng.choices([rng.getrandbits(32) for _ in range(distinct)], k=wave)
    return words[:count]


def amounts(rng: Random, span: int, count: int) -> list[int]:
    """Shuffle amounts: mostly inside the cluster, but also far beyond it."""
    offsets = (0, 0, 0, 0, 0, 0, span, 64, 256, 1 << 30, 1 << 31, (1 << 32) - span)
    return [base + int(rng.random() * span) for base in rng.choices(offsets, k=count)]
