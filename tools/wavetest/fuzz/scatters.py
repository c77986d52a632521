"""Draws scatters, and reductions that the optimiser may turn into one.

It does so where each lane uses only the result that one value selects.
"""

from collections.abc import Sequence
from dataclasses import replace

from .folds import add_fold, draw_call, draw_type, near_miss
from .masks import any_mask
from .operands import condition, convert, loaded, noise, observe, operand
from .scope import Scope
from .syntax import (
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    If,
    Operand,
    Variable,
    Wave,
    constant,
)


def add_scatter(scope: Scope) -> None:
    element = replace(draw_type(scope), length=0)
    call = draw_call(scope, "reduce.scatter", element)
    span = call.span(scope.target.wave)
    count = scope.pick({1: 1, 2: 3, 4: 3, 8: 3, 16: 1, 32: 0.5})
    count = min(count, max(span // call.stride, 1))
    call = replace(call, type=replace(element, length=count))
    lanes, value = any_mask(scope, span), operand(scope, call)
    result = scope.fresh(element)
    scope.statements.append(Wave(result, call, value, lanes))
    observe(scope, result)


def _selector(scope: Scope, count: int, span: int) -> tuple[Operand, int]:
    """A value that selects among `count` results, and the case of the first one."""
    rng, padded = scope.rng, 1 << (count - 1).bit_length()
    source = scope.pick({"lane.id": 5, "thread": scope.in_kernel, "noise": 2})
    selector: Operand = noise(scope) if source == "noise" else scope.query(source, I32)
    if scope.chance(0.1):
        selector = scope.compute(rng.choice(("lshr", "xor")), selector, 1)
    if source == "noise" or scope.chance(0.7):
        period = rng.choice((padded, padded, span, 2 * padded, padded // 2))
        selector = scope.compute("and", selector, max(period - 1, 1))
    first = rng.choice((0, 0, 0, 0, 1, padded, -1))
    if first and scope.chance(0.5):
        selector = scope.compute("add", selector, first)
    return convert(scope, selector, scope.pick({I32: 8, I64: 1, I8: 1, I1: 0.3})), first


def _use_by_index(scope: Scope, totals: Variable, selector: Operand) -> None:
    """With an index beyond the end, LLVM reads a register that the simulator refuses."""
    last, element = totals.type.length - 1, replace(totals.type, length=0)
    bound = "umin" if last & last + 1 or scope.chance(0.2) else "and"
    index = scope.compute(bound, convert(scope, selector, I32), last)
    observe(scope, scope.compute("extract", totals, index, to=element))


def _use_by_case(
    scope: Scope, results: Sequence[Variable], selector: Operand, first: int
) -> None:
    rng, type_ = scope.rng, results[0].type
    way = scope.pick({"select": 3, "assign": 2, "store": 2 * scope.in_kernel})
    flaw = scope.pick({"": 12, "case": 1, "selector": 1, "unguarded": 1, "negated": 1})
    flawed, doubles = rng.randrange(len(results)), scope.chance(0.25)
    also = condition(scope) if scope.chance(0.2) else None
    picked = scope.fresh(type_)
    scope.assign(picked, constant(type_, 0))
    for number, result in enumerate(results):
        own = flaw * (number == flawed)
        subject = scope.compute("xor", selector, 1) if own == "selector" else selector
        case = first + number + (own == "case") * rng.choice((-1, 1))
        test = scope.compute("ne" if own == "negated" else "eq", subject, case)
        if also:
            test = scope.compute("select", test, also, constant(I1, 0))
        if own == "unguarded":
            observe(scope, result)
        value = result
        if doubles:
            two = type_.format.encode(2) if type_.format else 2
            value = scope.compute("fmul" if type_.format else "mul", result, two)
        if way == "select":
            scope.assign(picked, scope.compute("select", test, value, picked))
            continue
        side = scope.nested(None)
        if way == "store":
            side.store(value)
        else:
            side.assign(picked, value)
        scope.statements.append(If(test, side.block))
    if way != "store":
        observe(scope, picked)


def add_picked_results(scope: Scope) -> None:
    """Reduces a vector, or a run of scalars, of which each lane uses one result."""
    floats = {F32: 6, F64: 1} if scope.in_kernel else {}
    call = draw_call(scope, "reduce", scope.pick({I32: 5, I64: 1, I16: 0.3} | floats))
    count = scope.pick({2: 1, 3: 1, 4: 2, 5: 1, 8: 6, 9: 1, 16: 1.5})
    if scope.chance(0.75):
        sizes = [n for n in (8, 16, 32, 64) if count <= n <= scope.tile]
        call = replace(
            call,
            op="fadd" if call.type.format else call.op,
            cluster=scope.rng.choice(sizes or [0]),
            stride=1,
            strategy=scope.rng.choice((0, 2, 3)),
        )
    span = call.span(scope.target.wave)
    lanes = any_mask(scope, span)
    # Other folds take most runs that have a constant or a uniform value.
    draw_value = loaded if scope.in_kernel and scope.chance(0.8) else operand
    early = _selector(scope, count, span) if scope.chance(0.5) else None

    if scope.chance(0.4):
        calls = [call] * count
        calls[scope.rng.randrange(count)] = near_miss(scope, call)
        values = [draw_value(scope, each) for each in calls]
        results = [add_fold(scope, *each, lanes) for each in zip(calls, values)]
        _use_by_case(scope, results, *(early or _selector(scope, count, span)))
        return
    whole = replace(call, type=replace(call.type, length=count))
    totals = add_fold(scope, whole, draw_value(scope, whole), lanes)
    selector, first = early or _selector(scope, count, span)
    # For SPIR-V, LLVM's code for a float at a variable index fails the machine verifier.
    if scope.chance(0.35) and not (scope.target.is_spirv and call.type.format):
        _use_by_index(scope, totals, selector)
        return
    results = [
        scope.compute("extract", totals, constant(I32, number), to=call.type)
        for number in range(count)
    ]
    _use_by_case(scope, results, selector, first)
