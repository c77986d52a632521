"""Times work on the GPU in CUDA graphs."""

from collections.abc import Callable, Mapping
from statistics import median
from typing import TypeVar

import torch

_LAUNCHES = 20
_ROUNDS = 21
Key = TypeVar("Key")


class Graph:
    def __init__(self, launch: Callable[[], object]) -> None:
        launch()
        self._graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self._graph):
            for _ in range(_LAUNCHES):
                launch()

    def microseconds(self) -> float:
        """Of one launch. An untimed replay first fills the caches and raises the clock."""
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        self._graph.replay()
        start.record()
        self._graph.replay()
        stop.record()
        stop.synchronize()
        return float(start.elapsed_time(stop)) * 1000 / _LAUNCHES


def in_turns(timers: Mapping[Key, Callable[[], float]]) -> dict[Key, float]:
    """The median of each timer."""
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(_ROUNDS)]
    return {name: median(each[name] for each in rounds) for name in timers}
