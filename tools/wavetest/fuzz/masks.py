"""Draws the masks of calls: of all the lanes that are there, or of parts of them."""

from ..contract.calls import Call
from .operands import condition, convert, noise
from .scope import Scope
from .syntax import I32, I64, Operand, Variable, Wave, constant


def _tile(scope: Scope, size: int) -> Operand:
    """Names the caller's aligned run of `size` lanes, whether they are there or not."""
    wave = scope.target.wave
    by_thread = scope.in_kernel and scope.chance(0.25)
    number = scope.query("thread" if by_thread else "lane.id", I32)
    first = scope.compute("and", number, wave - size if by_thread else -size)
    type_ = I32 if wave <= 32 and scope.chance(0.5) else I64
    run = constant(type_, (1 << size) - 1)
    tile = scope.compute("shl", run, convert(scope, first, type_))
    return tile if type_ == I64 else scope.compute("zext", tile, to=I64)


def keeping_groups(scope: Scope, span: int) -> Operand:
    """The mask of all callers, or of those in the caller's tile of `span` or more."""
    size = span << scope.chance(0.3)
    if size >= scope.target.wave or not scope.chance(0.45):
        return scope.lanes()
    if size <= scope.tile and scope.chance(0.8):
        return _tile(scope, size)
    return scope.compute("and", scope.lanes(), _tile(scope, size))


def sides(scope: Scope, lanes: Operand) -> Variable:
    """Each lane names those of `lanes` that agree with it on a condition."""
    test = condition(scope)
    taken = scope.ballot(test, lanes)
    return scope.compute("select", test, taken, scope.compute("xor", lanes, taken))


def any_mask(scope: Scope, span: int) -> Operand:
    """As `keeping_groups`, or now and then masks that split a group."""
    if not scope.chance(0.15):
        return keeping_groups(scope, span)
    smaller = min(scope.tile, span // 2)
    match scope.pick({"sides": 2, "keys": 1, "tiles": 2 * (smaller > 1)}):
        case "sides":
            return sides(scope, scope.lanes())
        case "tiles":
            return _tile(scope, smaller)
    key, peers = scope.compute("and", noise(scope), 3), scope.fresh(I64)
    scope.statements.append(Wave(peers, Call("match", "bits", I32), key, scope.lanes()))
    return peers
