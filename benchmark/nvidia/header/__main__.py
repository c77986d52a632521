"""The command line. `prepare` needs the patched clang; `run` needs CUDA and a GPU."""

import subprocess
from ctypes import c_void_p
from pathlib import Path
from statistics import median

from wavetest.frontends.rows import KERNELS, SOURCE, RowKernel
from wavetest.toolchain.tools import CHECKOUT

from ..command import main
from ..graphs import GraphDevice
from ..measure import WrongResult

_MIB = 1 << 20
# The bytes of a matrix, and the launches in a graph. Short rows stay in the L2 cache.
_SHORT, _LONG = (8 * _MIB, 200), (256 * _MIB, 10)
_LONGEST_SHORT_ROW = 1024
_DISTINCT_ROWS = 7
_REPEATS = 21


def prepare(folder: Path, chip: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    clang = CHECKOUT / "build" / "bin" / "clang++"
    flags = ["--target=nvptx64-nvidia-cuda", f"-march={chip}", "-ffreestanding"]
    # nvcc contracts by default.
    flags += ["-nogpulib", "-O3", "-ffp-contract=fast", "--cuda-feature=+ptx88", "-S"]
    flags += [f"-I{CHECKOUT / 'frontends' / 'include'}"]
    subprocess.run([clang, *flags, SOURCE, "-o", folder / f"{chip}.ptx"], check=True)


def _assemble(folder: Path, chip: str) -> list[Path]:
    """Ours, then CUB's with each set of block algorithms."""
    peers = Path(__file__).with_name("peers.cu")
    (folder / "peers.inc").write_text(
        "".join(f"{k.job.upper()}({k.columns}, {k.threads})\n" for k in KERNELS)
    )
    sources: dict[Path, list[str | Path]] = {
        folder / "xwave.cubin": [folder / f"{chip}.ptx"],
        folder / "cub-warps.cubin": [peers, "-DRAKING=0"],
        folder / "cub-raking.cubin": [peers, "-DRAKING=1"],
    }
    for cubin, source in sources.items():
        nvcc = ["nvcc", "-cubin", f"-arch={chip}", f"-I{folder}"]
        subprocess.run([*nvcc, *source, "-o", cubin], check=True)
    return list(sources)


def _repeated(period: bytes, size: int) -> bytes:
    return (period * (size // len(period) + 1))[:size]


class Meter:
    def __init__(self, device: GraphDevice, cubins: list[Path]) -> None:
        self._device = device
        self._modules = {cubin.stem: device.load(cubin) for cubin in cubins}
        self._in, self._out = (device.allocate(_LONG[0]) for _ in range(2))

    def _check(
        self,
        side: str,
        graph: c_void_p,
        kernel: RowKernel,
        inputs: list[bytes],
        size: int,
    ) -> None:
        self._device.fill(self._out, 0xFF, size)
        self._device.replay(graph)
        results = self._device.read(self._out, size)
        period = results[: len(inputs[0])]
        for difference in kernel.differences(inputs, period):
            raise WrongResult(f"{side}, {difference}")
        if results != _repeated(period, size):
            raise WrongResult(f"{side}, {kernel.name}: equal rows have unequal results")

    def measure(self, kernel: RowKernel, size: int, launches: int) -> list[float]:
        """The microseconds of one launch, for each module."""
        device = self._device
        matrix, *vectors = inputs = kernel.inputs(_DISTINCT_ROWS)
        device.write(self._in, _repeated(matrix, size))
        buffers = [self._in, self._out]
        for vector in vectors:
            buffers.append(device.allocate(len(vector)))
            device.write(buffers[-1], vector)

        blocks = size // 4 // kernel.columns * kernel.threads // kernel.workgroup
        graphs = []
        for side, module in self._modules.items():
            function = device.kernel(module, kernel.name)
            graph = device.record(function, blocks, kernel.workgroup, buffers, launches)
            self._check(side, graph, kernel, inputs, size)
            graphs.append(graph)
        samples = [[*map(device.replay, graphs)] for _ in range(_REPEATS)]
        return [median(each) / launches * 1e6 for each in zip(*samples, strict=True)]


def run(folder: Path, chip: str) -> None:
    device = GraphDevice()
    meter = Meter(device, _assemble(folder, chip))
    print(f"# {device.name}, {chip}\n")
    print("| Kernel | Row | Threads a row | Matrix | xwave, µs | CUB, µs | Gain |")
    print("|---" + "|--:" * 6 + "|")
    for kernel in KERNELS:
        size, launches = _SHORT if kernel.columns <= _LONGEST_SHORT_ROW else _LONG
        ours, *peers = meter.measure(kernel, size, launches)
        print(
            f"| {kernel.job.replace('_', ' ')} | {kernel.columns} | {kernel.threads} "
            f"| {size // _MIB} MiB | {ours:.2f} | {min(peers):.2f} "
            f"| {min(peers) / ours:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main("benchmark.nvidia.header", __doc__, prepare, run)
