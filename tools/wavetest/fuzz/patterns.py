"""Draws wave operations, mostly in the shapes that the optimiser looks for."""

from collections.abc import Callable
from dataclasses import replace

from ..contract import values
from ..contract.calls import FOLDS, LEGACY_OPS, OPS, Call
from ..contract.datatypes import Type
from .args import add_arg
from .folds import CLUSTERS, add_fold, draw_call, draw_op, draw_type, near_miss
from .masks import any_mask, keeping_groups
from .operands import (
    any_value,
    condition,
    convert,
    integer,
    loaded,
    noise,
    observe,
    operand,
    uniform_integer,
)
from .parts import add_match, add_parts
from .scatters import add_picked_results, add_scatter
from .scope import Scope
from .syntax import (
    F32,
    F64,
    I32,
    I64,
    Atomic,
    Exchange,
    Operand,
    Permute,
    Variable,
    Wave,
    constant,
)


def _single(scope: Scope) -> None:
    call = draw_call(scope, scope.pick(dict(zip(FOLDS, (3, 1, 1)))))
    legacy = scope.target.has_legacy_intrinsics and scope.chance(0.1)
    if legacy and not call.type.length and call.op in LEGACY_OPS:
        call = replace(call, kind="legacy", cluster=0, stride=1)
    # The older intrinsics have no mask, and take all active lanes.
    draw_mask = keeping_groups if call.kind == "legacy" else any_mask
    lanes = draw_mask(scope, call.span(scope.target.wave))
    observe(scope, add_fold(scope, call, operand(scope, call), lanes))


def _repeat(scope: Scope) -> None:
    """An earlier call again, which other lanes may make now."""
    first = scope.rng.choice(scope.earlier)
    observe(scope, add_fold(scope, first.call, first.value, scope.lanes()))


def _siblings(scope: Scope) -> None:
    """Several calls of one kind, of which some depend on an earlier one."""
    first = draw_call(scope, scope.pick(dict(zip(FOLDS, (8, 1, 1)))))
    lanes = any_mask(scope, first.span(scope.target.wave))
    results: list[Variable] = []
    waiting, chains = [], first.type in (I32, I64, F32, F64) and not first.flags
    for _ in range(scope.pick({2: 5, 3: 2, 4: 1})):
        call = near_miss(scope, first)
        value = operand(scope, call)
        if results and chains and scope.chance(0.25):
            op = "fadd" if call.type.format else "xor"
            value = scope.compute(op, value, scope.rng.choice(results))
        results.append(add_fold(scope, call, value, lanes))
        if scope.chance(0.3):
            observe(scope, results[-1])
        else:
            waiting.append(results[-1])
    for result in waiting:
        observe(scope, result)


def _scan_and_total(scope: Scope) -> None:
    first = draw_call(scope, "reduce")
    lanes = any_mask(scope, first.span(scope.target.wave))
    value = operand(scope, first)
    kinds = ["reduce", *scope.rng.sample(FOLDS[1:], scope.pick({1: 5, 2: 1}))]
    scope.rng.shuffle(kinds)
    for kind in kinds:
        call = replace(near_miss(scope, first), kind=kind)
        observe(scope, add_fold(scope, call, value, lanes))


def _count_lanes(scope: Scope, mask: Operand) -> Variable:
    """Vulkan counts the bits of words only."""
    vulkan = scope.target.is_vulkan
    return scope.compute("ctpop", convert(scope, mask, I32) if vulkan else mask)


def _first_lane(scope: Scope, mask: Operand) -> Variable:
    if not scope.target.is_vulkan:
        return scope.compute("cttz", mask)
    changed = scope.compute("xor", mask, scope.compute("sub", mask, 1))
    return _count_lanes(scope, scope.compute("lshr", changed, 1))


def _shuffle(scope: Scope) -> None:
    rng, wave = scope.rng, scope.target.wave
    cluster = scope.pick(CLUSTERS)
    call = Call("shuffle", rng.choice(OPS["shuffle"]), draw_type(scope), cluster)
    span, exact = call.span(wave), scope.is_full
    lanes, value = keeping_groups(scope, span), operand(scope, call)
    # A callee cannot show a result that is open in some lanes.
    free = exact or scope.in_kernel
    ways = {"zero": 2 * free, "constant": 3 * free, "uniform": free, "any": 2 * free}
    amount: Operand
    match scope.pick(ways | {"first caller": 1}):
        case "zero":
            amount = constant(I32, rng.choice((0, 0, 0, span, 32, 64)))
        case "constant":
            amount = constant(I32, values.amounts(rng, span, 1)[0])
        case "uniform":
            amount = scope.compute("and", uniform_integer(scope), 2 * span - 1)
        case "any":
            amount = scope.compute("and", noise(scope), 2 * span - 1)
        case _:
            call, exact = replace(call, op="idx", cluster=0), True
            lanes = scope.lanes()
            amount = convert(scope, _first_lane(scope, lanes), I32)
    result = scope.fresh(call.type)
    scope.statements.append(Wave(result, call, value, lanes, amount))
    observe(scope, result, exact)


def _ballot(scope: Scope) -> None:
    predicate = condition(scope, scope.chance(0.2))
    if scope.chance(0.1):
        predicate = scope.compute(scope.rng.choice(("eq", "ne")), predicate, predicate)
    votes = scope.ballot(predicate, any_mask(scope, scope.rng.choice((1, 4, 16))))
    observe(scope, _count_lanes(scope, votes) if scope.chance(0.3) else votes)


def _active_lanes(scope: Scope) -> None:
    active = scope.query("active.lanes", I64)
    if not scope.target.lockstep:
        # A snapshot may lack lanes, but has none that never come here.
        assert scope.mask
        active = scope.compute("and", active, scope.compute("xor", scope.mask, -1))
    observe(scope, active)


def _steps(scope: Scope, width: int) -> list[int]:
    """The xor amounts of a butterfly, which is not always a whole one."""
    rng = scope.rng
    steps = [1 << bit for bit in range(width.bit_length() - 1)]
    match scope.pick({"whole": 10, "gap": 2, "twice": 1, "mirror": 1, "beyond": 1}):
        case "gap" if len(steps) > 1:
            steps.remove(rng.choice(steps))
        case "twice":
            steps[rng.randrange(len(steps))] = rng.choice(steps)
        case "mirror":
            steps = [2 * step - 1 for step in steps]
        case "beyond" if width < scope.target.wave:
            steps.append(width)
    if scope.chance(0.15):
        rng.shuffle(steps)
    return steps[:: rng.choice((1, -1))]


def _xor_by_permute(scope: Scope, width: int) -> Callable[[Operand, int], Operand]:
    lane = scope.query(scope.pick({"mbcnt": 4, "lane.id": 1}), I32)
    # HIP's __shfl_xor keeps a lane from reading a later segment.
    end = None
    if scope.chance(0.4):
        end = scope.compute("and", scope.compute("add", lane, width), -width)

    def move(value: Operand, amount: int) -> Operand:
        source = scope.compute("xor", lane, amount)
        if end:
            inside = scope.compute("slt", source, end)
            source = scope.compute("select", inside, source, lane)
        word = value if value.type == I32 else scope.compute("bitcast", value, to=I32)
        moved = scope.fresh(I32)
        scope.statements.append(Permute(moved, word, scope.compute("shl", source, 2)))
        return moved if word is value else scope.compute("bitcast", moved, to=F32)

    return move


def _xor_by_shuffle(
    scope: Scope, width: int, native: bool
) -> Callable[[Operand, int], Operand]:
    width = scope.rng.choice((width, scope.target.wave))
    lanes = keeping_groups(scope, scope.target.wave if native else width)
    cluster = 0 if width == scope.target.wave and scope.chance(0.7) else width

    def move(value: Operand, amount: int) -> Operand:
        moved, call = (
            scope.fresh(value.type),
            Call("shuffle", "xor", value.type, cluster),
        )
        scope.statements.append(
            Exchange(moved, value, lanes, amount, width)
            if native
            else Wave(moved, call, value, lanes, constant(I32, amount))
        )
        return moved

    return move


def _butterfly(scope: Scope) -> None:
    """A reduction by hand, from xwave's shuffles or from the target's own."""
    rng, target = scope.rng, scope.target
    native = (target.bpermute_reach or target.is_nvptx) and scope.chance(0.6)
    types: dict[Type, float] = {I32: 3, I64: not native}
    types |= {F32: 3, F64: 0.5 * (not native)} if scope.in_kernel else {}
    type_ = scope.pick(types)
    op = draw_op(scope, type_).replace("fsub", rng.choice(("fminnum", "fmaxnum")))
    if target.is_spirv:  # There LLVM has neither minimumnum nor maximumnum.
        op = op.replace("imumnum", "num")
    flags = ("reassoc",) * (op in ("fadd", "fmul") and scope.chance(0.5))
    value: Operand
    if op in ("fminnum", "fmaxnum"):
        value = scope.compute("uitofp", scope.compute("or", noise(scope), 1), to=type_)
    elif op == "add" and scope.chance(0.4):
        value, flags = (
            convert(scope, scope.compute("and", noise(scope), 255), type_),
            ("nsw",),
        )
    elif type_.format:
        # Strategy 0 asks for values that give one result in every order.
        value = loaded(scope, Call("reduce", op, type_, strategy=0 if flags else 2))
    else:
        value = operand(scope, Call("reduce", op, type_))

    width = min(scope.pick({64: 4, 32: 1, 16: 1, 8: 1, 4: 2, 2: 1}), target.wave)
    if native and target.bpermute_reach:
        move = _xor_by_permute(scope, width)
    else:
        move = _xor_by_shuffle(scope, width, bool(native))
    exact = scope.is_full
    steps = _steps(scope, width)
    # A product that takes a factor twice may round.
    flags = () if op == "fmul" and len(set(steps)) < len(steps) else flags
    for amount in steps:
        pair = [value, move(value, amount)]
        rng.shuffle(pair)
        strays = not type_.format and not flags and scope.chance(0.03)
        value = scope.compute(
            draw_op(scope, type_) if strays else op, *pair, flags=flags
        )
        if scope.chance(0.04):
            observe(scope, value, exact)
    assert isinstance(value, Variable)
    observe(scope, value, exact)


def _atomic(scope: Scope) -> None:
    """Many lanes update one address. The order in which they do is open."""

    def update(op: str, value: Operand) -> Variable:
        old, offset = scope.fresh(value.type), scope.draft.outputs.take(value.type.cell)
        scope.statements.append(Atomic(old, op, value, offset))
        return old

    type_ = scope.pick({I32: 3, I64: 1})
    op = draw_op(scope, type_).replace("mul", "add")
    value = operand(scope, Call("reduce", op, type_))
    old = update(op, value)
    if scope.chance(0.6):
        # In every order, these add up to the last square less the first.
        new = scope.compute(op, old, value)
        squares = [scope.compute("mul", each, each) for each in (new, old)]
        update("add", scope.compute("sub", *squares))


def _assignment(scope: Scope) -> None:
    """Most values here are uniform, which the variable need not be after a join."""
    variable = scope.rng.choice(scope.variables)
    if variable.type.format or scope.chance(0.4):
        scope.assign(variable, any_value(scope, variable.type))
    else:
        source = uniform_integer(scope) if scope.chance(0.7) else integer(scope, I32)
        scope.assign(variable, convert(scope, source, variable.type))


def add_pattern(scope: Scope) -> None:
    target = scope.target
    scope.draft.budget -= 1
    if scope.variables and scope.chance(0.3):
        _assignment(scope)
    # Where lanes do not run in step, those of other rounds and calls may join in.
    snapshots = target.lockstep or (scope.in_kernel and not scope.counters)
    weights = {
        _single: 10,
        _repeat: 2 * bool(scope.earlier),
        _siblings: 3,
        _scan_and_total: 2.5,
        add_scatter: 2,
        add_picked_results: 6 if scope.tile > 4 else 0.7,
        add_parts: 4,
        add_match: 1,
        add_arg: 2.5,
        _shuffle: 3,
        _ballot: 1.5,
        _active_lanes: 2 * snapshots,
        _butterfly: 4 if scope.is_full else 0.7,
        _atomic: 0.8 * (scope.in_kernel and target.has_legacy_intrinsics),
    }
    scope.pick(weights)(scope)
