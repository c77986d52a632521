"""Times whole kernels. `prepare` needs both clangs and nvcc; `run` NumPy and a GPU."""

from collections.abc import Iterable, Mapping, Sequence
from ctypes import c_uint32, c_uint64, c_void_p
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

from ..nvidia.command import main
from ..nvidia.compilers import Compiler, compile_cuda
from ..nvidia.graphs import GraphDevice
from ..nvidia.measure import WrongResult
from .cases import CASES, Case

_HERE = Path(__file__).resolve().parent
_SOURCES = {
    "plain": sorted((_HERE / "plain").glob("*.cu")),
    "port": sorted((_HERE.parents[1] / "examples" / "kernels").glob("*.cpp")),
}
Side = tuple[str, Compiler]
_SIDES: dict[Side, str] = {
    ("plain", "nvcc"): "nvcc",
    ("plain", "clang"): "Stock clang",
    ("plain", "xwave"): "xwave",
    ("port", "xwave"): "Port",
    ("port", "nvcc"): "Port, nvcc",
}
_GAINS = (
    "xwave against stock clang",
    "Port against the faster of nvcc and stock clang",
    "The same, under nvcc",
)
_LAUNCHES, _REPEATS = 50, 21


def _cubin(folder: Path, side: Side) -> Path:
    return folder / f"{'-'.join(side)}.cubin"


def prepare(folder: Path, chip: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for version, compiler in _SIDES:
        source = folder / f"{version}.cu"
        source.write_text("".join(f'#include "{each}"\n' for each in _SOURCES[version]))
        compile_cuda(compiler, source, _cubin(folder, (version, compiler)), chip)


def _measure(
    device: GraphDevice, modules: Mapping[Side, c_void_p], case: Case
) -> list[float]:
    """Checks each side's results, and returns its microseconds for a launch."""
    job = case.make(np.random.default_rng(0), case.size)
    inputs = [device.allocate(each.nbytes) for each in job.inputs]
    for address, each in zip(inputs, job.inputs, strict=True):
        device.write(address, each.tobytes())
    results = [(device.allocate(each.nbytes), each.nbytes) for each in job.results]
    arguments: list[c_uint32 | c_uint64] = [
        *inputs,
        *(address for address, _ in results),
    ]
    arguments += map(c_uint32, job.numbers)

    graphs = []
    for side, module in modules.items():
        kernel = device.kernel(module, case.kernel)
        blocks = (
            job.plain_blocks if side[0] == "plain" and job.plain_blocks else job.blocks
        )
        for address, size in results:
            device.fill(address, 0, size)
        device.time(kernel, blocks, job.threads, arguments)
        for difference in job.differences([device.read(*each) for each in results]):
            raise WrongResult(f"{case.title}, {_SIDES[side]}: {difference}")
        graphs.append(device.record(kernel, blocks, job.threads, arguments, _LAUNCHES))
    samples = [[*map(device.replay, graphs)] for _ in range(_REPEATS)]
    return [median(each) / _LAUNCHES * 1e6 for each in zip(*samples, strict=True)]


def _means(rows: Iterable[Sequence[float]]) -> list[float]:
    return [geometric_mean(column) for column in zip(*rows, strict=True)]


def run(folder: Path, chip: str) -> None:
    device = GraphDevice()
    modules = {side: device.load(_cubin(folder, side)) for side in _SIDES}
    print(f"# {device.name}, {chip}\n")
    print(f"| µs | {' | '.join([*_SIDES.values(), *_GAINS])} |")
    print("|---" + "|--:" * (len(_SIDES) + len(_GAINS)) + "|")
    gains: dict[str, list[list[float]]] = {}
    for case in CASES:
        times = _measure(device, modules, case)
        nvcc, stock, unchanged, *ports = times
        row = [stock / unchanged, *(min(nvcc, stock) / each for each in ports)]
        gains.setdefault(case.file, []).append(row)
        print(
            f"| {case.title} | {' | '.join(f'{each:.2f}' for each in times + row)} |",
            flush=True,
        )
    # Each kernel counts once, however many sizes it has.
    means = " | ".join(
        f"**{each:.2f}**" for each in _means(map(_means, gains.values()))
    )
    print(f"| Geometric mean {'| ' * len(_SIDES)}| {means} |")


if __name__ == "__main__":
    main("benchmark.kernels", __doc__, prepare, run)
