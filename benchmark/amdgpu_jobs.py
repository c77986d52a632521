"""The inputs of each step in amdgpu_steps/, and the results that NumPy gets from them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

# One word of each lane. A result may leave out the last lanes.
Column = NDArray[Any]
_CHOSEN = 8


class Job(NamedTuple):
    title: str
    # Both files have this step.
    step: str
    inputs: Sequence[Column]
    results: Sequence[Column]
    # Another way to do it with shuffles.
    alternative: str = ""


def _scores(rng: Generator, *shape: int) -> Column:
    """Some are equal, and no sum of them rounds."""
    return rng.integers(-60, 60, shape) / 4


def _scatter(rng: Generator, lanes: int, count: int) -> Job:
    values = _scores(rng, count, lanes)
    sums = np.resize(values.sum(1), lanes)
    return Job(f"Scatter of {count} sums", f"scatter<{count}>", [*values], [sums])


def _argmax(rng: Generator, lanes: int) -> Iterator[Job]:
    values, indices = _scores(rng, lanes), rng.permutation(lanes)
    values[rng.choice(lanes, 3)] = values.max()
    best = np.full(lanes, values.max())
    lane = np.full(lanes, values.argmax())
    yield Job("Argmax, of the lane's number", "bestLane", [values], [best, lane])
    index = np.full(lanes, indices[values == best].min())
    inputs, results = [values, indices], [best, index]
    yield Job("Argmax, of any index", "bestIndex", inputs, results, "bestIndexInPairs")


def _top(rng: Generator, lanes: int, count: int) -> Job:
    values = _scores(rng, count)
    chosen = (-values).argsort(kind="stable")[:_CHOSEN]
    title, step = f"Top {_CHOSEN} of {count}", f"top<{count // lanes}>"
    return Job(title, step, [*values.reshape(lanes, -1).T], [values[chosen], chosen])


def _sort(rng: Generator, lanes: int, count: int) -> Job:
    width = min(count, lanes)
    values = _scores(rng, lanes // width, count)
    given, ordered = (each.reshape(lanes, -1).T for each in (values, np.sort(values)))
    step = f"sort<{count // width}, {width}>"
    return Job(f"Sort of {count}", step, [*given], [*ordered])


def _sums_by(labels: Column, values: Column) -> list[Column]:
    return [np.bincount(labels, values)[labels]]


def _keyed(rng: Generator, lanes: int, count: int, title: str) -> Job:
    values, keys = _scores(rng, lanes), rng.permutation(lanes) % count
    inputs, sums = [values, keys], _sums_by(keys, values)
    return Job(f"Sums by key, {title}", "keyed", inputs, sums, "keyedByButterflies")


def _segmented(rng: Generator, lanes: int) -> Job:
    values, heads = _scores(rng, lanes), (rng.random(lanes) < 0.15).astype(int)
    sums = _sums_by(heads.cumsum(), values)
    return Job("Segmented sum", "segmented", [values, heads], sums)


def _welford(rng: Generator, lanes: int) -> Job:
    def summary(numbers: Column) -> Column:
        return np.array([len(numbers), numbers.mean(), len(numbers) * numbers.var()])

    rows = [_scores(rng, count) + 20 for count in rng.integers(1, 9, lanes)]
    whole = [np.full(lanes, each) for each in summary(np.concatenate(rows))]
    inputs = np.array([*map(summary, rows)]).T
    return Job("Welford's combiner", "welford", [*inputs], whole)


def jobs(lanes: int) -> list[Job]:
    rng = np.random.default_rng(0)
    keys = {1: "one key", 8: "8 keys", lanes: "all different"}
    return [
        *(_scatter(rng, lanes, count) for count in (8, 32)),
        *_argmax(rng, lanes),
        *(_top(rng, lanes, count) for count in (64, 256)),
        *(_sort(rng, lanes, count) for count in (32, 128)),
        *(_keyed(rng, lanes, *each) for each in keys.items()),
        _segmented(rng, lanes),
        _welford(rng, lanes),
    ]
