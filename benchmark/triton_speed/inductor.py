"""Checks and times torch.compile, in processes that meet in each other's caches."""

import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from unittest.mock import patch

from xwave_triton import VARIABLE

from wavetest.triton.compilers import our_toolchain

from . import functions, table
from .graphs import in_turns

# The processes of a row run together. Each has a way to enable xwave, and a cache.
_STEPS = (
    (("none", "a"), ("call", "b")),
    (("variable", "a"), ("none", "b")),
    (("variable", "b"), ("none", "a")),
)


class _Process:
    def __init__(self, way: str, cache: Path, stack: ExitStack) -> None:
        self.way = way
        self.compiler = "triton" if way == "none" else "xwave"
        prefix = str(our_toolchain().prefix)
        variables = {
            "TORCHINDUCTOR_CACHE_DIR": str(cache / "inductor"),
            "TRITON_CACHE_DIR": str(cache / "triton"),
            VARIABLE: prefix if way == "variable" else "",
        }
        self._pool = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
        with patch.dict(os.environ, variables):
            given = prefix if way == "call" else None
            self.report = self._pool.submit(functions.prepare, given)

    def microseconds(self, name: str) -> float:
        return self._pool.submit(functions.microseconds, name).result()


def _is_right(process: _Process, first: functions.Report) -> bool:
    report = process.report.result()
    ours, kernels = sum(report.from_xwave), len(report.from_xwave)
    unequal = [
        name
        for name, result in report.results.items()
        if result.tobytes() != first.results[name].tobytes()
    ]
    print(
        f"enabled by {process.way}: {ours} of {kernels} kernels are xwave's, "
        f"{report.compiled_here} compiled outside workers, "
        f"{report.graphs_from_cache} graphs from the cache, "
        f"{'the same' if report.shapes == first.shapes else 'other'} launch shapes, "
        f"other bits than Triton's in: {', '.join(unequal) or 'none'}",
        flush=True,
    )
    is_pure = set(report.from_xwave) == {process.compiler == "xwave"}
    return is_pure and report.shapes == first.shapes and not unequal


def _microseconds(name: str, processes: list[_Process]) -> dict[str, float]:
    """Each compiler's median. Its processes have the same code, in other memory."""
    timers = {each: partial(each.microseconds, name) for each in processes}
    by_compiler: dict[str, list[float]] = {}
    for process, time in in_turns(timers).items():
        by_compiler.setdefault(process.compiler, []).append(time)
    for compiler, times in by_compiler.items():
        print(f"{name}, {compiler}:", *(f"{time:.2f}" for time in times))
    return {compiler: median(times) for compiler, times in by_compiler.items()}


def run(folder: Path) -> bool:
    """Returns whether each process had only its own kernels, and Triton's results."""
    processes: list[_Process] = []
    verdicts = []
    with ExitStack() as stack:
        for step in _STEPS:
            started = [_Process(way, folder / cache, stack) for way, cache in step]
            processes += started
            first = processes[0].report.result()
            verdicts += [_is_right(process, first) for process in started]
        times = {name: _microseconds(name, processes) for name in functions.FUNCTIONS}
    table.show("Microseconds, and xwave's speed", times, decimals=2, speed=True)
    return all(verdicts)
