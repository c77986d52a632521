"""Times scatters, sorts, keys and combiners beside their best peers.

`prepare` needs the patched clang and nvcc; `run` needs a GPU.
"""

from array import array
from collections.abc import Callable, Sequence
from ctypes import c_uint32, c_uint64, c_void_p
from itertools import accumulate, takewhile
from pathlib import Path
from random import Random
from statistics import geometric_mean, median
from typing import NamedTuple

from .command import main
from .compilers import Compiler, compile_cuda
from .driver import Device
from .measure import Speed, WrongResult
from .rows import BLOCK, WARP

_STEPS, _REPEATS, _BLOCKS_PER_MULTIPROCESSOR = 512, 9, 8
_COMPILERS: Sequence[Compiler] = ("xwave", "nvcc")
# By lane: the values, and the keys.
Values = Sequence[Sequence[float]]
Model = Callable[[Values, Sequence[int]], Sequence[float]]


def _scatter(values: Values, _: Sequence[int]) -> list[float]:
    return [sum(each[lane % len(each)] for each in values) for lane in range(WARP)]


def _ranked(values: Values) -> list[float]:
    entries = (
        (-x, at * WARP + lane)
        for lane, row in enumerate(values)
        for at, x in enumerate(row)
    )
    return [index - negated for negated, index in sorted(entries)]


def _sort(values: Values, _: Sequence[int]) -> list[float]:
    ranks, count = sorted(x for row in values for x in row), len(values[0])
    return [
        sum(ranks[lane * count + at] * (at + 1) for at in range(count))
        for lane in range(WARP)
    ]


def _keyed(values: Values, keys: Sequence[int]) -> list[float]:
    return [
        sum(row[0] for row, other in zip(values, keys) if other == key) for key in keys
    ]


def _segmented(values: Values, keys: Sequence[int]) -> list[float]:
    def total(head: int) -> float:
        rest = takewhile(lambda lane: keys[lane], range(head + 1, WARP))
        return sum(values[lane][0] for lane in (head, *rest))

    return [0 if key else total(lane) for lane, key in enumerate(keys)]


def _recurrence(values: Values, _: Sequence[int]) -> list[float]:
    maps = accumulate(values, lambda a, b: (a[0] * b[0], a[1] * b[0] + b[1]))
    return [scale + offset for scale, offset in maps]


class Operation(NamedTuple):
    title: str
    step: str
    length: int
    model: Model
    # How many different keys a lane may have. 0 gives each its own.
    keys: int = 1
    peers: Sequence[str] = ("",)

    @property
    def steps(self) -> list[str]:
        return [
            f"ours::{self.step}",
            *(f"peer::{self.step}{each}" for each in self.peers),
        ]

    def kernel(self, step: str) -> str:
        return "".join(c if c.isalnum() else "_" for c in step)

    def draw(self, rng: Random) -> list[float]:
        """Every order of the steps is exact."""
        if self.step in ("composed", "recurrence"):
            return [rng.choice((-1, 1)), rng.randint(-100, 100)]
        return [rng.randint(-10000, 10000) / 8 for _ in range(self.length)]


_MAIN = [
    *(
        Operation(f"{n} f32 sums, scattered", f"scatter<{n}>", n, _scatter)
        for n in (8, 32)
    ),
    Operation(
        "f32 argmax",
        "argmax",
        1,
        lambda v, _: _ranked(v)[:1] * WARP,
        peers=("", "ByCUB"),
    ),
    *(
        Operation(
            f"Top 8 of {n * WARP}",
            f"top<{n}>",
            n,
            lambda v, _: _ranked(v)[:8] + [0.0] * 24,
        )
        for n in (2, 8)
    ),
    *(Operation(f"Sort {n * WARP}", f"sort<{n}>", n, _sort) for n in (1, 4)),
    *(Operation(f"f32 sum by key, {n} keys", "keyed", 1, _keyed, n) for n in (4, 16)),
    Operation("Segmented f32 sum", "segmented", 1, _segmented, 6),
]
_OTHERS = [
    Operation("f32 sum by key, one key", "keyed", 1, _keyed),
    Operation("f32 sum by key, all different", "keyed", 1, _keyed, 0),
    Operation(
        "Reduction of affine maps",
        "composed",
        2,
        lambda v, k: _recurrence(v, k)[-1:] * WARP,
    ),
    Operation("Scan of affine maps", "recurrence", 2, _recurrence),
]


def prepare(folder: Path, chip: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lines = {
        step: f"KERNEL({each.kernel(step)}, {each.length}, {step})\n"
        for each in _MAIN + _OTHERS
        for step in each.steps
    }
    ours, peers = (
        "".join(line for step, line in lines.items() if step.startswith(side))
        for side in ("ours", "peer")
    )
    (folder / "operations.inc").write_text(f"{ours}#ifdef __NVCC__\n{peers}#endif\n")
    for compiler in _COMPILERS:
        compile_cuda(
            compiler,
            Path(__file__).with_suffix(".cu"),
            folder / f"{compiler}.cubin",
            chip,
        )


def _measure(
    device: Device, operation: Operation, kernels: Sequence[c_void_p]
) -> list[Speed]:
    rng, blocks = Random(1), device.multiprocessors * _BLOCKS_PER_MULTIPROCESSOR
    values = [operation.draw(rng) for _ in range(BLOCK)]
    keys = [
        rng.randrange(operation.keys) if operation.keys else at for at in range(BLOCK)
    ]
    wanted = array("f")
    for at in range(0, BLOCK, WARP):
        wanted.extend(operation.model(values[at : at + WARP], keys[at : at + WARP]))
    contents = [
        array("f", (x for row in values for x in row)).tobytes(),
        array("I", keys).tobytes(),
    ]
    addresses = [device.allocate(len(each)) for each in contents]
    for address, each in zip(addresses, contents, strict=True):
        device.write(address, each)
    results, cycles = device.allocate(4 * BLOCK * blocks), device.allocate(8)
    arguments: list[c_uint32 | c_uint64] = [*addresses, results, cycles]
    arguments += [c_uint32(_STEPS), c_uint32(0)]

    def sample(kernel: c_void_p) -> Speed:
        device.fill(results, 0xFF, 4 * BLOCK * blocks)
        seconds = device.time(kernel, blocks, BLOCK, arguments)
        if array("f", device.read(results, 4 * BLOCK * blocks)) != wanted * blocks:
            raise WrongResult(f"{operation.title}, column {kernels.index(kernel) + 1}")
        device.time(kernel, 1, WARP, arguments)
        latency = int.from_bytes(device.read(cycles, 8), "little") / _STEPS
        return Speed(latency, blocks * BLOCK / WARP * _STEPS / seconds / 1e9)

    samples = [[*map(sample, kernels)] for _ in range(_REPEATS)]
    return [
        Speed(*map(median, zip(*each, strict=True)))
        for each in zip(*samples, strict=True)
    ]


def run(folder: Path, chip: str) -> None:
    device = Device()
    modules = [device.load(folder / f"{compiler}.cubin") for compiler in _COMPILERS]
    print(f"# {device.name}, {chip}\n")
    print(
        "| Cycles, throughput | xwave | The header under nvcc | Best peer | Throughput gain |"
    )
    print("|---" + "|--:" * 4 + "|")
    gains = []
    for operation in _MAIN + _OTHERS:
        ours, *others = map(operation.kernel, operation.steps)
        kernels = [device.kernel(module, ours) for module in modules]
        kernels += [device.kernel(modules[-1], each) for each in others]
        xwave, nvcc, *peers = _measure(device, operation, kernels)
        best = max(peers, key=lambda speed: speed.throughput)
        gains.append(xwave.throughput / best.throughput)
        cells = (
            f"{each.cycles:.0f}, {each.throughput:.2f}" for each in (xwave, nvcc, best)
        )
        print(f"| {operation.title} | {' | '.join(cells)} | {gains[-1]:.2f} |")
        if operation is _MAIN[-1]:
            print(
                f"| Geometric mean | | | | **{geometric_mean(gains):.2f}** |",
                flush=True,
            )


if __name__ == "__main__":
    main("benchmark.nvidia.operations", __doc__, prepare, run)
