"""Draws argmin and argmax, beside reductions whose result they may or may not share."""

from dataclasses import replace

from ..contract.calls import OPS, Call
from ..contract.variants import plain
from .folds import FLAGS, add_fold, draw_call, draw_type, is_uniform, near_miss
from .masks import any_mask
from .operands import convert, integer, observe, operand
from .scope import Scope
from .syntax import I8, I16, I32, I64, Operand, Wave


def _reduction(scope: Scope, arg: Call, value: Operand, lanes: Operand) -> None:
    """The value may break this call's promises, which must not spoil the index."""
    call = near_miss(scope, plain(arg))
    if call.type.format and scope.chance(0.3):
        call = replace(call, flags=scope.rng.choice(list(FLAGS)))
    if scope.chance(0.15):
        lanes = any_mask(scope, call.span(scope.target.wave))
    observe(scope, add_fold(scope, call, value, lanes))


def _value(scope: Scope, call: Call) -> Operand:
    """Often a few of the floats that compare unlike their bits."""
    form = call.type.format
    if not form or scope.chance(0.5):
        return operand(scope, call, exact=True)
    sizes = [0, form.one]
    sizes += [form.infinity] * ("ninf" not in call.flags)
    sizes += [form.sign - 1] * ("nnan" not in call.flags)
    pool = [size | sign for size in sizes for sign in (0, form.sign)]
    few = scope.rng.sample(pool, scope.rng.randint(2, 4))
    return scope.load(call.type, [scope.rng.choices(few, k=scope.draft.threads)])


def add_arg(scope: Scope) -> None:
    rng, type_ = scope.rng, replace(draw_type(scope), length=0)
    ops = [op for op in OPS["arg"] if op.startswith("f") == bool(type_.format)]
    index_type = rng.choice((I8, I16, I32, I32, I32, I64))
    call = replace(
        draw_call(scope, "arg", type_),
        op=rng.choice(ops),
        index_bits=index_type.bits,
        signed=scope.chance(0.5),
    )
    lanes = any_mask(scope, call.span(scope.target.wave))
    value = _value(scope, call)
    if scope.chance(0.4):
        index = convert(scope, scope.query("lane.id", I32), index_type)
    else:
        index = integer(scope, index_type)

    reduces = scope.pick({"before": 2, "after": 2, "never": 1})
    if reduces == "before":
        _reduction(scope, call, value, lanes)
    result = scope.fresh(index_type, is_uniform(scope, call, lanes))
    scope.statements.append(Wave(result, call, value, lanes, index))
    observe(scope, result)
    if reduces == "after":
        _reduction(scope, call, value, lanes)
