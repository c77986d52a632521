"""Steps of moves and combiners: their source, and which lanes they define."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from .amd import DPP
from .combiners import REPLACE, REPLACE_PAIR, Combiner
from .launches import Launch
from .values import ValueType
from .waves import Move, Wave

# A thread's input and output have a slot for each chain, and then these.
CHAINS = 16
INDEX_SLOT, PARTIAL_SLOT, LAST_SLOT, SLOTS = range(CHAINS, CHAINS + 4)


@dataclass(frozen=True)
class Setting:
    """What the chains of an idiom share."""

    launch: Launch
    value: ValueType
    combiner: Combiner
    width: int
    # A thread's place in its group, as the idiom computes it.
    position: str

    @property
    def has_index(self) -> bool:
        return self.combiner.name == "pair"

    @property
    def replacer(self) -> Combiner:
        return REPLACE_PAIR if self.has_index else REPLACE

    @property
    def rising(self) -> list[int]:
        return [1 << at for at in range(self.width.bit_length() - 1)]


@dataclass(frozen=True)
class Step:
    move: Move
    combiner: Combiner
    offset: int = 0
    # The lanes that combine.
    guard: str = ""
    # The lanes that store what they have after this step, if any do.
    leak: str | None = None


@dataclass(frozen=True)
class Chain:
    kind: str
    steps: tuple[Step, ...]
    # The lanes that use the result. {0} is the chain's number.
    users: str = ""

    def follow(self, wave: Wave, open_lanes: set[int]) -> Iterator[set[int]]:
        """After each step, the lanes whose value the vendor leaves open."""
        for step in self.steps:
            combining = wave.where(step.guard, step.offset)
            kept = (
                open_lanes - combining
                if step.combiner.name == "replace"
                else open_lanes
            )
            read = {
                lane: step.move.sources(wave, lane, step.offset) for lane in combining
            }
            open_lanes = kept | {
                lane
                for lane, sources in read.items()
                if sources is None or not open_lanes.isdisjoint(sources)
            }
            if isinstance(step.move, DPP):
                open_lanes |= step.move.spoiled(wave)
            yield open_lanes


@dataclass(frozen=True)
class Style:
    """Choices of spelling that leave a chain's meaning alone, except that of padding."""

    # branch, select or padding
    guard: str
    # What stands before a loop, or None to write each step out.
    pragma: str | None
    counts_steps: bool

    @staticmethod
    def draw(rng: Random) -> "Style":
        pragmas = (None, None, "", "", '_Pragma("unroll") ', '_Pragma("nounroll") ')
        guard = rng.choice(("branch", "branch", "select", "padding"))
        return Style(guard, rng.choice(pragmas), rng.random() < 0.2)


def _body(step: Step, style: Style, has_index: bool) -> str:
    code = f"auto W = {step.move.code('V')};"
    code += f" auto J = {step.move.code('I')};" * has_index
    if not step.guard:
        code += f" {step.combiner.code}"
    elif style.guard == "branch" or has_index:
        code += f" if ({step.guard}) {{ {step.combiner.code} }}"
    elif style.guard == "select" or step.combiner.name == "replace":
        code += f" auto Was = V; {step.combiner.code} V = {step.guard} ? V : Was;"
    else:
        code += f" W = {step.guard} ? W : NoV; {step.combiner.code}"
    if step.leak is not None:
        code += f" if ({step.leak or 1}) Out[{PARTIAL_SLOT}] = store(V);"
    return code


def _loop(offsets: list[int], style: Style) -> str | None:
    """The start of a loop over the offsets, if they halve or double."""
    first, last = offsets[0], offsets[-1]
    falls = all(later * 2 == earlier for earlier, later in pairwise(offsets))
    if not (falls or all(later == earlier * 2 for earlier, later in pairwise(offsets))):
        return None
    if style.counts_steps:
        offset = f"int Offset = {first} {'>>' if falls else '<<'} At;"
        return f"for (int At = 0; At < {len(offsets)}; ++At) {{ {offset}"
    rest = f">= {last}; Offset /= 2" if falls else f"<= {last}; Offset <<= 1"
    return f"for (int Offset = {first}; Offset {rest}) {{"


def print_steps(
    chain: Chain, style: Style, has_index: bool, around: str
) -> Iterator[str]:
    """Each step stands in the place of the {} of `around`."""
    runs: list[tuple[str, list[int]]] = []
    for step in chain.steps:
        body = around.replace("{}", _body(step, style, has_index))
        if runs and runs[-1][0] == body:
            runs[-1][1].append(step.offset)
        else:
            runs.append((body, [step.offset]))
    for body, offsets in runs:
        may_loop = style.pragma is not None and len(offsets) > 1 and all(offsets)
        if may_loop and (loop := _loop(offsets, style)):
            yield f"{style.pragma}{loop} {body} }}"
            continue
        for offset in offsets:
            yield f"{{ {f'int Offset = {offset}; ' * ('Offset' in body)}{body} }}"
