"""Draws a kernel: its branches, loops and calls, and the masks that go with them.

Which lanes call together must not depend on convergence tokens, which the targets
drop. So the block that leads out of a loop has no wave operation: with the loop's token
it would run once for each round, and without it once for all.

Where lanes do not run in step, every mask is a constant or comes from ballots. There a
jump leaves only the body that it is directly in, as the other lanes could not learn
of one from inside a branch. For Vulkan, LLVM's structurizer gets many such jumps wrong,
and many kernels with several returns, so a shader has neither.
"""

from dataclasses import dataclass, replace
from random import Random

from ..toolchain.targets import Target
from .operands import any_value, condition, integer, noise, observe, uniform_integer
from .patterns import add_pattern
from .scope import Draft, Scope
from .syntax import (
    F32,
    I1,
    I32,
    I64,
    Block,
    Constant,
    Function,
    If,
    Invoke,
    Jump,
    Kernel,
    Loop,
    Operand,
    Variable,
    constant,
    walk,
)

_DEEPEST = 3


@dataclass
class _Place:
    """The jumps that may start in a block."""

    depth: int
    # From any depth of branches.
    jumps: tuple[str, ...]
    # Only from the block itself.
    own_jumps: tuple[str, ...] = ()
    # In a loop that keeps its mask, all lanes leave at once.
    steady: bool = False
    # In a loop that votes, the lanes that are still in it.
    voters: Variable | None = None


def _escapes(block: Block) -> bool:
    """Whether a jump leads out of the block."""
    return Jump("return") in walk(block) or any(
        isinstance(each, Jump)
        or (isinstance(each, If) and _escapes(each.then + each.otherwise))
        for each in block
    )


def _votes(scope: Scope) -> bool:
    """Whether to take a ballot before the lanes part."""
    return bool(scope.mask) and (not scope.target.lockstep or scope.chance(0.55))


def _known_lanes(scope: Scope) -> tuple[Variable, int]:
    """A condition on the lane's number, and the lanes where it holds."""
    rng, wave = scope.rng, scope.target.wave
    lane = scope.query("lane.id", I32)
    if scope.chance(0.5):
        limit = rng.choice((1, wave // 2, wave - 1, rng.randrange(1, wave)))
        return scope.compute("ult", lane, limit), (1 << limit) - 1
    bits = rng.randrange(1, wave) if scope.chance(0.4) else wave >> rng.randint(1, 2)
    holds = sum(1 << each for each in range(wave) if each & bits)
    return scope.compute("ne", scope.compute("and", lane, bits), 0), holds


def _fork_by_tiles(scope: Scope, mask: Operand) -> tuple[Variable, Operand, Operand]:
    size = max(scope.tile >> scope.rng.randint(1, 3), 2)
    tile = scope.compute("lshr", scope.query("lane.id", I32), size.bit_length() - 1)
    bits = scope.compute("lshr", uniform_integer(scope), tile)
    test = scope.compute("ne", scope.compute("and", bits, 1), 0)
    taken = scope.ballot(test, mask)
    others = scope.compute("xor", mask, taken)
    scope.draft.tiles |= {taken: size, others: size}
    return test, taken, others


def _fork(scope: Scope) -> tuple[Variable, Operand | None, Operand | None]:
    """A condition, and the masks of the lanes where it holds and where it does not."""
    mask = scope.mask
    if isinstance(mask, Constant) and scope.chance(0.2):
        test, holds = _known_lanes(scope)
        (bits,) = mask.elements
        return test, constant(I64, bits & holds), constant(I64, bits & ~holds)
    if mask and scope.tile > 1 and scope.chance(0.25):
        return _fork_by_tiles(scope, mask)
    test = condition(scope, uniform=scope.chance(0.3))
    if test.uniform:
        return test, mask, mask
    if not (mask and _votes(scope)):
        return test, None, None
    taken = scope.ballot(test, mask)
    if scope.chance(0.7):
        return test, taken, scope.compute("xor", mask, taken)
    return test, taken, scope.ballot(scope.compute("xor", test, 1), mask)


def _declare(scope: Scope) -> Variable:
    """A variable for a branch or a loop to assign."""
    type_ = scope.pick({I32: 5, I64: 2, I1: 1, F32: scope.in_kernel})
    variable = scope.fresh(type_)
    first = any_value(scope, type_) if scope.chance(0.4) else constant(type_, 0)
    scope.assign(variable, first)
    scope.variables.append(variable)
    scope.values.append(variable)
    return variable


def _branch(scope: Scope, place: _Place) -> None:
    variable = _declare(scope) if scope.chance(0.5) else None
    test, *masks = _fork(scope)
    sides = [scope.nested(mask) for mask in masks[: scope.pick({1: 3, 2: 2})]]
    jumps = () if scope.target.is_vulkan else place.jumps
    for side in sides:
        _fill(side, _Place(place.depth + 1, jumps), scope.rng.randint(1, 2))
    branch = If(test, *(side.block for side in sides))
    scope.statements.append(branch)
    if _escapes((branch,)):
        scope.mask, place.own_jumps = None, ()
    if variable:
        observe(scope, variable)


def _jump(scope: Scope, place: _Place, kind: str, test: Operand | None = None) -> None:
    """Some lanes leave; by default they are drawn too."""
    if kind == "break" and place.steady:
        leaves = test or condition(scope, uniform=True)
    elif kind == "break" and place.voters:
        leaves = test or condition(scope)
        stay = scope.ballot(scope.compute("xor", leaves, 1), place.voters)
        scope.assign(place.voters, stay)
        scope.mask = place.voters
    elif test:
        leaves, scope.mask = test, None
    else:
        stays, scope.mask, _ = _fork(scope)
        leaves = scope.compute("xor", stays, 1)
    side = scope.nested(None)
    if kind == "return" and scope.in_kernel:
        side.store(scope.checksum)
    elif scope.variables and not scope.variables[-1].type.format and scope.chance(0.5):
        side.assign(scope.variables[-1], integer(side, scope.variables[-1].type))
    scope.statements.append(If(leaves, (*side.block, Jump(kind))))
    if kind == "continue":  # Those lanes would miss the vote on a later break.
        place.own_jumps = ("continue",)


def _loop(scope: Scope, place: _Place) -> None:
    rng, lockstep, mask = scope.rng, scope.target.lockstep, scope.mask
    variable = _declare(scope) if scope.chance(0.6) else None
    way = scope.pick({"steady": 2, "votes": 2 * bool(mask), "free": 3 * lockstep})
    rounds: Operand = constant(I32, rng.randint(2, 3))
    if scope.chance(0.8):
        source = uniform_integer(scope) if way == "steady" else noise(scope)
        rounds = scope.compute("add", scope.compute("and", source, 3), 1)
    counter = scope.fresh(I32, uniform=True)
    scope.assign(counter, constant(I32, 0))

    inside = _Place(place.depth + 1, ("continue",) * lockstep, ("break", "continue"))
    if way == "steady":
        inside.steady = True
    elif way == "votes" and mask:
        inside.voters = scope.fresh(I64, uniform=True)
        scope.assign(inside.voters, mask)
        mask = inside.voters
    else:
        mask = None
        inside.jumps = ("break", "continue") + ("return",) * ("return" in place.jumps)
    body = scope.nested(mask)
    body.counters += (counter,)
    body.values.append(counter)
    latch, tests_first = body.nested(mask), scope.chance(0.3)
    if tests_first:
        _jump(body, inside, "break", body.compute("uge", counter, rounds))
    _fill(body, inside, rng.randint(1, 3))

    latch.assign(counter, latch.compute("add", counter, 1))
    again = None if tests_first else latch.compute("ult", counter, rounds)
    if again and inside.voters:
        latch.assign(inside.voters, latch.ballot(again, inside.voters))
    loop = Loop(body.block, latch.block, again)
    scope.statements.append(loop)
    if _escapes((loop,)):
        scope.mask = None
    # It is the same in the lanes of a round, but they leave in different rounds.
    scope.values.append(replace(counter, uniform=False))
    if variable:
        observe(scope, variable)


def _callee(scope: Scope, depth: int) -> Function:
    """Takes noise, another value, and maybe the mask."""
    bits, value, lanes = scope.fresh(I32), scope.fresh(I64), scope.fresh(I64, True)
    takes_mask = _votes(scope)
    mask = lanes if takes_mask else None
    body = Scope(scope.draft, False, scope.fresh(I32), bits, mask, [bits, value])
    body.assign(body.checksum, bits)
    jumps = ("return",) * scope.target.lockstep
    _fill(body, _Place(depth, jumps, ("return",)), scope.rng.randint(1, 2))
    return Function(
        f"{scope.draft.name}_callee{len(scope.draft.callees)}",
        scope.pick({"noinline": 4, "alwaysinline": 1, "": 3}),
        body.block,
        (bits, value, lanes)[: 2 + takes_mask],
        body.checksum,
    )


def _invoke(scope: Scope, place: _Place) -> None:
    callees = scope.draft.callees
    usable = [each for each in callees if scope.mask or len(each.parameters) == 2]
    if usable and scope.chance(0.6):
        callee = scope.rng.choice(usable)
    else:
        callee = _callee(scope, max(place.depth + 1, _DEEPEST - 1))
        callees.append(callee)
    arguments: list[Operand] = [scope.noise, integer(scope, I64)]
    arguments += [scope.lanes() for _ in callee.parameters[2:]]
    result = scope.fresh(I32)
    scope.statements.append(Invoke(result, callee.name, tuple(arguments)))
    observe(scope, result)


def _fill(scope: Scope, place: _Place, count: int) -> None:
    """Adds `count` patterns or constructs, or fewer once the budget is spent."""
    for index in range(count):
        if index and scope.draft.budget <= 0:
            return
        jumps = place.jumps + place.own_jumps
        if jumps and scope.chance(0.25 if scope.counters else 0.08):
            _jump(scope, place, scope.rng.choice(jumps))
        nests = place.depth < _DEEPEST and scope.draft.budget > 0
        constructs = {_branch: 3 * nests, _loop: 1.5 * nests, _invoke: 0.8 * nests}
        if construct := scope.pick({None: 5, **constructs}):
            construct(scope, place)
        else:
            add_pattern(scope)


def _promised_size(rng: Random, target: Target, threads: int) -> str:
    """Attributes that give the workgroup's size, or only a bound on it."""
    bound = -(-threads // target.wave) * target.wave
    required = f"!reqd_work_group_size !{{i32 {threads}, i32 1, i32 1}}"
    if target.is_spirv:
        return rng.choice(("", required * target.is_opencl))
    if target.is_nvptx:
        exact = f'"nvvm.reqntid"="{threads}"'
        return rng.choice(("", exact, exact, f'"nvvm.maxntid"="{bound}"'))
    exact = f'"amdgpu-flat-work-group-size"="{threads},{threads}"'
    loose = f'"amdgpu-flat-work-group-size"="1,{bound}"'
    return rng.choice(("", loose, exact, *[f"{exact} {required}"] * 3))


def _first_mask(scope: Scope) -> Operand | None:
    """Of all threads, or of those in full waves after the others have returned."""
    wave, threads = scope.target.wave, scope.draft.threads
    full = constant(I64, scope.rng.choice((-1, -1, -1, (1 << wave) - 1)))
    rest = threads % wave
    short = constant(I64, (1 << rest) - 1)
    if not rest:
        return full
    tile = rest & -rest
    if threads < wave:
        scope.draft.tiles[short] = tile
        return short
    if scope.target.lockstep and scope.chance(0.4):
        return None
    late = scope.compute("uge", scope.query("thread", I32), threads - rest)
    if scope.chance(0.3):
        scope.statements.append(If(late, (Jump("return"),)))
        return full
    mask = replace(scope.compute("select", late, short, full), uniform=True)
    scope.draft.tiles[mask] = tile
    return mask


def draw_kernel(name: str, rng: Random, target: Target, patterns: int) -> Kernel:
    threads = target.wave * rng.choice((1, 2, 2))
    if rng.random() < 0.3:
        threads -= rng.choice((1, target.wave // 2, rng.randrange(1, target.wave)))
    draft = Draft(name, rng, target, threads, patterns)
    checksum = Variable("checksum", I32)
    scope = Scope(draft, True, checksum, checksum, None)
    scope.noise = scope.load(I32, [[rng.getrandbits(32) for _ in range(threads)]])
    scope.values.append(scope.noise)
    scope.assign(checksum, constant(I32, 0))
    scope.mask = _first_mask(scope)
    returns = ("return",) * (not target.is_vulkan)
    place = _Place(0, returns * target.lockstep, returns)
    _fill(scope, place, patterns)
    add_pattern(scope)  # Shows whether the lanes have met again.
    scope.store(checksum)
    entry = Function(name, _promised_size(rng, target, threads), scope.block)
    sizes = draft.inputs.align(), draft.outputs.align()
    return Kernel((*draft.callees, entry), threads, *sizes)
