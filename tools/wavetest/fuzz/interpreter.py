"""Finds what each thread of a kernel stores, and checks that the kernel is defined.

The threads that take a path run it together, and meet again where the If, the loop's
round, the loop or the call ends.
"""

from collections import defaultdict
from collections.abc import Iterator

from ..contract.allowed import ANY_NAN, ANYTHING, Allowed
from ..contract.datatypes import Type
from ..toolchain.targets import Target
from .meetings import Column, Meeting, Undefined, exact
from .scalars import meaning
from .syntax import (
    Atomic,
    Block,
    Compute,
    Constant,
    Definition,
    Exchange,
    If,
    Invoke,
    Jump,
    Kernel,
    Load,
    Loop,
    Operand,
    Permute,
    Query,
    Store,
    Wave,
    walk,
)

# The byte that the output buffer starts with.
FILL = 0xA5
_MOST_ROUNDS = 16


def unwritten(type_: Type) -> int:
    return int.from_bytes(bytes([FILL]) * type_.cell, "little")


class _Frame:
    """One call of a function, by all the threads that make it."""

    def __init__(self, run: "Interpreter") -> None:
        self.run = run
        self.wave = run.target.wave
        self.variables: dict[str, list[Column]] = {}
        # The threads that have jumped, and wait where the jump leads.
        self.waiting: dict[str, list[int]] = defaultdict(list)

    def read(self, operand: Operand, threads: list[int]) -> list[Column]:
        if isinstance(operand, Constant):
            return [dict.fromkeys(threads, bits) for bits in operand.elements]
        columns = self.variables[operand.name]
        return [{i: column[i] for i in threads} for column in columns]

    def _exact(self, operand: Operand, threads: list[int]) -> dict[int, int]:
        (column,) = self.read(operand, threads)
        return exact(column)

    def execute(self, block: Block, threads: list[int]) -> list[int]:
        """Returns the threads that reach the block's end."""
        for statement in block:
            if not threads:
                break
            match statement:
                case If(condition, then, otherwise):
                    taken, others = self._split(condition, threads)
                    threads = sorted(
                        self.execute(then, taken) + self.execute(otherwise, others)
                    )
                case Loop():
                    threads = self._loop(statement, threads)
                case Jump(kind):
                    self.waiting[kind] += threads
                    threads = []
                case Store(value, offset):
                    for index, column in enumerate(self.read(value, threads)):
                        self.run.stored[offset + index * value.type.cell] |= column
                case _:
                    new = self._define(statement, threads)
                    old = self.variables.setdefault(statement.result.name, new)
                    for column, update in zip(old, new, strict=True):
                        column |= update
        return threads

    def _split(
        self, condition: Operand, threads: list[int]
    ) -> tuple[list[int], list[int]]:
        truth = self._exact(condition, threads)
        return [i for i in threads if truth[i]], [i for i in threads if not truth[i]]

    def _loop(self, loop: Loop, threads: list[int]) -> list[int]:
        outer, self.waiting = self.waiting, defaultdict(list)
        for _ in range(_MOST_ROUNDS):
            threads = self.execute(loop.body, threads)
            threads = sorted(threads + self.waiting.pop("continue", []))
            self.execute(loop.latch, threads)
            if threads and loop.again:
                threads, leaving = self._split(loop.again, threads)
                self.waiting["break"] += leaving
            if not threads:
                inner, self.waiting = self.waiting, outer
                return sorted(inner["break"])
        raise Undefined("a loop does not end")

    def _define(self, statement: Definition, threads: list[int]) -> list[Column]:
        match statement:
            case Compute():
                return self._compute(statement, threads)
            case Load(columns=columns):
                return [{i: column[i] for i in threads} for column in columns]
            case Atomic():
                return [self._atomic(statement, threads)]
            case Query(name=name):
                return [self._query(name, threads)]
            case Wave():
                return self._wave(statement, threads)
            case Permute():
                return [self._permute(statement, threads)]
            case Exchange():
                return [self._exchange(statement, threads)]
            case Invoke(callee=name, arguments=arguments):
                callee, frame = self.run.functions[name], _Frame(self.run)
                for parameter, argument in zip(callee.parameters, arguments):
                    frame.variables[parameter.name] = self.read(argument, threads)
                frame.execute(callee.body, threads)
                assert callee.result
                return frame.read(callee.result, threads)

    def _compute(self, statement: Compute, threads: list[int]) -> list[Column]:
        op, type_, first = statement.op, statement.result.type, statement.operands[0]
        operands = [self.read(each, threads) for each in statement.operands]
        if op in ("copy", "vector"):
            return [column for columns in operands for column in columns]
        if op == "extract":
            vector, (indices,) = operands
            return [{i: vector[index][i] for i, index in exact(indices).items()}]
        if op == "select":
            (truth,), (then,), (otherwise,) = operands
            return [{i: (then if x else otherwise)[i] for i, x in exact(truth).items()}]
        function, form = meaning(op, first.type, type_), type_.format
        result: Column = {}
        for i, *inputs in zip(threads, *(each.values() for (each,) in operands)):
            if Allowed in map(type, inputs):
                result[i] = ANYTHING
                continue
            bits = int(function(*inputs))
            result[i] = ANY_NAN if form and form.is_nan(bits) else bits
        return [result]

    def _atomic(self, statement: Atomic, threads: list[int]) -> Column:
        """Takes the threads in turn. What the kernel stores is the same in any order."""
        type_, field = statement.result.type, self.run.stored[statement.offset]
        function = meaning(statement.op, type_, type_)
        result: Column = {}
        for i, bits in self._exact(statement.value, threads).items():
            result[i] = field.get(0, unwritten(type_))
            field[0] = function(result[i], bits)
        return result

    def _active(self, threads: list[int]) -> dict[int, int]:
        """By wave, the mask of its lanes among `threads`."""
        masks: dict[int, int] = defaultdict(int)
        for i in threads:
            masks[i // self.wave] |= 1 << i % self.wave
        return masks

    def _query(self, name: str, threads: list[int]) -> Column:
        if name == "active.lanes":
            masks = self._active(threads)
            return {i: masks[i // self.wave] for i in threads}
        if name == "size":
            return dict.fromkeys(threads, self.wave)
        return {i: i if name == "thread" else i % self.wave for i in threads}

    def _meetings(
        self, lanes: Operand, threads: list[int]
    ) -> Iterator[tuple[int, list[int]]]:
        """Yields a wave's first thread, and its lanes that pass one mask."""
        meetings = defaultdict(list)
        for i, mask in self._exact(lanes, threads).items():
            lane = i % self.wave
            meetings[i - lane, mask % (1 << self.wave)].append(lane)
        for (first, mask), callers in meetings.items():
            if mask != sum(1 << lane for lane in callers):
                raise Undefined(f"the lanes {callers} pass the mask {mask:#x}")
            yield first, callers

    def _wave(self, statement: Wave, threads: list[int]) -> list[Column]:
        seconds = self._exact(statement.second, threads)
        columns = self.read(statement.value, threads)
        results: list[Column] = [{} for _ in range(statement.result.type.elements)]
        for first, callers in self._meetings(statement.lanes, threads):
            given = [{i: column[first + i] for i in callers} for column in columns]
            own = {lane: seconds[first + lane] for lane in callers}
            got = Meeting(statement.call, self.wave, own).results(given)
            for result, column in zip(results, got, strict=True):
                result |= {first + lane: each for lane, each in column.items()}
        return results

    def _permute(self, statement: Permute, threads: list[int]) -> Column:
        """A chip gives 0 for an idle lane, but InstCombine does not keep to that."""
        (column,), reach = (
            self.read(statement.value, threads),
            self.run.target.bpermute_reach,
        )
        return {
            i: column.get(i - i % reach + address // 4 % reach, ANYTHING)
            for i, address in self._exact(statement.address, threads).items()
        }

    def _exchange(self, statement: Exchange, threads: list[int]) -> Column:
        """A lane keeps its own value rather than read from a later segment."""
        (column,) = self.read(statement.value, threads)
        result: Column = {}
        for first, callers in self._meetings(statement.lanes, threads):
            for lane in callers:
                source = lane ^ statement.amount
                source = source if source <= lane | statement.width - 1 else lane
                known = source in callers
                result[first + lane] = column[first + source] if known else ANYTHING
        return result


class Interpreter:
    def __init__(self, kernel: Kernel, target: Target) -> None:
        self.target = target
        self.functions = {function.name: function for function in kernel.functions}
        # By offset in the output record: an element's type, and what threads store.
        self.types: dict[int, Type] = {}
        for each in walk(kernel.entry.body):
            if isinstance(each, Store | Atomic):
                type_ = each.value.type
                for index in range(type_.elements):
                    self.types[each.offset + index * type_.cell] = type_
        self.stored: dict[int, Column] = {offset: {} for offset in self.types}
        _Frame(self).execute(kernel.entry.body, list(range(kernel.threads)))
