"""How two values make one. V and I are the lane's own, and W and J its partner's."""

from dataclasses import dataclass
from random import Random

from ..toolchain.targets import Target
from .values import ValueType, version


@dataclass(frozen=True)
class Combiner:
    name: str
    code: str
    # The inputs that suit it: see ValueType.draw.
    use: str
    # What people pad with. For a float it need not be an identity.
    padding: str = "0"
    # Whether a NaN may come out with other bits than it had.
    computes: bool = True


REPLACE = Combiner("replace", "V = W;", "", computes=False)
REPLACE_PAIR = Combiner("replace", "V = W, I = J;", "", computes=False)

# {0} and {1} say which value and which index is better.
_PAIRS = (
    "if (W {0} V || (W == V && J {1} I)) V = W, I = J;",
    "bool Takes = (W {0} V) | ((W == V) & (J {1} I)); V = Takes ? W : V; I = Takes ? J : I;",
    "if (!(V {0} W || (V == W && I {1} J))) V = W, I = J;",
    "if (W {0} V) V = W, I = J; else if (W == V) I = J {1} I ? J : I;",
    "if (W == V ? J {1} I : W {0} V) V = W, I = J;",
    "if (W {0} V || W != W || (W == V && J {1} I)) V = W, I = J;",
    "if (!(V != V ? W == W || I {1} J : V == W ? I {1} J : V {0} W)) V = W, I = J;",
)
# Here ties go by the lane, or the index follows another value.
_LOOSE_PAIRS = (
    "if (W {0} V) V = W, I = J;",
    "if (W {0}= V) V = W, I = J;",
    "if (W {0} V || J {1} I) V = W, I = J;",
    "if (V {0} W || (W == V && J {1} I)) I = J; V = W {0} V ? W : V;",
)
_SELECTS = (
    "V = W {0} V ? W : V;",
    "V = V {0} W ? V : W;",
    "V = V {0}= W ? V : W;",
    "if (W {0} V) V = W;",
    "V = V {0} W || V != V ? V : W;",
)


def _in_assembly(value: ValueType, target: Target) -> list[Combiner]:
    """As CUDA's headers have them. Before sm_90, a bfloat16 sum is a multiply-add."""
    kind, is_packed = value.assembly, value.elements == 2
    texts = {"add": f"{{add.{kind} %0,%1,%2;\\n}}"}
    if kind.startswith("bf") and version(target) < 90:
        bits, one = (32, "0x3f803f80U") if is_packed else (16, "0x3f80U")
        setup = f".reg .b{bits} one;\\n mov.b{bits} one, {one};\\n"
        texts["add"] = f"{{{setup} fma.rn.{kind} %0,%1,one,%2;}}\\n"
    else:
        texts["add.rn"] = f"{{ add.rn.{kind} %0, %2, %1; }}"
    if version(target) >= 80:
        for op in ("max", "min", "max.NaN", "min.NaN"):
            texts[op] = f"{{ {op}.{kind} %0,%1,%2;\\n}}"
    place = "r" if is_packed else "h"
    operands = f'"={place}"(V) : "{place}"(V), "{place}"(W)'
    return [
        Combiner(op, f'asm("{text}" : {operands});', "sum" if "add" in op else "order")
        for op, text in texts.items()
    ]


def _orders(value: ValueType) -> list[Combiner]:
    """Minima and maxima. The padding is the lowest value for both."""
    lowest = "-__builtin_inff()" if value.format else f"1ULL << {value.bits - 1}"
    padding = lowest if value.format or value.is_signed else "0"
    names = ["maxnum", "minnum"] * 3 + ["maximum"] if value.format else ["max", "min"]
    orders = [
        Combiner(name, f"V = __builtin_elementwise_{name}(V, W);", "order", padding)
        for name in names
    ]
    if value.elements == 1:
        orders += [
            Combiner("select", text.format(better), "order", padding, computes=False)
            for text in _SELECTS
            for better in "<>"
        ]
    return orders


def _pairs() -> list[Combiner]:
    return [
        Combiner("pair", text.format(value, index), "order", computes=False)
        for text in _PAIRS * 2 + _LOOSE_PAIRS
        for value in "<>"
        for index in "<>"
    ]


def draw_combiners(rng: Random, value: ValueType, target: Target) -> list[Combiner]:
    """Returns one, and then those that could stand in for it on the same inputs."""
    if value.assembly:
        known = _in_assembly(value, target)
        first = rng.choice(known)
        return [first, *(each for each in known if each != first)]
    sums = [Combiner("add", text, "sum") for text in ("V += W;", "V = W + V;")]
    kinds = [sums] * 4 + [_orders(value)] * 3
    if value.elements == 1 and value.bits >= 32:
        kinds += [_pairs()] * 2
    if value.format or (value.bits >= 32 and not value.is_signed):
        kinds += [[Combiner("mul", "V *= W;", "product", "1")]] * (rng.random() < 0.3)
    if not value.format:
        ops = (("and", "&", "-1"), ("or", "|", "0"), ("xor", "^", "0"))
        kinds += [[Combiner(name, f"V {op}= W;", "bits", pad) for name, op, pad in ops]]
    known = rng.choice(kinds)
    first = rng.choice(known)
    if first.use != "sum":
        return [first, *(each for each in known if each != first)]
    return [
        first,
        *(Combiner("sub", text, "sum") for text in ("V -= W;", "V = W - V;")),
    ]
