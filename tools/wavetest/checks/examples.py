"""The kernels of examples/ as programs of a suite, each with a plain model in Python."""

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..toolchain.tools import CHECKOUT, Build, Tools

Matrix = list[list[float]]


class Trial(NamedTuple):
    """A launch of one wave."""

    kernel: str
    buffers: Sequence["array[int] | array[float]"]
    # By the index of the buffer.
    expected: dict[int, Sequence[float]]
    tolerance: float = 0


def _flat(rows: Matrix) -> list[float]:
    return [value for row in rows for value in row]


def _softmax(rng: Random, wave: int) -> Iterator[Trial]:
    # Most rows overflow or vanish in exp unless their own maximum is subtracted.
    rows = [
        [100 * (r - 4) + rng.randint(-64, 64) / 8 for _ in range(128)] for r in range(8)
    ]
    powers = [[math.exp(value - max(row)) for value in row] for row in rows]
    expected = [power / math.fsum(row) for row in powers for power in row]
    buffers = [array("f", _flat(rows)), array("f", [-1] * len(expected))]
    yield Trial("softmax", buffers, {1: expected}, tolerance=2e-5)


def _compact(rng: Random, wave: int) -> Iterator[Trial]:
    untouched = -7
    for low, high in ((-99, 99), (1, 99), (-99, 0), (-99, 5)):
        numbers = [rng.randint(low, high) for _ in range(256)]
        kept = [number for number in numbers if number > 0]
        buffers = [
            array("i", numbers),
            array("i", [untouched] * 256),
            array("i", [untouched]),
        ]
        padded = kept + [untouched] * (256 - len(kept))
        yield Trial("compact", buffers, {1: padded, 2: [len(kept)]})


def _tile(rng: Random, wave: int) -> Iterator[Trial]:
    rows, columns = rng.choices(range(8), k=8), rng.sample(range(128), 128)
    models: dict[str, Callable[[Matrix], Matrix]] = {
        "sum_lanes": lambda tile: [[sum(row)] * 4 for row in tile],
        "max_lanes": lambda tile: [[max(row)] * 4 for row in tile],
        "sum_sublanes": lambda tile: [[sum(column) for column in zip(*tile)]] * 8,
        "max_sublanes": lambda tile: [[max(column) for column in zip(*tile)]] * 8,
        "rotate_lanes": lambda tile: [row[5:] + row[:5] for row in tile],
        "rotate_sublanes": lambda tile: tile[3:] + tile[:3],
        "broadcast_sublane": lambda tile: [tile[5]] * 8,
        "shuffle_sublanes": lambda tile: [tile[row] for row in rows],
        "permute_lanes": lambda tile: [[row[c] for c in columns] for row in tile],
    }
    patterns = {
        "shuffle_sublanes": [array("i", rows)],
        "permute_lanes": [array("i", columns)],
    }
    # Quarters of this size add up exactly in any order.
    tiles = [
        [[rng.randint(-9999, 9999) / 4 for _ in range(128)] for _ in range(8)]
        for _ in range(wave // 32)
    ]
    given = array("f", _flat([_flat(tile) for tile in tiles]))
    for kernel, model in models.items():
        expected = _flat([_flat(model(tile)) for tile in tiles])
        blank = array("f", [math.nan] * len(expected))
        yield Trial(kernel, [given, blank, *patterns.get(kernel, [])], {1: expected})


EXAMPLES = {"softmax": _softmax, "compact": _compact, "tile": _tile}


@dataclass(frozen=True)
class ExampleProgram:
    name: str
    build: Build

    def compile(self, tools: Tools, folder: Path) -> Path:
        source = (CHECKOUT / "examples" / f"{self.name}.ll").read_text()
        stem = folder / f"{self.name}-{self.build.selector}"
        return tools.compile(self.build.target.adapt(source), self.build, stem)

    def _differences(self, trial: Trial, buffers: list[bytes]) -> Iterator[str]:
        for index, expected in trial.expected.items():
            actual = array(trial.buffers[index].typecode, buffers[index])
            for at, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
                if not math.isclose(got, wanted, rel_tol=trial.tolerance):
                    yield (
                        f"{self.name}.ll, @{trial.kernel}, {self.build}: element {at} of "
                        f"buffer {index} is {got}, expected {wanted}"
                    )
                    break

    def check(self, tools: Tools, module: Path) -> list[str]:
        wave, failures = self.build.target.wave, list[str]()
        for trial in EXAMPLES[self.name](Random(self.name), wave):
            given = [buffer.tobytes() for buffer in trial.buffers]
            done = tools.launch(module, trial.kernel, wave, given)
            failures += self._differences(trial, done.buffers)
        return failures
