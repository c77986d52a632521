"""What the ordinary instructions around the wave operations compute, on bits."""

import operator
from collections.abc import Callable

from ..contract.datatypes import Type
from ..contract.reference import scalar_op

CASTS = ("trunc", "zext", "sext", "bitcast", "uitofp")
COMPARISONS = ("eq", "ne", "ult", "uge", "slt")
# The operations that are intrinsics, and their names.
INTRINSICS = {
    **{op: op for op in ("smin", "smax", "umin", "umax", "ctpop", "cttz")},
    **{f"f{op}": op for op in ("minimum", "maximum", "minimumnum", "maximumnum")},
    # These two only get numbers other than zero.
    "fminnum": "minnum",
    "fmaxnum": "maxnum",
}
_SYNONYMS = {"fminnum": "fminimumnum", "fmaxnum": "fmaximumnum"}


def meaning(op: str, source: Type, result: Type) -> Callable[..., int]:
    """`source` is the type of the first operand."""
    ones, signed = result.ones, source.signed
    if op == "uitofp" and result.format:
        return result.format.encode
    table: dict[str, Callable[..., int]] = {
        "sub": lambda a, b: (a - b) & ones,
        "shl": lambda a, b: a << b & ones,
        "lshr": operator.rshift,
        "ashr": lambda a, b: signed(a) >> b & ones,
        "ctpop": int.bit_count,
        "cttz": lambda a: (~a & a - 1 & ones).bit_count(),
        "eq": operator.eq,
        "ne": operator.ne,
        "ult": operator.lt,
        "uge": operator.ge,
        "slt": lambda a, b: signed(a) < signed(b),
        "sext": lambda a: signed(a) & ones,
        **dict.fromkeys(("trunc", "zext", "bitcast"), lambda a: a & ones),
    }
    return table.get(op) or scalar_op(_SYNONYMS.get(op, op), result)[0]
