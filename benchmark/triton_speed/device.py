"""Checks and times the kernels on an NVIDIA GPU."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from wavetest.triton import checking
from wavetest.triton.cases import Case
from wavetest.triton.compilers import COMPILERS
from wavetest.triton.references import Array

from . import table
from .graphs import Graph, in_turns

_CHECKED_PROGRAMS = 64
# In and out of an H100's L2 cache.
_ELEMENTS = (1 << 21, 1 << 26)


def _start(kernel: Any, tiles: torch.Tensor, outputs: Sequence[torch.Tensor]) -> None:
    programs, _, width = tiles.shape
    # The last two are constants, which the launcher skips.
    kernel[programs, 1, 1](tiles, *outputs, width, None, None)


def _launch(kernel: Any, tiles: Array, like: Sequence[Array]) -> list[Array]:
    outputs = [torch.from_numpy(each).cuda().fill_(90) for each in like]
    _start(kernel, torch.from_numpy(tiles).cuda(), outputs)
    return [each.cpu().numpy() for each in outputs]


def _microseconds(case: Case, chip: str, elements: int) -> dict[str, float]:
    sample = checking.draw(case, "random", _CHECKED_PROGRAMS)
    copies = round(elements / sample.size)
    tiles = torch.from_numpy(sample).cuda().repeat(copies, 1, 1)
    like = checking.expected(case, sample)
    outputs = [torch.from_numpy(each).cuda().repeat(copies) for each in like]
    graphs = {
        compiler: Graph(partial(_start, case.compile(chip, compiler), tiles, outputs))
        for compiler in COMPILERS
    }
    return in_turns({name: graph.microseconds for name, graph in graphs.items()})


def run(cases: Sequence[Case]) -> bool:
    """Returns whether all results were right."""
    chip = "sm_{}{}".format(*torch.cuda.get_device_capability())
    faults = [
        fault
        for case in cases
        for fault in checking.check(case, chip, _launch, _CHECKED_PROGRAMS)
    ]
    for fault in faults:
        print(f"FAIL: {fault}")
    name = torch.cuda.get_device_name()
    print(f"executed {len(cases)} kernels on {name}, {len(faults)} failures")
    for elements in _ELEMENTS:
        times = {case.name: _microseconds(case, chip, elements) for case in cases}
        title = f"Microseconds for {elements >> 20} Mi elements, and xwave's speed"
        table.show(title, times, decimals=2, speed=True)
    return not faults
