"""Many idioms in one launch: its source, its buffers, and what must agree.

A block's x chooses the idiom, and its y the round, which has its own inputs and callers.
"""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from .chains import INDEX_SLOT, SLOTS
from .idiom import Idiom
from .launches import Launch
from .waves import Wave, evaluate

ROUNDS = 6
# An idiom's lines start at a multiple of this, so that a remark's line names the idiom.
LINES = 1000
_NO_LIMIT = 1 << 20


@dataclass(frozen=True)
class Round:
    """One block of a launch."""

    number: int
    idiom: Idiom
    limit: int
    calls: Sequence[bool]

    def waves(self) -> Iterator[Wave]:
        launch = self.idiom.setting.launch
        size = launch.target.wave
        for first in range(0, launch.threads, size):
            callers = {}
            for flat in range(first, min(first + size, launch.threads)):
                thread, calls = launch.thread(flat), self.calls[flat]
                if evaluate(self.idiom.guard, thread, Limit=self.limit, Calls=calls):
                    callers[flat - first] = thread
            yield Wave(size, callers)

    def is_valid(self) -> bool:
        """On NVIDIA, a lane that is absent must have ended, and nothing of it may be used."""
        return self.idiom.setting.launch.target.lockstep or all(
            len(wave.callers) in (0, wave.size)
            or (self.idiom.returns and not self.idiom.open_results(wave))
            for wave in self.waves()
        )


def _draw_calls(rng: Random, idiom: Idiom) -> list[bool]:
    launch = idiom.setting.launch
    calls: list[bool] = []
    size = launch.target.wave
    while len(calls) < launch.threads:
        units = [idiom.setting.width] * 2 + [1] * 2 * launch.target.lockstep
        unit = rng.choice(units)
        count = size // unit
        chosen = rng.sample(
            range(count), rng.choice((0, 1, count // 2, count - 1, count))
        )
        calls += [lane // unit in chosen for lane in range(size)]
    return calls[: launch.threads]


def _draw_round(rng: Random, number: int, idiom: Idiom, is_whole: bool) -> Round:
    threads = idiom.setting.launch.threads
    for _ in range(0 if is_whole else 3):
        limits = [0, 1, 1, 2, 3, 5]
        if idiom.guard == "X < Limit":
            limits = [idiom.setting.width, rng.randrange(threads)]
        drawn = Round(number, idiom, rng.choice(limits), _draw_calls(rng, idiom))
        if drawn.is_valid():
            return drawn
    return Round(number, idiom, _NO_LIMIT, [True] * threads)


def _draw_inputs(rng: Random, idiom: Idiom) -> "array[int]":
    setting = idiom.setting
    threads, size = setting.launch.threads, setting.launch.target.wave
    inputs = array("Q", bytes(8 * SLOTS * threads))
    for slot in range(len(idiom.chains)):
        words: list[int] = []
        while len(words) < threads:
            words += setting.value.draw(
                rng, size, setting.combiner.use, not idiom.computes
            )
        inputs[slot::SLOTS] = array("Q", words[:threads])
    if setting.has_index:
        indices = (rng.randint(-20, 20) % 2**64 for _ in range(threads))
        inputs[INDEX_SLOT::SLOTS] = array("Q", indices)
    return inputs


@dataclass(frozen=True)
class Kernel:
    name: str
    seed: int
    launch: Launch
    # By their numbers in the program.
    idioms: Mapping[int, Idiom]

    def print(self) -> Iterator[str]:
        launch = self.launch
        yield f"// For blocks of {launch.columns} x {launch.rows} threads."
        yield f"KERNEL(({launch.attribute})) void {self.name}(PARAMETERS) {{"
        for each in filter(None, launch.assumption.split(" && ")):
            yield f"__builtin_assume({each});"
        flat = "X" if launch.rows == 1 else "X + Y * COLUMNS"
        yield f"START({flat}, {launch.threads}, {ROUNDS}, {SLOTS})"
        yield "switch (IDIOM) {"
        for at, (number, idiom) in enumerate(self.idioms.items()):
            yield f"#line {(number + 1) * LINES}"
            yield from (f"case {at}: {{", *idiom.print(), "return; }")
        yield "}}"

    def draw_rounds(self) -> tuple[list[Round], list[bytes]]:
        """Also returns the kernel's buffers. The second is the output."""
        rounds, inputs, flags = [], array("Q"), bytearray()
        for number, idiom in self.idioms.items():
            rng = Random(f"rounds {self.seed} {number}")
            for at in range(ROUNDS):
                rounds.append(_draw_round(rng, number, idiom, at < ROUNDS // 2))
                inputs += _draw_inputs(rng, idiom)
                flags += bytes(
                    each | rng.getrandbits(1) << 1 for each in rounds[-1].calls
                )
        limits = array("I", (each.limit for each in rounds))
        return rounds, [bytes(each) for each in (inputs, inputs, flags, limits)]


def find_difference(
    block: Round, wanted: Sequence[int], got: Sequence[int]
) -> str | None:
    """Compares the outputs of a block, where the vendor defines them."""
    if wanted == got:
        return None
    idiom = block.idiom
    for at, wave in enumerate(block.waves()):
        unsettled, first = idiom.open_results(wave), at * wave.size * SLOTS
        for place in range(first, min(first + wave.size * SLOTS, len(got))):
            lane, slot = divmod(place - first, SLOTS)
            pair = [wanted[place], got[place]]
            if idiom.computes and slot != INDEX_SLOT:
                pair = [idiom.setting.value.without_payloads(each) for each in pair]
            if pair[0] != pair[1] and (lane, slot) not in unsettled:
                callers = sum(1 << each for each in wave.callers)
                where = f"wave {at} with the callers {callers:#x}, lane {lane}"
                return f"{where}: Out[{slot}] is {got[place]:#x}, and stock's {wanted[place]:#x}"
    return None
