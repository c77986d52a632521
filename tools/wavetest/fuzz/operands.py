"""Draws the values that wave operations take, and makes their results show."""

from dataclasses import replace

from ..contract import values
from ..contract.calls import ROUNDING_OPS, Call
from ..contract.datatypes import Type
from .scope import Scope
from .syntax import (
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    Constant,
    Operand,
    Variable,
    constant,
)

# The types that ordinary instructions get. The others only pass through a call.
INTEGERS = (I1, I8, I16, I32, I64)
FLOATS = (F32, F64)


def convert(scope: Scope, value: Operand, type_: Type) -> Operand:
    if value.type == type_:
        return value
    widen = scope.rng.choice(("zext", "sext"))
    op = "trunc" if value.type.bits > type_.bits else widen
    return scope.compute(op, value, to=type_)


def _recent(scope: Scope, candidates: list[Variable]) -> Variable:
    return candidates[-1 - int(len(candidates) * scope.rng.random() ** 2)]


def integer(scope: Scope, type_: Type) -> Operand:
    """An earlier value, most often a recent one."""
    candidates = [each for each in scope.values if not each.type.format]
    return convert(scope, _recent(scope, candidates), type_)


def uniform_integer(scope: Scope) -> Operand:
    known = [each for each in scope.values if each.uniform and not each.type.format]
    if known and scope.chance(0.6):
        return convert(scope, _recent(scope, known), I32)
    if not scope.in_kernel:
        return scope.query("size", I32)
    if scope.chance(0.2):
        shift = scope.target.wave.bit_length() - 1
        wave = scope.compute("lshr", scope.query("thread", I32), shift)
        return replace(wave, uniform=True)
    return scope.load(I32, [[scope.rng.getrandbits(32)]], uniform=True)


def noise(scope: Scope) -> Variable:
    """Random low bits, often new ones in each round of a loop."""
    bits = scope.compute("lshr", scope.noise, scope.rng.randrange(1, 24))
    if scope.counters and scope.chance(0.7):
        return scope.compute("lshr", bits, scope.counters[-1])
    return bits


def condition(scope: Scope, uniform: bool = False) -> Variable:
    rng = scope.rng
    if uniform:
        source = uniform_integer(scope)
    elif scope.in_kernel and scope.chance(0.15):
        wave, threads = scope.target.wave, scope.draft.threads
        limit = rng.choice((wave, wave // 2, rng.randrange(threads), threads - 1))
        return scope.compute("ult", scope.query("thread", I32), limit)
    else:
        source = integer(scope, I32) if scope.chance(0.2) else noise(scope)
    bits = scope.compute(
        "and", source, rng.choice((1, 1, 2, 3, 3, 3 if uniform else 15))
    )
    return scope.compute(rng.choice(("ne", "ne", "eq")), bits, 0)


def _columns(scope: Scope, call: Call, threads: int) -> list[list[int]]:
    """Values that suit the call, by element and thread."""
    rng, wave, form = scope.rng, scope.target.wave, call.type.format
    open_order = call.strategy == 0 or (call.strategy > 1 and "scan" in call.kind)
    # Lavapipe may flush denormals.
    plain = scope.target.is_vulkan or (call.op in ROUNDING_OPS and open_order)
    columns: list[list[int]] = [[] for _ in range(call.type.elements)]
    for column in columns:
        while len(column) < threads:
            if form and plain:
                column += values.exact_floats(rng, call.op, form, wave)
            else:
                column += values.inputs(rng, call, wave)
    return columns


def loaded(scope: Scope, call: Call, uniform: bool = False) -> Operand:
    threads = 1 if uniform else scope.draft.threads
    return scope.load(call.type, _columns(scope, call, threads), uniform)


def _constant(scope: Scope, call: Call) -> Constant:
    type_ = call.type
    if scope.chance(0.3) and not call.flags:
        form = type_.format
        usual = (0, form.sign, form.one) if form else (0, 1, type_.ones)
        return Constant(type_, (scope.rng.choice(usual),) * type_.elements)
    return Constant(type_, tuple(column[0] for column in _columns(scope, call, 1)))


def _extreme(scope: Scope, type_: Type) -> Operand:
    """Values at the ends of the range, whose sums overflow as early as any."""
    if not scope.in_kernel or scope.chance(0.2):
        return integer(scope, type_)
    rng, sign = scope.rng, 1 << type_.bits - 1
    ends = rng.choice(((type_.ones,), (sign,), (sign - 1,), (0, sign, type_.ones)))
    column = [rng.choice(ends) ^ rng.getrandbits(2) for _ in range(scope.draft.threads)]
    return scope.load(type_, [column])


def _few_bits(scope: Scope, call: Call) -> Operand:
    """An i64 of which the compiler knows the upper or the lower bits."""
    rng = scope.rng
    way = scope.pick({"extend": 3, "and": 3, "lshr": 1, "ashr": 3, "or": 1, "shl": 1})
    if way == "extend":
        return convert(scope, _extreme(scope, rng.choice((I8, I16, I32, I32))), I64)
    lanes = max(call.span(scope.target.wave) // call.stride, 1)
    room = 33 - lanes.bit_length()
    bits = rng.choice((room - 1, room, room, room + 1, room + 1, 12, 31, 32, 33))
    masks = {"and": (1 << bits) - 1, "or": -1 << bits}
    return scope.compute(way, _extreme(scope, I64), masks.get(way, 64 - bits))


def _vector(scope: Scope, call: Call, exact: bool) -> Operand:
    element = replace(call, type=replace(call.type, length=0))
    parts = [operand(scope, element, exact) for _ in range(scope.rng.randint(1, 2))]
    parts.append(_constant(scope, element))
    elements = scope.rng.choices(parts, k=call.type.length)
    return scope.compute("vector", *elements, to=call.type)


def operand(scope: Scope, call: Call, exact: bool = False) -> Operand:
    """Unless it is `exact`, a float may be a result whose bits are open."""
    type_ = call.type
    # Only the values that are made for the call keep the promises of its flags.
    free = not call.flags
    is_integer, is_float = type_ in INTEGERS, free and type_ in FLOATS
    alike = [each for each in scope.values if each.type == type_]
    weights = {
        "loaded": 6 * scope.in_kernel,
        "uniform": 2 * scope.in_kernel,
        "constant": 1.5,
        "earlier": 6 * is_integer,
        "alike": 4 * (is_float and bool(alike) and not exact),
        "boolean": 4 * is_integer + is_float,
        "choice": is_integer,
        "lane": 0.5 * is_integer,
        "small": 2 * is_float,
        "few bits": 16 * (type_ == I64),
        "vector": 4 * bool(type_.length),
    }
    match way := scope.pick(weights):
        case "loaded" | "uniform":
            return loaded(scope, call, way == "uniform")
        case "earlier":
            return integer(scope, type_)
        case "alike":
            return _recent(scope, alike)
        case "boolean":
            truth = condition(scope, scope.chance(0.1))
            if is_float:
                return scope.compute("uitofp", truth, to=type_)
            return convert(scope, truth, type_)
        case "choice":
            sides = _constant(scope, call), _constant(scope, call)
            return scope.compute("select", condition(scope), *sides)
        case "lane":
            return convert(scope, scope.query("lane.id", I32), type_)
        case "small":
            small = scope.compute("and", integer(scope, I32), 15)
            return scope.compute("uitofp", small, to=type_)
        case "few bits":
            return _few_bits(scope, call)
        case "vector":
            return _vector(scope, call, exact)
    return _constant(scope, call)


def any_value(scope: Scope, type_: Type) -> Operand:
    return operand(scope, Call("reduce", "fadd" if type_.format else "add", type_))


def _add_to_checksum(scope: Scope, value: Operand) -> None:
    if value.type == I64:
        high = scope.compute("lshr", value, 29)
        value = scope.compute("add", value, high)
    scaled = scope.compute("mul", scope.checksum, 33)
    total = scope.compute("add", scaled, convert(scope, value, I32))
    scope.assign(scope.checksum, total)


def observe(scope: Scope, result: Variable, exact: bool = True) -> None:
    """Stores a result, or some of its elements, or passes it on; or now and then not.

    An integer that is not `exact` may be open in some lanes, and is only stored.
    """
    type_ = result.type
    if type_.length and scope.chance(0.6):
        element = replace(type_, length=0)
        count = scope.rng.randint(1, min(3, max(1, type_.length - 1)))
        for index in scope.rng.sample(range(type_.length), count):
            part = scope.compute("extract", result, constant(I32, index), to=element)
            observe(scope, part, exact)
        return
    usable = exact and type_ in INTEGERS + FLOATS
    if usable:
        scope.values.append(result)
        alike = [each for each in scope.variables if each.type == type_]
        if alike and scope.chance(0.4):
            scope.assign(alike[-1], result)
    if scope.chance(0.04):
        return
    # A store in a loop only shows its last round.
    odds = 0.6 if scope.counters else 0.1
    if usable and not type_.format and (not scope.in_kernel or scope.chance(odds)):
        _add_to_checksum(scope, result)
    elif scope.in_kernel:
        scope.store(result)
