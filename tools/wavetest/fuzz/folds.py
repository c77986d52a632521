"""Draws single calls of reductions and scans, for the patterns to arrange."""

from dataclasses import replace

from ..contract.calls import FLOAT_OPS, INTEGER_OPS, STRATEGIES, Call
from ..contract.datatypes import Type
from .scope import Scope
from .syntax import Operand, Variable, Wave

_INTEGER_TYPES = {"i32": 30, "i64": 22, "i16": 4, "i8": 3, "i1": 3}
_OTHER_TYPES = {
    "f32": 14,
    "f64": 4,
    "f16": 3,
    "bf16": 1.5,
    **dict.fromkeys(("v2i32", "v3i32", "v4f32", "v2f32", "v2i64", "v4i16"), 1.5),
    **dict.fromkeys(("v4i8", "v3f16", "v2f16", "v2f64", "v5i1", "v5f32"), 0.7),
    **dict.fromkeys(("i7", "i33", "i128"), 0.5),
}
_TYPES = {name: Type.parse(name) for name in _INTEGER_TYPES | _OTHER_TYPES}
CLUSTERS = {0: 14, 1: 2, 2: 1.5, 4: 2, 8: 2, 16: 2, 32: 2, 64: 1}
FLAGS = {(): 16, ("nnan",): 1, ("nsz",): 1, ("nnan", "ninf", "nsz"): 1}


def draw_type(scope: Scope) -> Type:
    others = _OTHER_TYPES if scope.in_kernel else {}
    return _TYPES[scope.pick(_INTEGER_TYPES | others)]


def draw_op(scope: Scope, type_: Type) -> str:
    ops = FLOAT_OPS if type_.format else INTEGER_OPS
    return ops[0] if scope.chance(0.3) else scope.rng.choice(ops)


def draw_call(scope: Scope, kind: str, type_: Type | None = None) -> Call:
    type_, cluster = type_ or draw_type(scope), scope.pick(CLUSTERS)
    stride = scope.rng.choice((2, 4, 8, 32)) if scope.chance(0.15) else 1
    return Call(
        kind,
        draw_op(scope, type_),
        type_,
        cluster,
        min(stride, 64 // (cluster or 1)),
        strategy=scope.pick({0: 5, 1: 1.5, 2: 2.5, 3: 2.5}),
        flags=scope.pick(FLAGS) if type_.format else (),
    )


def near_miss(scope: Scope, call: Call) -> Call:
    """Mostly the same call; or one that differs in one thing, with groups no wider."""
    cluster = max((call.cluster or scope.target.wave // call.stride) // 2, 1)
    orders = len(STRATEGIES)
    misses = (
        replace(call, cluster=cluster),
        replace(call, cluster=cluster, stride=call.stride << (cluster < call.cluster)),
        replace(
            call, strategy=(call.strategy + scope.rng.randrange(1, orders)) % orders
        ),
        replace(call, op=draw_op(scope, call.type)),
        replace(call, flags=()),
    )
    return scope.rng.choice(misses) if scope.chance(0.2) else call


def is_uniform(scope: Scope, call: Call, lanes: Operand) -> bool:
    """Whether all the lanes here get one result from a reduction like `call`."""
    wave = scope.target.wave
    return lanes.uniform and call.stride == 1 and call.span(wave) == wave


def add_fold(scope: Scope, call: Call, value: Operand, lanes: Operand) -> Variable:
    uniform = is_uniform(scope, call, lanes) and "scan" not in call.kind
    statement = Wave(scope.fresh(call.type, uniform), call, value, lanes)
    scope.statements.append(statement)
    scope.earlier.append(statement)
    return statement.result
