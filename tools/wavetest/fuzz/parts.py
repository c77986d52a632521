"""Draws match, and reductions and scans of segments and of the lanes with one key."""

from dataclasses import replace

from ..contract.calls import FOLDS, Call
from .folds import draw_call, draw_type
from .masks import any_mask, sides
from .operands import condition, convert, noise, observe, operand
from .scope import Scope
from .syntax import I1, I8, I16, I32, I64, Operand, Variable, Wave, constant


def _key(scope: Scope) -> Operand:
    """Often an integer of which the compiler knows some bits."""
    rng = scope.rng
    if scope.chance(0.5):
        return operand(scope, Call("match", "bits", draw_type(scope)), exact=True)
    type_ = rng.choice((I8, I16, I32, I32, I64))
    source = scope.query("lane.id", I32) if scope.chance(0.2) else noise(scope)
    # The key narrows to its highest unknown bit.
    highest = rng.choice([bit for bit in (0, 2, 7, 8, 15, 31, 32) if bit < type_.bits])
    key = convert(scope, scope.compute("and", source, 7), type_)
    key = scope.compute("shl", key, max(highest - 2, 0))
    key = scope.compute("and", key, (2 << highest) - 1)
    if scope.chance(0.3):
        return scope.compute("or", key, -2 << highest)
    return key


def _match(scope: Scope, groups: Call, lanes: Operand) -> Variable:
    key, peers = _key(scope), scope.fresh(I64)
    call = Call("match", "bits", key.type, groups.cluster, groups.stride)
    scope.statements.append(Wave(peers, call, key, lanes))
    return peers


def _peers(scope: Scope, groups: Call, lanes: Operand) -> Operand:
    match scope.pick({"match": 8, "two keys": 1.5, "sides": 1, "all": 1}):
        case "match":
            return _match(scope, groups, lanes)
        case "two keys":
            matches = [_match(scope, groups, lanes) for _ in range(2)]
            return scope.compute("and", *matches)
        case "sides":
            return sides(scope, lanes)
    return lanes


def _head(scope: Scope) -> Operand:
    match scope.pick({"any": 8, "uniform": 1, "regular": 1.5, "constant": 1}):
        case "any":
            return condition(scope)
        case "uniform":
            return condition(scope, uniform=True)
        case "regular":
            period = scope.rng.choice((2, 4, 16))
            position = scope.compute("and", scope.query("lane.id", I32), period - 1)
            return scope.compute("eq", position, scope.rng.choice((0, 0, period - 1)))
    return constant(I1, scope.rng.getrandbits(1))


def add_match(scope: Scope) -> None:
    groups = draw_call(scope, "match")
    lanes = any_mask(scope, groups.span(scope.target.wave))
    observe(scope, _match(scope, groups, lanes))


def add_parts(scope: Scope) -> None:
    """Some calls that share their heads or their peers."""
    cut = scope.rng.choice(("segmented", "keyed"))
    groups = draw_call(scope, cut)
    lanes = any_mask(scope, groups.span(scope.target.wave))
    divider = _head(scope) if cut == "segmented" else _peers(scope, groups, lanes)
    for _ in range(scope.pick({1: 4, 2: 2, 3: 0.5})):
        call = draw_call(scope, f"{cut}.{scope.rng.choice(FOLDS)}")
        call = replace(call, cluster=groups.cluster, stride=groups.stride, strategy=0)
        value, result = operand(scope, call), scope.fresh(call.type)
        scope.statements.append(Wave(result, call, value, lanes, divider))
        observe(scope, result)
