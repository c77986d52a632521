"""Times a row's kernels in turn, and checks the result of every launch."""

from collections.abc import Mapping
from ctypes import c_uint32
from pathlib import Path
from statistics import median
from typing import NamedTuple

from .driver import Device
from .rows import BLOCK, ROWS, STEPS, WARP, Row, Side

_REPEATS = 12
_ROUNDS = 128
_BLOCKS_PER_MULTIPROCESSOR = 24


class WrongResult(Exception):
    """A kernel computed something else."""


class Speed(NamedTuple):
    # Of one step of one warp's chain.
    cycles: float
    # 10^9 steps of a warp in a second, with the GPU full.
    throughput: float


class Meter:
    def __init__(self, device: Device, cubins: Mapping[Side, Path]) -> None:
        self._device = device
        self._modules = {side: device.load(path) for side, path in cubins.items()}
        self._blocks = device.multiprocessors * _BLOCKS_PER_MULTIPROCESSOR
        largest = BLOCK * max(row.size for row in ROWS)
        self._inputs = device.allocate(largest)
        self._results = device.allocate(largest * self._blocks)
        self._cycles = device.allocate(8)

    def _launch(
        self, row: Row, side: Side, blocks: int, threads: int, wanted: dict[int, bytes]
    ) -> float:
        device, size = self._device, threads * row.size
        addresses = [self._inputs, self._results, self._cycles]
        numbers = [c_uint32(each) for each in (_ROUNDS, row.lanes, 0)]
        device.fill(self._results, 0xA5, blocks * size)
        kernel = device.kernel(self._modules[side], row.kernel(side))
        seconds = device.time(kernel, blocks, threads, [*addresses, *numbers])

        # Every block has the same inputs.
        results = device.read(self._results, blocks * size)
        for block in {results[at : at + size] for at in range(0, len(results), size)}:
            for thread in wanted.keys() & range(threads):
                got = block[thread * row.size :][: row.size]
                if got != wanted[thread]:
                    raise WrongResult(
                        f"{side}, {row.name}: thread {thread} has the bytes "
                        f"{got.hex()}, not {wanted[thread].hex()}"
                    )
        return seconds

    def _sample(self, row: Row, side: Side, wanted: dict[int, bytes]) -> Speed:
        steps = _ROUNDS * STEPS
        seconds = self._launch(row, side, self._blocks, BLOCK, wanted)
        self._launch(row, side, 1, WARP, wanted)
        cycles = int.from_bytes(self._device.read(self._cycles, 8), "little")
        warps = self._blocks * BLOCK // WARP
        return Speed(cycles / steps, warps * steps / seconds / 1e9)

    def measure(self, row: Row) -> dict[Side, Speed]:
        self._device.write(self._inputs, b"".join(map(row.pack, row.inputs())))
        sides: list[Side] = ["xwave", *row.peers]
        wanted = {side: row.expected(side) for side in sides}
        samples = []
        for _ in range(_REPEATS):
            samples.append(
                {side: self._sample(row, side, wanted[side]) for side in sides}
            )
            sides.append(sides.pop(0))
        return {
            side: Speed(
                median(each[side].cycles for each in samples),
                median(each[side].throughput for each in samples),
            )
            for side in sides
        }
