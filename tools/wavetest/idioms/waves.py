"""A wave's threads, and expressions about them that C++ and Python both read.

An expression may name X and Y (threadIdx), Flat (the thread's number in its block), Lane
or LaneByPTX (the hardware's), Offset (a step's), Limit (a block's), and Calls and Chosen
(a thread's flags).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from types import CodeType
from typing import Protocol, Self

Thread = Mapping[str, int]
# The lanes whose values a move's result is made of, or None if the vendor leaves it open.
Sources = Sequence[int] | None


@cache
def _compile(expression: str) -> CodeType:
    return compile(expression or "1", "<idiom>", "eval")


def evaluate(expression: str, thread: Thread, **more: int) -> int:
    """An empty expression is a condition that always holds."""
    return int(eval(_compile(expression), dict(more), thread))


@dataclass(frozen=True)
class Wave:
    size: int
    # By lane, those that run the idiom.
    callers: Mapping[int, Thread]

    def where(self, condition: str, offset: int = 0) -> set[int]:
        return {
            lane
            for lane, thread in self.callers.items()
            if evaluate(condition, thread, Offset=offset)
        }

    def read(self, source: int, if_idle: Sources) -> Sources:
        return [source] if source in self.callers else if_idle


class Move(Protocol):
    @property
    def takes_offset(self) -> bool:
        """Whether the code names Offset, which need not be a constant."""

    def code(self, value: str) -> str:
        """The expression that moves a variable."""

    def sources(self, wave: Wave, lane: int, offset: int) -> Sources: ...

    def misspelt(self, rng: Random) -> Self:
        """A move that looks much the same."""
