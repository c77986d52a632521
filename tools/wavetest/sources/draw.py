"""Draws a kernel whose results the contract fixes.

Which lanes are active is open on NVIDIA, and on the way out of a loop. There a wave
operation gets a mask. Each condition of a jump has a word of memory to itself, so that
the optimizer can find no other code to be on the way out.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from ..toolchain.targets import Target
from .syntax import (
    PRIVATE_WORDS,
    TABLE,
    VARIABLES,
    WORDS,
    Assign,
    Barrier,
    Block,
    Body,
    Call,
    Expression,
    Function,
    If,
    Jump,
    Kernel,
    Loop,
    Meeting,
    Record,
    Statement,
    Switch,
    Tickets,
    Waterfall,
    Wave,
    bodies,
)

_STATEMENTS = 16
_MAX_NESTING = 4
_MAX_LOOPS = 2
# These mostly hold what all lanes share.
_CALM = ("V0", "V1", "F0", "F1")


@dataclass(frozen=True)
class Features:
    header: bool
    exceptions: bool
    two_files: bool
    locks: bool


@dataclass(frozen=True)
class _Place:
    function: str
    in_kernel: bool
    # Whether the active lanes are those that the source says.
    fixed: bool
    # The statements that a jump may leave, outermost first.
    scopes: tuple[str, ...] = ()
    counters: tuple[str, ...] = ()
    # The loops that have to go on to their own exit.
    no_continue: tuple[str, ...] = ()
    ballot: str = ""
    nesting: int = 0
    loops: int = 0


class _Drawer:
    def __init__(
        self, name: str, rng: Random, target: Target, features: Features
    ) -> None:
        self.name, self.rng, self.target, self.features = name, rng, target, features
        self.numbers = count()
        self.budget = _STATEMENTS

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers)}"

    def load(self, index: Expression, place: _Place, calm: bool) -> Expression:
        sizes = {"In": WORDS, "Table": len(TABLE), "Volatile": WORDS, "atomic": WORDS}
        sizes |= {"Shared": 16} if place.in_kernel else {}
        if not calm or self.chance(0.2):
            sizes |= {"Private": PRIVATE_WORDS, "Flat": PRIVATE_WORDS}
        memory = "In" if self.chance(0.4) else self.rng.choice(list(sizes))
        at = f"{index} & {sizes[memory] - 1}"
        return f"atomic(In, {at})" if memory == "atomic" else f"{memory}[{at}]"

    def value(self, place: _Place, calm: bool, depth: int = 2) -> Expression:
        rng = self.rng
        if not depth or self.chance(0.45):
            if not calm and self.chance(0.6):
                return rng.choice(["T", "T", "V2", "V3", f"(T >> {self.wave_bits})"])
            return rng.choice([*_CALM, *place.counters * 2, str(rng.randrange(9))])
        left = self.value(place, calm, depth - 1)
        if self.chance(0.35):
            return self.load(left, place, calm)
        right = self.value(place, calm or self.chance(0.5), depth - 1)
        if self.chance(0.15):
            return f"pick({left} & 1, {right}, {rng.randrange(9)})"
        return f"({left} {rng.choice('++^*')} {right})"

    @property
    def wave_bits(self) -> int:
        return self.target.wave.bit_length() - 1

    def small(self, place: _Place, limit: int, opaque: bool = False) -> Expression:
        """Below the limit."""
        value = self.value(place, self.chance(0.4), 1)
        if opaque:
            rounds = "".join(f" + {counter}" for counter in place.counters)
            rounds *= self.chance(0.7)
            value = f"{value} + In[({next(self.numbers) * 5}{rounds}) & {WORDS - 1}]"
        return f"((({value}) & 255) % {limit})"

    def condition(self, place: _Place, opaque: bool = False) -> Expression:
        if not opaque and self.chance(0.2):
            flag = self.rng.choice(("F0", "F1"))
            return self.rng.choice([f"{flag} != 0", f"T < {self.rng.randrange(70)}"])
        limit = self.rng.choice((2, 3, 5))
        return f"{self.small(place, limit, opaque)} {self.rng.choice(['==', '!='])} 0"

    def mask(self, place: _Place) -> str:
        choices = ["loaded", "full", "full"] + ["active"] * 6 * place.fixed
        choices += [place.ballot] * 8 * bool(place.ballot)
        return self.rng.choice(choices)

    def wave(self, place: _Place) -> Wave | None:
        rng, target = self.rng, self.target
        builtins = place.fixed or target.is_nvptx
        if not builtins and not self.features.header:
            return None
        header = self.features.header and (not builtins or self.chance(0.6))
        kinds = ["reduce"] * 3 + ["ballot", "broadcast", "butterfly"]
        if header:
            kinds += ["scan", "exscan"]
        elif target.is_nvptx:
            kinds = ["ballot", "broadcast"] + ["butterfly"] * 4
        else:
            kinds += ["butterfly"] + ["permute"] * bool(target.bpermute_reach)
        kind = rng.choice(kinds)

        value = self.value(place, self.chance(0.6), rng.randrange(3))
        if self.chance(0.3):
            value = rng.choice(("F0", "F1", *place.counters))
        mask = self.mask(place) if header or target.is_nvptx else "active"
        op = rng.choice(("add", "add", "add", "bit_xor", "max"))
        wave = Wave(rng.choice(VARIABLES), kind, value, header, mask, op)
        wave.variant = rng.randrange(6)
        if kind == "butterfly":
            wave.cluster = rng.choice((4, 16, 32, 32, target.wave))
            if mask != "active" or header:
                wave.mask = "full"
            else:
                wave.cluster = min(wave.cluster, target.bpermute_reach or 32)
        elif kind in ("scan", "exscan", "reduce") and header and self.chance(0.3):
            wave.cluster = rng.choice((2, 8, 16))
            wave.mask = "tile" if self.chance(0.4) else mask
        if header and kind != "butterfly" and self.chance(0.15):
            wave.key = self.small(place, rng.choice((2, 3)))
            wave.mask = "loaded"
        return wave

    def jump(self, place: _Place) -> tuple[Jump, _Place]:
        """Also gives the place of the code that leads to it."""
        names = [*place.scopes, *place.counters * 2, place.function]
        target = self.rng.choice(names)
        continues = (
            target in place.counters
            and target not in place.no_continue
            and self.chance(0.45)
        )
        left = place.scopes
        if target != place.function:
            left = left[left.index(target) + continues :]
        leaves_loop = any(name in place.counters for name in left)
        fixed = place.fixed and not leaves_loop
        return Jump(target, continues), replace(place, fixed=fixed)

    def voted(self, condition: Expression, place: _Place, inner: _Place) -> If:
        """A branch whose code may pass a ballot of its condition."""
        vote = None
        if self.features.header and self.chance(0.3 if inner.fixed else 0.8):
            name = self.fresh("M")
            vote = Wave(name, "vote", condition, True, self.mask(place))
            inner = replace(inner, ballot=name)
        return If(condition, self.body(inner), vote=vote)

    def branch(self, place: _Place) -> Statement:
        branch = self.voted(self.condition(place), place, place)
        if self.chance(0.4):
            branch.otherwise = self.body(place)
        return branch

    def exit(self, place: _Place) -> Statement:
        jump, inner = self.jump(place)
        condition = self.condition(place, opaque=True)
        branch = If(condition, [])
        if self.chance(0.5):
            branch = self.voted(condition, place, inner)
        if self.chance(0.7):
            branch.then.append(self.flag())
        branch.then.append(jump)
        return branch

    def switch(self, place: _Place) -> Statement:
        name, size = self.fresh("S"), self.rng.randrange(3, 6)
        # From the last case up, since one that falls through shares its way out.
        cases, inner = [self.body(place, 1)], place
        for _ in range(size - 1):
            ending: Body = []
            if self.chance(0.25):
                jump, inner = self.jump(place)
                ending = [jump]
            elif self.chance(0.65):
                ending, inner = [Jump(name)], place
            cases.insert(0, [*self.body(inner, 1), *ending])
        return Switch(name, self.small(place, size, opaque=True), cases)

    def loop(self, place: _Place) -> Statement:
        name = self.fresh("I")
        bound = str(self.rng.randrange(2, 4))
        if self.chance(0.75):
            bound = f"{self.small(place, 4, opaque=True)} + {self.rng.randrange(2)}"
        inner = replace(
            place,
            scopes=(*place.scopes, name),
            counters=(*place.counters, name),
            loops=place.loops + 1,
        )
        forms = ["for", "while", "do"] * 2 + ["goto", "middle", "tangled"]
        form = self.rng.choice(forms)
        if form == "tangled":
            head, body = [self.assign(inner)], [self.assign(inner), self.flag()]
            return Loop(name, form, bound, body, head, self.condition(place))
        head = []
        if form == "middle":
            head = self.body(replace(inner, no_continue=(*place.no_continue, name)))
        body = self.body(inner)
        if self.chance(0.6):
            body.insert(self.rng.randrange(len(body) + 1), self.exit(inner))
        return Loop(name, form, bound, body, head)

    def waterfall(self, place: _Place) -> Statement:
        name = self.fresh("W")
        inner = replace(place, fixed=False, scopes=(), counters=(), loops=_MAX_LOOPS)
        condition = f"{name} == (T + In[{next(self.numbers)}] & 255) % 3"
        return Waterfall(name, self.voted(condition, place, inner))

    def block(self, place: _Place) -> Statement:
        name = self.fresh("L")
        body = self.body(replace(place, scopes=(*place.scopes, name)))
        if self.features.exceptions and self.chance(0.3):
            return Block(name, body, catches=True)
        return Block(
            name, body, destructor=self.wave(place) if self.chance(0.5) else None
        )

    def function(self, place: _Place, recursive: bool = False) -> Function:
        name = self.fresh(f"{self.name}_f")
        inner = _Place(name, False, place.fixed, nesting=place.nesting)
        inner = replace(inner, loops=place.loops + recursive)
        start = ["A", self.constant(), "(A + T)", "In[T]", "0", "1"]
        body = self.body(inner)
        if recursive:
            call = Call("V2", [], self.value(inner, False), tail=self.chance(0.6))
            body += [call, *self.body(inner, 1)]
        places = ["inline", "noinline"] + ["external"] * 2 * self.features.two_files
        return Function(name, start, body, self.rng.choice(places))

    def call(self, place: _Place) -> Statement:
        recursive = place.loops < _MAX_LOOPS and self.chance(0.35)
        callees = [self.function(place, recursive)]
        call = Call(
            self.rng.choice(VARIABLES), callees, self.value(place, self.chance(0.6))
        )
        if recursive:
            call.depth = self.small(place, 3)
        elif self.chance(0.3):
            callees.append(self.function(place))
            call.choice = self.small(place, 2)
        return call

    def meeting(self, place: _Place) -> Statement:
        form = self.rng.choice(("branches", "unused", "rounds", "functions", "later"))
        values = self.value(place, False), self.value(place, True, 0)
        return Meeting(self.rng.choice(VARIABLES), form, self.condition(place), values)

    def constant(self) -> Expression:
        return self.rng.choice(
            [str(self.rng.randrange(9)), f"In[{self.rng.randrange(WORDS)}]"]
        )

    def flag(self) -> Statement:
        return Assign(self.rng.choice(("F0", "F1")), str(self.rng.randrange(4)))

    def assign(self, place: _Place) -> Statement:
        variable = self.rng.choice(VARIABLES[:4])
        return Assign(variable, self.value(place, variable in _CALM))

    def simple(self, place: _Place) -> Body:
        wave = self.wave(place) if self.chance(0.6) else None
        if wave:
            return [wave, *[Record(wave.variable)] * self.chance(0.6)]
        if self.target.is_nvptx and self.chance(0.3):
            return [self.meeting(place)]
        if self.chance(0.1):
            return [Record(self.value(place, self.chance(0.5)), atomic=True)]
        return [self.flag() if self.chance(0.4) else self.assign(place)]

    def statement(self, place: _Place) -> Body:
        self.budget -= 1
        if self.budget < 0 or place.nesting >= _MAX_NESTING or self.chance(0.3):
            return self.simple(place)
        forms: list[Callable[[_Place], Statement]] = [self.branch, self.exit] * 2
        forms += [self.switch, self.block, self.call]
        if place.loops < _MAX_LOOPS:
            forms += [self.loop] * 7 + [self.waterfall]
        return [self.rng.choice(forms)(replace(place, nesting=place.nesting + 1))]

    def body(self, place: _Place, most: int = 3) -> Body:
        size = self.rng.randint(1, most if self.budget > 0 else 1)
        return [each for _ in range(size) for each in self.statement(place)]

    def kernel(self) -> Kernel:
        rng, wave = self.rng, self.target.wave
        threads = rng.choice([wave] * 5 + [2 * wave] * 2 + [wave + 9, wave - 5])
        place = _Place(self.name, True, self.target.lockstep)
        body: Body = []
        if self.features.locks and threads == wave and self.chance(0.3):
            body.append(Tickets("V1", self.features.header))
        while self.budget > 0:
            body += self.statement(place) + self.simple(place)
            jumps = [s for b in bodies(body) for s in b if isinstance(s, Jump)]
            if self.chance(0.2) and all(jump.target != self.name for jump in jumps):
                body.append(Barrier())
        start = [self.constant(), self.constant(), "T", "In[T]", "0", "1"]
        words = [rng.getrandbits(32) for _ in range(WORDS)]
        return Kernel(
            Function(self.name, start, body), threads, self.chance(0.6), words
        )


def draw_kernel(name: str, rng: Random, target: Target, features: Features) -> Kernel:
    return _Drawer(name, rng, target, features).kernel()
