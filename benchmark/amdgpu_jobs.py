"""The inputs of each step in amdgpu_steps/, and the results that it must give."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from statistics import fmean, pvariance
from typing import NamedTuple

# One word of each lane, all floats or all integers. A result may lack the last lanes.
Column = Sequence[float]
_CHOSEN = 8


class Job(NamedTuple):
    title: str
    # Both files have this step.
    step: str
    inputs: Sequence[Column]
    results: Sequence[Column]
    # Another way to do it with shuffles.
    alternative: str = ""


def _scores(rng: Random, count: int) -> list[float]:
    """Some are equal, and no sum of them rounds."""
    return [rng.randrange(-60, 60) / 4 for _ in range(count)]


def _blocked(values: Column, lanes: int) -> list[Column]:
    """Gives each lane a run of the values."""
    each = len(values) // lanes
    return [values[first::each] for first in range(each)]


def _scatter(rng: Random, lanes: int, count: int) -> Job:
    values = [_scores(rng, lanes) for _ in range(count)]
    sums = [sum(values[lane % count]) for lane in range(lanes)]
    return Job(f"Scatter of {count} sums", f"scatter<{count}>", values, [sums])


def _argmax(rng: Random, lanes: int) -> Iterator[Job]:
    values, indices = _scores(rng, lanes), rng.sample(range(lanes), lanes)
    best = max(values)
    for lane in rng.sample(range(lanes), 3):
        values[lane] = best
    results: list[Column] = [[best] * lanes, [values.index(best)] * lanes]
    yield Job("Argmax, of the lane's number", "bestLane", [values], results)
    least = min(index for value, index in zip(values, indices) if value == best)
    inputs: list[Column] = [values, indices]
    results = [[best] * lanes, [least] * lanes]
    yield Job("Argmax, of any index", "bestIndex", inputs, results, "bestIndexInPairs")


def _top(rng: Random, lanes: int, count: int) -> Job:
    values = _scores(rng, count)
    chosen = sorted(range(count), key=lambda index: -values[index])[:_CHOSEN]
    title, step = f"Top {_CHOSEN} of {count}", f"top<{count // lanes}>"
    scores = [values[index] for index in chosen]
    return Job(title, step, _blocked(values, lanes), [scores, chosen])


def _sort(rng: Random, lanes: int, count: int) -> Job:
    width = min(count, lanes)
    rows = [_scores(rng, count) for _ in range(lanes // width)]
    given = _blocked([value for row in rows for value in row], lanes)
    ordered = _blocked([value for row in rows for value in sorted(row)], lanes)
    return Job(f"Sort of {count}", f"sort<{count // width}, {width}>", given, ordered)


def _sums_by(labels: Sequence[int], values: Column) -> list[Column]:
    pairs = [*zip(labels, values)]
    return [[sum(value for label, value in pairs if label == own) for own in labels]]


def _keyed(rng: Random, lanes: int, count: int, title: str) -> Job:
    values = _scores(rng, lanes)
    keys = [number % count for number in rng.sample(range(lanes), lanes)]
    title, sums = f"Sums by key, {title}", _sums_by(keys, values)
    return Job(title, "keyed", [values, keys], sums, "keyedByButterflies")


def _segmented(rng: Random, lanes: int) -> Job:
    values = _scores(rng, lanes)
    heads = [int(rng.random() < 0.15) for _ in range(lanes)]
    sums = _sums_by([*accumulate(heads)], values)
    return Job("Segmented sum", "segmented", [values, heads], sums)


def _welford(rng: Random, lanes: int) -> Job:
    def summary(numbers: Column) -> Column:
        return float(len(numbers)), fmean(numbers), len(numbers) * pvariance(numbers)

    rows = [[x + 20 for x in _scores(rng, rng.randint(1, 8))] for _ in range(lanes)]
    whole = [[each] * lanes for each in summary([x for row in rows for x in row])]
    return Job("Welford's combiner", "welford", [*zip(*map(summary, rows))], whole)


def jobs(lanes: int) -> list[Job]:
    rng = Random(0)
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
