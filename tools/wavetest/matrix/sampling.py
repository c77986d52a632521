"""Draws calls at random, within the filters of a run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from ..contract import values
from ..contract.calls import (
    GROUPED,
    OPS,
    ORDERED,
    PARTS,
    ROUNDING_OPS,
    WITH_AMOUNT,
    Call,
)
from ..contract.datatypes import Type

# For each property of a call or kernel, the values to keep. One that is absent is free.
Filters = Mapping[str, Sequence[str]]

_TYPES = {
    "i32 i64": 22,
    "f32 f64": 30,
    "f16 bf16": 14,
    "i1 i8 i16": 10,
    "i128 p0 p1 p3 p5": 4,
    "i2 i7 i24 i33 i48 i65 i96 i100": 2,
    "v2f16 v3f16 v2bf16 v3bf16 v2f32 v3f32 v4f32 v2f64": 2,
    "v1i32 v2i16 v3i16 v4i8 v5i8 v3i32 v2i64 v3i1 v8i1 v3i7 v2i33 v2i128 v2p1 v3p3": 0.7,
    "v1f32 v8f16 v7bf16 v5f32 v8f32 v3f64": 0.7,
    "v17i8 v16i16 v16f32 v33i1": 0.2,
}

# The values of each property, with their weights.
_WEIGHTS: dict[str, dict[str, float]] = {
    "kind": {
        "reduce": 8,
        "scan": 5,
        "exscan": 5,
        "shuffle": 5,
        "reduce.scatter": 2,
        **dict.fromkeys(PARTS, 1),
        "arg": 1.5,
        "match": 1,
        "legacy": 3,
        "ballot": 1,
        "query": 0.3,
    },
    "type": {
        name: weight for names, weight in _TYPES.items() for name in names.split()
    },
    "strategy": {"0": 3, "1": 2, "2": 2, "3": 2},
    "source": {"divergent": 13, "uniform": 4, "constant": 2, "product": 3},
    "amount": {"constant": 1, "uniform": 1, "divergent": 2},
    "flags": {
        "none": 14,
        "nnan": 1,
        "ninf": 1,
        "nsz": 1,
        "nnan+ninf": 1,
        "fast": 1,
        "reassoc+contract+arcp+afn": 1,
    },
    "context": {
        "straight": 5,
        "branch": 8,
        "callee": 2,
        "diamond": 1,
        "loop": 2,
        "after-loop": 1,
    },
    "mask": {
        "full": 4,
        "constant": 2,
        "active": 5,
        "ballot": 2,
        "loaded": 3,
        "tile": 3,
    },
}

TYPE_NAMES = tuple(_WEIGHTS["type"])

# Every cluster and stride, as CLUSTERxSTRIDE.
_POWERS = (1, 2, 4, 8, 16, 32, 64)
SHAPES = tuple(
    f"{n}x{step}" for n in (0, *_POWERS) for step in _POWERS if n * step <= 64
)
_WEIGHTS["shape"] = {shape: 3 if shape.endswith("x1") else 1 for shape in SHAPES}
_WEIGHTS["shape"]["0x1"] = 25

_ATTEMPTS = 300
_FIXED_TYPES = {"ballot": "i64", "query": "i32"}


def narrowed(filters: Filters, **more: Sequence[str]) -> Filters:
    """Keeps only what both allow."""
    both = {
        key: [value for value in wanted if value in filters.get(key, wanted)]
        for key, wanted in more.items()
    }
    return {**filters, **both}


def pick(rng: Random, filters: Filters, key: str) -> str:
    weights = _WEIGHTS[key]
    pool = filters.get(key, list(weights))
    return rng.choices(pool, [weights.get(value, 1) for value in pool])[0]


def _suits(call: Call) -> bool:
    type_ = call.type
    if call.source == "product":
        plain = str(type_) in ("f32", "f64") and not {"nnan", "ninf"} & set(call.flags)
        if not (plain and call.op in ROUNDING_OPS):
            return False
    if call.kind in _FIXED_TYPES:
        return True
    if call.kind == "shuffle":
        return call.stride == 1
    if call.kind == "match":
        return True
    if call.kind in ("legacy", "arg") and type_.length:
        return False
    return not type_.is_pointer and call.op.startswith("f") == bool(type_.format)


def _attempt(rng: Random, filters: Filters, kind: str, wave: int) -> Call | None:
    ops = [op for op in OPS[kind] if op in filters.get("op", OPS[kind])]
    type_name = _FIXED_TYPES.get(kind) or pick(rng, filters, "type")
    if not ops or type_name not in filters.get("type", [type_name]):
        return None
    call = Call(kind, rng.choice(ops), Type.parse(type_name))
    call = replace(call, source=pick(rng, filters, "source"), seed=rng.getrandbits(32))
    if kind in GROUPED:
        cluster, stride = map(int, pick(rng, filters, "shape").split("x"))
        call = replace(call, cluster=cluster, stride=stride)
    elif kind == "legacy" and "0x1" not in filters.get("shape", ["0x1"]):
        return None
    if kind == "reduce.scatter":
        room = max(call.span(wave) // call.stride, 1)
        length = min(rng.choice((1, 2, 2, 4, 4, 8, 8, 16, 32)), room)
        call = replace(call, type=replace(call.type, length=length))
    if kind == "arg":
        bits = rng.choice((8, 16, 32, 32, 32, 64))
        call = replace(call, index_bits=bits, signed=rng.random() < 0.5)
    if kind in (*ORDERED, *PARTS, "legacy"):
        strategy = 0 if kind in PARTS else int(pick(rng, filters, "strategy"))
        if kind == "legacy" and not strategy:
            strategy = rng.choice((0, 0, 3, 7, -1))
        flags = pick(rng, filters, "flags").replace("fast", "fast+nnan+ninf+nsz")
        usable = call.type.format and flags != "none"
        call = replace(
            call, strategy=strategy, flags=tuple(flags.split("+")) if usable else ()
        )
    if not _suits(call):
        return None
    if kind in WITH_AMOUNT:
        amount = values.second_operands(rng, call, wave, 1)[0]
        usual = kind != "shuffle" and "amount" not in filters and rng.random() < 0.7
        source = "divergent" if usual else pick(rng, filters, "amount")
        call = replace(call, amount_source=source, amount=amount)
    if call.source == "constant":
        elements = range(call.type.elements)
        constant = (rng.choice(values.inputs(rng, call, wave)) for _ in elements)
        call = replace(call, constant=tuple(constant))
    return call


def draw_call(rng: Random, filters: Filters, wave: int) -> Call | None:
    """Returns None if the filters seem to leave no valid call."""
    if not all(filters.values()):
        return None
    for attempt in range(_ATTEMPTS):
        # Staying with a kind keeps its share, however many of its draws are invalid.
        if attempt % 20 == 0:
            kind = pick(rng, filters, "kind")
        if call := _attempt(rng, filters, kind, wave):
            return call
    return None
