"""Runs a kernel as its source reads: lanes part at a branch and meet at its end."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, reduce
from types import CodeType
from typing import Any

from ..toolchain.targets import Target
from .syntax import (
    PRIVATE_WORDS,
    RESULT,
    TABLE,
    VARIABLES,
    WORDS,
    Assign,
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
)

_WORD = 2**32 - 1
_OPS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "bit_xor": operator.xor,
    "max": max,
}
Lanes = set[int]


@cache
def _compiled(expression: Expression) -> CodeType:
    return compile(expression, "<kernel>", "eval")


def _bits(lanes: Iterable[int]) -> int:
    return sum(1 << lane for lane in lanes)


class Outcome:
    """What a kernel has to store, and what its source needs to know about masks."""

    def __init__(self, kernel: Kernel, target: Target) -> None:
        self.kernel, self.target = kernel, target
        self.hashes = [0] * kernel.threads
        self.total = 0
        # The statements whose mask would be wrong at least once.
        self.loaded: set[Statement] = set()
        # Those that are reached by less than a wave at least once.
        self.partial: set[Statement] = set()
        self.log: list[list[tuple[Statement, int]]] = [[] for _ in self.hashes]
        words = kernel.words
        self.memory = {
            "In": words,
            "Volatile": words,
            "Table": TABLE,
            "Shared": [word ^ 0x55 for word in words],
            "atomic": operator.getitem,
            "pick": lambda choice, one, other: one if choice else other,
        }
        for first in range(0, kernel.threads, target.wave):
            lanes = range(min(target.wave, kernel.threads - first))
            frame = _Frame(self, first, kernel.entry, dict.fromkeys(lanes, (0, 0)))
            frame.end(frame.body(kernel.entry.body, set(lanes)))

    def record(self, thread: int, value: int) -> None:
        self.hashes[thread] = (self.hashes[thread] * 31 + value) & _WORD

    def masks(self, thread: int) -> list[int]:
        """Those that the thread loads, in order."""
        return [mask for site, mask in self.log[thread] if site in self.loaded]


class _Frame:
    """One call of a function by some lanes of a wave."""

    def __init__(
        self,
        outcome: Outcome,
        first: int,
        function: Function,
        arguments: dict[int, tuple[int, int]],
    ) -> None:
        self.outcome, self.first, self.function = outcome, first, function
        self.size = outcome.target.wave
        self.jumped: dict[tuple[str, bool], Lanes] = defaultdict(set)
        self.results: dict[int, int] = {}
        self.variables: dict[int, dict[str, Any]] = {}
        words = outcome.kernel.words
        for lane, (argument, depth) in arguments.items():
            thread = first + lane
            private = [word + thread for word in words[:PRIVATE_WORDS]]
            self.variables[lane] = {
                "T": thread,
                "A": argument,
                "Depth": depth,
                "Private": private,
                "Flat": private if words[WORDS - 1] & 1 else words,
            }
        for name, value in zip(VARIABLES, function.start, strict=True):
            self.assign(name, self.values(value, arguments))

    def run(self) -> dict[int, int]:
        lanes = self.body(self.function.body, set(self.variables))
        return self.results | self.values(RESULT, lanes)

    def end(self, lanes: Lanes) -> None:
        self.statement(Record(RESULT), lanes)

    def values(self, expression: Expression, lanes: Iterable[int]) -> dict[int, int]:
        code, memory = _compiled(expression), self.outcome.memory
        return {n: eval(code, memory, self.variables[n]) & _WORD for n in sorted(lanes)}

    def where(self, condition: Expression, lanes: Lanes) -> Lanes:
        return {lane for lane, value in self.values(condition, lanes).items() if value}

    def assign(self, name: str, values: dict[int, int]) -> None:
        for lane, value in values.items():
            self.variables[lane][name] = value & _WORD

    def arrivals(self, target: str, continues: bool = False) -> Lanes:
        return self.jumped.pop((target, continues), set())

    def body(self, body: Body, lanes: Lanes) -> Lanes:
        """Returns the lanes that reach its end."""
        for statement in body:
            if lanes:
                lanes = self.statement(statement, lanes)
        return lanes

    def statement(self, statement: Statement, lanes: Lanes) -> Lanes:
        match statement:
            case Assign(variable, value):
                self.assign(variable, self.values(value, lanes))
            case Record(value, atomic=True):
                self.outcome.total += sum(self.values(value, lanes).values())
                self.outcome.total &= _WORD
            case Record(value):
                for lane, word in self.values(value, lanes).items():
                    self.outcome.record(self.first + lane, word)
            case Wave():
                self.wave(statement, lanes)
            case Meeting(variable, form, condition, (one, other)):
                chosen = self.where(condition, lanes)
                values = self.values(one, chosen) | self.values(other, lanes - chosen)
                self.note(statement, lanes, right=len(lanes) == self.size)
                takers = chosen if form == "unused" else lanes
                self.assign(variable, dict.fromkeys(takers, sum(values.values())))
            case Tickets(variable):
                self.assign(variable, dict.fromkeys(lanes, sum(range(len(lanes)))))
            case If(condition, then, otherwise, vote):
                if vote:
                    self.wave(vote, lanes)
                taken = self.where(condition, lanes)
                return self.body(then, taken) | self.body(otherwise, lanes - taken)
            case Switch(name, selector, cases):
                chosen_case, falling = self.values(selector, lanes), Lanes()
                for index, case in enumerate(cases):
                    entering = {n for n in lanes if chosen_case[n] == index}
                    falling = self.body(case, falling | entering)
                return falling | self.arrivals(name)
            case Loop():
                return self.loop(statement, lanes)
            case Waterfall(name, branch):
                done = Lanes()
                for turn in range(3):
                    self.assign(name, dict.fromkeys(lanes, turn))
                    served = self.where(branch.condition, lanes)
                    done |= self.body([branch], lanes) & served
                    lanes = lanes - served
                return done
            case Block(name, body, _, destructor):
                left = self.body(body, lanes) | self.arrivals(name)
                if destructor:
                    self.wave(destructor, lanes)
                return left
            case Jump(self.function.name):
                self.results |= self.values(RESULT, lanes)
                if self.function is self.outcome.kernel.entry:
                    self.end(lanes)
                return set()
            case Jump(target, continues):
                self.jumped[target, continues] |= lanes
                return set()
            case Call():
                return self.call(statement, lanes)
        return lanes

    def loop(self, loop: Loop, lanes: Lanes) -> Lanes:
        name, form, done = loop.name, loop.form, Lanes()

        def test(lanes: Lanes) -> Lanes:
            staying = self.where(f"{name} < {loop.bound}", lanes)
            done.update(lanes - staying)
            return staying

        def step(lanes: Lanes) -> None:
            self.assign(name, self.values(f"{name} + 1", lanes))

        self.assign(name, dict.fromkeys(lanes, 0))
        skipping = self.where(loop.skips_head, lanes)
        while lanes:
            lanes = self.body(loop.head, lanes - skipping) | skipping
            skipping = set()
            if form in ("for", "while", "middle"):
                lanes = test(lanes)
            if form == "while":
                step(lanes)
            lanes = self.body(loop.body, lanes) | self.arrivals(name, continues=True)
            if form != "while":
                step(lanes)
            if form in ("do", "goto", "tangled"):
                lanes = test(lanes)
        return done | self.arrivals(name)

    def call(self, call: Call, lanes: Lanes) -> Lanes:
        callers, depth = lanes, call.depth
        if not call.callees:
            callers, depth = self.where("Depth", lanes), "Depth - 1"
        arguments = self.values(call.argument, callers)
        depths, choices = self.values(depth, callers), self.values(call.choice, callers)
        for index, callee in enumerate(call.callees or [self.function]):
            given = {
                n: (arguments[n], depths[n]) for n in callers if choices[n] == index
            }
            results = _Frame(self.outcome, self.first, callee, given).run()
            if call.tail:
                self.results |= results
            else:
                self.assign(call.variable, results)
        return lanes - callers if call.tail else lanes

    def note(self, site: Statement, lanes: Lanes, right: bool) -> None:
        """`right` says whether the mask that the statement wants names these lanes."""
        mask = _bits(lanes)
        for lane in lanes:
            self.outcome.log[self.first + lane].append((site, mask))
        if len(lanes) < self.size:
            self.outcome.partial.add(site)
        if not right:
            self.outcome.loaded.add(site)

    def names(self, wave: Wave, lanes: Lanes) -> bool:
        match wave.mask:
            case "active":
                return True
            case "loaded":
                return False
            case "full":
                return len(lanes) == self.size
            case "tile":
                tiles = {lane // wave.cluster for lane in lanes}
                return len(lanes) == len(tiles) * wave.cluster
        mask = _bits(lanes)
        return all(self.variables[lane][wave.mask] == mask for lane in lanes)

    def wave(self, wave: Wave, lanes: Lanes) -> None:
        keys, values = self.values(wave.key, lanes), self.values(wave.value, lanes)
        for key in set(keys.values()):
            callers = {lane: values[lane] for lane in values if keys[lane] == key}
            self.note(wave, set(callers), self.names(wave, set(callers)))
            if wave.kind == "vote":
                mask = _bits(lane for lane in callers if callers[lane])
                for lane in callers:
                    self.variables[lane][wave.variable] = mask
                continue
            cluster = wave.cluster or self.size
            if wave.kind == "permute":
                cluster = self.outcome.target.bpermute_reach
            for first in range(0, self.size, cluster):
                group = {n: v for n, v in callers.items() if 0 <= n - first < cluster}
                if group:
                    self.assign(wave.variable, _results(wave, group, first, cluster))


def _results(
    wave: Wave, values: dict[int, int], first: int, cluster: int
) -> dict[int, int]:
    """Of one group, whose calling lanes have these values."""
    combine, lanes = _OPS[wave.op], list(values)
    match wave.kind:
        case "ballot":
            votes = _bits(lane for lane in lanes if values[lane] & 1)
            return dict.fromkeys(lanes, votes + (votes >> 32) * 3 + (votes == 0))
        case "broadcast":
            return dict.fromkeys(lanes, values[lanes[0]])
        case "permute":
            # All write to one lane, and the last wins.
            return {n: values[lanes[-1]] * (n - first == wave.variant) for n in lanes}
        case "butterfly" if wave.mask == "active":
            # AMD's lane moves read 0 from an idle lane.
            for distance in distances(wave):
                values = {
                    lane: combine(value, values.get(lane ^ distance, 0)) & _WORD
                    for lane, value in values.items()
                }
            return values
        case "scan" | "exscan":
            results, running = {}, 0
            for lane, value in values.items():
                before, running = running, combine(running, value)
                results[lane] = running if wave.kind == "scan" else before
            return results
    return dict.fromkeys(lanes, reduce(combine, values.values()))


def distances(butterfly: Wave) -> list[int]:
    rising = [1 << bit for bit in range(butterfly.cluster.bit_length() - 1)]
    return rising if butterfly.variant % 2 else rising[::-1]
